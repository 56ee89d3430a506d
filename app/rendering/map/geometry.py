"""Where things are drawn, in square widths from the board's top left corner. static/js/map/grid.js agrees."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.board import BoardView, Edge, Square, hexes
from engine.board.board import Grid, Point
from engine.board.squares import runs

_PATCH = 8
_MARGIN = 3
_SMALLEST_WINDOW = 12


def extent(board: BoardView) -> Point:
    return hexes.extent(board.columns, board.rows) if board.grid == "hex" else (board.columns, board.rows)


def centre(square: Square, grid: Grid) -> Point:
    return hexes.centre(square) if grid == "hex" else (square.column + 0.5, square.row + 0.5)


class Window(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def window(board: BoardView, squares: Iterable[Square]) -> Window:
    """The part of the board that holds the squares, with room around them. With none, all of it."""
    points = [centre(square, board.grid) for square in squares]
    spans = []
    for axis, whole in enumerate(extent(board)):
        along = [point[axis] for point in points] or [0, whole]
        length = min(whole, max(_SMALLEST_WINDOW, max(along) - min(along) + 1 + 2 * _MARGIN))
        spans.append((min(max(0, (min(along) + max(along) - length) / 2), whole - length), length))
    (left, width), (top, height) = spans
    return Window(left, top, width, height)


def edge_place(edge: Edge, grid: Grid) -> tuple[float, float, int]:
    """Its middle, and how many degrees it is turned from upright."""
    (x1, y1), (x2, y2) = centre(edge.first, grid), centre(edge.second, grid)
    return (x1 + x2) / 2, (y1 + y2) / 2, round(math.degrees(math.atan2(y2 - y1, x2 - x1)))


def edge_ends(edge: Edge, grid: Grid) -> tuple[Point, Point]:
    (x1, y1), (x2, y2) = centre(edge.first, grid), centre(edge.second, grid)
    half = (hexes.RADIUS if grid == "hex" else 1) / 2
    x, y, across, down = (x1 + x2) / 2, (y1 + y2) / 2, (y1 - y2) * half, (x2 - x1) * half
    return (x - across, y - down), (x + across, y + down)


def polygons(squares: frozenset[Square], grid: Grid) -> list[list[Point]]:
    """Shapes that together cover the squares."""
    if grid == "hex":
        return [hexes.corners(square) for square in sorted(squares)]
    boxes = ((first.column, first.row, last.column + 1, last.row + 1) for first, last in runs(squares))
    return [[(left, top), (right, top), (right, bottom), (left, bottom)] for left, top, right, bottom in boxes]


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{round(x, 3):g} {round(y, 3):g}" for x, y in points)


@lru_cache(maxsize=256)
def area_path(squares: frozenset[Square], grid: Grid) -> str:
    return "".join(polyline(polygon) + "z" for polygon in polygons(squares, grid))


@lru_cache(maxsize=256)
def edge_paths(edges: frozenset[Edge], grid: Grid) -> tuple[str, ...]:
    """One path to each patch of the board: a browser strokes the whole of a path to paint any part of it."""
    patches: defaultdict[tuple[int, int], str] = defaultdict(str)
    for edge in sorted(edges):
        patches[edge.first.column // _PATCH, edge.first.row // _PATCH] += polyline(edge_ends(edge, grid))
    return tuple(patches.values())


@lru_cache(maxsize=1024)
def crowd(count: int) -> tuple[tuple[float, float, float], ...]:
    """For each of so many tokens in one square: its offset from the centre, and its width. None overlaps another."""
    if count == 1:
        return ((0, 0, 0.72),)
    if count == 2:
        return (-0.225, -0.14, 0.44), (0.225, 0.14, 0.44)
    columns = math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    pitch = 0.92 / columns
    places = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        places.append(((column - (in_row - 1) / 2) * pitch, (row - (rows - 1) / 2) * pitch, pitch * 0.92))
    return tuple(places)
