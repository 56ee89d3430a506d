"""Line of sight, from the centre of one square to the centre of another."""

from collections.abc import Callable, Container
from itertools import pairwise

from engine.board import hexes
from engine.board.board import Board
from engine.board.squares import Edge, Square

_HAIR = 1e-6


def in_sight(
    board: Board, start: Square, end: Square, *, squares: Container[Square] = (), edges: Container[Edge] = ()
) -> bool:
    """Whether no wall, closed door or solid square is in the way, nor any of the ruleset's own `squares` and `edges`.

    The two end squares never block, so a thing that blocks sight can itself be seen.
    """

    def clear(one: Square, other: Square) -> bool:
        edge = Edge.between(one, other)
        if board.shut(edge) or edge in edges:
            return False
        return other == end or not (other in board.solid or other in squares)

    if board.grid == "hex":
        lines = ((start, *hexes.crossed(start, end, lean)) for lean in (_HAIR, -_HAIR))
        return any(all(clear(*step) for step in pairwise(line)) for line in lines)
    return _clear_across_squares(start, end, clear)


def _clear_across_squares(start: Square, end: Square, clear: Callable[[Square, Square], bool]) -> bool:
    width, height = abs(end.column - start.column), abs(end.row - start.row)
    across, down = (1 if end.column > start.column else -1), (1 if end.row > start.row else -1)
    here = start
    while here != end:
        beside, below = Square(here.column + across, here.row), Square(here.column, here.row + down)
        # How far along the line the next upright and level edges are, in whole numbers so that a corner is exact.
        upright = (2 * abs(here.column - start.column) + 1) * height
        level = (2 * abs(here.row - start.row) + 1) * width
        if upright == level:
            ahead = Square(beside.column, below.row)
            passed = any(clear(here, corner) and clear(corner, ahead) for corner in (beside, below))
        else:
            ahead = beside if upright < level else below
            passed = clear(here, ahead)
        if not passed:
            return False
        here = ahead
    return True
