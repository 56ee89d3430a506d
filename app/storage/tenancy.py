"""One process at a time may serve or replace an SQLite file: each keeps its tables in memory, and hears of no other.

The lock is the operating system's, so it ends with its process, however that ends. Backups only read, and take none.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from app.storage.database import Database, StorageError

# Windows may take a moment to free the lock of a process that was killed.
_PATIENCE_SECONDS = 0.5


@contextmanager
def alone(database: Database, advice: str) -> Iterator[Callable[[str], object]]:
    """Gives a function that leaves this server's address for whoever is turned away. PostgreSQL needs no lock."""
    if database.file is None:
        yield lambda _: None
        return
    file = database.file.resolve()
    # Not in the lock's own file, which Windows lets nobody else read.
    note, lock = file.with_name(f"{file.name}.address"), FileLock(file.with_name(f"{file.name}.lock"))
    try:
        lock.acquire(timeout=_PATIENCE_SECONDS)
    except Timeout:
        with suppress(FileNotFoundError):
            raise StorageError(f"Entaku is already serving {file}, at {note.read_text('utf-8')}\n{advice}") from None
        raise StorageError(f"Another Entaku is starting on {file}, or restoring it. Wait for it.") from None
    try:
        note.unlink(missing_ok=True)
        yield lambda address: note.write_text(address, "utf-8")
    finally:
        note.unlink(missing_ok=True)
        lock.release()
