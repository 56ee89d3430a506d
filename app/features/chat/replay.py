"""Stepping through a finished fight. Each frame is an old state from the journal, projected for the viewer."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import func, select
from sqlmodel import col

from app.rendering.log import Reader, in_tab
from app.storage.journal import Journal, Logged
from app.storage.models import Entry
from engine.board import Square
from engine.core.events import Event
from engine.core.reading import fold
from engine.core.viewer import GM, Viewer
from engine.table import state as tables
from engine.table.state import Table
from engine.ui.view import View

MOST_FIGHTS = 50
_BATCH = 200


class Fight(NamedTuple):
    seq: int
    scene: str


class Step(NamedTuple):
    """An entry that changed what the reader saw, with their lines since the step before and where tokens stood."""

    seq: int
    lines: tuple[tuple[Logged, Event], ...]
    squares: frozenset[Square]


class _Undecided(Exception):
    """A fight's opening questions are still open. It is raised, so that no cache keeps it as the answer."""


def _table_at(journal: Journal, seq: int) -> Table:
    return tables.load(journal.records_at(seq))


def _fighting(table: Table) -> bool:
    return _view(table, GM).fighting


def _view(table: Table, viewer: Viewer) -> View:
    """Through the units that the seat had then: an id that it holds now may have been an enemy's."""
    seat = table.seats.get(viewer.seat)
    eyes = viewer if viewer.gm else seat.viewer if seat else Viewer()
    view: View = table.ruleset.project(table.live_state, eyes)
    return view


def _starts(journal: Journal) -> Iterator[int]:
    """The entries that may have begun a fight, the latest first."""
    query = select(col(Entry.seq), col(Entry.command)).order_by(col(Entry.seq).desc())
    query = query.where(col(Entry.table_id) == journal.table_id, func.lower(col(Entry.command)).like("%start%"))
    with journal.database.engine.connect() as connection:
        rows = connection.execute(query).all()
    return (seq for seq, command in rows if fold(str(json.loads(command).get("do"))).startswith("start"))


# The journal only grows, so what an entry began never changes.
@lru_cache(maxsize=1024)
def _begun_at(journal: Journal, seq: int) -> Fight | None:
    if _fighting(_table_at(journal, seq - 1)):
        return None
    # Questions may come between the command and the first round, as when a boss calls its minions.
    for _, table in _entries(journal, seq):
        view = _view(table, GM)
        if view.fighting or not view.prompts:
            return Fight(seq, table.scenes[table.live].name) if view.fighting else None
    raise _Undecided


def finished_fights(journal: Journal, now: Table) -> list[Fight]:
    """The latest first. Blocks."""
    fights = []
    for seq in _starts(journal):
        with suppress(_Undecided):
            if fight := _begun_at(journal, seq):
                fights.append(fight)
        if len(fights) > MOST_FIGHTS:
            break
    return (fights[1:] if _fighting(now) else fights)[:MOST_FIGHTS]


def _entries(journal: Journal, start: int) -> Iterator[tuple[Logged, Table]]:
    table = _table_at(journal, start - 1)
    for logged, changes in journal.changes_after(start - 1, _BATCH):
        table = tables.updated(table, changes)
        yield logged, table


def _scene(view: View) -> object:
    return view.heading, view.board, view.tokens, view.props, view.panels


@lru_cache(maxsize=32)
def steps(journal: Journal, fight: Fight, reader: Reader) -> tuple[Step, ...]:
    """What the reader could not tell happened is no step. Blocks."""
    found: list[Step] = []
    lines: list[tuple[Logged, Event]] = []
    state = shown = None
    begun = False
    for logged, table in _entries(journal, fight.seq):
        own = in_tab(reader, logged, "main")
        lines += own
        # Talk between two steps is told with the second.
        if table.live_state is state:
            continue
        state, view = table.live_state, _view(table, reader.viewer)
        if own or _scene(view) != shown:
            found.append(Step(logged.seq, tuple(lines), frozenset(Square.parse(token.at) for token in view.tokens)))
            lines, shown = [], _scene(view)
        if _fighting(table):
            begun = True
        elif begun:
            break
    return tuple(found)


def frame(journal: Journal, step: Step, reader: Reader) -> View:
    """Blocks."""
    return _view(_table_at(journal, step.seq), reader.viewer)
