"""When an action may be used: its timing, the privilege to act, the no-repeat rule and its limit."""

from collections.abc import Iterator

from engine.core.errors import Illegal, Refusal
from engine.core.words import Name, say, term
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import RegainUse
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit, Use
from engine.rulesets.log_horizon.model.vocabulary import REACTION_TIMINGS, TURN_TIMINGS
from engine.rulesets.log_horizon.model.wording.responses import HAPPENINGS
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.usable import Usable

A_TURN = ("Move", "Minor", "Major", "Instant")
_BETWEEN_FIGHTS = ("Pre-Play", "Interlude", "Rest Time")
_REPEATABLE_IN_BRIEFING = ("change_equipment", "hand_over")


def timing_now(state: State, skill: Skill) -> str:
    return "Briefing" if state.round.process == "Briefing" and "Preparation" in skill.tags else skill.timing


def not_their_turn(unit: Name) -> Refusal:
    return Illegal("not_your_turn", say("It is not {unit}'s turn.", unit=unit))


def objections_to_turn(state: State, unit: Unit) -> Iterator[Refusal]:
    if state.round.active != unit.id:
        yield not_their_turn(unit.named)


def objections_to_spending(state: State, unit: Unit, timing: str, minor_too: bool = False) -> Iterator[Refusal]:
    yield from objections_to_turn(state, unit)
    needed = IN_ORDER if timing == "Main Process" else (timing, "Minor") if minor_too else (timing,)
    for part in needed if state.round.active == unit.id else ():
        if part not in state.round.left:
            yield Illegal("spent", say("{timing} is spent", timing=term(part)))


def _untimely(skill: Skill, timing: str) -> Refusal:
    return Illegal("wrong_timing", HAPPENINGS[skill.on] if skill.on else say("Only at {timing}", timing=term(timing)))


def objections_to_moment(state: State, unit: Unit, usable: Usable, minor_too: bool) -> Iterator[Refusal]:
    """For an action that nobody was asked about."""
    skill, timing = usable.skill, timing_now(state, usable.skill)
    if timing in REACTION_TIMINGS or skill.on:
        yield _untimely(skill, timing)
    elif timing == "Refer":
        return
    elif state.round.process == "Briefing":
        if timing != "Briefing":
            yield Illegal("wrong_timing", say("Not in a Briefing"))
        elif "Preparation" not in skill.tags and (unit.id, "Briefing") in state.round.used:
            yield Illegal("spent", say("{timing} is spent", timing=term(timing)))
    elif state.fighting and timing in TURN_TIMINGS:
        yield from objections_to_spending(state, unit, timing, minor_too)
    elif state.fighting or timing == "Briefing" or (timing in _BETWEEN_FIGHTS and timing not in state.session.timings):
        yield _untimely(skill, timing)
    elif skill.is_attack or "Movement" in skill.tags:
        yield Illegal("no_fight", say("The fight has not started"))


def objections_to_repeat(state: State, unit: Unit, usable: Usable) -> Iterator[Refusal]:
    skill, used = usable.skill, state.round.used
    exempt = skill.repeatable or "Consumable" in skill.tags
    exempt |= state.round.process == "Briefing" and usable.id in _REPEATABLE_IN_BRIEFING
    if not exempt and (unit.id, skill.name) in used:
        yield Illegal("repeated", say("Already used in this process"))
    if "Swift" in skill.tags and (unit.id, "Swift") in used:
        yield Illegal("swift", say("Only one Swift action in a process"))


@per_record
def counted_as(skill: Skill) -> Use | None:
    if skill.limit.per in ("round", "scene", "scenario", "party"):
        return Use(skill.name, skill.limit.per)
    return Use(skill.name, "scenario") if skill.timing == "Pre-Play" else None


def uses_left(scope: Scope, skill: Skill) -> int | None:
    if scope.unit is None or (use := counted_as(skill)) is None:
        return None
    spent = scope.unit.uses.count(use)
    if use.per == "party":
        spent = sum(unit.uses.count(use) for unit in scope.state.units.values() if unit.side == scope.unit.side)
    count = scope.number(skill.limit.count)
    if scope.modifies("uses"):
        using = scope.but(action=Action("", skill, scope.unit.id, tags=skill.tags))
        count = using.modified("uses", Amount(count)).flat
    return max(0, count - spent)


def bought_again(scope: Scope, skill: Skill) -> bool:
    """Whether a rider that was paid for lifts the limit."""
    regains = (effect for effect in skill.effects if isinstance(effect, RegainUse))
    return any(any(rider.optional for rider in e.when.riders()) and scope.holds(e.when) for e in regains)


def objections_to_limit(scope: Scope, skill: Skill) -> Iterator[Refusal]:
    if uses_left(scope, skill) == 0 and not bought_again(scope, skill):
        yield Illegal("limit", say("No uses left"))


IN_ORDER = A_TURN[:3]
