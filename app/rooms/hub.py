"""The tables that this process has in memory, and its ties to other processes."""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextvars import copy_context
from functools import partial
from time import monotonic
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from app.rooms import pilot, presence
from app.rooms.bus import Bus
from app.rooms.room import Flash, Room, open_journal
from app.storage import catalogue
from app.storage.appender import Appender, NewEntry
from app.storage.database import Database
from app.storage.journal import Journal, no_such_table
from engine.core.memo import table_memo
from engine.core.reading import Json
from engine.core.ruleset import Library
from engine.table.autopilot import is_needed
from engine.table.state import Table

_log = logging.getLogger(__name__)


def new_table_id() -> str:
    return secrets.token_hex(6)


class Hub:
    def __init__(self, database: Database, idle_seconds: float, translations: Callable[[str, str], list[str]]) -> None:
        self.database = database
        # Of a text, given its ruleset's folder.
        self.translations = translations
        self.rooms: dict[str, Room] = {}
        # The state of this process's tunnel, for the GMs' pages.
        self.sharing = "off"
        self._idle_seconds = idle_seconds
        self._appender = Appender(database)
        self._process = secrets.token_hex(6)
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._libraries: dict[str, asyncio.Task[Library]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._bus = Bus(database, self._heard, self._listening) if database.shared else None
        self.spawn(self._keep_house())

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._bus is not None:
            await asyncio.to_thread(self._bus.close)
        await self.database.write(self._appender.close)

    async def room(self, table_id: str) -> Room:
        room = self.rooms.get(table_id)
        if room is None:
            if not (table_id.isascii() and table_id.isalnum() and len(table_id) <= 32):
                raise no_such_table()
            if table_id not in self._opening:
                self._opening[table_id] = asyncio.create_task(self._open(table_id))
            room = await asyncio.shield(self._opening[table_id])
        room.last_used = monotonic()
        # For the rest of this request, or the life of this socket.
        table_memo.set(room.memo)
        return room

    async def _open(self, table_id: str) -> Room:
        try:
            journal = Journal(self.database, table_id)
            room = self.rooms[table_id] = Room(self, journal, await self.database.read(open_journal, journal))
        finally:
            del self._opening[table_id]
        # A wake-up that came while it was being read found no room to wake.
        await room.catch_up()
        return room

    async def create(self, table: Table) -> Room:
        table_id = new_table_id()
        await self.append(NewEntry(table_id, 0, None, table), slow=True)
        return await self.room(table_id)

    async def append(self, entry: NewEntry, slow: bool = False, meanwhile: Callable[[], object] = lambda: None) -> None:
        """`slow` is for an entry that may be large: other tables play on while it is serialised.

        `meanwhile` is work for the event loop to do while the disk syncs.
        """
        shelf = entry.after.settings.ruleset if entry.shelved else ""
        notice = self._notice("entry", entry.table_id, seq=entry.seq, library=shelf) if self._bus else ""
        prepare = self._appender.statements
        statements = await self.database.read(prepare, entry, notice) if slow else prepare(entry, notice)
        syncing = partial(asyncio.get_running_loop().call_soon_threadsafe, meanwhile, context=copy_context())
        await self.database.write(self._appender.commit, statements, syncing)
        self._libraries.pop(shelf, None)

    async def delete(self, room: Room) -> None:
        await self.database.write(catalogue.delete_table, self.database, room.id)
        self.forget(room)
        self._tell(self._notice("deleted", room.id))

    def forget(self, room: Room) -> None:
        """The table is gone from the database: close its sockets."""
        self.rooms.pop(room.id, None)
        room.deleted = True
        room.wake()

    async def library(self, ruleset: str) -> Library:
        loading = self._libraries.get(ruleset)
        if loading is None or (loading.done() and loading.exception() is not None):
            reading = self.database.read(catalogue.load_library, self.database, ruleset)
            loading = self._libraries[ruleset] = asyncio.create_task(reading)
        return loading.result() if loading.done() else await asyncio.shield(loading)

    def flash(self, room: Room, flash: Flash) -> None:
        """Show it to everyone who is looking at its scene, at every process."""
        self._show(room, flash)
        self._tell(self._notice("flash", room.id, flash=flash))

    def show_sharing(self, state: str) -> None:
        self.sharing = state
        for room in self.rooms.values():
            room.wake()

    def count_heads(self, room: Room) -> None:
        """Call when a socket has come or gone."""
        room.presence.here = frozenset(watcher.seat for watcher in room.watchers)
        room.last_used = monotonic()
        if room.presence.refresh():
            room.wake()
        self._tell(self._presence_notice(room, ask=True))
        self.stir(room)

    def stir(self, room: Room) -> None:
        """Set the autopilot going, in case it has something to do."""
        if room.watchers and not room.piloted and is_needed(room.table):
            room.piloted = True
            self.spawn(pilot.fly(room))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run in the background, until the hub closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        # A database that is away is reported by the bus, and the next wake-up makes good what was missed.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, SQLAlchemyError):
            _log.error("A background task failed.", exc_info=error)

    @staticmethod
    def _show(room: Room, flash: Flash) -> None:
        for watcher in room.watchers:
            watcher.flash(flash)

    def _notice(self, kind: str, table_id: str, **data: object) -> str:
        return json.dumps({"from": self._process, "kind": kind, "table": table_id} | data)

    def _presence_notice(self, room: Room, ask: bool = False) -> str:
        return self._notice("presence", room.id, seats=sorted(room.presence.here), ask=ask)

    def _tell(self, *notices: str) -> None:
        if self._bus is not None and notices:
            self.spawn(self.database.read(self._bus.send, list(notices)))

    def _heard(self, notice: Json) -> None:
        if notice["from"] == self._process:
            return
        self._libraries.pop(notice.get("library", ""), None)
        room = self.rooms.get(notice["table"])
        if room is None:
            return
        match notice["kind"]:
            case "entry" if notice["seq"] > room.seq:
                self.spawn(room.catch_up())
            case "deleted":
                self.forget(room)
            case "flash":
                self._show(room, Flash(*notice["flash"]))
            case "presence":
                room.presence.report(notice["from"], frozenset(notice["seats"]))
                if room.presence.refresh():
                    room.wake()
                if notice["ask"] and room.watchers:
                    self._tell(self._presence_notice(room))

    def _listening(self) -> None:
        """The listener is back, and may have missed anything."""
        self._libraries.clear()
        for room in self.rooms.values():
            self.spawn(self._make_good(room))

    async def _make_good(self, room: Room) -> None:
        if await self.database.read(catalogue.has_table, self.database, room.id):
            await room.catch_up()
        else:
            self.forget(room)

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(min(presence.EXPIRY_SECONDS / 3, self._idle_seconds))
            for room in list(self.rooms.values()):
                if room.presence.refresh():
                    room.wake()
                if not room.busy and monotonic() - room.last_used > self._idle_seconds:
                    del self.rooms[room.id]
            if self._bus is not None:
                self._tell(*(self._presence_notice(room) for room in self.rooms.values() if room.watchers))
