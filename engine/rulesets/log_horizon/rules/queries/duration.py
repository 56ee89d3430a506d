"""How long an effect lasts: for one action, or until some moment."""

from operator import attrgetter
from typing import NamedTuple

from engine.core import limits
from engine.core.copies import replace
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.actions import Action, Boost
from engine.rulesets.log_horizon.model.effects import (
    CountedTag,
    Damage,
    Effect,
    GiveStatus,
    Heal,
    Ignore,
    Modify,
    Move,
    Ongoing,
    Trigger,
    UnitTag,
    Voucher,
)
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.model.vocabulary import REACTION_TIMINGS, SUSTAINED, keys
from engine.rulesets.log_horizon.rules.queries.scope import Scope


@per_record
def sustained_tag(skill: Skill) -> str:
    """A skill that gives the tag Riding is a mount, whatever its own tags."""
    mounts = any(isinstance(effect, UnitTag) and "Riding" in effect.tag for effect in skill.effects)
    return "Riding" if mounts else next((tag for tag in skill.tags if tag in SUSTAINED), "")


def _momentary(skill: Skill, effect: Effect) -> bool:
    lingering = (
        isinstance(effect, GiveStatus | UnitTag | CountedTag | Voucher | Trigger)
        or sustained_tag(skill)
        or effect.when.mentions("Bonus")
    )
    if not isinstance(effect, Ongoing):
        return False
    bound = effect.until or effect.during or effect.ends_on or effect.ends_on_giver or effect.aura is not None
    return effect.until == "action" or not (lingering or bound)


def shapes_own_action(skill: Skill, effect: Effect) -> bool:
    does_something = skill.check.rolled or any(isinstance(other, Damage | Heal | Move) for other in skill.effects)
    retargets = effect.kind == "retarget" and skill.target.kind != "Self"
    adjusts = getattr(effect, "modify", "") in ("range", "hate_cost") and any(r.optional for r in effect.when.riders())
    adjusts |= getattr(effect, "modify", "") in ("fate_cost", "hp_cost") and bool(effect.when)
    adjusts |= isinstance(effect, Ignore) and "Required Equipment" in effect.ignore
    adjusts |= isinstance(effect, Modify) and not effect.only and effect.modify in _ratings_given(skill)
    own = (
        does_something
        or getattr(effect, "until", "") == "action"
        or (skill.timing != "Action" and (retargets or adjusts))
    )
    return _momentary(skill, effect) and own and effect.to in ("", "self", "target") and not _answers(skill, effect)


def _ratings_given(skill: Skill) -> list[str]:
    return [f"{effect.status.name.lower()}_given" for effect in skill.effects if isinstance(effect, GiveStatus)]


def _answers(skill: Skill, effect: Effect) -> bool:
    """In a reaction that strikes back, a bonus to damage is its own. So is a change of cost, which comes too late
    for any action but one that is being declared."""
    if skill.timing != "Action" and isinstance(effect, Modify) and effect.modify == "hate_cost":
        return False
    return skill.timing in REACTION_TIMINGS and not (skill.is_attack and effect.kind == "bonus_damage")


def shapes_answered_action(skill: Skill, effect: Effect) -> bool:
    return _momentary(skill, effect) and _answers(skill, effect) and not shapes_own_action(skill, effect)


@per_record
def shaping_effects(skill: Skill) -> tuple[Effect, ...]:
    """Those that shape the skill's own action."""
    return tuple(effect for effect in skill.effects if shapes_own_action(skill, effect))


def own_boosts(skill: Skill, user: str, rank: int) -> tuple[Boost, ...]:
    if not (shaping := shaping_effects(skill)):
        return ()
    return tuple(Boost("" if e.to == "target" else user, Lasting(e, skill.name, user, rank, "action")) for e in shaping)


def duration(skill: Skill, effect: Ongoing) -> str:
    if isinstance(effect, Voucher):
        return effect.until or "scenario"
    if effect.until or sustained_tag(skill):
        return effect.until or "scene"
    if skill.timing in ("Move", "Minor", "Instant") and skill.target.kind == "Self" and _momentary(skill, effect):
        return "turn"
    return "round" if skill.timing in ("Setup", "Initiative") and _momentary(skill, effect) else "scene"


