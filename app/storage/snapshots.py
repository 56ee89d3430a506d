"""Copies of the SQLite file that Entaku makes by itself, in the folder `backups` beside it."""

import sqlite3
from contextlib import closing
from pathlib import Path


def copy(source: Path, target: Path) -> None:
    """A consistent copy, even while the server writes. A failed one leaves no half file behind."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    try:
        with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(partial)) as writer:
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def before_migration(file: Path, revision: str) -> None:
    copy(file, file.parent / "backups" / f"before-migration-{revision}.sqlite3")
