"""Coming back to a seat by the invite, and the browser's settings that come back with it."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from app.access import admission, limits
from app.access.bodies import read_form, read_json
from app.access.keys import hashed, new_secret, seat_with
from app.access.site import site_of
from app.access.visits import AnySeat, invited, require_own_origin
from app.rooms.room import Room
from engine.core.reading import read
from engine.core.ruleset import Context
from engine.table import returns
from engine.table.state import Table

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

# Not the seat's own cookie, so that a browser which has one seat does not lose it by asking for another.
COOKIE = "entaku_return"


def _held(request: Request) -> str:
    return request.cookies.get(COOKIE, "")


def _waiting(request: Request, room: Room) -> returns.Waiting | None:
    held = hashed(_held(request))
    return next((one for one in returns.waiting(room.table.seats) if one.request == held), None)


@router.post("/join/{invite}/return")
async def ask_for_seat(request: Request, table_id: str, invite: str) -> Response:
    require_own_origin(request)
    room = await invited(request, table_id, invite)
    return await ask_to_return(request, room, invite, (await read_form(request)).get("seat"))


async def ask_to_return(request: Request, room: Room, invite: str, seat: str | None) -> Response:
    """With no seat, it takes the request back."""
    site = site_of(request)
    site.returns.spend(room.id)
    secret, earlier = new_secret(), hashed(_held(request))
    page = admission.invite_link(site, site.root, room)

    def ask(table: Table, _: Context) -> Table:
        admission.check_invite(site, room, table, invite)
        return returns.ask(table, seat, hashed(secret), earlier) if seat else returns.withdrawn(table, earlier)

    if seat or _waiting(request, room):
        await room.change(None, ask, {"do": "ask_to_return"})
    if not seat:
        return RedirectResponse(page, 303)
    response = RedirectResponse(f"{page}/return", 303)
    site.set_cookie(request, response, COOKIE, secret, f"/tables/{room.id}/join")
    return response


@router.get("/join/{invite}/return")
async def wait_for_gm(request: Request, table_id: str, invite: str) -> Response:
    """The page asks again until the answer is no longer 202."""
    site, room = site_of(request), await invited(request, table_id, invite)
    if seat_with(room.table, _held(request)):
        return admission.sign_in(request, room, _held(request))
    waiting, join = _waiting(request, room), admission.invite_link(site, site.root, room)
    if not _held(request):
        return RedirectResponse(join, 303)
    page = site.renderer(request).render(
        "pages/waiting.html",
        title=room.table.settings.name,
        waiting=waiting,
        solo=bool(room.table.piloting.solo),
        join=join,
    )
    return HTMLResponse(page, 202 if waiting else 200)


@router.post("/preferences", status_code=204)
async def keep_preferences(request: Request, visit: AnySeat) -> None:
    visit.spend()
    given, seat = read(returns.Preferences, await read_json(request, limits.FORM_BYTES)), visit.seat
    if not given.values.items() <= dict(seat.preferences).items():
        await visit.room.change(
            seat.id, lambda table, _: returns.with_preferences(table, seat.id, given), {"do": "keep_preferences"}
        )
