"""Pages of the log, its export, a palette's lines and a replay's picture."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, Response, StreamingResponse

from app.access.bodies import attachment
from app.access.visits import AnySeat, Visit
from app.features.chat import export
from app.features.chat.dialogs import DIALOGS, Moment, palette_of, reader_of, replayed
from app.features.map.pictures import masked_picture
from app.rendering.log import Tab, draw_lines, read_page
from engine.core.reading import read
from engine.table.chat import palette

__all__ = ["DIALOGS", "router"]

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

Seq = Annotated[int | None, Query(ge=-1, lt=2**31)]


def _spend(visit: Visit) -> None:
    visit.spend_on_dialog()


@router.get("/log")
async def log_page(visit: AnySeat, tab: Tab = "main", before: Seq = None, after: Seq = None) -> Response:
    """The lines just after an entry, just before one, or else the latest."""
    _spend(visit)
    seq = next(seq for seq in (after, before, visit.room.seq + 1) if seq is not None)
    database, renderer = visit.site.hub.database, visit.renderer
    page = await database.read(read_page, visit.room.journal, reader_of(visit), tab, seq, after is not None)
    lines = draw_lines(renderer, page.lines, await visit.room.undone())
    return HTMLResponse(renderer.render("chat/page.html", page=page, lines=lines))


@router.get("/log.html")
async def log_as_html(visit: AnySeat) -> Response:
    _spend(visit)
    title = visit.renderer.localised(visit.table.settings.name) or "Entaku"
    parts = export.as_html(visit.room.journal, reader_of(visit), visit.renderer, title, await visit.room.undone())
    return StreamingResponse(parts, headers=attachment(f"{title}.html"), media_type="text/html")


@router.get("/log.txt")
async def log_as_text(visit: AnySeat) -> Response:
    _spend(visit)
    title = visit.renderer.localised(visit.table.settings.name) or "Entaku"
    parts = export.as_text(visit.room.journal, reader_of(visit), visit.renderer, title, await visit.room.undone())
    return StreamingResponse(parts, headers=attachment(f"{title}.txt"), media_type="text/plain")


@router.get("/palette")
async def palette_lines(visit: AnySeat, unit: str) -> Response:
    _spend(visit)
    _, written = await palette_of(visit, unit)
    lines = list(palette.lines(written))
    return HTMLResponse(visit.renderer.render("chat/palette.html", unit=unit, lines=lines))


@router.get("/replay/{fight}/picture")
async def replay_picture(visit: AnySeat, fight: int, step: int = 1, v: str = "") -> Response:
    _spend(visit)
    _, _, view = await replayed(visit, read(Moment, {"fight": fight, "step": step}))
    return await masked_picture(visit, view.board, v)
