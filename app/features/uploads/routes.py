"""Sending a file to a table, and fetching it again."""

from fastapi import APIRouter, Request
from fastapi.responses import Response, StreamingResponse
from starlette.responses import FileResponse, MalformedRangeHeader, RangeNotSatisfiable

from app.access.limits import spooled_body
from app.access.visits import AnySeat, Visit
from app.features.uploads import store
from app.features.uploads.content import MOST_BYTES
from app.features.uploads.store import Stored
from app.storage.journal import NotFound
from engine.core.looks import UPLOAD_ID
from engine.core.words import say
from engine.formats.uploads import Kind

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

KEEP_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}
# A character's own pictures, which any seat may send and fetch.
_OF_CHARACTERS = ("token", "portrait")


def no_such_upload() -> NotFound:
    return NotFound("not_found", say("There is no such file at this table."))


@router.post("/uploads", status_code=201)
async def upload(request: Request, visit: AnySeat, kind: Kind) -> dict[str, str | int]:
    """The body is the file itself. A player may send only a character's pictures."""
    if kind not in _OF_CHARACTERS:
        visit.seat.viewer.must_be_gm()
    visit.spend()
    async with spooled_body(request, MOST_BYTES[kind]) as file:
        stored = await store.keep(visit, file, kind)
    return {"id": stored.id, "width": stored.width, "height": stored.height}


def _may_fetch(visit: Visit, stored: Stored) -> bool:
    table = visit.table
    if visit.seat.gm or stored.kind in _OF_CHARACTERS or stored.id in table.media.uploads_for(visit.viewer):
        return True
    return stored.id == table.scenes[table.live].story.picture


@router.get("/uploads/{upload_id}")
async def fetch(request: Request, visit: AnySeat, upload_id: str) -> Response:
    database = visit.site.hub.database
    known = UPLOAD_ID.fullmatch(upload_id)
    stored = await database.read(store.describe, database, visit.room.id, upload_id) if known else None
    if stored is None or not _may_fetch(visit, stored):
        raise no_such_upload()
    headers = KEEP_FOR_GOOD | {"Accept-Ranges": "bytes"}
    try:
        part = _part(request.headers.get("range", ""), stored.size)
    except RangeNotSatisfiable:
        return Response(status_code=416, headers={"Content-Range": f"bytes */{stored.size}"})
    if part:
        headers["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{stored.size}"
    span = part or range(stored.size)
    headers["Content-Length"] = str(len(span))
    return StreamingResponse(
        store.pieces(database, visit.room.id, stored.id, span), 206 if part else 200, headers, stored.content_type
    )


def _part(header: str, size: int) -> range | None:
    """The bytes that a Range header asks for. Browsers need this to loop and seek in music."""
    try:
        # FileResponse itself serves only files on disk, and uploads are in the database.
        parts = FileResponse._parse_range_header(header, size)
    except MalformedRangeHeader:
        return None
    return range(*parts[0]) if len(parts) == 1 else None
