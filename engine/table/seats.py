"""Who sits at the table, and which units are theirs."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.absences import Absent, no_unit
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.looks import Face
from engine.core.reading import Document, Id, Label, Many, NoFields, spelling
from engine.core.ruleset import Context, Handler, handler
from engine.core.viewer import GM, Viewer
from engine.core.words import say
from engine.table.roster import released
from engine.table.state import Seat, Table

SECRETS_PER_SEAT = 20

Name = Annotated[Label, Field(min_length=1)]
UnitIds = Annotated[Many[Id], Field(max_length=limits.UNITS)]


class Join(Document):
    name: Name
    units: UnitIds = ()


class Assign(Document):
    """Give a unit to a seat, or with no seat to the GM alone."""

    unit: Id
    seat: Id | None = None


class Claim(Document):
    unit: Id


class OfSeat(Document):
    seat: Id


class ViewAs(Document):
    seat: Id | None = None


class Rename(Document):
    name: Name


class Configure(Document):
    name: Label | None = None
    players_may_force: bool | None = None
    show_enemy_dice: bool | None = None


def unclaimed(table: Table) -> list[Face]:
    """The party's units that nobody plays, as far as a newcomer may see them."""
    taken = {unit for seat in table.seats.values() if seat.secrets for unit in seat.units}
    faces = table.ruleset.faces(table.live_state, Viewer())
    return [face for face in faces if face.side == "party" and face.id not in taken]


def free_units(table: Table, wanted: Iterable[str]) -> tuple[str, ...]:
    free = {face.id: face for face in unclaimed(table)}
    units = []
    for unit in wanted:
        if (known := spelling(free, unit)) is None:
            raise Absent(
                "unit_taken",
                say("That character is no longer free. Pick another."),
                say("“{unit}” is not a free character of the party.", unit=unit),
            )
        units.append(known)
    return tuple(dict.fromkeys(units))


def vacated(table: Table) -> Table:
    """The table with every seat kept, and no secret that signs in to one."""
    return replace(table, seats={seat.id: replace(seat, secrets=(), returning=()) for seat in table.seats.values()})


def seat_named(table: Table, seat: str) -> Seat:
    if seat not in table.seats:
        raise Refusal("unknown_seat", say("That seat is no longer at the table."))
    return table.seats[seat]


def vacant_seat(table: Table, units: Iterable[str]) -> Seat | None:
    """An imported table's seats wait for their players, with their whispers and what the rules keep by seat."""
    wanted = set(free_units(table, units))
    return next((seat for seat in table.seats.values() if not wanted.isdisjoint(seat.units)), None)


def join(table: Table, request: Join, secret: str, context: Context, stranger: bool = False) -> Table:
    """Seat a player. The seat's id is the entry's sequence number, so a removed seat's whispers reach no other.

    A `stranger` never takes over a vacant seat.
    """
    if len(table.seats) >= limits.SEATS:
        raise Refusal("table_full", say("A table has at most {most} seats.", most=limits.SEATS))
    units = free_units(table, request.units)
    vacant = None if stranger else vacant_seat(table, units)
    seat = vacant or Seat(f"s{context.seq}", "")
    seat = replace(seat, name=request.name, units=tuple(dict.fromkeys(seat.units + units)), secrets=(secret,))
    table = released(table, units)
    context.log(Event("joined", say("{name} joins the table.", name=seat.name), EVERYONE))
    return table.with_seat(seat)


def add_secret(table: Table, seat_id: str, secret: str) -> Table:
    """One more way to sign in as a seat. The first, which a program may hold, is always kept."""
    seat = seat_named(table, seat_id)
    later = (*seat.secrets[1:], secret)[1 - SECRETS_PER_SEAT :]
    return table.with_seat(replace(seat, secrets=seat.secrets[:1] + later))


def _assign(table: Table, command: Assign, context: Context) -> Table:
    context.actor.must_be_gm()
    unit = spelling([face.id for face in table.ruleset.faces(table.live_state, GM)], command.unit)
    if unit is None:
        raise no_unit(command.unit)
    table = released(table, [unit])
    if command.seat is None:
        return table
    seat = seat_named(table, command.seat)
    return table if seat.gm else table.with_seat(replace(seat, units=(*seat.units, unit)))


def _claim(table: Table, command: Claim, context: Context) -> Table:
    """For a player who joined to watch, or before the party was on the table."""
    seat = seat_named(table, context.actor.seat)
    if seat.gm or seat.units:
        raise Refusal("already_playing", say("Ask the GM for another character."))
    units = free_units(table, [command.unit])
    return released(table, units).with_seat(replace(seat, units=units))


def _remove_seat(table: Table, command: OfSeat, context: Context) -> Table:
    context.actor.must_be_gm()
    seat = seat_named(table, command.seat)
    if seat.gm:
        raise Refusal("gm_seat", say("The GM's seat cannot be removed."))
    context.log(Event("left", say("{name} leaves the table.", name=seat.name), EVERYONE))
    return replace(table, seats={other.id: other for other in table.seats.values() if other is not seat})


def _view_as(table: Table, command: ViewAs, context: Context) -> Table:
    context.actor.must_be_gm()
    other = "" if command.seat in (None, context.actor.seat) else seat_named(table, command.seat or "").id
    seat = seat_named(table, context.actor.seat)
    return table.with_seat(replace(seat, view_as=other, scene=seat.scene if context.in_tab else ""))


def _rename_seat(table: Table, command: Rename, context: Context) -> Table:
    seat = seat_named(table, context.actor.seat)
    if command.name != seat.name:
        context.log(Event("renamed", say("{old} is now called {new}.", old=seat.name, new=command.name), EVERYONE))
    return table.with_seat(replace(seat, name=command.name))


def _renew_invite(table: Table, _: NoFields, context: Context) -> Table:
    context.actor.must_be_gm()
    # Whoever is waiting to be let in came by the old one.
    seats = {seat.id: replace(seat, returning=()) for seat in table.seats.values()}
    return replace(table, seats=seats, settings=replace(table.settings, invite=table.settings.invite + 1))


def _configure(table: Table, command: Configure, context: Context) -> Table:
    context.actor.must_be_gm()
    return replace(table, settings=replace(table.settings, **command.model_dump(exclude_none=True)))


HANDLERS: dict[str, Handler[Table]] = {
    "assign": handler(Assign, _assign),
    "claim": handler(Claim, _claim),
    "remove_seat": handler(OfSeat, _remove_seat),
    "rename_seat": handler(Rename, _rename_seat),
    "view_as": handler(ViewAs, _view_as),
    "renew_invite": handler(NoFields, _renew_invite),
    "configure_table": handler(Configure, _configure),
}
