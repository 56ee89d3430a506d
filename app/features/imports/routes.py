"""The Import dialog. The browser sends what it holds twice: once to preview it, and once to import it."""

import asyncio
from dataclasses import replace

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from app.access import limits, turns
from app.access.visits import AnySeat, AppDialog, GmSeat, Visit
from app.features.imports.links import LISTS, fetch, link_in
from app.features.map import scene_pictures
from app.features.map.dialogs import gm_board
from app.features.map.files import load_map
from engine.core.errors import Forbidden, Refusal
from engine.core.imports import Arrival
from engine.core.limits import FILE_BYTES, TEXT_BYTES
from engine.core.reading import Json, invalid
from engine.core.ruleset import Library
from engine.core.words import Wording, say, series
from engine.formats.convert import Finding, examine
from engine.formats.drops import Drop, Dropped, about, examine_all
from engine.ui.cards import Sheet

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


def _start(visit: Visit, error: Wording = "") -> Sheet:
    data = {"gm": visit.seat.gm, "error": error, "links": bool(visit.site.settings.character_host)}
    return Sheet(say("Import") if visit.seat.gm else say("Import a character"), "imports/start.html", data, wide=True)


async def _open(visit: Visit, _: Json) -> Sheet:
    return _start(visit)


DIALOGS: dict[str, AppDialog] = {"import": _open}


@router.post("/import/preview")
async def preview(request: Request, visit: AnySeat, name: str = "", several: bool = False) -> HTMLResponse:
    """The body is a file, a form of files, pasted text, or an official link. A fault is shown in the dialog."""
    visit.spend()
    try:
        if several:
            return await _report_drop(visit, await _dropped(request, visit))
        finding = await _examined(visit, await _received(request, visit), name)
    except Refusal as refusal:
        return HTMLResponse(visit.renderer.sheet(_start(visit, refusal.reason), "import"))
    return await _report(visit, finding, name)


@router.post("/import/official")
async def official_list(visit: GmSeat, name: str = "") -> Response:
    """The page asks for each in turn, to show how far it is, and then imports them as one drop."""
    visit.spend()
    if name not in LISTS:
        raise invalid("name", say("“{value}” is not one of: {words}", value=name[:80], words=series(*LISTS)))
    return Response(await fetch(visit.site.settings.character_host, LISTS[name]), media_type="application/octet-stream")


@router.post("/import")
async def carry_out(
    request: Request,
    visit: AnySeat,
    name: str = "",
    place: bool = False,
    several: bool = False,
    windows: bool = False,
    as_new: bool = False,
) -> HTMLResponse:
    visit.spend()
    # The party may have moved on by the time a large file has arrived.
    scene = visit.table.scene_of(visit.viewer)
    if several:
        return await _import_drop(visit, await _dropped(request, visit), scene, windows, as_new)
    data = await _received(request, visit)
    file = Dropped.of(name[:300], data, finding := await _examined(visit, data, name))
    del data
    if finding.kind == "records":
        # What is new and what is updated shows only against the library as it was.
        report = await _report(visit, finding, name, done=True, placed=place, as_new=as_new)
        await visit.run(finding.command(place, as_new))
        return report
    notes, headers = await _bring(visit, file, scene, windows)
    report = await _report(visit, replace(finding, notes=notes), name, done=True)
    report.headers.update(headers)
    return report


async def _bring(visit: Visit, file: Dropped, scene: str, windows: bool) -> tuple[tuple[Wording, ...], dict[str, str]]:
    """What was not carried over, and the headers that turn the GM's tab to a new scene."""
    if file.finding.kind == "records":
        await visit.run(file.finding.command(False))
        return (), {}
    if file.finding.kind == "map":
        fields, notes = await load_map(visit, await gm_board(visit), file.data, file.name, windows)
        await visit.run({"do": "board", "scene": scene} | fields)
        return tuple(notes or ()), {}
    _, notes, headers = await scene_pictures.add_scene(visit, file.finding.document)
    return tuple(notes or ()), headers


