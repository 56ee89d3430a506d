"""Gives the autopilot's commands, at a pace that people can follow, while somebody is at the table.

Every process with a socket at the table does this. A move is made only from the very state that was waited on, so
whoever comes second finds nothing to do. All that it needs is in the table, so a restart loses nothing.
"""

import asyncio
import logging
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from app.rooms.room import Room
from engine.core.budgets import is_long
from engine.core.errors import Refusal
from engine.core.memo import table_memo
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.table import autopilot, commands
from engine.table.autopilot import Duty
from engine.table.state import Table

_log = logging.getLogger(__name__)

# Seconds before a turn. There is as much again, at most, for reading what has just been logged.
PACES = {"slow": 2.4, "steady": 1.2, "fast": 0.4}
_LINES_OF_A_LONG_TURN = 12
_SHARE_FOR_AN_ANSWER, _SHARE_AFTER_A_MOVE = 0.15, 0.6
# A fight that nobody can win would fill the journal for as long as a forgotten tab stayed open.
MOST_UNATTENDED = 1000
_SECONDS_WITHOUT_A_DATABASE = 3


class _Overtaken(Refusal):
    pass


def _seconds_before(due: Duty, last: Duty | None, room: Room) -> float:
    beat = PACES[room.table.piloting.pace]
    if due.kind == "answer":
        return beat * _SHARE_FOR_AN_ANSWER
    if due == last:
        return beat * _SHARE_AFTER_A_MOVE
    lines = len(room.recent[-1].events) if room.recent else 0
    return beat * (1 + min(1, lines / _LINES_OF_A_LONG_TURN))


def _move(waited_on: object, table: Table, context: Context) -> Table:
    if table.live_state is not waited_on or (due := autopilot.duty(table)) is None:
        raise _Overtaken("overtaken", "")
    return commands.fly(table, due, context)


async def _halt(room: Room, reason: Wording) -> None:
    await room.change(
        None, lambda table, context: autopilot.halted(table, reason, context), {"do": "autopilot", "paused": True}
    )


async def make_move(room: Room, due: Duty, waited_on: object) -> None:
    slow = due.kind == "turn" or is_long(room.table.ruleset, waited_on, due.kind)
    try:
        await room.change(None, partial(_move, waited_on), {"do": "auto", "unit": due.unit}, slow=slow)
    except _Overtaken:
        pass
    except Refusal as refusal:
        await _halt(room, refusal.reason)
    except SQLAlchemyError:
        await asyncio.sleep(_SECONDS_WITHOUT_A_DATABASE)
    except Exception:
        _log.exception("The autopilot failed.")
        await _halt(room, say("It cannot play this. Play it by hand."))


async def _next_duty(room: Room) -> Duty | None:
    """Of the table as it is on return: a change that came meanwhile has started no other flight."""
    while True:
        table = room.table
        due = await room.worked(partial(autopilot.duty, table))
        if room.table is table:
            return due


async def fly(room: Room) -> None:
    """Ends when a person is to decide, or everyone has left."""
    table_memo.set(room.memo)
    moves, last = 0, None
    try:
        while room.watchers and not room.deleted and (due := await _next_duty(room)):
            waited_on, moves = room.table.live_state, moves + 1
            await asyncio.sleep(_seconds_before(due, last, room))
            last = due
            if moves > MOST_UNATTENDED:
                await _halt(room, say("It has played for a long time with nobody else acting."))
            elif room.watchers and not room.deleted:
                await make_move(room, due, waited_on)
    finally:
        room.piloted = False
