"""Appending to the journal: the one write that a player waits for, so it goes to the driver on a held connection."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import psycopg

from app.storage import formats, soundness
from app.storage.database import Database
from engine.core.reading import Json
from engine.table import state as tables
from engine.table.state import Table

CHECKPOINT_EVERY = 200
CHANNEL = "entaku"
# A command is kept to say what an entry was, never to be run again, so of a long one its verb is enough.
_COMMAND_LENGTH = 4_000

Statement: TypeAlias = tuple[str, Sequence[object]]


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


class Appender:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._held = threading.local()
        self._connections: list[Any] = []

    def statements(self, entry: NewEntry, notice: str = "") -> list[Statement]:
        """`notice` wakes the other processes once the entry is committed."""
        statements = list(_statements(entry))
        if self._database.shared:
            statements = [(sql.replace("?", "%s"), values) for sql, values in statements]
            statements.append(("SELECT pg_notify(%s, %s)", (CHANNEL, notice)))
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


def _statements(entry: NewEntry) -> Iterator[Statement]:
    table_id, settings = entry.table_id, entry.after.settings
    name = settings.name.replace("\0", "")
    if entry.before is None:
        yield (
            "INSERT INTO game_tables (id, name, ruleset, created) VALUES (?, ?, ?, ?)",
            (table_id, name, settings.ruleset, entry.at),
        )
    elif entry.before.settings.name != settings.name:
        yield "UPDATE game_tables SET name = ? WHERE id = ?", (name, table_id)

    changes = {} if entry.before is None else tables.changes(entry.before, entry.after)
    if entry.before is not None:
        soundness.check(entry.before, entry.after, changes)
    command = json.dumps(entry.command, default=str)
    if len(command) > _COMMAND_LENGTH:
        command = json.dumps({"do": str(entry.command.get("do"))})
    yield (
        "INSERT INTO entries (table_id, seq, at, seat, command_key, command, changes, events)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (table_id, entry.seq, entry.at, entry.seat, entry.command_key, command, json.dumps(changes), entry.events),
    )
    if entry.before is None or entry.force_checkpoint or entry.seq % CHECKPOINT_EVERY == 0:
        yield (
            "INSERT INTO checkpoints (table_id, seq, format, records) VALUES (?, ?, ?, ?)",
            (table_id, entry.seq, formats.current(), formats.pack(tables.dump(entry.after))),
        )

    for (kind, key), document in entry.shelved.items():
        row = (settings.ruleset, kind, key.replace("\0", ""))
        if document is None:
            yield "DELETE FROM library WHERE ruleset = ? AND kind = ? AND id = ?", row
        else:
            yield (
                "INSERT INTO library (ruleset, kind, id, document) VALUES (?, ?, ?, ?)"
                " ON CONFLICT (ruleset, kind, id) DO UPDATE SET document = excluded.document",
                (*row, json.dumps(document)),
            )
