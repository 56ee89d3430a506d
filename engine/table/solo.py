"""Solo play: its lessons, and playing the fight again."""

from collections.abc import Sequence

from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import say
from engine.table import seats
from engine.table import state as tables
from engine.table.autopilot import autopilot_of, has_player
from engine.table.piloting import Solo
from engine.table.roster import reconciled, released
from engine.table.state import Table
from engine.table.titles import ANY_PLAYER


class PlayAgain(Document):
    """With `units`, the seat plays those from now on."""

    units: seats.UnitIds = ()


class Dismiss(Document):
    lesson: Id


def _with(table: Table, solo: Solo) -> Table:
    return replace(table, piloting=replace(table.piloting, solo=solo))


def _solo(table: Table) -> Solo:
    if table.piloting.solo is None:
        raise Refusal("not_solo", say("That is for a solo table."))
    return table.piloting.solo


def made_solo(table: Table) -> Table:
    autopilot_of(table)
    return _with(table, Solo())


def taught(table: Table, events: Sequence[Event]) -> Table:
    """Note the lessons that a command has brought up before the players' eyes."""
    solo = _solo(table)
    seen = {told.code for event in events if (told := event.told_to(ANY_PLAYER))}
    asked = (prompt for prompt in table.ruleset.prompts(table.live_state) if has_player(table, prompt.unit))
    offered = {choice for prompt in asked for choice in prompt.choices}
    unmet = (one for one in autopilot_of(table).lessons if one.id not in solo.met)
    new = [one.id for one in unmet if one.event in seen or offered & {one.id, *one.also(table.live_state)}]
    return _with(table, replace(solo, met=(*solo.met, *new))) if new else table


def _dismiss(table: Table, command: Dismiss, context: Context) -> Table:
    solo = _solo(table)
    return _with(table, replace(solo, read=tuple(one for one in solo.met if one in (*solo.read, command.lesson))))


def _play_again(table: Table, command: PlayAgain, context: Context) -> Table:
    """The table as it was made, with the seats, the log and the lessons that it has now."""
    solo, seat = _solo(table), seats.seat_named(table, context.actor.seat)
    if not (seat.gm or seat.units):
        raise Refusal("not_playing", say("Choose a character first."))
    first = tables.load(context.journal.records_at(0))
    piloting = replace(table.piloting, units=(), paused=False, solo=replace(solo, outcome=None))
    kept = replace(first, settings=table.settings, seats=table.seats, unit_ids=table.unit_ids, piloting=piloting)
    again = reconciled(kept)
    if command.units and not seat.gm:
        units = seats.free_units(released(again, seat.units), command.units)
        again = released(again, units).with_seat(replace(seat, units=units))
    context.log(Event("again", say("The fight begins anew."), EVERYONE, "heading"))
    return again.with_state(again.live, table.with_settings_of(table.live_state, again.live_state))


HANDLERS: dict[str, Handler[Table]] = {
    "play_again": handler(PlayAgain, _play_again),
    "dismiss_lesson": handler(Dismiss, _dismiss),
}
