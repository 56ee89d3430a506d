"""Distances on the map, in spaces of five feet. Diagonals count as one."""

from collections.abc import Iterable

from engine.board import Board, Square, in_sight
from engine.rulesets.fanwar.model.units import Unit

FEET = 5


def spaces(board: Board, one: Square, other: Square) -> int:
    return board.distance(one, other, diagonals=True)


def adjacent(board: Board, one: Square, other: Square) -> bool:
    """Side by side, with no wall or window between."""
    return spaces(board, one, other) == 1 and in_sight(board, one, other, edges=board.windows)


def beside(board: Board, units: Iterable[Unit], square: Square | None) -> list[Unit]:
    """Those next to a square that are able to attack it."""
    return [unit for unit in units if square and unit.at and adjacent(board, unit.at, square) and unit.can_attack]
