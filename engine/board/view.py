"""The board as one viewer knows it. What lies under the fog stops here."""

from dataclasses import dataclass, replace

from engine.board.board import Board, Drawing, Grid, Ground, Picture
from engine.board.squares import Edge, Square
from engine.core.memo import per_table


@dataclass(frozen=True, slots=True)
class BoardView:
    columns: int
    rows: int
    grid: Grid
    walls: frozenset[Edge]
    closed_doors: frozenset[Edge]
    open_doors: frozenset[Edge]
    solid: frozenset[Square]
    fog: frozenset[Square]
    ground: Ground
    # A player cannot fetch this upload. The server sends them a copy with the fog painted in.
    picture: Picture | None
    drawings: tuple[Drawing, ...]
    # The ruler counts a diagonal step as one.
    diagonals: bool = False
    # For the GM alone.
    entrance: frozenset[Square] = frozenset()
    windows: frozenset[Edge] = frozenset()

    def __hash__(self) -> int:
        # A frozenset remembers its hash; hashing every point of every drawing would be slow.
        return hash((self.columns, self.rows, self.walls, self.closed_doors, self.fog, len(self.drawings)))


@per_table
def known_board(board: Board, gm: bool) -> Board:
    """The board to work out a viewer's reach, sight and previews on. For a player it is bare under the fog."""
    if gm or not board.fog:
        return board

    def seen(edges: frozenset[Edge]) -> frozenset[Edge]:
        return frozenset(edge for edge in edges if not board.fog.issuperset(edge))

    def shown(drawing: Drawing) -> bool:
        return bool(drawing.seat) or board.fog.isdisjoint(map(board.containing, drawing.points))

    return replace(
        board,
        walls=seen(board.walls),
        doors=seen(board.doors),
        open_doors=seen(board.open_doors),
        windows=seen(board.windows),
        solid=board.solid - board.fog,
        drawings=tuple(filter(shown, board.drawings)),
    )


def board_view(board: Board, gm: bool, diagonals: bool = False) -> BoardView:
    return _view(known_board(board, gm), diagonals, gm and bool(board.entrance))


@per_table
def _view(known: Board, diagonals: bool, entrance: bool) -> BoardView:
    return BoardView(
        known.columns,
        known.rows,
        known.grid,
        known.walls,
        known.doors - known.open_doors,
        known.open_doors,
        known.solid,
        known.fog,
        known.ground,
        known.picture,
        known.drawings,
        diagonals,
        known.entrance if entrance else frozenset(),
        known.windows,
    )
