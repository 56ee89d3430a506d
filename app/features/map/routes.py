"""What the map asks of the server besides commands: its picture, files, and pings."""

import asyncio
import secrets

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from app.access import limits
from app.access.bodies import read_json
from app.access.visits import AnySeat, AppDialog, GmSeat
from app.features.map import dialogs, scene_pictures, story_dialogs
from app.features.map.files import load_map
from app.features.map.pictures import masked_picture
from app.rendering.map import geometry
from app.rooms.room import Flash
from engine.board import Board, Square
from engine.board.files import squares_on
from engine.core.limits import FILE_BYTES
from engine.core.reading import Document, Json, read
from engine.formats.text import parse_document

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

DIALOGS: dict[str, AppDialog] = {
    "map": dialogs.map_settings,
    "portals": dialogs.portals,
    "scenes": dialogs.scenes,
    "export_scene": dialogs.export_scene,
    "look": dialogs.look,
    "story": story_dialogs.story,
    "extra": story_dialogs.extra,
}


@router.get("/map/picture")
async def picture(visit: AnySeat, v: str = "") -> Response:
    return await masked_picture(visit, (await visit.view()).board, v)


@router.post("/map/file")
async def map_file(request: Request, visit: GmSeat, name: str = "") -> Json:
    """The body is a picture or a Universal VTT file. `next` is the dialog that should follow."""
    visit.spend()
    # The party may have moved on by the time a large file has arrived.
    scene, board = visit.table.scene_of(visit.viewer), await dialogs.gm_board(visit)
    async with limits.spooled_body(request, FILE_BYTES) as file:
        fields, notes = await load_map(visit, board, file, name[:300])
    await visit.run({"do": "board", "scene": scene} | fields)
    if notes is None:
        return {"next": {"open": "map"}}
    # A file that is dropped on the map has no preview in which to ask.
    asked = {"next": {"open": "portals"}} if fields["load"].get("open_doors") else {}
    return {"notes": [visit.renderer.plain(note) for note in notes]} | asked


@router.post("/map/scene")
async def scene_file(request: Request, visit: GmSeat) -> Response:
    """The body is an encounter file, which becomes a new scene."""
    document = await asyncio.to_thread(parse_document, await limits.read_body(request, FILE_BYTES))
    seq, notes, headers = await scene_pictures.add_scene(visit, document)
    return JSONResponse({"seq": seq, "notes": [visit.renderer.plain(note) for note in notes]}, headers=headers)


class _Ping(Document):
    at: Square


@router.post("/map/ping", status_code=204)
async def ping(request: Request, visit: AnySeat) -> None:
    visit.spend()
    square, board = read(_Ping, await read_json(request, limits.KB)).at, await dialogs.board_of(visit)
    squares_on(Board(board.columns, board.rows), [square], "at")
    x, y = geometry.centre(square, board.grid)
    data = {"id": secrets.token_hex(4), "name": visit.seat.name, "gm": visit.seat.gm, "at": str(square), "x": x, "y": y}
    visit.site.hub.flash(visit.room, Flash("map/layers/ping.html", data, visit.table.scene_of(visit.viewer)))
