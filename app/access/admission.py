"""Making tables and seats, and the links that lead to them."""

from dataclasses import replace

from fastapi import Request
from fastapi.responses import RedirectResponse

from app.access.keys import hashed, new_secret, same, seat_with
from app.access.site import Site, site_of
from app.access.visits import SEAT_COOKIE
from app.rendering import languages
from app.rooms.room import Room, Unseated
from engine.core.reading import Json
from engine.core.ruleset import Context
from engine.core.words import say
from engine.formats.encounter import read_encounter, ruleset_of
from engine.table import seats
from engine.table.solo import made_solo
from engine.table.state import Seat, Table, new_table

GM_SEAT = "gm"


async def create_table(site: Site, document: Json, solo: bool = False, scripted: bool = False) -> tuple[Room, str]:
    """A new table from an encounter file, and the secret of its GM's seat."""
    library = await site.hub.library(ruleset_of(document).id)
    table = new_table(await site.hub.database.read(read_encounter, document, library))
    return await host_table(site, made_solo(table) if solo else table, scripted)


async def host_table(site: Site, table: Table, scripted: bool = False) -> tuple[Room, str]:
    """A script answers for its enemies, and would race the autopilot. A person is spared their reactions."""
    table = replace(table, piloting=replace(table.piloting, reactions=not scripted))
    secret = new_secret()
    gm = Seat(GM_SEAT, "GM", gm=True, secrets=(hashed(secret),))
    return await site.hub.create(replace(table, seats={gm.id: gm})), secret


def check_invite(site: Site, room: Room, table: Table, invite: str) -> None:
    """Once more, since it may have been renewed while the request was being read."""
    if not same(invite, site.keys.invite(room.id, table)):
        raise Unseated("wrong_invite", say("This invite is no longer valid. Ask the GM for a new link."))


async def take_seat(site: Site, room: Room, invite: str, request: seats.Join, stranger: bool = False) -> str:
    secret = new_secret()

    def join(table: Table, context: Context) -> Table:
        check_invite(site, room, table, invite)
        return seats.join(table, request, hashed(secret), context, stranger)

    await room.change(None, join, {"do": "join", "name": request.name})
    return secret


async def another_secret(room: Room, seat: str) -> str:
    secret = new_secret()
    await room.change(None, lambda table, _: seats.add_secret(table, seat, hashed(secret)), {"do": "sign_in"})
    return secret


def seat_link(address: str, room: Room, secret: str) -> str:
    return f"{address}/tables/{room.id}/seat/{secret}"


def invite_link(site: Site, address: str, room: Room) -> str:
    return f"{address}/tables/{room.id}/join/{site.keys.invite(room.id, room.table)}"


def sign_in(request: Request, room: Room, secret: str, query: str = "") -> RedirectResponse:
    """Put the secret in a cookie of this table's own, and go to the table."""
    site = site_of(request)
    response = RedirectResponse(f"{site.root}/tables/{room.id}{query}", 303)
    site.set_cookie(request, response, SEAT_COOKIE, secret, f"/tables/{room.id}")
    seat = seat_with(room.table, secret)
    language = seat and dict(seat.preferences).get("language")
    if language in languages.LANGUAGES and languages.COOKIE not in request.cookies:
        site.set_cookie(request, response, languages.COOKIE, str(language), "/")
    return response
