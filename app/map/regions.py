"""The map's live regions. Each token is one, so a move pushes that token and those it crowds."""

from typing import NamedTuple

from app.map import geometry, layers
from app.web.regions import Region
from engine.board import BoardView, Square
from engine.memo import per_table
from engine.view import Grip, PropToken, Token, View
from engine.viewer import Viewer


class Grips(NamedTuple):
    gm: bool
    seat: str
    own: frozenset[str]
    grips: tuple[Grip, ...]


def regions(view: View, viewer: Viewer) -> tuple[Region, ...]:
    if (board := view.board) is None:
        return ()
    # The GM may drag anything, so only the grips that aim are news.
    held = tuple(grip for grip in view.grips if grip.aim) if viewer.gm else view.grips
    grips = Region("map-grips", "map/layers/grips.html", Grips(viewer.gm, viewer.seat, viewer.units, held))
    pieces = _props(view.props, board), _links(view.links, board), _tokens(view.tokens, board)
    return *_scenery(board, viewer.gm), *pieces, grips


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
    return Region("map-props", "map/layers/props.html", layers.placed_props(props, board.grid))


@per_table
def _links(links: tuple[tuple[str, str], ...], board: BoardView) -> Region:
    ends = ((geometry.centre(Square.parse(at), board.grid) for at in link) for link in links)
    return Region(
        "map-links", "map/layers/links.html", ("".join(map(geometry.polyline, ends)), *geometry.extent(board))
    )


@per_table
def _tokens(tokens: tuple[Token, ...], board: BoardView) -> Region:
    return Region("map-tokens", "map/layers/tokens.html", None, tuple(layers.token_parts(tokens, board.grid)))
