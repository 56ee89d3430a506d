"""Where a move can go, and who can Hinder it."""

from engine.board import Board, Edge, Square, known_board
from engine.board.paths import Blocked, Risk
from engine.core.copies import replace
from engine.core.knowledge import Knowledge
from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.effects import Immune
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.fate import forbidden
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge
from engine.rulesets.log_horizon.rules.queries.passives import names_of
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import hidden_from, places
from engine.rulesets.log_horizon.rules.queries.statuses import immune

Path = tuple[Square, ...]


@per_table
def _hazards(board: Board, props: dict[str, Prop], unseen: frozenset[str]) -> frozenset[Square]:
    working = (prop for prop_id, prop in props.items() if not prop.broken and prop_id not in unseen)
    return places([prop for prop in working if prop.stops or "Touch" in prop.trigger], board.fog)[0]


def barriers(state: State, known: Knowledge) -> Blocked:
    return _barriers(state.board, state.props, known.unseen_props, known.fogged)


@per_table
def _barriers(board: Board, props: dict[str, Prop], unseen: frozenset[str], fogged: bool) -> Blocked:
    walls = [prop for prop_id, prop in props.items() if prop.blocks(prop.blocks_movement) and prop_id not in unseen]
    squares, edges = places(walls, board.fog if fogged else frozenset())
    return lambda start, end: end in squares or (bool(edges) and Edge.between(start, end) in edges)


def watchers(state: State, square: Square | None) -> list[str]:
    """Those who can Hinder there from afar."""
    return [prop.hinderer for prop in state.props.values() if prop.hinderer and not prop.broken and prop.covers(square)]


def can_hinder(state: State, hinderer: Unit, mover: Unit) -> bool:
    if hinderer.side == mover.side or not hinderer.standing:
        return False
    if hinderer.at != mover.at and hinderer.id not in watchers(state, mover.at):
        return False
    # The skill that moves it may bring an immunity of its own.
    moving = state.actions[-1] if state.actions and state.actions[-1].boosts else None
    one, other = Scope(state, hinderer, mover), Scope(state, mover, hinderer, action=moving)
    if (one.has("Dazed") or one.has("Rigor")) and not one.ignores("Hinder Limits"):
        return False
    if forbidden(one, "Hinder") or immune(other, ("Hinder",)):
        return False
    if one.has("Swimming") and "Aquatic" not in one.tags() and not other.has("Swimming"):
        return False
    return not (other.has("Flying") and not one.has("Flying")) and not hidden_from(state, mover, hinderer)


def hazard_risk(state: State, mover: Unit) -> Risk:
    """Of equally short ways, a move takes the one past the fewest hazards and opponents that the players know of."""
    public = common_knowledge(state)
    hazards = _hazards(state.board, state.props, public.unseen_props)
    opponents = (other for other in state.units.values() if public.sees(other.id))
    guarded = {other.at for other in opponents if other.side != mover.side and other.standing}
    return lambda a, b: (b in hazards) + (a in guarded)


def ground_for(scope: Scope, known: Knowledge) -> tuple[Board, Blocked]:
    """The board and the props as they stand in Self's way. It passes through whatever it is immune to."""
    state = scope.state
    board = known_board(state.board, not known.fogged)
    if not (words := keys(word for effect, _, _ in scope.held(Immune) for word in effect.immune)):
        return board, barriers(state, known)
    passable = (prop_id for prop_id, prop in state.props.items() if not words.isdisjoint(keys(names_of(prop))))
    blocked = _barriers(state.board, state.props, known.unseen_props.union(passable), known.fogged)
    return (replace(board, walls=frozenset(), doors=frozenset()) if "wall" in words else board), blocked
