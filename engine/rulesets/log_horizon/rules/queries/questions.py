"""The choices that an effect leaves: where to move, where to place something, and which status to remove."""

from engine.core.knowledge import Knowledge
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.effects import Remove, UnitTag
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, GROUPS, Status
from engine.rulesets.log_horizon.model.steps import Removal, Steering
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge_for, knows
from engine.rulesets.log_horizon.rules.queries.past import attack_under_way
from engine.rulesets.log_horizon.rules.queries.scope import acting


def course_of(state: State, question: Steering, known: Knowledge) -> Course:
    action = state.actions[-1]
    scope = acting(state, action, action.blow(question.unit))
    return Course.of(scope, question.effect, state.units[question.unit], known)


def _named(effect: Remove, *names: str) -> bool:
    groups = (group for group, members in GROUPS.items() if names[0] in members)
    return not keys((*names, *groups)).isdisjoint(keys(effect.remove))


def lasting_named(effect: Remove, lasting: Lasting) -> bool:
    if lasting.group == "seal":
        return _named(effect, lasting.group, lasting.source)
    tags = lasting.effect.tag if isinstance(lasting.effect, UnitTag) else ()
    status = getattr(lasting.effect, "status", None)
    # A Bad Status that an effect keeps up ends only with that effect, unless the effect itself counts as one.
    name = status.name if status and (lasting.group or status.name not in BAD) else ""
    return _named(effect, name, lasting.group, lasting.source, lasting.sustained, *tags)


def removable(state: State, question: Removal) -> dict[str, Status | None]:
    """By the choice that names each: a status, or with None the lasting effects of that source."""
    unit = state.units[question.unit]
    # Afflicted goes first, since it holds others in place.
    statuses = sorted(unit.statuses, key=lambda status: (status.name != "Afflicted", -status.rating))
    lasting = unit.lasting
    if question.effect.just_given:
        given, attack = just_given(state, unit.id), attack_under_way(state.actions)
        statuses = [status for status in statuses if status in given]
        lasting = tuple(
            one for one in lasting if attack and (one.source, one.giver) == (attack.skill.name, attack.user)
        )
    found: dict[str, Status | None] = {str(s): s for s in statuses if _named(question.effect, s.name)}
    return found | {one.source: None for one in lasting if lasting_named(question.effect, one)}


def just_given(state: State, unit_id: str) -> list[Status]:
    """What the attack under way has given it, once for each stack."""
    attack = attack_under_way(state.actions)
    return [status for bearer, status in (attack.inflicted if attack else ()) if bearer == unit_id]


def candidates(state: State) -> dict[str, Blow]:
    """The targets that were hit, by the choice that names each. A player is not offered one that they cannot see."""
    action = state.actions[-1]
    known = knowledge_for(state, state.units[action.user])
    return {blow.written: blow for blow in action.blows if blow.hit and knows(known, blow)}
