"""Appending to the journal: the one write that a player waits for, so it goes to the driver on a held connection."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import psycopg
from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import col

from app.storage import formats, soundness
from app.storage.database import Database
from app.storage.models import Checkpoint, Entry, GameTable, LibraryEntry
from engine.core.reading import Json
from engine.table import state as tables
from engine.table.state import Table

CHECKPOINT_EVERY = 200
CHANNEL = "entaku"
# A command is kept to say what an entry was, never to be run again, so of a long one its verb is enough.
_COMMAND_LENGTH = 4_000

Statement: TypeAlias = tuple[str, Mapping[str, object]]


class Conflict(Exception):
    """That sequence number or command id is taken, or the table is gone: someone else wrote first."""


@dataclass(frozen=True, slots=True)
class NewEntry:
    table_id: str
    seq: int
    # None creates the table.
    before: Table | None
    after: Table
    seat: str = ""
    command: Json = field(default_factory=dict)
    command_key: str | None = None
    events: str | None = None
    shelved: Mapping[tuple[str, str], Json | None] = field(default_factory=dict)
    force_checkpoint: bool = False
    at: float = field(default_factory=time.time)


class _Sql(NamedTuple):
    """Compiled once, with parameters named for their columns."""

    create: str
    rename: str
    append: str
    checkpoint: str
    shelve: str
    unshelve: str
    notify: str


def _compiled(database: Database) -> _Sql:
    dialect = database.engine.dialect if database.shared else sqlite.dialect(paramstyle="named")
    shelve = postgresql.insert(LibraryEntry) if database.shared else sqlite.insert(LibraryEntry)
    key = shelve.table.primary_key
    statements = {
        "create": insert(GameTable),
        "rename": update(GameTable).where(col(GameTable.id) == bindparam("table_id")).values(name=bindparam("name")),
        "append": insert(Entry),
        "checkpoint": insert(Checkpoint),
        "shelve": shelve.on_conflict_do_update(index_elements=key, set_={"document": shelve.excluded.document}),
        "unshelve": delete(LibraryEntry).where(*(column == bindparam(column.name) for column in key)),
        "notify": select(func.pg_notify(bindparam("channel"), bindparam("notice"))),
    }
    return _Sql(**{name: str(statement.compile(dialect=dialect)) for name, statement in statements.items()})


class Appender:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._sql = _compiled(database)
        self._held = threading.local()
        self._connections: list[Any] = []

    def statements(self, entry: NewEntry, notice: str = "") -> list[Statement]:
        """`notice` wakes the other processes once the entry is committed."""
        statements = list(_statements(self._sql, entry))
        if self._database.shared:
            statements.append((self._sql.notify, {"channel": CHANNEL, "notice": notice}))
        return statements

    def commit(self, statements: list[Statement], syncing: Callable[[], object]) -> None:
        """Blocks until the statements are on disk, all or none: call it through `Database.write`.

        `syncing` is called as the wait for the disk begins, during which this thread needs no interpreter.
        """
        try:
            self._commit(statements, syncing)
        except psycopg.OperationalError:
            # A held connection does not know that PostgreSQL restarted until it is used.
            self._commit(statements, syncing)

    def _commit(self, statements: list[Statement], syncing: Callable[[], object]) -> None:
        connection = self._connection()
        try:
            for sql, values in statements:
                connection.execute(sql, values)
            syncing()
            connection.commit()
        except BaseException as error:
            if not getattr(connection, "closed", False):
                connection.rollback()
            if isinstance(error, sqlite3.IntegrityError | psycopg.IntegrityError):
                raise Conflict from error
            raise

    def _connection(self) -> Any:
        connection = getattr(self._held, "connection", None)
        if connection is None or getattr(connection, "closed", False):
            pooled = self._database.engine.raw_connection()
            connection = self._held.connection = pooled.driver_connection
            pooled.detach()
            self._connections.append(pooled)
        return connection

    def close(self) -> None:
        for connection in self._connections:
            connection.close()


def _statements(sql: _Sql, entry: NewEntry) -> Iterator[Statement]:
    table_id, settings = entry.table_id, entry.after.settings
    name = settings.name.replace("\0", "")
    if entry.before is None:
        yield sql.create, {"id": table_id, "name": name, "ruleset": settings.ruleset, "created": entry.at}
    elif entry.before.settings.name != settings.name:
        yield sql.rename, {"table_id": table_id, "name": name}

    changes = {} if entry.before is None else tables.changes(entry.before, entry.after)
    if entry.before is not None:
        soundness.check(entry.before, entry.after, changes)
    command = json.dumps(entry.command, default=str)
    if len(command) > _COMMAND_LENGTH:
        command = json.dumps({"do": str(entry.command.get("do"))})
    place = {"table_id": table_id, "seq": entry.seq}
    sent = {"at": entry.at, "seat": entry.seat, "command_key": entry.command_key, "command": command}
    yield sql.append, {**place, **sent, "changes": json.dumps(changes), "events": entry.events}
    if entry.before is None or entry.force_checkpoint or entry.seq % CHECKPOINT_EVERY == 0:
        yield sql.checkpoint, {**place, "format": formats.current(), "records": formats.pack(tables.dump(entry.after))}

    for (kind, key), document in entry.shelved.items():
        row = {"ruleset": settings.ruleset, "kind": kind, "id": key.replace("\0", "")}
        yield (sql.unshelve, row) if document is None else (sql.shelve, row | {"document": json.dumps(document)})
