"""What becomes of the fog when the grid or the picture changes. Nothing that it covered comes into the open."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from engine.board import hexes
from engine.board.board import Board, Picture, Point
from engine.board.squares import Area, Square
from engine.board.view import known_board

# In square widths. The map's form rounds its margins, and sending it unchanged must not spread the fog.
_SLIVER = 0.005


def refitted(before: Board, after: Board, furnished: bool) -> Board:
    """The reshaped board with its fog. With `furnished`, the ruleset has something of its own under the old fog."""
    if not before.fog or _frame(before) == _frame(after):
        return after
    after = replace(after, fog=_fog(before, after, furnished))
    # A drawing that the board has shrunk away from goes, as a wall does.
    bared = set(known_board(after, False).drawings) - set(known_board(before, False).drawings)
    return replace(after, drawings=tuple(drawing for drawing in after.drawings if drawing not in bared))


def _fog(before: Board, after: Board, furnished: bool) -> Area:
    old, new = before.picture, after.picture
    if old and new and old.upload != new.upload:
        return frozenset(after.squares())
    if not (old and new):
        return frozenset(square for square in after.squares() if not _clear(before, square))
    fog = frozenset(square for square in after.squares() if not _was_shown(before, after, square))
    # Walls and the like keep their squares' names while the picture slides under them, so their fog stays too.
    if furnished or known_board(before, False) != before:
        fog |= {square for square in before.fog if square in after}
    return fog


def shelter(before: Board, after: Board, square: Square, taken: Collection[Square | None] = ()) -> Square | None:
    """Where one who stood under the fog stays under it: as near as can be to the same spot. None if there is none."""
    if square in after.fog and after.standable(square) and square not in taken:
        return square
    if before.picture and after.picture and before.picture.upload == after.picture.upload:
        middle = hexes.centre(square) if before.grid == "hex" else (square.column + 0.5, square.row + 0.5)
        square = after.containing(_carried(middle, before, after))
    free = (one for one in after.fog - after.solid if one not in taken)
    return min(free, key=lambda one: (after.distance(square, one), one), default=None)


def _frame(board: Board) -> tuple[object, ...]:
    return board.columns, board.rows, board.grid, board.picture


def _clear(board: Board, square: Square) -> bool:
    return square in board and square not in board.fog


def _carried(point: Point, source: Board, target: Board) -> Point:
    """The same spot of the picture, on the other board."""
    (left, top, across, down), (to_left, to_top, to_across, to_down) = _placing(source), _placing(target)
    return (left + point[0] * across - to_left) / to_across, (top + point[1] * down - to_top) / to_down


def _placing(board: Board) -> tuple[float, float, float, float]:
    """In shares of the picture: where the board begins, and one square width across and down."""
    picture = board.picture or Picture("")
    width, height = hexes.extent(board.columns, board.rows) if board.grid == "hex" else (board.columns, board.rows)
    across, down = 1 - picture.left - picture.right, 1 - picture.top - picture.bottom
    return picture.left, picture.top, across / width, down / height


def _corners(board: Board, square: Square) -> list[Point]:
    x, y = square
    return hexes.corners(square) if board.grid == "hex" else [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]


def _was_shown(before: Board, after: Board, square: Square) -> bool:
    """Whether the players have seen all the picture that now lies in this square."""
    shape = [_carried(corner, after, before) for corner in _corners(after, square)]
    xs, ys = zip(*shape, strict=True)
    if not _clear(before, before.containing((sum(xs) / len(xs), sum(ys) / len(ys)))):
        return False
    hexed = before.grid == "hex"
    pitch = hexes.ROW_PITCH if hexed else 1
    rows = range(math.floor(min(ys) / pitch) - hexed, math.floor(max(ys) / pitch) + 1)
    columns = range(math.floor(min(xs)) - hexed, math.floor(max(xs)) + 1)
    near = (Square(column, row) for row in rows for column in columns)
    return not any(_overlap(shape, _corners(before, one)) for one in near if not _clear(before, one))


def _overlap(one: Sequence[Point], other: Sequence[Point]) -> bool:
    """Two convex shapes overlap unless a side of one of them parts them."""
    for x, y in (*_normals(one), *_normals(other)):
        first, second = ([x * across + y * down for across, down in shape] for shape in (one, other))
        if min(max(first) - min(second), max(second) - min(first)) <= _SLIVER:
            return False
    return True


def _normals(shape: Sequence[Point]) -> Iterator[Point]:
    """Opposite sides are parallel, so half of them are enough."""
    for (x1, y1), (x2, y2) in pairwise(shape[: len(shape) // 2 + 1]):
        length = math.dist((x1, y1), (x2, y2))
        yield (y1 - y2) / length, (x2 - x1) / length
