"""Connections to SQLite or PostgreSQL, set up so that a commit is on disk when it returns."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from contextvars import copy_context
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

import psycopg
from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.settings import Settings

Args = TypeVarTuple("Args")
R = TypeVar("R")

SQLITE_FILE = "entaku.sqlite3"
_POSTGRESQL_WRITERS = 4
_READERS = 6
# Without the last four, a database host that vanishes would leave its tables waiting for a quarter of an hour.
POSTGRESQL_OPTIONS: dict[str, Any] = {
    "application_name": "entaku",
    # Left to a database in SQL_ASCII, psycopg would give every text as bytes.
    "client_encoding": "utf8",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 4,
    "tcp_user_timeout": 30_000,
}


class StorageError(Exception):
    """The stored data cannot be used as it is. The message tells the host why."""


def is_damage(error: BaseException | None) -> bool:
    """Whether SQLite found its file malformed, as opposed to busy, or the disk full."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        # Other processes may be writing too.
        self.shared = url.get_backend_name() == "postgresql"
        options = POSTGRESQL_OPTIONS if self.shared else {"timeout": 30}
        self.engine = create_engine(url, connect_args=options, pool_pre_ping=self.shared, hide_parameters=True)
        event.listen(self.engine, "connect", _configure_postgresql if self.shared else _configure_sqlite)
        # SQLite has one writer, and waiting in a queue is quicker than waiting on its lock.
        self._writers = ThreadPoolExecutor(_POSTGRESQL_WRITERS if self.shared else 1, "writer")
        # Not the event loop's own threads, which pictures waiting for their turn can fill.
        self._readers = ThreadPoolExecutor(_READERS, "reader")

    @classmethod
    def at(cls, file: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(file)))

    @classmethod
    def of(cls, settings: Settings) -> "Database":
        given = settings.database_url.get_secret_value().strip()
        if not given:
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            return cls.at(settings.data_dir / SQLITE_FILE)
        try:
            url = make_url(given)
        except (ArgumentError, ValueError):
            url = URL.create("unknown")
        if url.get_backend_name() in ("postgres", "postgresql"):
            return cls(url.set(drivername="postgresql+psycopg"))
        if url.get_backend_name() == "sqlite" and url.database:
            return cls(url)
        raise StorageError("ENTAKU_DATABASE_URL must look like postgresql://user@host/db or sqlite:///path/to/file.")

    @property
    def file(self) -> Path | None:
        return None if self.shared else Path(self.url.database or "")

    async def read(self, work: Callable[[*Args], R], *args: *Args) -> R:
        context = copy_context()
        return await asyncio.get_running_loop().run_in_executor(self._readers, lambda: context.run(work, *args))

    async def write(self, work: Callable[[*Args], R], *args: *Args) -> R:
        return await asyncio.get_running_loop().run_in_executor(self._writers, work, *args)

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection whose reads all see one moment."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ" if self.shared else "BEGIN")
            yield connection

    def has_other_users(self) -> bool:
        """Whether a server has this database open."""
        self.engine.dispose()
        if self.file is None:
            listeners = (
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%%'"
            )
            with self.engine.connect() as connection:
                return bool(connection.exec_driver_sql(listeners).scalar())
        try:
            with closing(sqlite3.connect(self.file, timeout=0)) as alone:
                # Leaving WAL needs the file to oneself. The next connection goes back to it.
                alone.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.OperationalError:
            return True
        return False

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writers.shutdown()
        self.engine.dispose()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _configure_postgresql(connection: psycopg.Connection, _record: object) -> None:
    # A cluster may have turned this off for speed. Its stricter settings are left as they are.
    if connection.execute("SHOW synchronous_commit").fetchone() == ("off",):
        connection.execute("SET synchronous_commit = on")
    connection.commit()
