"""The host's routes for solo tables. The host holds no GM's seat at one, so these do what a GM otherwise would."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from app.access import addresses, admission
from app.access.bodies import read_form
from app.access.site import Site
from app.access.visits import Host
from app.features.autopilot.solo import heroes_of
from app.features.table_dialogs import link
from app.rooms.room import Room
from app.routes.lobby import opening_document
from engine.core import absences
from engine.core.absences import Absent
from engine.core.errors import Refusal
from engine.core.registry import find
from engine.core.shipped import ours
from engine.core.words import say
from engine.table import returns, seats

router = APIRouter(include_in_schema=False)


@router.post("/solo")
async def new_solo_table(request: Request, site: Host) -> Response:
    """`play` is "party", "unit:ID", or "link" for a table that waits for somebody else."""
    form = await read_form(request)
    document, play = opening_document(request, {**form, "demo": "yes"}), form.get("play", "party")
    ruleset = find(document["ruleset"])
    units = tuple(face.id for face in heroes_of(ruleset) if play in ("party", f"unit:{face.id}"))
    if not units and play != "link":
        raise Absent("unit_taken", absences.PAGE, say("“{unit}” is not a free character of the party.", unit=play[:80]))
    document["name"] += ours(say(" (solo)").key)
    room, _ = await admission.create_table(site, document, solo=True)
    if not units:
        return RedirectResponse(f"{site.root}/tables/{room.id}/solo", 303)
    player = seats.Join(name=ours(say("Player").key), units=units)
    secret = await admission.take_seat(site, room, site.keys.invite(room.id, room.table), player)
    return admission.sign_in(request, room, secret)


async def _solo_room(site: Site, table_id: str) -> Room:
    room = await site.hub.room(table_id)
    await room.catch_up()
    if not room.table.piloting.solo:
        raise Refusal("not_solo", say("That is for a solo table."))
    return room


@router.get("/tables/{table_id}/solo")
async def show_link(request: Request, table_id: str, site: Host) -> Response:
    room = await _solo_room(site, table_id)
    address = addresses.for_others(request)
    page = site.renderer(request).render(
        "autopilot/link.html",
        title=room.table.settings.name,
        link=link(admission.invite_link(site, address.start, room)),
        hindrance=address.hindrance,
        waiting=returns.waiting(room.table.seats),
    )
    return HTMLResponse(page)


@router.post("/tables/{table_id}/solo")
async def answer_return(request: Request, table_id: str, site: Host) -> Response:
    room, form = await _solo_room(site, table_id), await read_form(request)
    answer = "let_in" if form.pop("let_in", "") else "turn_away"
    await room.run(admission.GM_SEAT, {"do": answer, "seat": form.get("seat"), "request": form.get("request")})
    return RedirectResponse(f"{site.root}/tables/{room.id}/solo", 303)


@router.post("/tables/{table_id}/solo/delete")
async def delete_table(table_id: str, site: Host) -> Response:
    await site.hub.delete(await _solo_room(site, table_id))
    return RedirectResponse(f"{site.root}/", 303)
