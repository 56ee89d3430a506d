"""A character's figures and statuses as they are now, with its equipment and every effect that reaches it."""

from dataclasses import dataclass

from engine.core.copies import replace
from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.effects import GiveStatus, Modify
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Figures, Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, BASE_STATS
from engine.rulesets.log_horizon.rules.queries.memo import by_unit, for_every_unit
from engine.rulesets.log_horizon.rules.queries.passives import own_passives, passives, surroundings
from engine.rulesets.log_horizon.rules.queries.scope import Scope

_VITAL = ("max_hp", "initiative", *ABILITIES, *BASE_STATS)


@dataclass(frozen=True, slots=True)
class Vitals:
    """What every list of units needs of each. It is worked out again only when it can have changed."""

    statuses: tuple[Status, ...]
    max_hp: int
    initiative: int


def _vitals(state: State, unit: Unit) -> Vitals:
    scope = Scope(state, unit)
    return Vitals(scope.statuses(), scope.figure("max_hp"), scope.figure("initiative"))


def _reads_the_table(lasting: Lasting) -> bool:
    effect = lasting.effect
    if isinstance(effect, GiveStatus):
        formula = effect.status.rating
    elif isinstance(effect, Modify) and effect.modify in _VITAL:
        formula = effect.by
    else:
        return False
    conditional = effect.when or effect.only or lasting.requires or lasting.sustained == "Style"
    return bool(conditional) or "round" in formula.text.casefold()


@by_unit
def _vitals_alone(state: State, unit: Unit) -> Vitals | None:
    alone = State(state.options, state.board, skills=state.skills, items=state.items)
    return None if any(map(_reads_the_table, own_passives(alone, unit))) else _vitals(alone, unit)


def vitals(state: State, unit: Unit) -> Vitals:
    alone = _vitals_alone(state, unit)
    return alone if alone and passives(state, unit) is own_passives(state, unit) else _vitals(state, unit)


@per_table
def all_vitals(state: State) -> dict[str, Vitals]:
    around = surroundings(state)
    if around.auras or around.ambient:
        return {unit.id: vitals(state, unit) for unit in state.units.values()}
    alone = for_every_unit(_vitals_alone, state)
    return {name: known or _vitals(state, state.units[name]) for name, known in alone.items()}


def figure(state: State, unit: Unit, stat: str) -> int:
    """One of `vocabulary.NUMBERS`."""
    return Scope(state, unit).figure(stat)


def attribute(state: State, unit: Unit, name: str) -> Amount:
    """One of `vocabulary.ATTRIBUTES`, before the penalties of statuses."""
    return Scope(state, unit).value(name)


def breakdown(state: State, unit: Unit, stat: str) -> list[tuple[str, Amount]]:
    """What is added to the bare figure, by the name of its source."""
    return [(lasting.source, amount) for lasting, amount in Scope(state, unit).modifiers(stat)]


def max_hp(state: State, unit: Unit) -> int:
    """Less Fatigue."""
    return vitals(state, unit).max_hp


def statuses(state: State, unit: Unit) -> tuple[Status, ...]:
    return vitals(state, unit).statuses


def has(state: State, unit: Unit, status: str) -> bool:
    return any(held.name == status for held in statuses(state, unit))


def bare_of_totals(state: State, unit: Unit) -> Figures:
    """The bare figures that come to the unit's present ones once its equipment and Constant skills are added."""
    totals, alone = unit.figures, replace(state, units={}, props={})
    # Figures rest on one another, so each pass settles one more layer.
    for _ in range(4):
        scope, changes = Scope(alone, unit), {}
        for stat in Figures.model_fields:
            wanted, bare, now = getattr(totals, stat), getattr(unit.figures, stat), scope.value(stat)
            if isinstance(bare, Amount):
                fitted = bare + wanted + -now
                changes[stat] = Amount(fitted.flat, max(min(1, wanted.dice), fitted.dice))
            elif stat != "weapon_range":
                changes[stat] = bare + wanted - now.flat
        unit = replace(unit, figures=unit.figures.but(**changes))
    return unit.figures
