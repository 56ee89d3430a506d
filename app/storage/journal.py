"""Reading a table's journal. It holds results, not commands to replay, so opening a game runs no rules."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select
from sqlmodel import col

from app.storage import formats
from app.storage.database import Database
from app.storage.models import Checkpoint, Entry
from engine.core import saves
from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.words import say
from engine.table.upgrades import OldEntry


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
        seq, records, written_as = self.as_written(upto)
        return Stored(seq, formats.upgraded(records, written_as, _Written(self, seq)), written_as)

    def as_written(self, upto: int | None = None) -> Stored:
        latest = select(col(Checkpoint.seq), col(Checkpoint.format), col(Checkpoint.records))
        latest = latest.where(col(Checkpoint.table_id) == self.table_id).order_by(col(Checkpoint.seq).desc()).limit(1)
        with self.database.engine.connect() as connection:
            found = connection.execute(latest if upto is None else latest.where(col(Checkpoint.seq) <= upto)).first()
            if found is None:
                raise no_such_table()
            seq, written_as, records = found[0], found[1], formats.unpack(found[2])
            for seq, changes in self._changes(connection, found[0], upto):  # noqa: B007  (the last one is wanted)
                saves.patch(records, changes)
        return Stored(seq, records, written_as)

    def _changes(self, connection: Connection, after: int, upto: int | None) -> Iterator[tuple[int, saves.Changes]]:
        query = select(col(Entry.seq), col(Entry.changes)).order_by(col(Entry.seq))
        query = query.where(col(Entry.table_id) == self.table_id, col(Entry.seq) > after)
        for seq, changes in connection.execute(query if upto is None else query.where(col(Entry.seq) <= upto)):
            yield seq, json.loads(changes)

    def changes_after(self, seq: int, batch: int) -> Iterator[Written]:
        """Every later entry, with its changes in today's format."""
        _, records, written_as = self.as_written(seq)
        written = _Written(self, seq)
        upgrade_at = None if written_as == formats.current() else self._first_after(seq, written_as)
        shown = None if written_as == formats.current() else self.records_at(seq)
        while entries := self.written_after(seq, batch):
            for logged, changes in entries:
                seq = logged.seq
                if shown is None or not (changes or seq == upgrade_at):
                    yield Written(logged, changes)
                    continue
                if seq == upgrade_at:
                    _, records, written_as = self.as_written(seq)
                    upgrade_at = self._first_after(seq, written_as)
                else:
                    saves.patch(records, changes)
                now = formats.upgraded(dict(records), written_as, replace(written, seq=seq))
                yield Written(logged, saves.differences(shown, now))
                shown = None if written_as == formats.current() else now

    def _first_after(self, seq: int, written_as: int) -> int | None:
        """The first entry of a later format."""
        query = select(func.min(col(Checkpoint.seq))).where(col(Checkpoint.table_id) == self.table_id)
        with self.database.engine.connect() as connection:
            return connection.scalar(query.where(col(Checkpoint.seq) > seq, col(Checkpoint.format) > written_as))

    def values_of(self, key: str) -> list[tuple[int, str | None]]:
        """Each value that a record has been written with."""
        query = select(col(Entry.seq), col(Entry.changes)).order_by(col(Entry.seq))
        query = query.where(col(Entry.table_id) == self.table_id, col(Entry.changes).contains(f'"{key}": '))
        with self.database.engine.connect() as connection:
            later = [(seq, json.loads(changes)) for seq, changes in connection.execute(query)]
        return [(seq, changes[key]) for seq, changes in ((0, self.as_written(0).records), *later) if key in changes]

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

    def log_with(self, code: str, after: int, upto: int) -> list[Logged]:
        """The entries in between that logged an event of this code, oldest first."""
        return self._logged(col(Entry.seq).between(after + 1, upto), col(Entry.events).contains(f'"code":"{code}"'))

    def log_at(self, seqs: Collection[int]) -> list[Logged]:
        return self._logged(col(Entry.seq).in_(seqs), col(Entry.events).is_not(None))

    def _logged(self, *conditions: ColumnElement[bool]) -> list[Logged]:
        query = select(col(Entry.seq), col(Entry.at), col(Entry.events)).order_by(col(Entry.seq))
        with self.database.engine.connect() as connection:
            rows = connection.execute(query.where(col(Entry.table_id) == self.table_id, *conditions))
            return [Logged(seq, at, formats.load_events(events)) for seq, at, events in rows]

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


@dataclass(frozen=True, slots=True)
class _Written:
    journal: Journal
    seq: int
    known: dict[str, list[tuple[int, str | None]]] = field(default_factory=dict)
    entries: dict[int, OldEntry] = field(default_factory=dict)

    def entry(self, seq: int) -> OldEntry:
        if seq not in self.entries:
            query = select(col(Entry.command), col(Entry.events), col(Entry.changes))
            query = query.where(col(Entry.table_id) == self.journal.table_id, col(Entry.seq) == seq)
            with self.journal.database.engine.connect() as connection:
                command, events, changes = connection.execute(query).one()
            self.entries[seq] = OldEntry(json.loads(command), formats.load_events(events), json.loads(changes))
        return self.entries[seq]

    def values_of(self, key: str) -> list[tuple[int, str | None]]:
        if key not in self.known:
            self.known[key] = self.journal.values_of(key)
        return [value for value in self.known[key] if value[0] <= self.seq]
