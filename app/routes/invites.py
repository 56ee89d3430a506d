"""Coming to a table by a link."""

from functools import partial

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from app.access import admission, tunnel
from app.access.bodies import read_form
from app.access.keys import seat_with
from app.access.site import site_of
from app.access.visits import SEAT_COOKIE, GmSeat, invited, require_own_origin, visit_with
from app.features.table_dialogs import link, shareable_address, unclaimed
from app.rooms.room import Room, Unseated
from app.routes.returns import ask_to_return
from engine.core.errors import Refusal
from engine.core.labels import with_labels
from engine.core.reading import read
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.table import seats
from engine.table.state import Seat
from engine.ui.cards import Sheet

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


def _returning(room: Room, seated: Seat | None) -> list[tuple[Seat, list[str], bool]]:
    """The players' seats, each with its characters as a newcomer may know them, and whether it is connected."""
    table = room.table
    faces = table.ruleset.faces(table.live_state, Viewer())
    return [
        (seat, [f.name for f in faces if f.id in seat.units and f.side == "party"], seat.id in room.presence.seats)
        for seat in table.seats.values()
        if not seat.gm and seat is not seated
    ]


def _join_page(request: Request, room: Room, name: str = "", problem: Wording = "") -> Response:
    table = room.table
    seated = seat_with(table, request.cookies.get(SEAT_COOKIE, ""))
    page = (
        site_of(request)
        .renderer(request, table.ruleset.folder)
        .render(
            "pages/join.html",
            table_id=room.id,
            join=admission.invite_link(site_of(request), site_of(request).root, room),
            title=table.settings.name,
            game=table.ruleset.title,
            has_builder=table.ruleset.has_builder and not table.piloting.solo,
            solo=bool(table.piloting.solo),
            free=seats.unclaimed(table),
            seated=seated and seated.name,
            returning=_returning(room, seated),
            name=name,
            problem=problem,
        )
    )
    return HTMLResponse(page, 422 if problem else 200)


@router.get("/join/{invite}")
async def show_invite(request: Request, table_id: str, invite: str) -> Response:
    room = await invited(request, table_id, invite)
    return await room.worked(partial(_join_page, request, room))


@router.post("/join/{invite}")
async def accept_invite(request: Request, table_id: str, invite: str) -> Response:
    require_own_origin(request)
    room = await invited(request, table_id, invite)
    form = await read_form(request)
    name, (role, _, unit) = form.get("name", ""), form.get("play", "watch").partition(":")
    try:
        party = [face.id for face in await unclaimed(room)] if role == "party" and room.table.piloting.solo else []
        wanted = read(seats.Join, {"name": name, "units": [unit] if role == "unit" else party})
        stranger = tunnel.came_through(request)
        if stranger and (vacant := seats.vacant_seat(room.table, wanted.units)):
            return await ask_to_return(request, room, invite, vacant.id)
        secret = await admission.take_seat(site_of(request), room, invite, wanted, stranger)
    except Unseated:
        raise
    except Refusal as refusal:
        problem = with_labels(refusal.reason, {"name": say("Your name")})
        return await room.worked(partial(_join_page, request, room, name, problem))
    return admission.sign_in(request, room, secret, "?open=builder" if role == "build" else "")


@router.get("/seat/{secret}")
async def follow_personal_link(request: Request, table_id: str, secret: str) -> Response:
    visit = await visit_with(request, table_id, secret)
    return admission.sign_in(request, visit.room, secret)


@router.post("/seats/{seat}/link")
async def new_personal_link(seat: str, visit: GmSeat) -> Response:
    """For a player who has lost theirs. Only its hash is kept, so it is shown this once."""
    visit.spend()
    name = seats.seat_named(visit.table, seat).name
    secret = await admission.another_secret(visit.room, seat)
    personal = link(admission.seat_link(shareable_address(visit), visit.room, secret))
    sheet = Sheet(say("A personal link for {name}", name=name), "dialogs/personal_link.html", personal)
    return HTMLResponse(visit.renderer.sheet(sheet, "personal_link"))
