"""Squares, named by column and row from the top left, and the edges between them."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import BeforeValidator, PlainSerializer
from pydantic_core import CoreSchema, core_schema

from engine.core import limits
from engine.core.errors import Unreadable
from engine.core.reading import one_of, tidy
from engine.core.words import say

Direction = Literal["north", "east", "south", "west"]
DIRECTIONS: dict[Direction, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
DirectionField = Annotated[Direction, one_of(*DIRECTIONS)]

_NAME = re.compile(r"([A-Z]{1,2})0*([1-9][0-9]{0,2})")
_MOST_SQUARES = limits.BOARD_SIDE**2


def column_name(column: int) -> str:
    """0 is A, 25 is Z and 26 is AA."""
    lead, last = divmod(column, 26)
    return (chr(64 + lead) if lead > 0 else "") + chr(65 + last)


def _by_name(parse: Callable[[object], object]) -> CoreSchema:
    return core_schema.no_info_plain_validator_function(
        parse, json_schema_input_schema=core_schema.str_schema(), serialization=core_schema.to_string_ser_schema()
    )


@lru_cache(maxsize=4096)
def _named(text: str) -> "Square | None":
    if (name := _NAME.fullmatch(_compact(text))) is None:
        return None
    column = 0
    for letter in name[1]:
        column = column * 26 + ord(letter) - 64
    return Square(column - 1, int(name[2]) - 1)


def _compact(text: object) -> str:
    return tidy(text[:80]).replace(" ", "").upper() if isinstance(text, str) else ""


class Square(NamedTuple):
    """Counted from 0, so B3 is Square(1, 2). Files, commands and saves hold its name."""

    column: int
    row: int

    @classmethod
    def parse(cls, text: object) -> "Square":
        if isinstance(text, Square):
            return text
        if (square := _named(text[:80]) if isinstance(text, str) else None) is None:
            raise Unreadable(say("“{value}” is not a square, such as B2", value=str(text)[:80]))
        return square

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    def distance(self, other: "Square") -> int:
        """Manhattan distance: a diagonal neighbour is 2 away."""
        return abs(self.column - other.column) + abs(self.row - other.row)

    def step(self, direction: Direction, count: int = 1) -> "Square":
        across, down = DIRECTIONS[direction]
        return Square(self.column + across * count, self.row + down * count)

    def direction_to(self, other: "Square") -> Direction | None:
        """The direction of another square in the same row or column."""
        distance = self.distance(other)
        return next((way for way in DIRECTIONS if distance and self.step(way, distance) == other), None)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        return _by_name(cls.parse)


class Edge(NamedTuple):
    """The side that two squares share, written "C2|D2". Make one with `between`, which orders them."""

    first: Square
    second: Square

    @classmethod
    def between(cls, one: Square, other: Square) -> "Edge":
        return cls(one, other) if one < other else cls(other, one)

    @classmethod
    def parse(cls, text: object) -> "Edge":
        if isinstance(text, Edge):
            return text
        names = re.split(r"[|/-]", _compact(text))
        if len(names) != 2:
            raise Unreadable(say("“{value}” is not an edge, such as C2|D2", value=str(text)[:80]))
        return cls.between(Square.parse(names[0]), Square.parse(names[1]))

    def __str__(self) -> str:
        return f"{self.first}|{self.second}"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        return _by_name(cls.parse)


def entries(value: object) -> list[object]:
    """A list as it is, or one text of names with commas between them."""
    if isinstance(value, str):
        return [name for name in re.split(r"[,;、]", tidy(value)) if name.strip()]
    if isinstance(value, Square | Edge):
        return [value]
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    raise Unreadable(say("must be a list"))


def _block(entry: object) -> list[Square]:
    if not isinstance(entry, str) or ":" not in _compact(entry):
        return [Square.parse(entry)]
    one, other = map(Square.parse, _compact(entry).split(":", 1))
    columns = range(min(one.column, other.column), max(one.column, other.column) + 1)
    rows = range(min(one.row, other.row), max(one.row, other.row) + 1)
    if max(len(columns), len(rows)) > limits.BOARD_SIDE:
        raise Unreadable(say("“{value}” is larger than any board", value=entry[:80]))
    return [Square(column, row) for row in rows for column in columns]


def _squares(value: object) -> list[Square]:
    squares: list[Square] = []
    for entry in entries(value):
        squares += _block(entry)
        if len(squares) > 4 * _MOST_SQUARES:
            raise Unreadable(say("is longer than the limit of {most}", most=_MOST_SQUARES))
    return list(dict.fromkeys(squares))


def _edges(value: object) -> list[object]:
    listed = entries(value)
    if len(listed) > 3 * _MOST_SQUARES:
        raise Unreadable(say("is longer than the limit of {most}", most=3 * _MOST_SQUARES))
    return listed


SquareField: TypeAlias = Square
# A set of squares, in the order given: "B2", or a list that may hold blocks such as "A1:C3". Not for a path.
Squares = Annotated[tuple[Square, ...], BeforeValidator(_squares)]
Edges = Annotated[tuple[Edge, ...], BeforeValidator(_edges)]


def runs(squares: frozenset[Square]) -> list[tuple[Square, Square]]:
    """The first and last square of each unbroken stretch along a row, from the top."""
    found: list[tuple[Square, Square]] = []
    for square in sorted(squares, key=lambda square: (square.row, square.column)):
        if found and found[-1][1] == (square.column - 1, square.row):
            found[-1] = found[-1][0], square
        else:
            found.append((square, square))
    return found


def block_names(squares: frozenset[Square]) -> list[str]:
    return [str(first) if first == last else f"{first}:{last}" for first, last in runs(squares)]


# Saved as blocks, since fog over the largest board would else be ten thousand names in each journal entry.
Area = Annotated[frozenset[Square], BeforeValidator(_squares), PlainSerializer(block_names)]
