"""A player who comes back in a browser that does not know their seat, as at a new address. The GM lets them in."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import say
from engine.table.seats import add_secret, seat_named
from engine.table.state import Seat, Table

# A further one pushes out the oldest, so that one left from last week is in nobody's way.
REQUESTS_PER_SEAT = 3
PREFERENCES_PER_SEAT = 32

_Short = Annotated[str, StringConstraints(max_length=64)]


class Answer(Document):
    seat: Id
    request: Id


class Preferences(Document):
    values: Annotated[dict[_Short, _Short], Field(max_length=PREFERENCES_PER_SEAT)]


class Waiting(NamedTuple):
    seat: str
    name: str
    # The hash of the secret that the browser holds. It signs in to nothing until the GM says so.
    request: str

    @property
    def number(self) -> str:
        """Shown to the one who asks and to the GM, who can so tell two claims to one seat apart."""
        return f"{int(self.request[:8], 16) % 10_000:04}"


def waiting(seats: Mapping[str, Seat]) -> tuple[Waiting, ...]:
    return tuple(Waiting(seat.id, seat.name, request) for seat in seats.values() for request in seat.returning)


def ask(table: Table, seat_id: str, request: str, instead_of: str = "") -> Table:
    if seat_named(table, seat_id).gm:
        raise Refusal("gm_seat", say("Only the host can open the GM's seat."))
    table = withdrawn(table, instead_of)
    seat = table.seats[seat_id]
    return table.with_seat(replace(seat, returning=(*seat.returning, request)[-REQUESTS_PER_SEAT:]))


def withdrawn(table: Table, request: str) -> Table:
    for seat in table.seats.values():
        if request in seat.returning:
            return table.with_seat(replace(seat, returning=tuple(one for one in seat.returning if one != request)))
    return table


def with_preferences(table: Table, seat_id: str, given: Preferences) -> Table:
    seat = seat_named(table, seat_id)
    kept = tuple((dict(seat.preferences) | given.values).items())[-PREFERENCES_PER_SEAT:]
    return table.with_seat(replace(seat, preferences=kept))


def _let_in(table: Table, command: Answer, context: Context) -> Table:
    context.actor.must_be_gm()
    seat = seat_named(table, command.seat)
    if command.request not in seat.returning:
        raise Refusal("not_waiting", say("They are no longer waiting."))
    context.log(Event("returned", say("{name} is back at the table.", name=seat.name), EVERYONE))
    return add_secret(table.with_seat(replace(seat, returning=())), seat.id, command.request)


def _turn_away(table: Table, command: Answer, context: Context) -> Table:
    context.actor.must_be_gm()
    return withdrawn(table, command.request)


HANDLERS: dict[str, Handler[Table]] = {
    "let_in": handler(Answer, _let_in),
    "turn_away": handler(Answer, _turn_away),
}
