"""Reading a table's journal. It holds results, not commands to replay, so opening a game runs no rules."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlmodel import col

from app.storage import formats
from app.storage.database import Database
from app.storage.models import Checkpoint, Entry
from engine.core import saves
from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.words import say


class NotFound(Refusal):
    pass


def no_such_table() -> NotFound:
    return NotFound("no_table", say("There is no such table here. It may have been deleted."))


class Logged(NamedTuple):
    """What one entry said."""

    seq: int
    at: float
    events: tuple[Event, ...]


class Written(NamedTuple):
    """What one entry said and changed."""

    logged: Logged
    changes: saves.Changes


class Stored(NamedTuple):
    seq: int
    records: saves.Records
    # As it was written: the records themselves are upgraded.
    format: int


@dataclass(frozen=True, slots=True)
class Journal:
    """Every method blocks: call it through `Database.read`."""

    database: Database
    table_id: str

    def stored(self, upto: int | None = None) -> Stored:
        """The table after the entry `upto`, or after the last."""
        latest = select(col(Checkpoint.seq), col(Checkpoint.format), col(Checkpoint.records))
        latest = latest.where(col(Checkpoint.table_id) == self.table_id).order_by(col(Checkpoint.seq).desc()).limit(1)
        with self.database.engine.connect() as connection:
            found = connection.execute(latest if upto is None else latest.where(col(Checkpoint.seq) <= upto)).first()
            if found is None:
                raise no_such_table()
            seq, written_as, records = found[0], found[1], formats.unpack(found[2])
            for seq, changes in self._changes(connection, found[0], upto):  # noqa: B007  (the last one is wanted)
                saves.patch(records, changes)
        return Stored(seq, formats.upgraded(records, written_as), written_as)

    def _changes(self, connection: Connection, after: int, upto: int | None) -> Iterator[tuple[int, saves.Changes]]:
        query = select(col(Entry.seq), col(Entry.changes)).order_by(col(Entry.seq))
        query = query.where(col(Entry.table_id) == self.table_id, col(Entry.seq) > after)
        for seq, changes in connection.execute(query if upto is None else query.where(col(Entry.seq) <= upto)):
            yield seq, json.loads(changes)

    def records_at(self, seq: int) -> saves.Records:
        return self.stored(seq).records

    def events_at(self, seq: int) -> tuple[Event, ...]:
        return next((logged.events for logged in self.log_after(seq - 1, 1) if logged.seq == seq), ())

    def written_after(self, seq: int, limit: int) -> list[Written]:
        query = select(col(Entry.seq), col(Entry.at), col(Entry.events), col(Entry.changes)).order_by(col(Entry.seq))
        query = query.where(col(Entry.table_id) == self.table_id, col(Entry.seq) > seq).limit(limit)
        with self.database.engine.connect() as connection:
            return [
                Written(Logged(number, at, formats.load_events(events)), json.loads(changes))
                for number, at, events, changes in connection.execute(query)
            ]

    def log_after(self, seq: int, limit: int) -> list[Logged]:
        """The first entries after `seq` that logged anything, oldest first."""
        return self._log(seq, limit, forwards=True)

    def log_before(self, seq: int, limit: int) -> list[Logged]:
        """The last entries before `seq` that logged anything, oldest first."""
        return self._log(seq, limit, forwards=False)[::-1]

    def _log(self, seq: int, limit: int, forwards: bool) -> list[Logged]:
        number = col(Entry.seq)
        query = select(number, col(Entry.at), col(Entry.events)).order_by(number if forwards else number.desc())
        query = query.where(col(Entry.table_id) == self.table_id, col(Entry.events).is_not(None))
        with self.database.engine.connect() as connection:
            rows = connection.execute(query.where(number > seq if forwards else number < seq).limit(limit))
            return [Logged(found, at, formats.load_events(events)) for found, at, events in rows]

    def seq_of(self, command_key: str) -> int | None:
        query = select(col(Entry.seq)).where(
            col(Entry.table_id) == self.table_id, col(Entry.command_key) == command_key
        )
        with self.database.engine.connect() as connection:
            return connection.scalar(query)
