"""Copies of the SQLite file that Entaku makes by itself, in the folder `backups` beside it."""

import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

ROLLING_KEPT = 7
ROLLING_SECONDS = 24 * 3600


def copy(source: Path, target: Path) -> None:
    """A consistent copy, even while the server writes. A failed one leaves no half file behind."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    try:
        # It holds the host key.
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(partial)) as writer:
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _keep(file: Path, name: str) -> None:
    copy(file, file.parent / "backups" / f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3")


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
