"""The board: its size, what stands in the way on it, and how it looks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.board import hexes
from engine.board.squares import Area, Edge, Square
from engine.core.words import Wording, say

Grid = Literal["square", "hex"]
Ground = Literal["meadow", "forest", "flagstones", "cave", "sand", "snow", "planks", "ruins", "plain"]
Ink = Literal["white", "red", "amber", "green", "blue", "violet"]
# In square widths from the board's top left corner.
Point = tuple[float, float]

_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)
_CORNERS = (1, -1), (1, 1), (-1, 1), (-1, -1)


@dataclass(frozen=True, slots=True)
class Picture:
    """An uploaded map. The margins are the shares of it that lie outside the grid, which is stretched over the rest."""

    upload: str
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


@dataclass(frozen=True, slots=True)
class Drawing:
    """A pen stroke, or with `text` a label at its one point. `seat` is its author's, and empty for the GM."""

    id: int
    points: tuple[Point, ...]
    ink: Ink = "white"
    text: str = ""
    seat: str = ""


@dataclass(frozen=True, slots=True)
class Board:
    columns: int = 8
    rows: int = 8
    grid: Grid = "square"
    walls: frozenset[Edge] = frozenset()
    # Every door, and those of them that stand open.
    doors: frozenset[Edge] = frozenset()
    open_doors: frozenset[Edge] = frozenset()
    solid: Area = frozenset()
    fog: Area = frozenset()
    ground: Ground = "meadow"
    picture: Picture | None = None
    drawings: tuple[Drawing, ...] = ()
    # Where the party stands when it is brought in.
    entrance: Area = frozenset()
    # They stop movement, and not sight.
    windows: frozenset[Edge] = frozenset()

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.column < self.columns and 0 <= square.row < self.rows

    def squares(self) -> Iterator[Square]:
        return (Square(column, row) for row in range(self.rows) for column in range(self.columns))

    def fogged(self, square: Square | None) -> bool:
        return square in self.fog

    def standable(self, square: Square) -> bool:
        return square in self and square not in self.solid

    def off_board(self, square: Square) -> Wording | None:
        """Why this is no square of the board, if it is not."""
        if square in self:
            return None
        last = Square(self.columns - 1, self.rows - 1)
        return say("{square} is off the board, which ends at {last}.", square=str(square), last=str(last))

    def why_not_stand(self, square: Square) -> Wording | None:
        return say("{square} is solid.", square=str(square)) if square in self.solid else self.off_board(square)

    def why_not_start(self, square: Square) -> Wording | None:
        """For a unit in a file. A GM who fills the board with rock, to carve a cave, has nowhere else to leave it."""
        return self.off_board(square) if len(self.solid) == self.columns * self.rows else self.why_not_stand(square)

    def nearest(self, square: Square) -> Square:
        """The closest square to stand on, for a unit left outside a board that shrank."""
        inside = Square(max(0, min(square.column, self.columns - 1)), max(0, min(square.row, self.rows - 1)))
        if inside not in self.solid:
            return inside
        return min(filter(self.standable, self.squares()), key=inside.distance, default=inside)

    def distance(self, one: Square, other: Square, *, diagonals: bool = False) -> int:
        """In steps, ignoring walls. With `diagonals` a diagonal step counts as one."""
        if self.grid == "hex":
            return hexes.distance(one, other)
        if diagonals:
            return max(abs(one.column - other.column), abs(one.row - other.row))
        return one.distance(other)

    def neighbours(self, square: Square, *, diagonals: bool = False) -> list[Square]:
        """The squares of the board one step away, ignoring walls."""
        if self.grid == "hex":
            return [other for other in hexes.neighbours(square) if other in self]
        offsets = _SIDES + _CORNERS if diagonals else _SIDES
        around = (Square(square.column + across, square.row + down) for across, down in offsets)
        return [other for other in around if other in self]

    def shut(self, edge: Edge) -> bool:
        """A wall or a closed door is on this edge."""
        return edge in self.walls or (edge in self.doors and edge not in self.open_doors)

    def can_step(self, start: Square, end: Square, *, diagonals: bool = False) -> bool:
        """One step, with nothing of the board in the way. A diagonal needs one open way round its corner."""
        if not self.standable(end) or self.distance(start, end, diagonals=diagonals) != 1:
            return False
        if not diagonals or self.distance(start, end) == 1:
            edge = Edge.between(start, end)
            return not (self.shut(edge) or edge in self.windows)
        ways_round = Square(start.column, end.row), Square(end.column, start.row)
        return any(self.can_step(start, corner) and self.can_step(corner, end) for corner in ways_round)

    def containing(self, point: Point) -> Square:
        return hexes.containing(*point) if self.grid == "hex" else Square(math.floor(point[0]), math.floor(point[1]))
