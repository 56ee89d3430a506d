"""Copies of the SQLite file that Entaku makes by itself, in the folder `backups` beside it."""

import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from app.storage import seals

ROLLING_KEPT = 7
ROLLING_SECONDS = 24 * 3600


def copy(source: Path, target: Path) -> None:
    """A consistent, sealed copy, even while the server writes. A failed one leaves the target as it was."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    try:
        # It holds the host key.
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(partial)) as writer:
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode=DELETE")
            if writer.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError(f"{source} is damaged, so no copy of it was made.")
        seals.seal(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _place(file: Path, name: str) -> Path:
    return file.parent / "backups" / f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"


def _keep(file: Path, name: str) -> None:
    copy(file, _place(file, name))


def set_aside(file: Path) -> Path:
    """Move a damaged database as it is, with its log of recent writes, which a new file must never be given."""
    place = _place(file, "damaged")
    place.parent.mkdir(exist_ok=True)
    for suffix in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{file}{suffix}").replace(f"{place}{suffix}")
    return place


def before_migration(file: Path) -> None:
    _keep(file, "before-migration")


def before_restore(file: Path) -> None:
    _keep(file, "before-restore")


def roll(file: Path, last_played: float) -> None:
    """One copy a day of play, and no more than the last few, so that idle days never push the good ones out."""
    kept = sorted((file.parent / "backups").glob("daily-*.sqlite3"))
    newest = kept[-1].stat().st_mtime if kept else 0
    if last_played > newest and time.time() - newest > ROLLING_SECONDS:
        _keep(file, "daily")
        for old in kept[: max(0, len(kept) + 1 - ROLLING_KEPT)]:
            old.unlink()
