"""The choices that an effect leaves: where to move, where to place something, and which status to remove."""

from engine.board import Reached, Square, wide
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.effects import Move, Remove, Summon, UnitTag
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import GROUPS, Status
from engine.rulesets.log_horizon.model.steps import Placement, Removal, Steering
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.declaration import move_distance
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge_for, knows
from engine.rulesets.log_horizon.rules.queries.movement import reachable
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.sight import has_sight
from engine.rulesets.log_horizon.rules.queries.targeting import Aim


def steering(state: State, question: Steering) -> tuple[Move, Unit, int]:
    """The effect, who moves, and how far."""
    action = state.actions[-1]
    distance = move_distance(acting(state, action, action.blow(question.unit)), question.effect)
    return question.effect, state.units[question.unit], distance


def destinations(state: State, question: Steering, known: Knowledge) -> dict[Square, Reached]:
    effect, mover, distance = steering(state, question)
    return reachable(state, mover, effect.type, distance, known)


def stopping_places(state: State, question: Steering, known: Knowledge) -> list[Square]:
    """A move that `must` be made ends as far away as it can."""
    within = destinations(state, question, known)
    least = max(way.steps for way in within.values()) if steering(state, question)[0].must else 0
    return [square for square, way in within.items() if way.steps >= least]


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
