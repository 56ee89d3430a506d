"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt), whose free-hand walls are laid on square edges.

An edge gets a wall where the line between its two squares' centres crosses one of the file's. Any walk across the
board follows such lines, so it cannot leave a room that the file closes, whatever the room's shape.
"""

import base64
import binascii
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Annotated, TypeAlias

from pydantic import ConfigDict, Field

from engine.board import Board, Edge, Square, export_board
from engine.board.board import Point
from engine.core import limits
from engine.core.errors import TooLarge
from engine.core.reading import Document, Json, fold, invalid, read
from engine.core.words import Wording, say

Segment: TypeAlias = tuple[Point, Point]

MOST_SEGMENTS = 50_000
MOST_LENGTH = 200_000
# Centres are nudged by these, so that a wall through one passes on a definite side of it.
_CENTRE = 0.50013, 0.50031
# In squares. A narrower gap between two walls is a slip of the mouse, and no doorway.
_CRACK = 0.2
_MOST_NEARBY = 40


class _Part(Document):
    model_config = ConfigDict(extra="ignore")


class _Point(_Part):
    x: Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)] = 0
    y: Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)] = 0


class _Resolution(_Part):
    map_origin: _Point = _Point()
    map_size: _Point


class _Portal(_Part):
    bounds: list[_Point]
    closed: bool = True


class _File(_Part):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: Annotated[list[_Portal], Field(max_length=2_000)] | None = None
    lights: list[object] | None = None
    image: str | None = None


@dataclass(frozen=True, slots=True)
class UniversalMap:
    board: Board
    # As base64. `right` and `bottom` are its margins, below zero where it ends inside the last square.
    image: str
    right: float
    bottom: float
    notes: tuple[Wording, ...]

    def with_windows(self) -> "UniversalMap":
        """The format has one kind of portal, so one that is not closed may be a window."""
        board, panes = self.board, self.board.open_doors
        return replace(self, board=replace(board, doors=board.doors - panes, open_doors=frozenset(), windows=panes))

    def image_bytes(self) -> bytes:
        try:
            return base64.b64decode(self.image.rpartition(",")[2])
        except (binascii.Error, ValueError):
            raise invalid("image", say("is not a picture in base64")) from None


def is_uvtt(data: object) -> bool:
    keys = {fold(str(key)) for key in data} if isinstance(data, dict) else set()
    return "resolution" in keys and not keys.isdisjoint({"lineofsight", "portals", "image", "format"})


def convert_uvtt(data: Json) -> Json:
    """The `board` of an encounter file, `notes` on what was left behind, and more for when it is `printed`."""
    found = read_uvtt(data)
    picture = say("The picture is not part of an encounter file. Drop the map file on a table to get it too.")
    count = len(found.board.open_doors)
    portals = say("Portals that are not closed may be windows, and became open doors: {count}.", count=count)
    printed = (portals,) * bool(count) + (picture,) * bool(found.image)
    return {"board": export_board(found.board), "notes": found.notes, "printed": printed}


def read_uvtt(data: object) -> UniversalMap:
    file = read(_File, data)
    origin, size = file.resolution.map_origin, file.resolution.map_size
    bare = Board(_whole_squares(size.x), _whole_squares(size.y))

    def near_board(lines: Iterable[Iterable[_Point]]) -> list[Segment]:
        shifted = (pairwise((point.x - origin.x, point.y - origin.y) for point in line) for line in lines)
        return [clipped for line in shifted for segment in line if (clipped := _clip(segment, bare))]

    walls = near_board([*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())])
    portals = [(segment, portal.closed) for portal in file.portals or () for segment in near_board([portal.bounds])]
    segments = walls + [segment for segment, _ in portals]
    if len(segments) > MOST_SEGMENTS or sum(math.dist(*segment) for segment in segments) > MOST_LENGTH:
        raise TooLarge("too_large", say("The map has more walls than a board can hold."))

    board = _lay(bare, [*walls, *_cracks(segments)], portals)
    right, bottom = 1 - bare.columns / size.x, 1 - bare.rows / size.y
    return UniversalMap(board, file.image or "", max(right, -1), max(bottom, -1), tuple(_notes(file)))


def _whole_squares(length: float) -> int:
    count = math.ceil(length - 0.01)
    if not 1 <= count <= limits.BOARD_SIDE:
        cause = say("a side of {count} squares is not between 1 and {most}", count=count, most=limits.BOARD_SIDE)
        raise invalid("resolution.map_size", cause)
    return count


def _notes(file: _File) -> Iterator[Wording]:
    if file.objects_line_of_sight:
        yield say("Furniture that blocks sight became walls.")
    if file.lights:
        yield say("Lights were left out.")


def _along(segment: Segment, share: float) -> Point:
    (x1, y1), (x2, y2) = segment
    return segment[1] if share == 1 else (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)


def _clip(segment: Segment, board: Board) -> Segment | None:
    """The part within one square of the board. A cropped export keeps the walls of its whole canvas."""
    start, end = segment
    enters, leaves = 0.0, 1.0
    for axis, length in enumerate((board.columns, board.rows)):
        if span := end[axis] - start[axis]:
            low, high = sorted(((-1 - start[axis]) / span, (length + 1 - start[axis]) / span))
            enters, leaves = max(enters, low), min(leaves, high)
        elif not -1 <= start[axis] <= length + 1:
            return None
    return (_along(segment, enters), _along(segment, leaves)) if enters < leaves and start != end else None


def _closest(segment: Segment, point: Point) -> Point:
    (x1, y1), (x2, y2) = segment
    share = ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / (math.dist(*segment) ** 2 or 1)
    return _along(segment, min(1, max(0, share)))


def _cracks(segments: list[Segment]) -> Iterator[Segment]:
    """Short walls that join each loose end to the walls that it all but touches."""
    nearby: defaultdict[tuple[int, int], list[Segment]] = defaultdict(list)
    ends: defaultdict[Point, int] = defaultdict(int)
    for segment in segments:
        samples = math.ceil(math.dist(*segment) * 2) or 1
        points = (_along(segment, sample / samples) for sample in range(samples + 1))
        for cell in {(math.floor(x), math.floor(y)) for x, y in points}:
            nearby[cell].append(segment)
        for end in segment:
            ends[end] += 1
    for end in (end for end, count in ends.items() if count == 1):
        columns, rows = ({math.floor(value - 0.5), math.floor(value + 0.5)} for value in end)
        for cell in product(columns, rows):
            for other in nearby.get(cell, [])[:_MOST_NEARBY]:
                if end not in other and 0 < math.dist(end, touch := _closest(other, end)) < _CRACK:
                    yield end, touch


def _crossings(segment: Segment, board: Board) -> Iterator[Edge]:
    start, end = segment
    for axis, other in ((0, 1), (1, 0)):
        low, high = sorted((start[axis] - _CENTRE[axis], end[axis] - _CENTRE[axis]))
        for line in range(math.ceil(low), math.ceil(high)):
            share = (line + _CENTRE[axis] - start[axis]) / (end[axis] - start[axis])
            before = math.floor(_along(segment, share)[other] - _CENTRE[other])
            first, second = (Square(at, line) if axis else Square(line, at) for at in (before, before + 1))
            if first in board and second in board:
                yield Edge(first, second)


def _middle(edge: Edge) -> Point:
    return (edge.first.column + edge.second.column + 1) / 2, (edge.first.row + edge.second.row + 1) / 2


def _wall_beside(door: Segment, walls: set[Edge], board: Board) -> set[Edge]:
    """For a door too narrow to cross a line between centres: the nearest piece of wall stands in for it."""
    middle = _along(door, 0.5)
    square = board.containing(middle)
    if not (0.25 < middle[0] < board.columns - 0.25 and 0.25 < middle[1] < board.rows - 0.25):
        return set()
    around = (square, *board.neighbours(square))
    edges = {Edge.between(one, other) for one in around for other in board.neighbours(one)} & walls
    ranked = sorted((math.dist(_middle(edge), middle), edge) for edge in edges)
    return {edge for distance, edge in ranked[:1] if distance < 0.8}


def _lay(board: Board, segments: list[Segment], portals: list[tuple[Segment, bool]]) -> Board:
    walls = {edge for segment in segments for edge in _crossings(segment, board)}
    closed: set[Edge] = set()
    opened: set[Edge] = set()
    for segment, is_closed in portals:
        edges = set(_crossings(segment, board)) or _wall_beside(segment, walls, board)
        # An open door never takes the place of a wall: that would open a room which the file closes.
        opened |= set() if is_closed else edges - walls
        closed |= edges if is_closed else edges & walls
    doors = frozenset(closed | opened)
    return Board(
        board.columns, board.rows, walls=frozenset(walls - doors), doors=doors, open_doors=frozenset(opened - closed)
    )
