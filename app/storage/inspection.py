"""Reading a whole SQLite file for damage, before anything is taken from it or it is written to.

This is all that can be told of a file with no seal: a changed letter in a name still reads as good.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, select
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel, col

from app.storage import catalogue, formats
from app.storage.database import Database, is_damage
from app.storage.journal import Journal
from app.storage.models import Checkpoint, Entry, LibraryEntry
from engine.core.errors import Refusal, TooLarge
from engine.core.events import Event
from engine.core.words import plain, say
from engine.table import state as tables

# Of an exported table. In memory it takes about ten times as much.
STATE_BYTES = 32 << 20
_STORED_AS = {"INTEGER": "integer", "FLOAT": "real", "BLOB": "blob", "VARCHAR": "text", "TEXT": "text"}
_NOT_THE_FILES_FAULT = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_BUSY)


def damaged() -> Refusal:
    return Refusal("damaged", say("The file is damaged, or is not one of Entaku's."))


@contextmanager
def faults_as_damage() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        if getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF in _NOT_THE_FILES_FAULT:
            raise
        raise damaged() from None
    except Refusal as refusal:
        if refusal.code == "newer_format" or isinstance(refusal, TooLarge):
            raise
        raise damaged() from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        raise damaged() from None


def is_sound(file: Path) -> bool:
    """Whether SQLite can read every page of a database."""
    try:
        with closing(sqlite3.connect(file)) as connection:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except UnicodeDecodeError:
        return False
    except sqlite3.DatabaseError as error:
        if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            return False
        raise


def check_kinds(file: Path) -> None:
    """Before it is migrated, which would run a trigger, and would make an empty database of any other file."""
    with closing(sqlite3.connect(file)) as connection:
        names = dict(connection.execute("SELECT name, type FROM sqlite_master"))
    _require({"alembic_version", "game_tables", "entries", "checkpoints"} <= names.keys())
    _require({*names.values()} <= {"table", "index"})


def check_columns(file: Path) -> None:
    """Every column is there and holds its own type, which SQLite does not enforce, and every row has its table."""
    with closing(sqlite3.connect(file)) as connection:
        for table in SQLModel.metadata.sorted_tables:
            for column in table.c:
                kind, name = _STORED_AS[str(column.type)], f"{table.name}.{column.name}"
                stray = f"SELECT 1 FROM {table.name} WHERE typeof({name}) NOT IN (?, ?)"
                _require(not connection.execute(stray, (kind, "null" if column.nullable else kind)).fetchone())
        _require(not connection.execute("PRAGMA foreign_key_check").fetchone())
        _require(not connection.execute("SELECT 1 FROM uploads WHERE size != length(data)").fetchone())


def check_bulk(file: Path) -> None:
    """Whether an exported table is small enough to open, told without unpacking more than that."""
    sizes = (
        "SELECT max(length(data)) / 2 FROM uploads",
        "SELECT sum(length(CAST(document AS BLOB))) FROM library",
        "SELECT max(length(CAST(command || changes || coalesce(events, '') AS BLOB))) FROM entries",
        "SELECT max(length(records)) FROM checkpoints",
    )
    with closing(sqlite3.connect(file)) as connection:
        fits = all((connection.execute(size).fetchone()[0] or 0) <= STATE_BYTES for size in sizes) and all(
            len(zlib.decompressobj().decompress(packed, STATE_BYTES + 1)) <= STATE_BYTES
            for (packed,) in connection.execute("SELECT records FROM checkpoints")
        )
    if not fits:
        words = say(
            "The table has more than {most} MB of scenes and entries. Move it with entaku backup and entaku restore.",
            most=STATE_BYTES >> 20,
        )
        raise TooLarge("too_large", words)


def read_through(archive: Database) -> None:
    """Every entry, line of the log and checkpoint, and each table as it would be opened. Raises Refusal."""
    with faults_as_damage(), archive.engine.connect() as connection:
        for table in SQLModel.metadata.sorted_tables:
            # Text that is not UTF-8 fails as it is fetched.
            for _ in connection.execute(select(*(column for column in table.c if str(column.type) == "VARCHAR"))):
                pass
        for document in connection.scalars(select(col(LibraryEntry.document))):
            _require(isinstance(json.loads(document), dict))
        for listed in catalogue.list_tables(archive):
            _read_journal(connection, listed.id)
            _require(tables.load(Journal(archive, listed.id).stored().records).ruleset.id == listed.ruleset)


def _read_journal(connection: Connection, table_id: str) -> None:
    for packed in connection.scalars(select(col(Checkpoint.records)).where(col(Checkpoint.table_id) == table_id)):
        formats.unpack(packed)
    entries = select(col(Entry.seq), col(Entry.command), col(Entry.changes), col(Entry.events))
    rows = connection.execute(entries.where(col(Entry.table_id) == table_id).order_by(col(Entry.seq)))
    for expected, (seq, command, changes, events) in enumerate(rows):
        _require(seq == expected and isinstance(json.loads(command), dict))
        for record in json.loads(changes).values():
            if record is not None:
                json.loads(record)
        for event in formats.load_events(events, exactly=True):
            _word(event)


def _word(event: Event) -> None:
    for wording in (event.text, event.value, event.aside, *(value for _, value in event.data)):
        plain(wording)
    if event.otherwise:
        _word(event.otherwise)


def _require(holds: bool) -> None:
    if not holds:
        raise damaged()
