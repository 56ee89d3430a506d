"""The `[board]` table of an encounter file."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from engine.board.board import Board, Drawing, Grid, Ground, Ink, Picture
from engine.board.squares import Edge, Edges, Square, Squares, block_names
from engine.core import limits
from engine.core.errors import Unreadable
from engine.core.looks import UploadId
from engine.core.reading import Document, Json, Label, Number, invalid, one_of, tidy
from engine.core.words import say

MOST_DRAWINGS = 300
MOST_POINTS = 400


def _columns_and_rows(value: object) -> object:
    sides = re.split(r"[x×*, ]+", tidy(value).lower()) if isinstance(value, str) else value
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise Unreadable(say("must be columns and rows, such as [8, 8]"))
    return sides


def _typed(value: object) -> object:
    return tidy(value) if isinstance(value, str) else value


Length = Annotated[Number, Field(ge=1, le=limits.BOARD_SIDE)]
Size = Annotated[tuple[Length, Length], BeforeValidator(_columns_and_rows)]
GridField = Annotated[Grid, one_of(*get_args(Grid))]
GroundField = Annotated[Ground, one_of(*get_args(Ground))]
Margin = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER), BeforeValidator(_typed)]
Coordinate = Annotated[float, Field(ge=-1, le=limits.BOARD_SIDE + 1, allow_inf_nan=False)]


class PictureFields(Document):
    """The margins are shares of the picture, or pixels when its `width` and `height` are given."""

    upload: UploadId
    width: Annotated[Number, Field(ge=1)] = 1
    height: Annotated[Number, Field(ge=1)] = 1
    left: Margin = 0
    top: Margin = 0
    right: Margin = 0
    bottom: Margin = 0

    @model_validator(mode="after")
    def _leaves_something(self) -> Self:
        left, top, right, bottom = shares = self._shares()
        if max(left + right, top + bottom) > 0.95 or max(map(abs, shares)) > 1:
            raise Unreadable(say("the margins are too large for the picture"))
        return self

    def _shares(self) -> tuple[float, float, float, float]:
        return self.left / self.width, self.top / self.height, self.right / self.width, self.bottom / self.height

    @property
    def picture(self) -> Picture | None:
        return Picture(self.upload, *self._shares()) if self.upload else None


class DrawingFields(Document):
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=1, max_length=MOST_POINTS)]
    ink: Annotated[Ink, one_of(*get_args(Ink))] = "white"
    text: Label = ""

    def drawing(self, number: int, seat: str = "") -> Drawing:
        points = tuple((round(x, 2), round(y, 2)) for x, y in self.points)
        return Drawing(number, points[:1] if self.text else points, self.ink, self.text, seat)


def squares_on(board: Board, squares: Iterable[Square], place: str) -> frozenset[Square]:
    for square in squares:
        if reason := board.off_board(square):
            raise invalid(place, reason)
    return frozenset(squares)


def edges_on(board: Board, edges: Iterable[Edge], place: str) -> frozenset[Edge]:
    for edge in edges:
        squares_on(board, edge, place)
        if board.distance(*edge) != 1:
            cause = say("{first} and {second} do not share an edge.", first=str(edge.first), second=str(edge.second))
            raise invalid(place, cause)
    return frozenset(edges)


class BoardFields(Document):
    size: Size = (8, 8)
    grid: GridField = "square"
    walls: Edges = ()
    doors: Edges = ()
    open_doors: Edges = ()
    windows: Edges = ()
    solid: Squares = ()
    fog: Squares = ()
    entrance: Squares = ()
    ground: GroundField = "meadow"
    picture: PictureFields | None = None
    drawings: Annotated[tuple[DrawingFields, ...], Field(max_length=MOST_DRAWINGS)] = ()

    def build(self) -> Board:
        """Raises a Refusal that names any square which is off the board."""
        bare = Board(*self.size, self.grid)
        open_doors = edges_on(bare, self.open_doors, "board.open_doors")
        doors = edges_on(bare, self.doors, "board.doors") | open_doors
        windows = edges_on(bare, self.windows, "board.windows") - doors
        return Board(
            *self.size,
            self.grid,
            walls=edges_on(bare, self.walls, "board.walls") - doors - windows,
            windows=windows,
            doors=doors,
            open_doors=open_doors,
            solid=squares_on(bare, self.solid, "board.solid"),
            fog=squares_on(bare, self.fog, "board.fog"),
            entrance=squares_on(bare, self.entrance, "board.entrance"),
            ground=self.ground,
            picture=self.picture.picture if self.picture else None,
            drawings=tuple(fields.drawing(number) for number, fields in enumerate(self.drawings, 1)),
        )


def export_board(board: Board) -> Json:
    """What `BoardFields` reads back, without the fields that are as they would be by default."""
    fields: Json = {
        "size": [board.columns, board.rows],
        "grid": board.grid if board.grid != "square" else None,
        "walls": [str(edge) for edge in sorted(board.walls)],
        "doors": [str(edge) for edge in sorted(board.doors)],
        "open_doors": [str(edge) for edge in sorted(board.open_doors)],
        "windows": [str(edge) for edge in sorted(board.windows)],
        "solid": [str(square) for square in sorted(board.solid)],
        "fog": block_names(board.fog),
        "entrance": [str(square) for square in sorted(board.entrance)],
        "ground": board.ground if board.ground != "meadow" else None,
        "picture": asdict(board.picture) if board.picture else None,
        "drawings": [_export_drawing(drawing) for drawing in board.drawings],
    }
    return {name: value for name, value in fields.items() if value}


def _export_drawing(drawing: Drawing) -> Json:
    fields: Json = {"points": [list(point) for point in drawing.points], "ink": drawing.ink}
    return fields | {"text": drawing.text} if drawing.text else fields