def with_durations(skill: Skill) -> tuple[Effect, ...]:
    """Its effects, saying that they last the turn where only its data block did. They can then leave that block."""

    def stated(effect: Effect) -> Effect:
        brief = isinstance(effect, Ongoing) and duration(skill, effect) == "turn"
        return effect.but(until="turn") if brief and not shapes_own_action(skill, effect) else effect

    return tuple(map(stated, skill.effects))


_DURATIONS = {
    "once": say("for one use"),
    "turn": say("for this turn"),
    "next turn": say("until its giver's next turn"),
    "their turn": say("until the end of its bearer's turn"),
    "round": say("for this round"),
    "next round": say("until the end of the next round"),
    "removed": say("until it is removed"),
    "later": say("still to come"),
    "scenario": say("for the scenario"),
}


def duration_words(until: str) -> Wording:
    return _DURATIONS.get(until) or say("for the scene")


@per_record
def _formulas(effect: Effect) -> list[tuple[str, Formula]]:
    return [(name, value) for name, value in effect if isinstance(value, Formula)]


def fixed(effect: Effect, scope: Scope, nested: bool = False, inner: bool = False) -> Effect:
    """With the giver's figures worked into its formulas, so that later changes to them do not alter it."""

    def worked(formula: Formula) -> Formula:
        # What a trigger reads of its happening, or counts, is known only as it fires.
        live = (
            any(name in ("Event Amount", "Rolled") or name.startswith("times(") for name, _ in formula.reads) and inner
        )
        return formula if formula.reads_target or live else Formula.of(str(scope.amount(formula)))

    changes: dict[str, object] = {name: worked(formula) for name, formula in _formulas(effect)}
    if isinstance(effect, GiveStatus):
        changes["status"] = replace(effect.status, rating=worked(effect.status.rating))
    if isinstance(effect, Trigger) and nested:
        changes["effects"] = tuple(fixed(one, scope, inner=True) for one in effect.effects)
    return effect if all(getattr(effect, name) == new for name, new in changes.items()) else effect.but(**changes)


class Upkeep(NamedTuple):
    """One of the effects that count against a limit. An Enchantment counts once for each casting."""

    source: str
    cast_on: str = ""

    @property
    def written(self) -> str:
        """As a command names it."""
        return f"{self.cast_on}: {self.source}"[: limits.NAME_LENGTH] if self.cast_on else self.source


def upkeep_of(action: Action) -> Upkeep:
    cast = action.blows and sustained_tag(action.skill) == "Enchantment"
    return Upkeep(action.skill.name, action.blows[0].target if cast else "")


def kept_up(scope: Scope, tag: str) -> list[Upkeep]:
    """Self's skills with that tag that are in effect."""
    assert scope.unit
    held = (lasting for unit in scope.state.units.values() for lasting in unit.lasting)
    own = (one for one in held if (one.sustained, one.giver) == (tag, scope.unit.id))
    return list(dict.fromkeys(Upkeep(one.source, one.cast_on) for one in sorted(own, key=attrgetter("cast_at"))))


def crowded_out(scope: Scope, action: Action) -> list[Upkeep]:
    """Those among which one must end for this Stance, Harmony, Servant Summon or Enchantment to begin."""
    # A mount gives way to the next one of its rider, whoever called them.
    if (tag := sustained_tag(action.skill)) in ("", "Riding"):
        return []
    others = [one for one in kept_up(scope, tag) if one != upkeep_of(action)]
    room = SUSTAINED[tag] + scope.bonus(f"max_{tag.lower().replace(' ', '_')}").flat
    return others if len(others) >= room else []


def to_end(crowded: list[Upkeep], names: tuple[str, ...]) -> Upkeep:
    """The one that is named, or else the oldest."""
    return next((one for one in crowded if not keys(names).isdisjoint(keys((one.written, one.source)))), crowded[0])
