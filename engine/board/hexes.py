"""Hexes stand on a point, and every second row is shifted half a hex to the right. They are named like squares."""

import math
from collections.abc import Iterator

from engine.board.squares import Square

# In hex widths: from one row to the next, and from a hex's centre to its corners.
ROW_PITCH = math.sqrt(3) / 2
RADIUS = 1 / math.sqrt(3)
_CORNERS = tuple((RADIUS * math.sin(n * math.tau / 6), -RADIUS * math.cos(n * math.tau / 6)) for n in range(6))


def neighbours(square: Square) -> tuple[Square, ...]:
    column, row = square
    left = column - 1 + row % 2
    beside = (column + 1, row), (column - 1, row)
    slanted = (left, row - 1), (left + 1, row - 1), (left, row + 1), (left + 1, row + 1)
    return tuple(Square(*place) for place in (*beside, *slanted))


def _axial(square: Square) -> tuple[int, int]:
    return square.column - square.row // 2, square.row


def distance(one: Square, other: Square) -> int:
    (q1, r1), (q2, r2) = _axial(one), _axial(other)
    return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))


def centre(square: Square) -> tuple[float, float]:
    return square.column + 0.5 + square.row % 2 / 2, RADIUS + square.row * ROW_PITCH


def corners(square: Square) -> list[tuple[float, float]]:
    x, y = centre(square)
    return [(x + across, y + down) for across, down in _CORNERS]


def extent(columns: int, rows: int) -> tuple[float, float]:
    return columns + (0.5 if rows > 1 else 0), 2 * RADIUS + (rows - 1) * ROW_PITCH


def containing(x: float, y: float) -> Square:
    above = math.floor((y - RADIUS) / ROW_PITCH)
    candidates = (Square(math.floor(x - row % 2 / 2), row) for row in (above, above + 1))
    return min(candidates, key=lambda square: math.dist(centre(square), (x, y)))


def crossed(start: Square, end: Square, lean: float) -> Iterator[Square]:
    """The hexes on a straight line, after the first. `lean` picks a side where it runs along an edge."""
    (x1, y1), (x2, y2) = centre(start), centre(end)
    steps = distance(start, end)
    for step in range(1, steps + 1):
        yield containing(x1 + (x2 - x1) * step / steps + lean, y1 + (y2 - y1) * step / steps + lean / 3)
