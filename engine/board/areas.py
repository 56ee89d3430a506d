"""The shapes that an action covers. They ignore walls: a ruleset asks for sight where its rules need it."""

from engine.board.board import Board
from engine.board.squares import Direction, Square


def wide(board: Board, centre: Square, radius: int, *, diagonals: bool = False) -> tuple[Square, ...]:
    """The squares within this distance, row by row: Wide n, and also everything in range n."""
    rows = range(max(0, centre.row - radius), min(board.rows, centre.row + radius + 1))
    columns = range(max(0, centre.column - radius), min(board.columns, centre.column + radius + 1))
    block = (Square(column, row) for row in rows for column in columns)
    return tuple(square for square in block if board.distance(centre, square, diagonals=diagonals) <= radius)


def line(board: Board, start: Square, direction: Direction, length: int) -> tuple[Square, ...]:
    """Line n: the starting square and n more, as far as the board goes."""
    counts = range(min(length, max(board.columns, board.rows)) + 1)
    return tuple(square for count in counts if (square := start.step(direction, count)) in board)
