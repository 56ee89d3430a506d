"""The map's picture as players get it: what is under the fog, or outside the grid, is painted out first."""

import io

from PIL import Image, ImageDraw

from app.features.uploads.content import BACKDROP, UNPACKING, as_jpeg
from app.rendering.map import geometry
from engine.board import BoardView, Square
from engine.board.board import Picture


def _notches(board: BoardView) -> frozenset[Square]:
    """The hexes just off a fogged board. They reach into its rectangle, and cannot be revealed."""
    if board.grid != "hex" or not board.fog:
        return frozenset()
    beside = (Square(column, row) for column in (-1, board.columns) for row in range(-1, board.rows + 1))
    return frozenset((*beside, *(Square(column, row) for row in (-1, board.rows) for column in range(board.columns))))


def masked(original: bytes, picture: Picture, board: BoardView) -> bytes:
    """Slow: call it off the event loop."""
    if not board.fog and max(picture.left, picture.top, picture.right, picture.bottom) <= 0:
        return original
    across, down = geometry.extent(board)
    with UNPACKING, Image.open(io.BytesIO(original)) as image:
        left, top = picture.left * image.width, picture.top * image.height
        width, height = (1 - picture.right) * image.width - left, (1 - picture.bottom) * image.height - top
        hidden = Image.new("1", image.size, 1)
        pen = ImageDraw.Draw(hidden)
        pen.rectangle((left, top, left + width, top + height), fill=0)
        for polygon in geometry.polygons(board.fog | _notches(board), board.grid):
            corners = [(left + x * width / across, top + y * height / down) for x, y in polygon]
            pen.polygon(corners, fill=1)
            # Rounding leaves stray pixels between slanted sides.
            pen.line([*corners, corners[0]], fill=1, width=2 if board.grid == "hex" else 1)
        image.paste(BACKDROP, mask=hidden)
        return as_jpeg(image)
