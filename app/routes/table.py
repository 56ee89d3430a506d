"""The table's page, its dialogs and its socket."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse, Response
from markupsafe import Markup
from sqlalchemy.exc import SQLAlchemyError

from app.access import limits
from app.access.bodies import attachment
from app.access.tunnel import VISITOR
from app.access.visits import AnySeat, Visit, is_host, seat_secret, visit_with
from app.features import notebook, table_dialogs
from app.features.autopilot import dialogs as autopilot
from app.features.chat import routes as chat
from app.features.imports import routes as imports
from app.features.map import routes as battle_map
from app.features.sharing import routes as sharing
from app.features.simulator import routes as trials
from app.rendering import languages
from app.rendering.regions import draw
from app.rendering.screen import Screen, page_of
from app.rendering.watcher import Watcher
from app.rooms import tabs
from app.routes.api import ask_ruleset, read_draft
from engine.core.errors import Refusal
from engine.ui.cards import Card, Download

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

DIALOGS = (
    table_dialogs.DIALOGS
    | battle_map.DIALOGS
    | chat.DIALOGS
    | imports.DIALOGS
    | notebook.DIALOGS
    | autopilot.DIALOGS
    | sharing.DIALOGS
    | trials.DIALOGS
)
_TOO_MANY_SOCKETS = 4429


@router.get("")
@router.get("/")
async def table_page(request: Request, visit: AnySeat) -> Response:
    # A page is a tab, and a new one starts with the party.
    visit = replace(visit, scene=visit.scene or tabs.PARTY)
    return HTMLResponse(await visit.drawn(partial(_page, request, visit)))


def _page(request: Request, visit: Visit, screen: Screen) -> str:
    (groups, pulse), renderer = page_of(screen), screen.renderer
    return renderer.render(
        "pages/table.html",
        table_id=visit.room.id,
        title=screen.table.settings.name,
        gm=visit.seat.gm,
        scene=visit.scene,
        host=is_host(request),
        tunnelled=request.client == VISITOR,
        preferences=json.dumps(dict(visit.seat.preferences)),
        chose_language=languages.COOKIE in request.cookies,
        has_map=screen.view.board is not None,
        panels=screen.view.panels,
        regions={region.id: draw(renderer, region) for group in groups for region in group},
        pulse=Markup(pulse.drawn(renderer)),
        folder=renderer.folder,
    )


@router.post("/dialog")
async def open_dialog(request: Request, visit: AnySeat) -> Response:
    name, draft = await read_draft(request, visit)
    dialog = await DIALOGS[name](visit, draft) if name in DIALOGS else await ask_ruleset(visit, name, draft)
    if isinstance(dialog, Download):
        return Response(dialog.text, media_type="application/octet-stream", headers=attachment(dialog.filename))
    if isinstance(dialog, Card):
        return HTMLResponse(await visit.room.worked(partial(visit.renderer.render, "dialogs/card.html", card=dialog)))
    notes = notebook.notes_on_sheet(visit, name, draft)
    return HTMLResponse(await visit.room.worked(partial(visit.renderer.sheet, dialog, name, notes)))


@router.post("/more")
async def more_offers(visit: AnySeat) -> Response:
    visit.spend_on_dialog()
    buttons = await visit.drawn(lambda screen: (*screen.view.bar.more, *autopilot.offers(screen)))
    return HTMLResponse("".join(visit.renderer.fragment("regions/offer.html", button) for button in buttons))


@router.post("/status", status_code=204)
async def status(visit: AnySeat) -> None:
    """A browser is told nothing of why a socket failed, so the page asks here whether the fault is the socket's."""


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str) -> None:
    try:
        visit = await visit_with(socket, table_id, seat_secret(socket))
    except (Refusal, SQLAlchemyError):
        await socket.close()
        return
    await socket.accept()
    if sum(watcher.seat == visit.seat.id for watcher in visit.room.watchers) >= limits.SOCKETS_PER_SEAT:
        await socket.close(_TOO_MANY_SOCKETS)
    else:
        await _watch(socket, visit)


async def _watch(socket: WebSocket, visit: Visit) -> None:
    hub, room = visit.site.hub, visit.room
    watcher = Watcher(socket, room, visit.seat.id, visit.scene, visit.renderer)
    room.watchers[watcher] = None
    hub.count_heads(room)
    tasks = asyncio.create_task(watcher.send_forever()), asyncio.create_task(_listen(socket, watcher))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        # If the database is away, the page connects again.
        with suppress(WebSocketDisconnect, SQLAlchemyError):
            done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        del room.watchers[watcher]
        hub.count_heads(room)


async def _listen(socket: WebSocket, watcher: Watcher) -> None:
    """Commands come by POST. All that a socket can say is a ping, or which scene its tab has turned to."""
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        watcher.hear(message.get("text") or "")
