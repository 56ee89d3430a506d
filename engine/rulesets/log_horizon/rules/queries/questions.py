"""The choices that an effect leaves: where to move, where to place something, and which status to remove."""

from engine.board import Square, wide
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.effects import Remove, Summon, UnitTag
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import GROUPS, Status
from engine.rulesets.log_horizon.model.steps import Placement, Removal, Steering
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge_for, knows
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.sight import has_sight
from engine.rulesets.log_horizon.rules.queries.targeting import Aim


def course_of(state: State, question: Steering, known: Knowledge) -> Course:
    action = state.actions[-1]
    scope = acting(state, action, action.blow(question.unit))
    return Course.of(scope, question.effect, state.units[question.unit], known)


def _home(state: State) -> Square | None:
    action = state.actions[-1]
    units = (state.units[unit] for unit in (*(b.target for b in action.blows if not b.prop), action.user) if unit)
    return action.square or next((unit.at for unit in units), None)


def sites(state: State, question: Placement, known: Knowledge) -> list[Square]:
    """Where the action can place something: within its range, and for the GM anywhere that its user can see."""
    action, effect = state.actions[-1], question.effect
    aim = Aim.of(acting(state, action), action, EVERYTHING)
    nearest, farthest = (effect.nearest, effect.farthest) if isinstance(effect, Summon) else (0, None)
    if farthest is None:
        farthest = max(aim.range, nearest if aim.user.is_pc else nearest + 6)
    squares = (at for at in wide(state.board, aim.origin, farthest) if aim.origin.distance(at) >= nearest)
    clear = (at for at in squares if not (known.fogged and state.board.fogged(at)))
    return [at for at in clear if state.board.standable(at) and has_sight(state, aim.origin, at, known)]


def usual_site(state: State, question: Placement, known: Knowledge) -> Square | None:
    home, effect = _home(state), question.effect
    bounded = isinstance(effect, Summon) and (effect.nearest or effect.farthest is not None)
    if home and bounded and state.actions[-1].user:
        return min(sites(state, question, known), key=home.distance, default=home)
    return home


def _named(effect: Remove, *names: str) -> bool:
    groups = (group for group, members in GROUPS.items() if names[0] in members)
    return not keys((*names, *groups)).isdisjoint(keys(effect.remove))


def lasting_named(effect: Remove, lasting: Lasting) -> bool:
    if lasting.group == "seal":
        return _named(effect, lasting.group, lasting.source)
    tags = lasting.effect.tag if isinstance(lasting.effect, UnitTag) else ()
    status = getattr(lasting.effect, "status", None)
    return _named(effect, status.name if status else "", lasting.group, lasting.source, lasting.sustained, *tags)


def removable(state: State, question: Removal) -> dict[str, Status | None]:
    """By the choice that names each: a status, or with None the lasting effects of that source."""
    unit = state.units[question.unit]
    # Afflicted goes first, since it holds others in place.
    statuses = sorted(unit.statuses, key=lambda status: (status.name != "Afflicted", -status.rating))
    found: dict[str, Status | None] = {str(s): s for s in statuses if _named(question.effect, s.name)}
    return found | {one.source: None for one in unit.lasting if lasting_named(question.effect, one)}


def candidates(state: State) -> dict[str, Blow]:
    """The targets that were hit, by the choice that names each. A player is not offered one that they cannot see."""
    action = state.actions[-1]
    known = knowledge_for(state, state.units[action.user])
    return {blow.written: blow for blow in action.blows if blow.hit and knows(known, blow)}
