"""Wake-ups between processes, over PostgreSQL's LISTEN and NOTIFY. Nothing depends on one arriving."""

import asyncio
import json
import logging
import threading
from collections.abc import Callable

import psycopg
from sqlalchemy import func, select

from app.storage.appender import CHANNEL
from app.storage.database import POSTGRESQL_OPTIONS, Database
from engine.core.reading import Json

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.25


class Bus:
    """Listens on a thread of its own, because psycopg's async connections do not run on Windows' event loop."""

    def __init__(self, database: Database, heard: Callable[[Json], None], listening: Callable[[], None]) -> None:
        self._database = database
        self._heard = heard
        self._listening = listening
        self._loop = asyncio.get_running_loop()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._listen, name="bus", daemon=True)
        self._thread.start()

    def send(self, notices: list[str]) -> None:
        """Blocks."""
        with self._database.engine.begin() as connection:
            for notice in notices:
                connection.execute(select(func.pg_notify(CHANNEL, notice)))

    def close(self) -> None:
        self._stopped.set()
        self._thread.join(timeout=2)

    def _listen(self) -> None:
        address = self._database.url.set(drivername="postgresql").render_as_string(hide_password=False)
        lost = False
        while not self._stopped.is_set():
            try:
                with psycopg.connect(address, autocommit=True, **POSTGRESQL_OPTIONS) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    lost = False
                    self._loop.call_soon_threadsafe(self._listening)
                    while not self._stopped.is_set():
                        for notice in connection.notifies(timeout=_POLL_SECONDS):
                            self._loop.call_soon_threadsafe(self._heard, json.loads(notice.payload))
            except psycopg.Error:
                if not lost:
                    _log.warning("Lost the connection to PostgreSQL; trying again.")
                lost = True
                self._stopped.wait(_POLL_SECONDS)
