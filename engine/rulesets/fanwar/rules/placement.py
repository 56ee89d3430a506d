"""Putting a unit on a space with no rules of movement, but still one unit to a space."""

from dataclasses import replace

from engine.board import Board, Square
from engine.core.errors import Refusal
from engine.core.words import say
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import Walk
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules.turns import fresh_turn


def occupied(square: Square) -> Refusal:
    return Refusal("occupied", say("Somebody is already at {square}.", square=str(square)))


def placed(state: State, unit: Unit, square: Square) -> State:
    if reason := state.board.why_not_stand(square):
        raise Refusal("cannot_stand", reason)
    if any(each.at == square and each.id != unit.id for each in state.units.values()):
        raise occupied(square)
    if (exchange := state.exchanges.get(unit.id)) is not None:
        # The rest of a paused move would start from where the unit no longer is.
        flow = replace(exchange.flow, steps=tuple(step for step in exchange.flow.steps if not isinstance(step, Walk)))
        state = replace(state, exchanges=state.exchanges | {unit.id: replace(exchange, flow=flow)})
    return state.with_unit(replace(unit, at=square, turn=replace(unit.turn, exposed_to=())))


def arrive(state: State, unit: Unit) -> State:
    """Put a unit on the free space nearest its own, or else nearest its team's entrance or edge of the map."""
    board = state.board
    edge = Square(0 if unit.side == "party" else board.columns - 1, board.rows // 2)
    if unit.side == "party":
        edge = min(board.entrance, default=edge)
    taken = {each.at for each in state.units.values() if each.id != unit.id}
    unit = replace(unit, at=_free_near(board, taken, unit.at or edge))
    if unit.id not in state.units and state.fight and state.fight.acting == unit.side:
        unit = replace(unit, turn=fresh_turn(state))
    return state.with_unit(unit)


def _free_near(board: Board, taken: set[Square | None], wanted: Square) -> Square | None:
    if board.standable(wanted) and wanted not in taken:
        return wanted
    free = (square for square in board.squares() if board.standable(square) and square not in taken)
    return min(free, key=wanted.distance, default=None)
