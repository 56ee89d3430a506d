"""What belongs to the host and not to one table: the list of tables, and the library. Every function blocks."""

import json
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlmodel import col

from app.storage.database import Database
from app.storage.models import Entry, GameTable, LibraryEntry
from engine.core.reading import Json


class Listed(NamedTuple):
    id: str
    name: str
    ruleset: str
    played: float


def list_tables(database: Database) -> list[Listed]:
    """The most recently played first."""
    last = select(col(Entry.at)).where(col(Entry.table_id) == GameTable.id).order_by(col(Entry.seq).desc()).limit(1)
    query = select(col(GameTable.id), col(GameTable.name), col(GameTable.ruleset), last.scalar_subquery())
    with database.engine.connect() as connection:
        return sorted((Listed(*row) for row in connection.execute(query)), key=lambda table: -table.played)


def has_table(database: Database, table_id: str) -> bool:
    with database.engine.connect() as connection:
        return connection.scalar(select(col(GameTable.id)).where(col(GameTable.id) == table_id)) is not None


def delete_table(database: Database, table_id: str) -> None:
    with database.engine.begin() as connection:
        connection.execute(delete(GameTable).where(col(GameTable.id) == table_id))


def load_library(database: Database, ruleset: str) -> dict[str, dict[str, Json]]:
    query = select(col(LibraryEntry.kind), col(LibraryEntry.id), col(LibraryEntry.document))
    query = query.where(col(LibraryEntry.ruleset) == ruleset).order_by(col(LibraryEntry.id))
    library: dict[str, dict[str, Json]] = {}
    with database.engine.connect() as connection:
        for kind, key, document in connection.execute(query):
            library.setdefault(kind, {})[key] = json.loads(document)
    return library
