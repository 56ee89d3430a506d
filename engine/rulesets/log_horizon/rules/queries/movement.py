"""Where a move can go, and who can Hinder it."""

from collections.abc import Iterator
from itertools import pairwise

from engine.board import Board, Edge, Reached, Square, known_board, path_to, reach, shortest_path, wide
from engine.board.paths import Blocked
from engine.core.errors import Illegal, Refusal
from engine.core.knowledge import Knowledge
from engine.core.memo import per_table
from engine.core.words import say
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.fate import forbidden
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import has_sight, hidden_from, places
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


def can_hinder(state: State, hinderer: Unit, mover: Unit) -> bool:
    if hinderer.side == mover.side or hinderer.at != mover.at or not hinderer.standing:
        return False
    one, other = Scope(state, hinderer, mover), Scope(state, mover, hinderer)
    if (one.has("Dazed") or one.has("Rigor")) and not one.ignores("Hinder Limits"):
        return False
    if forbidden(one, "Hinder") or immune(other, ("Hinder",)):
        return False
    if one.has("Swimming") and "Aquatic" not in one.tags() and not other.has("Swimming"):
        return False
    return not (other.has("Flying") and not one.has("Flying")) and not hidden_from(state, mover, hinderer)


def reachable(state: State, mover: Unit, kind: str, distance: int, known: Knowledge) -> dict[Square, Reached]:
    """Of equally short ways, it takes the one past the fewest hazards and opponents that the players know of."""
    assert mover.at
    board, barred, start = known_board(state.board, not known.fogged), barriers(state, known), mover.at
    if kind == "teleport":
        open_squares = (at for at in wide(board, start, distance) if board.standable(at) and not barred(at, at))
        landings = (at for at in open_squares if not (known.fogged and board.fogged(at)))
        return {at: Reached(1, start) for at in landings if has_sight(state, start, at, known)} | {
            start: Reached(0, None)
        }
    public = common_knowledge(state)
    hazards = _hazards(state.board, state.props, public.unseen_props)
    opponents = (other for other in state.units.values() if public.sees(other.id))
    guarded = {other.at for other in opponents if other.side != mover.side and other.standing}
    return reach(board, start, distance, blocked=barred, risk=lambda a, b: (b in hazards) + (a in guarded))


def route(state: State, mover: Unit, kind: str, distance: int, square: Square, known: Knowledge) -> Path:
    """A shortest way there. If there is none, `objections_to` will say why."""
    assert mover.at
    if square in (within := reachable(state, mover, kind, distance, known)):
        return path_to(within, square)
    if kind == "teleport" or square not in state.board:
        return (square,)
    return shortest_path(
        known_board(state.board, not known.fogged), mover.at, square, blocked=barriers(state, known)
    ) or (square,)


def objections_to(
    state: State, mover: Unit, kind: str, distance: int, path: Path, known: Knowledge
) -> Iterator[Refusal]:
    assert mover.at
    board, barred = known_board(state.board, not known.fogged), barriers(state, known)
    for square in path:
        if fault := board.why_not_stand(square):
            yield Refusal("no_such_square", fault)
            return
    length = mover.at.distance(path[-1]) if kind == "teleport" and path else len(path)
    if kind == "teleport":
        if path and path[-1] != mover.at and (barred(path[-1], path[-1]) or (board.fogged(path[-1]) and known.fogged)):
            yield Illegal("blocked", say("There is no way to {square}.", square=str(path[-1])))
        elif path and not has_sight(state, mover.at, path[-1], known):
            yield Illegal("no_sight", say("There is no line of sight to {target}.", target=str(path[-1])))
    elif stuck := next((b for a, b in pairwise((mover.at, *path)) if not board.can_step(a, b) or barred(a, b)), None):
        yield Illegal("blocked", say("There is no way to {square}.", square=str(stuck)))
    if length > distance:
        yield Illegal(
            "too_far", say("That is {length} Sq, and this move is {most} at most.", length=length, most=distance)
        )
