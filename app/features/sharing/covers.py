"""Small pictures for the lobby, which is the host's and has no seat at its tables."""

import io
from functools import lru_cache
from mimetypes import guess_type

from fastapi import APIRouter
from fastapi.responses import Response
from PIL import Image

from app.access.visits import Host
from app.features.sharing import shipped
from app.features.uploads import store
from app.features.uploads.content import UNPACKING
from app.features.uploads.routes import KEEP_FOR_GOOD, no_such_upload
from app.storage.database import Database
from engine.core.looks import UPLOAD_ID
from engine.core.registry import find
from engine.formats.folders import on_disk
from engine.formats.scenario import read_billing

router = APIRouter(include_in_schema=False)

_SIDE = 640


@lru_cache(maxsize=64)
def _thumbnail(database: Database, table_id: str, upload: str) -> bytes:
    known = UPLOAD_ID.fullmatch(table_id) and UPLOAD_ID.fullmatch(upload)
    stored = store.describe(database, table_id, upload) if known else None
    if stored is None or stored.kind == "music":
        raise no_such_upload()
    packed = io.BytesIO()
    with UNPACKING, Image.open(io.BytesIO(store.read_bytes(database, table_id, upload, 0, stored.size))) as image:
        image.thumbnail((_SIDE, _SIDE))
        image.save(packed, "WEBP", method=2)
    return packed.getvalue()


@router.get("/tables/{table_id}/thumbnails/{upload}")
async def thumbnail(site: Host, table_id: str, upload: str) -> Response:
    database = site.hub.database
    data = await database.read(_thumbnail, database, table_id, upload)
    return Response(data, headers=KEEP_FOR_GOOD, media_type="image/webp")


@router.get("/scenarios/{ruleset}/{name}/cover")
def cover(_: Host, ruleset: str, name: str) -> Response:
    folder = on_disk(shipped.folder_named(find(ruleset), name))
    path = read_billing(folder).cover
    return Response(
        folder.read(path), headers={"Cache-Control": "private, max-age=3600"}, media_type=guess_type(path)[0]
    )
