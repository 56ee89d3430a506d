"""The `board` command: every change to the map itself. Anyone may draw; the rest is the GM's."""

from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import Field

from engine.board.board import Board
from engine.board.files import (
    MOST_DRAWINGS,
    BoardFields,
    DrawingFields,
    GridField,
    GroundField,
    PictureFields,
    Size,
    edges_on,
    squares_on,
)
from engine.board.fog import refitted
from engine.board.paths import reach
from engine.board.squares import Edge, Edges, Square, Squares
from engine.core.errors import Refusal, TooLarge
from engine.core.reading import Count, Document
from engine.core.viewer import Viewer
from engine.core.words import say

T = TypeVar("T")


class BoardEdit(Document):
    """Each field is one change. They are made in this order."""

    load: BoardFields | None = None
    size: Size | None = None
    grid: GridField | None = None
    ground: GroundField | None = None
    # An empty `upload` takes the picture away.
    picture: PictureFields | None = None
    clear: Edges = ()
    walls: Edges = ()
    doors: Edges = ()
    windows: Edges = ()
    open: Edges = ()
    close: Edges = ()
    solid: Squares = ()
    # Neither solid nor the party's entrance.
    floor: Squares = ()
    entrance: Squares = ()
    fog: Squares = ()
    reveal: Squares = ()
    # Lifts the fog from all that can be walked to from this square without passing a door.
    reveal_room: Square | None = None
    erase: Annotated[tuple[Count, ...], Field(max_length=MOST_DRAWINGS)] = ()
    draw: DrawingFields | None = None

    def uncovers(self, board: Board, square: Square) -> bool:
        """Whether the GM means the square of this edited board to be seen, whatever fog it had."""
        lifted = square in self.reveal or (self.reveal_room is not None and square in board)
        return square not in board.fog and (lifted or (self.load is not None and not board.fog))


def edit_board(board: Board, edit: BoardEdit, actor: Viewer, furnished: bool = False) -> Board:
    """The board after the edit. `furnished` says that the ruleset has props under the fog.

    The ruleset brings in what is left outside with `Board.nearest`, and keeps the fogged so with `fog.shelter`.
    """
    if edit.model_fields_set - {"draw", "erase"}:
        actor.must_be_gm()
        board = edit.load.build() if edit.load else board
        board = _paint(_build(refitted(board, _reshape(board, edit), furnished), edit), edit)
    return _draw(board, edit, actor)


def _reshape(board: Board, edit: BoardEdit) -> Board:
    if edit.ground:
        board = replace(board, ground=edit.ground)
    if edit.picture:
        board = replace(board, picture=edit.picture.picture)
    columns, rows = edit.size or (board.columns, board.rows)
    shape = Board(columns, rows, edit.grid or board.grid)
    if shape == Board(board.columns, board.rows, board.grid):
        return board

    def fitting(edges: frozenset[Edge]) -> frozenset[Edge]:
        return frozenset(edge for edge in edges if edge.first in shape and edge.second in shape.neighbours(edge.first))

    return replace(
        board,
        columns=columns,
        rows=rows,
        grid=shape.grid,
        walls=fitting(board.walls),
        doors=fitting(board.doors),
        open_doors=fitting(board.open_doors),
        windows=fitting(board.windows),
        solid=frozenset(square for square in board.solid if square in shape),
        entrance=frozenset(square for square in board.entrance if square in shape),
    )


def _changed(old: frozenset[T], *, add: frozenset[T], remove: frozenset[T]) -> frozenset[T]:
    # The very same set when nothing changes, which keeps comparing views cheap.
    return (old - remove) | add if add or remove else old


def _build(board: Board, edit: BoardEdit) -> Board:
    cleared, walls, doors, windows, opened, closed = (
        edges_on(board, getattr(edit, name), name) for name in ("clear", "walls", "doors", "windows", "open", "close")
    )
    cleared, walls, doors = cleared | windows, walls - windows, doors - windows
    all_doors = _changed(board.doors, add=doors, remove=cleared | walls)
    if missing := (opened | closed) - all_doors:
        raise Refusal("no_door", say("There is no door at {edge}.", edge=str(min(missing))))
    return replace(
        board,
        walls=_changed(board.walls, add=walls - doors, remove=cleared | doors),
        doors=all_doors,
        windows=_changed(board.windows, add=windows, remove=cleared | walls | doors),
        open_doors=_changed(board.open_doors, add=opened - closed, remove=cleared | walls | doors | closed),
    )


def _paint(board: Board, edit: BoardEdit) -> Board:
    solid, floor, entrance, fog, revealed = (
        squares_on(board, getattr(edit, name), name) for name in ("solid", "floor", "entrance", "fog", "reveal")
    )
    if edit.reveal_room is not None:
        squares_on(board, [edit.reveal_room], "reveal_room")
        revealed |= _room(board, edit.reveal_room)
    return replace(
        board,
        solid=_changed(board.solid, add=solid - floor - entrance, remove=floor | entrance),
        entrance=_changed(board.entrance, add=entrance, remove=(floor | solid) - entrance),
        fog=_changed(board.fog, add=fog - revealed, remove=revealed),
    )


def _room(board: Board, start: Square) -> frozenset[Square]:
    floor = reach(replace(board, open_doors=frozenset()), start, board.columns * board.rows)
    rock = (other for square in floor for other in board.neighbours(square, diagonals=True) if other in board.solid)
    return frozenset((*floor, *rock))


def _draw(board: Board, edit: BoardEdit, actor: Viewer) -> Board:
    if not (edit.erase or edit.draw):
        return board
    seat = "" if actor.gm else actor.seat or "player"
    # Someone else's drawing is passed over in silence, since a refusal would tell of one under the fog.
    kept = [drawing for drawing in board.drawings if drawing.id not in edit.erase or seat not in ("", drawing.seat)]
    if edit.draw:
        if len(kept) >= MOST_DRAWINGS:
            raise TooLarge("too_large", say("The map holds {most} drawings. Erase some first.", most=MOST_DRAWINGS))
        kept.append(edit.draw.drawing(_next_number(board, seat), seat))
    return replace(board, drawings=tuple(kept))


def _next_number(board: Board, seat: str) -> int:
    """Players' drawings are numbered apart from the GM's, so that a gap tells nothing of those under the fog."""
    first = MOST_DRAWINGS + 2 if seat else 1
    taken = {drawing.id for drawing in board.drawings}
    return next(number for number in range(first, first + MOST_DRAWINGS + 1) if number not in taken)
