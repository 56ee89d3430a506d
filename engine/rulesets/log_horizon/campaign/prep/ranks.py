"""Moving any enemy up or down in rank. It grows as the enemy type that it most resembles does."""

from typing import TypeVar

from engine.core.copies import replace
from engine.core.reading import Json
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.model.effects import Damage, Effect, Heal
from engine.rulesets.log_horizon.model.formulas import Amount, Formula
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.tables import enemies
from engine.rulesets.log_horizon.model.tables.classes import STATS
from engine.rulesets.log_horizon.model.tables.enemies import Generate
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import ABILITY_OF

E = TypeVar("E", bound=Effect)
_NUMBERS = ("physical_defense", "magic_defense", "initiative", "hate_multiplier", *STATS)
_BASES = tuple(f"base_{stat}" for stat in STATS)
_CHECKS = ("accuracy", "evasion", "resistance", *ABILITY_OF)
_POWERS = ("attack", "magic", "recovery")


def rank_of(unit: Unit) -> int:
    """One that has none counts as the lowest."""
    return max(1, unit.rank)


def _table(spec: Generate, rank: int) -> Json:
    fields = enemies.unit_fields(spec.model_copy(update={"rank": rank}))
    scores = {stat: fields[stat.lower()] for stat in STATS}
    return fields | scores | {f"base_{stat}": 3 * score for stat, score in scores.items()}


def _resembled(unit: Unit) -> Generate:
    grade = next((grade for grade in reversed(enemies.GRADES) if grade in unit.tags), enemies.NORMAL)
    rank, figures = min(rank_of(unit), enemies.HIGHEST_RANK), unit.figures

    def distance(spec: Generate) -> float:
        table = _table(spec, rank)
        apart: float = sum(abs(getattr(figures, name) - table[name]) for name in _NUMBERS)
        hp: int = table["hp"]
        return apart + 10 * abs(figures.max_hp - hp) / hp

    kinds = (Generate(type=kind, grade=grade, minions=led) for kind in enemies.TYPES for led in (False, True))
    return min(kinds, key=distance)


def _scaled(value: int, after: int, before: int) -> int:
    return capped(max(1, round(value * after / before))) if value > 0 else value


def _stronger(effect: E, after: int, before: int) -> E:
    """A formula that reads the unit's figures or its rank follows those."""
    changes: dict[str, object] = {}
    if isinstance(effect, Damage | Heal):
        name = "damage" if isinstance(effect, Damage) else "heal"
        if (amount := getattr(effect, name).constant) and amount.flat > 0:
            flat = _scaled(amount.flat, after, before)
            changes[name] = Formula.parse(f"{flat} + {amount.dice}D" if amount.dice else str(flat))
    if inner := effect.__dict__.get("effects"):
        changes["effects"] = tuple(_stronger(one, after, before) for one in inner)
    return effect.but(**changes) if changes else effect


def reranked(unit: Unit, skills: dict[str, Skill], rank: int) -> tuple[Unit, dict[str, Skill]]:
    """The unit at that rank, with its HP in proportion, and its own skills as they then are. Its drops stay."""
    spec, figures = _resembled(unit), unit.figures
    before, after = _table(spec, rank_of(unit)), _table(spec, rank)
    blow = enemies.TYPES[spec.type].strike.damage
    blows, sizes = (blow.at(rank), blow.at(rank_of(unit))), (after["hp"], before["hp"])
    gains = {name: Amount(Amount.of(after[name]).flat - Amount.of(before[name]).flat) for name in _CHECKS}
    figures = figures.but(
        **{name: capped(max(0, getattr(figures, name) + after[name] - before[name])) for name in _NUMBERS + _BASES},
        **{name: getattr(figures, name) + gain for name, gain in gains.items()},
        **{name: _scaled(getattr(figures, name), *blows) for name in _POWERS},
        max_hp=_scaled(figures.max_hp, *sizes),
    )
    own = {name: skills[name] for name, _ in unit.skills}
    own = {name: one.but(effects=tuple(_stronger(each, *blows) for each in one.effects)) for name, one in own.items()}
    return replace(unit, rank=rank, figures=figures, hp=_scaled(unit.hp, *sizes)), own
