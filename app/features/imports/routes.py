"""The Import dialog. The browser sends what it holds twice: once to preview it, and once to import it."""

import asyncio
from dataclasses import replace

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from app.access import limits
from app.access.visits import AnySeat, AppDialog, Visit
from app.features.imports.links import character_id, fetch_character
from app.features.map import scene_pictures
from app.features.map.dialogs import gm_board
from app.features.map.files import load_map
from engine.core.errors import Forbidden, Refusal
from engine.core.limits import FILE_BYTES
from engine.core.reading import Json
from engine.core.words import Wording, say
from engine.formats.convert import Finding, examine
from engine.ui.cards import Sheet

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


def _start(visit: Visit, error: Wording = "") -> Sheet:
    data = {"gm": visit.seat.gm, "error": error, "links": bool(visit.site.settings.character_host)}
    return Sheet(say("Import") if visit.seat.gm else say("Import a character"), "imports/start.html", data, wide=True)


async def _open(visit: Visit, _: Json) -> Sheet:
    return _start(visit)


DIALOGS: dict[str, AppDialog] = {"import": _open}


@router.post("/import/preview")
async def preview(request: Request, visit: AnySeat, name: str = "") -> HTMLResponse:
    """The body is a file, pasted text, or a character's link. A fault is shown in the dialog, where it can be read."""
    visit.spend()
    try:
        finding = await _examined(visit, await _received(request, visit), name)
    except Refusal as refusal:
        return HTMLResponse(visit.renderer.sheet(_start(visit, refusal.reason), "import"))
    return await _report(visit, finding, name)


@router.post("/import")
async def carry_out(request: Request, visit: AnySeat, name: str = "", place: bool = False) -> HTMLResponse:
    visit.spend()
    # The party may have moved on by the time a large file has arrived.
    scene = visit.table.scene_of(visit.viewer)
    data = await _received(request, visit)
    finding = await _examined(visit, data, name)
    if finding.kind == "records":
        # What is new and what is updated shows only against the library as it was.
        report = await _report(visit, finding, name, done=True, placed=place)
        await visit.run(finding.command(place))
        return report
    headers: dict[str, str] = {}
    if finding.kind == "map":
        fields, notes = await load_map(visit, gm_board(visit), data, name[:300])
        await visit.run({"do": "board", "scene": scene} | fields)
    else:
        _, notes, headers = await scene_pictures.add_scene(visit, finding.document)
    report = await _report(visit, replace(finding, notes=tuple(notes or ())), name, done=True)
    report.headers.update(headers)
    return report


async def _received(request: Request, visit: Visit) -> bytes:
    data = await limits.read_body(request, FILE_BYTES if visit.seat.gm else limits.PLAYER_COMMAND_BYTES)
    number = character_id(data[:2000].decode(errors="replace"))
    return data if number is None else await fetch_character(visit.site.settings.character_host, number)


async def _examined(visit: Visit, data: bytes, name: str) -> Finding:
    most = FILE_BYTES if visit.seat.gm else limits.PLAYER_COMMAND_BYTES
    library = await visit.room.library() if visit.seat.gm else None
    finding = await asyncio.to_thread(examine, data, name[:300], most, library)
    if not visit.seat.gm and not finding.is_one_character:
        raise Forbidden("gm_only", say("A player can import one character. Everything else is the GM’s to import."))
    return finding


async def _report(visit: Visit, finding: Finding, name: str, done: bool = False, placed: bool = False) -> HTMLResponse:
    library = await visit.room.library() if visit.seat.gm else {}
    shown = await asyncio.to_thread(finding.preview, library) if finding.kind == "records" else None
    data = {"finding": finding, "preview": shown, "name": name[:300], "done": done, "placed": placed}
    sheet = Sheet(say("Imported") if done else say("Check before importing"), "imports/preview.html", data, wide=True)
    return HTMLResponse(visit.renderer.sheet(sheet, "import"))
