"""Dialogs: the table's own, and past them the ruleset's."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import segno
from markupsafe import Markup

from app.access import addresses, admission
from app.access.tunnel import DOWNLOADS, INSTALL
from app.access.visits import AppDialog, Visit, is_host
from app.rooms.room import Room
from engine.core.dice import Die
from engine.core.errors import Refusal
from engine.core.looks import Face
from engine.core.reading import Json
from engine.core.viewer import GM
from engine.core.words import Wording, say
from engine.table import seats
from engine.table.state import Table
from engine.ui.cards import Sheet


class Link(NamedTuple):
    address: str
    code: Markup


def link(address: str) -> Link:
    code = segno.make(address, error="l").svg_inline(omitsize=True, border=2, dark="#0f131a", light="#ffffff")
    return Link(address, Markup(code))


def shareable_address(visit: Visit) -> str:
    return addresses.for_others(visit.connection).start


async def unclaimed(room: Room) -> list[Face]:
    return await room.worked(partial(seats.unclaimed, room.table))


async def _invite(visit: Visit, _: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    site, address = visit.site, addresses.for_others(visit.connection)
    data = {
        "link": link(admission.invite_link(site, address.start, visit.room)),
        "hindrance": address.hindrance,
        "tunnel": site.tunnel,
        "may_share": site.tunnel.gate is not None and is_host(visit.connection),
        "install": INSTALL,
        "downloads": DOWNLOADS,
    }
    return Sheet(say("Invite players"), "dialogs/invite.html", data)


class SeatRow(NamedTuple):
    id: str
    name: str
    gm: bool
    connected: bool
    units: tuple[Face, ...]


async def _seats(visit: Visit, _: Json) -> Sheet:
    table, gm = visit.table, visit.seat.gm
    view = partial(table.ruleset.project, table.live_state, GM if gm else visit.seat.viewer)
    faces = (await visit.room.worked(view)).faces
    rows = [
        SeatRow(
            seat.id,
            seat.name,
            seat.gm,
            seat.id in visit.room.presence.seats,
            tuple(f for f in faces if f.id in seat.units),
        )
        for seat in table.seats.values()
    ]
    data = {
        "gm": gm,
        "me": visit.seat.id,
        "seats": rows,
        "units": sorted(faces, key=lambda face: face.side != "party") if gm else (),
        "free": () if gm or visit.seat.units else await unclaimed(visit.room),
        "away": _away(table) if gm else (),
    }
    return Sheet(say("At the table"), "dialogs/seats.html", data)


def _away(table: Table) -> list[Face]:
    units = (table.party.units[unit] for unit in table.away)
    return [unit.look.face(unit.id, unit.name, unit.side) for unit in units]


async def _choose_character(visit: Visit, _: Json) -> Sheet:
    if visit.seat.gm or visit.seat.units:
        raise Refusal("already_playing", say("Ask the GM for another character."))
    data = {"free": await unclaimed(visit.room), "has_builder": visit.table.ruleset.has_builder}
    return Sheet(say("Choose a character"), "dialogs/choose_character.html", data)


async def _my_seat(visit: Visit, _: Json) -> Sheet:
    own = link(admission.seat_link(shareable_address(visit), visit.room, visit.secret))
    return Sheet(say("Your seat"), "dialogs/my_seat.html", {"name": visit.seat.name, "link": own})


async def _table_settings(visit: Visit, _: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    settings = visit.table.settings
    data = {"name": settings.name, "players_may_force": settings.players_may_force}
    if visit.table.ruleset.hides_enemy_dice:
        data["show_enemy_dice"] = settings.show_enemy_dice
    return Sheet(say("Table settings"), "dialogs/settings.html", data)


class RollRow(NamedTuple):
    """Dice that were rolled together, each with its place among the command's dice."""

    label: Wording
    dice: tuple[tuple[int, Die], ...]


def _roll_rows(visit: Visit) -> Iterator[RollRow]:
    roll = visit.table.last_roll
    if roll is None:
        return
    dice = list(enumerate(roll.dice))
    events = next((logged.events for logged in visit.room.recent if logged.seq == roll.seq), ())
    for event in events:
        count = len(event.dice)
        if count and event.audience.gm and event.dice == tuple(die.face for _, die in dice[:count]):
            yield RollRow(event.text, tuple(dice[:count]))
            del dice[:count]
    if dice:
        yield RollRow(say("Dice"), tuple(dice))


async def _dice(visit: Visit, _: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    table = visit.table
    data = {"rows": list(_roll_rows(visit)), "seq": table.last_roll and table.last_roll.seq, "set": table.set_faces}
    return Sheet(say("Set or reroll dice"), "dialogs/dice.html", data | {"sides": table.ruleset.largest_die})


async def _keys(visit: Visit, _: Json) -> Sheet:
    view = await visit.view()
    return Sheet(say("Keys"), "dialogs/keys.html", {"gm": visit.seat.gm, "map": view.board is not None})


async def _characters(visit: Visit, _: Json) -> Sheet:
    return Sheet(say("Sheets"), "dialogs/characters.html", (await visit.view()).faces)


DIALOGS: dict[str, AppDialog] = {
    "invite": _invite,
    "seats": _seats,
    "choose_character": _choose_character,
    "my_seat": _my_seat,
    "table_settings": _table_settings,
    "dice": _dice,
    "keys": _keys,
    "sheets": _characters,
}
