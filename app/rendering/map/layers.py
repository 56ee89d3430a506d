"""A view's map as flat, hashable layers, which templates/map/layers/ draws."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from app.rendering.map import geometry
from app.rendering.map.captions import Caption, captions
from app.rendering.renderer import Renderer
from engine.board import BoardView, Edge, Square
from engine.board.board import Grid, Ground, Picture, Point
from engine.core.memo import each, per_table
from engine.ui.panels import Part
from engine.ui.tokens import PropToken, Token
from engine.ui.view import View

_STACKING = "terrain", "space", "wall", "object"
_MOB_SIZE = 0.84


@dataclass(frozen=True, slots=True)
class Floor:
    columns: int
    rows: int
    grid: Grid
    diagonals: bool
    width: float
    height: float
    ground: Ground
    picture_address: str
    picture_style: str


class Door(NamedTuple):
    edge: str
    x: float
    y: float
    turn: int
    open: bool


@dataclass(frozen=True, slots=True)
class Masonry:
    walls: tuple[str, ...]
    solid: str
    doors: tuple[Door, ...]
    entrance: tuple[Point, ...]
    windows: tuple[str, ...]


class Stroke(NamedTuple):
    id: int
    ink: str
    seat: str
    path: str
    text: str
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Scenery:
    floor: Floor
    masonry: Masonry
    fog: str
    strokes: tuple[Stroke, ...]


class PlacedToken(NamedTuple):
    token: Token
    x: float
    y: float
    size: float
    caption: Caption
    # How many stand in its square.
    crowd: int
    # In a crowd's top row, where its name goes above it.
    upper: bool


class PlacedProp(NamedTuple):
    """One square or edge of a prop. Only on an edge is there a `turn`."""

    prop: PropToken
    at: str
    x: float
    y: float
    turn: int | None


def _picture_style(picture: Picture | None) -> str:
    if picture is None:
        return ""
    width, height = 1 - picture.left - picture.right, 1 - picture.top - picture.bottom
    box = {"left": -picture.left / width, "top": -picture.top / height, "width": 1 / width, "height": 1 / height}
    return ";".join(f"{name}:{share:.5%}" for name, share in box.items())


def picture_version(picture: Picture, board: BoardView) -> str:
    """Changes whenever the picture that players get does."""
    return _digest(picture, board.fog, board.grid, geometry.extent(board))


@lru_cache(maxsize=256)
def _digest(picture: Picture, fog: frozenset[Square], grid: Grid, extent: Point) -> str:
    return hashlib.sha256(f"{picture} {extent} {geometry.area_path(fog, grid)}".encode()).hexdigest()[:20]


def _picture_address(board: BoardView, gm: bool) -> str:
    if board.picture is None:
        return ""
    return f"uploads/{board.picture.upload}" if gm else f"map/picture?v={picture_version(board.picture, board)}"


def floor(board: BoardView, gm: bool) -> Floor:
    width, height = geometry.extent(board)
    return Floor(
        board.columns,
        board.rows,
        board.grid,
        board.diagonals,
        round(width, 4),
        round(height, 4),
        board.ground,
        _picture_address(board, gm),
        _picture_style(board.picture),
    )


@per_table
def scenery(board: BoardView, gm: bool) -> Scenery:
    doors = tuple(
        Door(str(edge), *geometry.edge_place(edge, board.grid), edge in board.open_doors)
        for edge in sorted(board.closed_doors | board.open_doors)
    )
    walls, solid = geometry.edge_paths(board.walls, board.grid), geometry.area_path(board.solid, board.grid)
    entrance = tuple(geometry.centre(at, board.grid) for at in sorted(board.entrance))
    masonry = Masonry(walls, solid, doors, entrance, geometry.edge_paths(board.windows, board.grid))
    strokes = tuple(
        # Repeating the first point makes a lone one a dot.
        Stroke(
            line.id, line.ink, line.seat, geometry.polyline(line.points[:1] + line.points), line.text, *line.points[0]
        )
        for line in board.drawings
    )
    return Scenery(floor(board, gm), masonry, geometry.area_path(board.fog, board.grid), strokes)


def _placed(token: Token, crowd: list[Token], grid: Grid, caption: Caption) -> Part:
    count, index = len(crowd), [other.face.id for other in crowd].index(token.face.id)
    (x, y), (across, down, size) = geometry.centre(Square.parse(token.at), grid), geometry.crowd(count)[index]
    room = 0.86 if grid == "hex" and count > 1 else 1
    size *= _MOB_SIZE if token.face.grade == "mob" else 1
    x, y = round(x + across * room, 3), round(y + down * room, 3)
    placed = PlacedToken(token, x, y, round(size * room, 3), caption, count, down < 0)
    return Part("map/layers/token.html", placed, token.face.id)


def token_parts(tokens: tuple[Token, ...], grid: Grid, gm: bool, renderer: Renderer) -> tuple[Part, ...]:
    crowds: dict[str, list[Token]] = {}
    for token in tokens:
        crowds.setdefault(token.at, []).append(token)
    captioned = zip(tokens, captions(tuple([token.face for token in tokens]), renderer), strict=True)
    rows = {token.face.id: (token, crowds[token.at], grid, caption) for token, caption in captioned}
    return tuple(each(rows, lambda row: _placed(*row), _placed, gm, renderer).values())


def placed_props(props: tuple[PropToken, ...], grid: Grid) -> tuple[PlacedProp, ...]:
    return tuple(
        PlacedProp(prop, at, *geometry.edge_place(Edge.parse(at), grid))
        if "|" in at
        else PlacedProp(prop, at, *geometry.centre(Square.parse(at), grid), None)
        for prop in sorted(props, key=lambda prop: _STACKING.index(prop.shape))
        for at in prop.at
    )


@dataclass(frozen=True, slots=True)
class Still:
    """A whole map with no ids or hooks, for templates/map/still.html. It may be shown beside the live one."""

    scenery: Scenery
    props: tuple[PlacedProp, ...]
    tokens: tuple[Part, ...]
    gm: bool


def still(view: View, gm: bool, renderer: Renderer) -> Still | None:
    if view.board is None:
        return None
    grid = view.board.grid
    return Still(
        scenery(view.board, gm), placed_props(view.props, grid), token_parts(view.tokens, grid, gm, renderer), gm
    )