async def _dropped(request: Request, visit: Visit) -> Drop:
    if not visit.seat.gm:
        raise Forbidden("gm_only", say("A player can import one character. Everything else is the GM’s to import."))
    body = limits.stream_body(request, limits.REQUEST_BYTES)
    parser = MultiPartParser(request.headers, body, max_files=limits.FILES_IN_A_DROP, max_fields=0)
    parser.spool_max_size = limits.SMALL_BYTES // limits.FILES_IN_A_DROP
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError, KeyError):
        reason = say("Those files could not be received. Drop at most {most} at once.", most=limits.FILES_IN_A_DROP)
        raise Refusal("unreadable", reason) from None
    try:
        await turns.take(request)
        uploads = (file for file in form.getlist("files") if isinstance(file, UploadFile))
        files = [((file.filename or "")[:300], await file.read()) for file in uploads]
    finally:
        await form.close()
    if not files:
        raise Refusal("unreadable", say("That folder has no file that can be imported."))
    return await asyncio.to_thread(examine_all, files, await visit.room.library())


async def _import_drop(visit: Visit, drop: Drop, scene: str, windows: bool, as_new: bool) -> HTMLResponse:
    # What is new and what is updated shows only against the library as it was.
    before, headers = await visit.room.library(), dict[str, str]()
    if drop.records:
        await visit.run(drop.records.command(False, as_new))
    for file in drop.singles:
        try:
            notes, turning = await _bring(visit, file, scene, windows)
        except Refusal as refusal:
            formats = tuple(listed for listed in drop.formats if listed[0] != file.name)
            drop = replace(drop, formats=formats, unread=(*drop.unread, (file.name, refusal.reason)))
        else:
            new = (note for note in (about(file.name, note) for note in notes) if note not in drop.notes)
            drop, headers = replace(drop, notes=(*drop.notes, *new)), turning or headers
    report = await _report_drop(visit, drop, before)
    report.headers.update(headers)
    return report


async def _report_drop(visit: Visit, drop: Drop, before: Library | None = None) -> HTMLResponse:
    """With the library as it was `before`, the drop has been imported."""
    done, library = before is not None, await visit.room.library() if before is None else before
    shown = await asyncio.to_thread(drop.records.preview, library) if drop.records else None
    arrivals = () if done else await _arrivals(visit, drop.records)
    data = {"drop": drop, "preview": shown, "done": done, "arrivals": arrivals}
    sheet = Sheet(say("Imported") if done else say("Check before importing"), "imports/drop.html", data, wide=True)
    return HTMLResponse(await asyncio.to_thread(visit.renderer.sheet, sheet, "import"))


async def _received(request: Request, visit: Visit) -> bytes:
    data = await limits.read_body(request, FILE_BYTES if visit.seat.gm else limits.PLAYER_COMMAND_BYTES)
    if (link := link_in(data[:2000].decode(errors="replace"))) is None:
        return data
    if link.kind != "character" and not visit.seat.gm:
        raise Forbidden("gm_only", say("A player can import one character. Everything else is the GM’s to import."))
    return await fetch(visit.site.settings.character_host, link)


async def _examined(visit: Visit, data: bytes, name: str) -> Finding:
    await turns.take(visit.connection)
    most = TEXT_BYTES if visit.seat.gm else limits.PLAYER_COMMAND_BYTES
    library = await visit.room.library() if visit.seat.gm else None
    finding = await asyncio.to_thread(examine, data, name[:300], most, library)
    finding = finding if visit.seat.gm else finding.for_its_player
    if not visit.seat.gm and not finding.is_one_character:
        raise Forbidden("gm_only", say("A player can import one character. Everything else is the GM’s to import."))
    return finding


async def _arrivals(visit: Visit, finding: Finding | None) -> tuple[Arrival, ...]:
    if finding is None or finding.source is None or finding.source[0] is not visit.table.ruleset.importer:
        return ()
    importer, intake = finding.source
    return await asyncio.to_thread(importer.arrivals, intake, visit.table.state_of(visit.viewer), visit.seat.viewer)


async def _report(
    visit: Visit, finding: Finding, name: str, done: bool = False, placed: bool = False, as_new: bool = False
) -> HTMLResponse:
    library = await visit.room.library() if visit.seat.gm else {}
    shown = await asyncio.to_thread(finding.preview, library) if finding.kind == "records" else None
    data = {"finding": finding, "preview": shown, "name": name[:300], "done": done, "placed": placed}
    arrivals = await _arrivals(visit, finding)
    asked = any(one.asks_to_replace if one.may_replace and not as_new else one.asks_as_new for one in arrivals)
    title = say("Check before importing") if not done else say("Sent to the GM") if asked else say("Imported")
    sheet = Sheet(title, "imports/preview.html", data | {"arrivals": arrivals, "asked": asked}, wide=True)
    return HTMLResponse(await asyncio.to_thread(visit.renderer.sheet, sheet, "import"))
