"""The map's live regions. Each token and prop is an item, so a move pushes that token and those it crowds."""

import json
from typing import NamedTuple

from app.rendering.map import geometry, layers
from app.rendering.regions import Group, Region
from app.rendering.renderer import Renderer
from engine.board import BoardView, Square
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.ui.panels import Part
from engine.ui.tokens import Grip, PropToken, Token


class Grips(NamedTuple):
    gm: bool
    seat: str
    # As JSON: pairs of a unit's id and its aim.
    grips: str


@per_table
def regions(
    board: BoardView | None,
    props: tuple[PropToken, ...],
    links: tuple[tuple[str, str], ...],
    tokens: tuple[Token, ...],
    gm: bool,
    renderer: Renderer,
) -> Group:
    if board is None:
        return ()
    placed = Region("map-tokens", "map/layers/tokens.html", None, layers.token_parts(tokens, board.grid, gm, renderer))
    return *_scenery(board, gm), _props(props, board), _links(links, board), placed


@per_table
def grips(viewer: Viewer, *held: Grip) -> Group:
    # The GM may drag anything, so only the grips that aim are news.
    pairs = ",".join([f"[{json.dumps(unit)},{aim or 'null'}]" for unit, aim in held if aim or not viewer.gm])
    return (Region("map-grips", "map/layers/grips.html", Grips(viewer.gm, viewer.seat, f"[{pairs}]")),)


@per_table
def _scenery(board: BoardView, gm: bool) -> tuple[Region, ...]:
    scenery = layers.scenery(board, gm)
    width, height = scenery.floor.width, scenery.floor.height
    return (
        Region("map-floor", "map/layers/floor.html", scenery.floor),
        Region("map-masonry", "map/layers/masonry.html", (scenery.masonry, width, height)),
        Region("map-fog", "map/layers/fog.html", (scenery.fog, gm, width, height)),
        Region("map-drawings", "map/layers/drawings.html", (scenery.strokes, width, height)),
    )


@per_table
def _props(props: tuple[PropToken, ...], board: BoardView) -> Region:
    placed = layers.placed_props(props, board.grid)
    parts = {(key := f"{one.prop.id} {one.at}"): Part("map/layers/prop.html", one, key) for one in placed}
    return Region("map-props", "map/layers/props.html", None, tuple(parts.values()))


@per_table
def _links(links: tuple[tuple[str, str], ...], board: BoardView) -> Region:
    ends = ((geometry.centre(Square.parse(at), board.grid) for at in link) for link in links)
    return Region(
        "map-links", "map/layers/links.html", ("".join(map(geometry.polyline, ends)), *geometry.extent(board))
    )
