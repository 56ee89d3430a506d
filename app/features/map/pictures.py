"""Serving a player the map's picture. It is masked once for each state of the fog, however many ask."""

import asyncio
from collections import OrderedDict

from fastapi.responses import Response

from app.access.visits import Visit
from app.features.map import masks
from app.features.uploads import store
from app.features.uploads.routes import KEEP_FOR_GOOD, no_such_upload
from app.rendering.map.layers import picture_version
from app.storage.database import Database
from engine.board import BoardView
from engine.board.board import Picture

_REMEMBERED = 8
_masked: OrderedDict[tuple[str, str], asyncio.Future[bytes]] = OrderedDict()


def _mask(database: Database, table_id: str, picture: Picture, board: BoardView) -> bytes:
    stored = store.describe(database, table_id, picture.upload)
    if stored is None or stored.kind != "map":
        raise no_such_upload()
    return masks.masked(store.read_bytes(database, table_id, stored.id, 0, stored.size), picture, board)


async def masked_picture(visit: Visit, board: BoardView | None, asked_version: str) -> Response:
    """The picture of a board that this visit's viewer was shown."""
    if board is None or board.picture is None:
        raise no_such_upload()
    version = picture_version(board.picture, board)
    key = visit.room.id, version
    if key not in _masked:
        database = visit.site.hub.database
        _masked[key] = asyncio.ensure_future(database.read(_mask, database, visit.room.id, board.picture, board))
        if len(_masked) > _REMEMBERED:
            _masked.popitem(last=False)
    try:
        data = await asyncio.shield(_masked[key])
    except Exception:
        _masked.pop(key, None)
        raise
    return Response(data, headers=KEEP_FOR_GOOD if asked_version == version else None, media_type="image/jpeg")
