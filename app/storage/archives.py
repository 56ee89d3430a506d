"""Backups and exported tables.

Both are SQLite files with Entaku's own tables, whichever database they came from. An old one is therefore brought
up to date by the same migrations as a live database, and the copies in `snapshots` restore like any backup.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Executable, MetaData, Table, exists, insert, select
from sqlmodel import SQLModel

from app.storage import catalogue, inspection, migrations, seals, snapshots, tenancy
from app.storage.database import Database, StorageError
from app.storage.models import GameTable, LibraryEntry
from engine.core.errors import Refusal
from engine.core.shelving import Library
from engine.core.words import say

SQLITE_HEADER = b"SQLite format 3\0"
_BATCH_ROWS = 20


def back_up(database: Database, target: Path) -> None:
    """Everything, as it was at one moment, while servers go on writing."""
    if database.file is not None and not database.file.exists():
        raise StorageError(f"There is no database at {database.file}. Is --data-dir right?")
    if target.exists() and target.stat().st_size and not is_archive(target):
        raise StorageError(f"{target} exists and is not a backup, so it was left alone.")
    if database.file is not None and target.exists() and target.samefile(database.file):
        raise StorageError(f"{target} is the database itself.")
    if database.file is not None:
        snapshots.copy(database.file, target)
        return
    with TemporaryDirectory() as folder:
        _write(database, Path(folder, "backup"), None)
        snapshots.copy(Path(folder, "backup"), target)


def restore(database: Database, source: Path, overwrite: bool) -> Path | None:
    """Replace everything with a backup's contents, all or nothing. If the database was damaged, gives where it went."""
    if not source.is_file():
        raise StorageError(f"There is no file {source}.")
    with tenancy.alone(database, "Stop it first."), TemporaryDirectory() as folder:
        try:
            with _opened_copy(source, Path(folder, "backup")) as backup:
                # A sealed one is as its server had it, and one odd table there must not cost the host all the others.
                if not seals.is_sealed(source):
                    inspection.read_through(backup)
                aside = _cleared_of_damage(database, overwrite)
                _replace_all(database, backup, overwrite)
        except Refusal as refusal:
            raise StorageError(f"{source}: {refusal} Nothing was changed.") from None
    return aside


def _cleared_of_damage(database: Database, overwrite: bool) -> Path | None:
    if database.file is None or not database.file.exists() or inspection.is_sound(database.file):
        return None
    if not overwrite:
        raise StorageError(f"{database.file} is damaged. To set it aside and restore, add --force.")
    return snapshots.set_aside(database.file)


def _replace_all(database: Database, backup: Database, overwrite: bool) -> None:
    migrations.migrate(database)
    with database.engine.connect() as connection:
        in_use = connection.scalar(select(exists(GameTable) | exists(LibraryEntry)))
    if in_use and not overwrite:
        raise StorageError("This database already holds tables or a library. To replace them all, add --force.")
    if database.has_other_users():
        raise StorageError("Entaku is serving this database. Stop it first, or it would go on from what it remembers.")
    if in_use and database.file is not None:
        snapshots.before_restore(database.file)
    with backup.engine.connect() as reader, database.engine.begin() as writer:
        for table in reversed(SQLModel.metadata.sorted_tables):
            writer.execute(table.delete())
        for table in SQLModel.metadata.sorted_tables:
            _copy(reader, table.select(), writer, table)


def export_table(database: Database, table_id: str, target: Path, ruleset: str, entries: Library) -> None:
    """With these entries as the file's library."""
    _write(database, target, table_id)
    rows = [
        {"ruleset": ruleset, "kind": kind, "id": entry, "document": json.dumps(document, ensure_ascii=False)}
        for kind, shelf in entries.items()
        for entry, document in shelf.items()
    ]
    if rows:
        with closing(Database.at(target)) as archive, archive.engine.begin() as writer:
            writer.execute(insert(LibraryEntry), rows)
    with closing(sqlite3.connect(target)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
    inspection.check_bulk(target)
    seals.seal(target)


def import_table(database: Database, source: Path, table_id: str) -> Library:
    """Add the one table of an exported file, under a new id. The file's library is given back, and is not stored."""
    checked = source.with_suffix(".checked")
    with _opened_copy(source, checked) as archive, archive.engine.connect() as reader:
        with inspection.faults_as_damage():
            found = reader.scalars(select(SQLModel.metadata.tables["game_tables"].c.id).limit(2)).all()
        if len(found) != 1:
            raise Refusal(
                "not_one_table", say("That is a whole backup, not one table. Restore it with entaku restore.")
            )
        with inspection.faults_as_damage():
            inspection.check_bulk(checked)
        inspection.read_through(archive)
        carried = catalogue.load_library(archive, catalogue.list_tables(archive)[0].ruleset)
        with database.engine.begin() as writer:
            for table in SQLModel.metadata.sorted_tables:
                if (owner := _owner_column(table)) is not None:
                    _copy(reader, table.select().where(table.c[owner] == found[0]), writer, table, {owner: table_id})
    return carried


def _owner_column(table: Table) -> str | None:
    return "id" if table.name == "game_tables" else "table_id" if "table_id" in table.c else None


def _write(database: Database, target: Path, table_id: str | None) -> None:
    with database.snapshot() as reader, closing(Database.at(target)) as archive:
        # The source is not migrated: an older server may still be using it.
        revision = migrations.revision_of(reader)
        if revision is None:
            raise StorageError("That database holds nothing of Entaku's.")
        with archive.engine.begin() as writer:
            migrations.upgrade(writer, revision)
            metadata = MetaData()
            metadata.reflect(writer, only=lambda name, _: name != "alembic_version")
            for table in metadata.sorted_tables:
                if table_id is None:
                    _copy(reader, table.select(), writer, table)
                elif (owner := _owner_column(table)) is not None:
                    _copy(reader, table.select().where(table.c[owner] == table_id), writer, table)


def _copy(
    reader: Connection, rows: Executable, writer: Connection, table: Table, changed: dict[str, str] | None = None
) -> None:
    # One upload or checkpoint may be many megabytes, and so may an entry that adds a scene.
    batch = 1 if table.name in ("uploads", "checkpoints") else _BATCH_ROWS
    for found in reader.execute(rows.execution_options(yield_per=batch)).mappings().partitions():
        writer.execute(table.insert(), [dict(row) | (changed or {}) for row in found])


def is_archive(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(len(SQLITE_HEADER)) == SQLITE_HEADER


@contextmanager
def _opened_copy(source: Path, copy: Path) -> Iterator[Database]:
    """The file, checked and migrated in a copy, so that the original is never changed."""
    if not (is_archive(source) and seals.is_whole(source)):
        raise inspection.damaged()
    with inspection.faults_as_damage():
        snapshots.copy(source, copy)
        inspection.check_kinds(copy)
    with closing(Database.at(copy)) as archive:
        with inspection.faults_as_damage():
            try:
                migrations.migrate(archive)
            except StorageError:
                raise Refusal(
                    "newer_format", say("The file was saved by a newer Entaku. Upgrade Entaku to open it.")
                ) from None
            inspection.check_columns(copy)
        yield archive
