"""The JSON API, for bots and scripts. docs/interface.md describes it."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BeforeValidator, StringConstraints
from starlette.routing import Route

from app.access import admission, limits, tunnel
from app.access.bodies import read_json
from app.access.site import site_of
from app.access.visits import AnySeat, Host, Visit, bearer, invited, seat_secret, visit_with
from app.rendering.reports import dialog_json, view_json
from engine.core.budgets import is_crowd
from engine.core.reading import Document, Id, Json, read, split_off
from engine.core.ruleset import Query
from engine.table import seats
from engine.ui.cards import Dialog

router = APIRouter()

# In characters. Reading the formulas of a longer one could keep other tables waiting.
_LONG_DRAFT = 10_000

CommandId = Annotated[
    str,
    StringConstraints(min_length=1, max_length=128),
    BeforeValidator(lambda value: str(value) if isinstance(value, int) else value),
]


class _Once(Document):
    command_id: CommandId | None = None


class _Opening(Document):
    open: Id


def _takes(example: Json, *required: str) -> dict[str, Any]:
    """These routes read their own bodies, to stop at the size limit, so the schema is told what they take."""
    properties = {name: {"type": _JSON_TYPES[type(value)]} for name, value in example.items()}
    schema = {"type": "object", "properties": properties, "required": required, "examples": [example]}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


_JSON_TYPES: dict[type, str] = {str: "string", list: "array", dict: "object"}


def _body_limit(visit: Visit) -> int:
    return limits.ENCOUNTER_BYTES if visit.seat.gm else limits.PLAYER_COMMAND_BYTES


@router.post(
    "/api/tables/{table_id}/commands",
    openapi_extra=_takes({"do": "say", "text": "2D6+1", "command_id": "a1"}, "do"),
)
async def post_command(request: Request, table_id: str) -> Response:
    """Carry out a command as this seat. The answer comes once the result is on disk."""
    return await _run_command(request)


async def _run_command(request: Request) -> Response:
    visit = await visit_with(request, request.path_params["table_id"], seat_secret(request), fresh=False)
    visit.spend()
    once, command = split_off(_Once, await read_json(request, _body_limit(visit)))
    seq = await visit.room.run(visit.seat.id, command, once.command_id and json.dumps(once.command_id), visit.scene)
    # Let the pushes go first: everyone waits for those, and only the sender for this answer.
    await asyncio.sleep(0)
    return Response(f'{{"seq":{seq}}}', headers=visit.turning(command, seq), media_type="application/json")


# Everyone waits for a command, and FastAPI's own route costs it a tenth of its time. That one gives the schema.
COMMAND_ROUTES = [
    Route(f"{top}/{{table_id}}/commands", _run_command, methods=["POST"]) for top in ("/api/tables", "/tables")
]


@router.get("/healthz")
async def healthz(request: Request) -> dict[str, str]:
    database = site_of(request).hub.database
    await database.read(lambda: database.engine.connect().close())
    return {"status": "ok"}


@router.post("/api/tables", status_code=201, openapi_extra=_takes({"name": "Ambush", "units": {}, "options": {}}))
async def create_table(request: Request, site: Host) -> dict[str, str]:
    """Create a table from an encounter file. Takes the host key."""
    document = await read_json(request, limits.ENCOUNTER_BYTES)
    room, token = await admission.create_table(site, document, scripted=True)
    address = site.address(request)
    return {
        "id": room.id,
        "token": token,
        "url": admission.seat_link(address, room, token),
        "invite": site.keys.invite(room.id, room.table),
        "invite_url": admission.invite_link(site, site.shared_address or address, room),
    }


@router.post(
    "/api/tables/{table_id}/seats", status_code=201, openapi_extra=_takes({"name": "Mio", "units": []}, "name")
)
async def take_seat(request: Request, table_id: str) -> dict[str, str]:
    """Join a table. Takes its invite."""
    site, invite = site_of(request), bearer(request) or ""
    room = await invited(request, table_id, invite)
    wanted = read(seats.Join, await read_json(request, limits.FORM_BYTES))
    token = await admission.take_seat(site, room, invite, wanted, tunnel.came_through(request))
    return {"token": token, "url": admission.seat_link(site.address(request), room, token)}


@router.get("/api/tables/{table_id}")
async def read_table(visit: AnySeat) -> Response:
    """The table as this seat sees it."""
    return JSONResponse(await visit.drawn(view_json))


async def read_draft(request: Request, visit: Visit) -> tuple[str, Json]:
    visit.spend_on_dialog()
    opening, draft = split_off(_Opening, await read_json(request, _body_limit(visit)))
    return opening.open, draft


async def ask_ruleset(visit: Visit, name: str, draft: Json) -> Dialog:
    library = await visit.room.library()
    table, viewer = visit.table, visit.viewer
    others = partial(table.states_beside, table.scene_of(viewer))
    query = Query(viewer, name, draft, library, table.players, visit.renderer.translate, table.unit_ids, others)
    state = table.state_of(viewer)
    work: Callable[[], Dialog] = partial(table.ruleset.dialog, state, query)
    slow = name in table.ruleset.slow_dialogs or len(str(draft)) > _LONG_DRAFT or is_crowd(state)
    return await visit.room.aside(work) if slow else work()


@router.post("/api/tables/{table_id}/dialog", openapi_extra=_takes({"open": "sheet", "unit": "ogre"}, "open"))
async def open_card(request: Request, visit: AnySeat) -> Response:
    """Follow an offer that needs more choices, such as a target. Nothing changes."""
    name, draft = await read_draft(request, visit)
    return JSONResponse(dialog_json(await ask_ruleset(visit, name, draft), visit.renderer))
