"""Where a summoned unit or a prop can be placed."""

from engine.board import Edge, Square, wide
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.rulesets.log_horizon.model.effects import PlaceProp, Summon
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Placement
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.sight import has_sight
from engine.rulesets.log_horizon.rules.queries.targeting import Aim

_WHOLE_MAP = 20


def _home(state: State) -> Square | None:
    action = state.actions[-1]
    units = (state.units[unit] for unit in (*(b.target for b in action.blows if not b.prop), action.user) if unit)
    return action.square or next((unit.at for unit in units), None)


def _in_range(state: State, effect: Summon | PlaceProp, known: Knowledge) -> list[Square]:
    """Within the action's range and sight. An enemy has more room, and its minions go anywhere unless bounded."""
    action = state.actions[-1]
    aim = Aim.of(acting(state, action), action, EVERYTHING)
    origin, nearest, farthest = aim.origin, 0, None
    if isinstance(effect, Summon):
        origin, nearest, farthest = (effect.at_target and _home(state)) or origin, effect.nearest, effect.farthest
    anywhere = farthest is None and isinstance(effect, Summon) and not aim.user.is_pc
    if farthest is None:
        farthest = max(aim.range, nearest if aim.user.is_pc else nearest + (_WHOLE_MAP if anywhere else 6))
    squares = (at for at in wide(state.board, origin, farthest) if origin.distance(at) >= nearest)
    clear = (at for at in squares if not (known.fogged and state.board.fogged(at)))
    return [at for at in clear if state.board.standable(at) and (anywhere or has_sight(state, origin, at, known))]


def _corners(edge: Edge) -> set[tuple[int, int]]:
    one, other = edge
    column, row = max(one.column, other.column), max(one.row, other.row)
    return {(column, row), (column, row + 1) if one.row == other.row else (column + 1, row)}


def _far_sides(state: State, question: Placement, square: Square, known: Knowledge) -> list[Square]:
    """The neighbours whose edge with the square is free, and joins what is laid already."""
    taken = {edge for name, prop in state.props.items() if known.sees_prop(name) for edge in prop.edges}
    laid = state.props[question.prop].edges if question.prop in state.props else ()
    ends = {corner for edge in laid for corner in _corners(edge)}
    edges = {other: Edge.between(square, other) for other in state.board.neighbours(square)}
    return [other for other, edge in edges.items() if edge not in taken and (not ends or ends & _corners(edge))]


def sites(state: State, question: Placement, known: Knowledge) -> list[Square]:
    """An edge is picked by its two squares, one after the other."""
    effect = question.effect
    if question.beside:
        return _far_sides(state, question, question.beside, known)
    if isinstance(effect, PlaceProp) and effect.in_area:
        taken = state.props[question.prop].at if question.prop in state.props else ()
        return [square for square in state.actions[-1].area if state.board.standable(square) and square not in taken]
    near = _in_range(state, effect, known)
    if isinstance(effect, PlaceProp) and effect.on_edges:
        return [square for square in near if _far_sides(state, question, square, known)]
    if question.prop in state.props:
        laid = state.props[question.prop].at
        return [square for square in near if min(map(square.distance, laid), default=0) == 1]
    return near


def usual_site(state: State, question: Placement, known: Knowledge) -> Square | None:
    home, effect = _home(state), question.effect
    bounded = effect.nearest or effect.farthest is not None if isinstance(effect, Summon) else effect.on_edges
    if home and (bounded or question.prop) and state.actions[-1].user:
        return min(
            sites(state, question, known), key=home.distance, default=home if isinstance(effect, Summon) else None
        )
    return home
