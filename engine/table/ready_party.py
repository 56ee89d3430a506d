"""A scenario's ready characters, who make way for those that players build."""

from engine.core.absences import no_unit
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, spelling
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import Name, say
from engine.table.actions import undoable
from engine.table.roster import reconciled
from engine.table.state import Table


class LeaveOut(Document):
    unit: Id


def spare(table: Table) -> tuple[str, ...]:
    """While the party is larger than its scenario was written for, the ready characters that nobody plays."""
    ready, members = table.ready.units, table.party.units
    if not ready or len(members) - len(table.away) <= len(ready) or table.ruleset.party.busy(table.live_state):
        return ()
    taken = {unit for seat in table.seats.values() for unit in seat.units}
    return tuple(unit for unit in ready if unit in members and unit not in taken and unit not in table.away)


def _leave_out(table: Table, command: LeaveOut, context: Context) -> Table:
    context.actor.must_be_gm()
    unit = spelling(table.party.units.keys() - {*table.away}, command.unit)
    if unit is None:
        raise no_unit(command.unit)
    if table.ruleset.party.busy(table.live_state):
        raise Refusal("fight_under_way", say("A fight or a question is under way there. End it first."))
    words = say("{unit} sits this one out.", unit=Name(table.party.units[unit].name, "party"))
    context.log(Event("left_out", words, EVERYONE))
    table = reconciled(replace(table, away=(*table.away, unit)))
    return undoable(table, table.scene_of(context.actor), context, words, words)


HANDLERS: dict[str, Handler[Table]] = {"leave_out": handler(LeaveOut, _leave_out)}
