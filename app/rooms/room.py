"""One table in memory. Its state is a cache of the journal, valid only for its sequence number."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from random import SystemRandom
from time import monotonic
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from app.rooms import crowds, tabs
from app.rooms.presence import Presence
from app.rooms.rewinds import Rewinds
from app.storage import formats
from app.storage.appender import Conflict, NewEntry
from app.storage.database import Database
from app.storage.journal import Journal, Logged, Stored
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.memo import Memo
from engine.core.reading import Json
from engine.core.ruleset import Context, Library
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.table import commands, own_library
from engine.table import state as tables
from engine.table.state import Table

RECENT_ENTRIES = 60
_CATCH_UP_BATCH = 500
_ATTEMPTS = 50
_ENTRIES_TO_A_GENERATION = 4
_RANDOM = SystemRandom()

R = TypeVar("R")
Change: TypeAlias = Callable[[Table, Context], Table]
# Whether a change belongs off the event loop, or how to tell that from the table as it is when its turn comes.
Slow: TypeAlias = bool | Callable[[Table], bool]


class Unseated(Refusal):
    """The secret is missing or wrong, or its seat was removed."""


def unseated() -> Unseated:
    return Unseated("no_seat", say("You have no seat at this table. Ask the GM for an invite link."))


class Flash(NamedTuple):
    """Something shown once and never stored, such as a ping. `data` is small JSON; the template swaps out of band."""

    template: str
    data: Json
    scene: str
    gm_only: bool = False


class Listener(Protocol):
    """Whoever is to hear of a room's changes, such as a socket."""

    seat: str

    def wake(self) -> None: ...

    def prepare(self, table: Table, logged: Logged) -> None:
        """While an entry syncs to disk. It may yet fail, so nobody may hear of it."""

    def flash(self, flash: Flash) -> None: ...


class Keeper(Protocol):
    """What a room needs of the process that holds it."""

    database: Database
    translations: Callable[[str, str], list[str]]
    rooms: dict[str, "Room"]
    sharing: str

    async def room(self, table_id: str) -> "Room": ...

    async def library(self, ruleset: str) -> Library: ...

    async def append(self, entry: NewEntry, slow: bool, meanwhile: Callable[[], object]) -> None: ...

    def forget(self, room: "Room") -> None: ...

    def stir(self, room: "Room") -> None: ...


class Opened(NamedTuple):
    stored: Stored
    table: Table
    recent: list[Logged]


def open_journal(journal: Journal) -> Opened:
    stored = journal.stored()
    return Opened(stored, tables.load(stored.records), journal.log_before(stored.seq + 1, RECENT_ENTRIES))


class Room:
    def __init__(self, hub: Keeper, journal: Journal, opened: Opened) -> None:
        self.hub = hub
        self.id = journal.table_id
        self.journal = journal
        self.table = opened.table
        self.seq = opened.stored.seq
        # The last entries that logged anything.
        self.recent = deque(opened.recent, RECENT_ENTRIES)
        self.watchers: dict[Listener, None] = {}
        self.presence = Presence()
        self.memo = Memo()
        self.deleted = False
        # Whether this process is giving the autopilot's commands.
        self.piloted = False
        self.last_used = monotonic()
        self._needs_checkpoint = opened.stored.format != formats.current()
        self._rewinds = Rewinds(journal)
        self._lock = asyncio.Lock()
        self._drawing = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return bool(self.watchers) or self._lock.locked()

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.wake()

    async def library(self) -> Library:
        """The host's, under the entries that this table's files brought."""
        return own_library.library_at(self.table, await self.hub.library(self.table.settings.ruleset))

    async def aside(self, work: Callable[[], R]) -> R:
        """Off the event loop, and in turn, so that a table takes one thread and each finds what the last cached."""
        async with self._drawing:
            return await asyncio.to_thread(work)

    async def worked(self, work: Callable[[], R]) -> R:
        """For whatever asks the rules: aside if the table has a crowd, and else at once."""
        return await self.aside(work) if crowds.has_crowd(self.table) else work()

    async def undone(self) -> frozenset[int]:
        """The entries that have been taken back."""
        return await self._rewinds.undone(self.seq)

    async def logged(self, seqs: Collection[int]) -> list[Logged]:
        """What these entries said. Only those from before `recent` cost a read."""
        found = [logged for logged in self.recent if logged.seq in seqs]
        older = [seq for seq in seqs if len(self.recent) == RECENT_ENTRIES and seq < self.recent[0].seq]
        return await self.hub.database.read(self.journal.log_at, older) + found if older else found

    async def run(self, seat: str, command: Json, command_id: str | None = None, scene: str = "") -> int:
        """Carry out a seat's command, from a tab that has `scene` in view. When this returns, the result is on disk."""

        def apply(table: Table, context: Context) -> Table:
            context.actor = tabs.actor(table.seats[seat], scene)
            return commands.apply(table, command, context)

        return await self.change(seat, apply, command, command_id, partial(crowds.is_slow, seat, scene, command))

    async def change(
        self, seat: str | None, change: Change, command: Json, command_id: str | None = None, slow: Slow = False
    ) -> int:
        """Apply a change as a seat, or as nobody, and store it. `command` is how the journal describes it."""
        if self.hub.rooms.get(self.id) is not self:
            # It left memory during a slow upload, and whoever has come since is watching another copy.
            return await (await self.hub.room(self.id)).change(seat, change, command, command_id, slow)
        if command_id is None and self.hub.database.shared:
            # A commit whose answer was lost is tried again, and must be recognised.
            command_id = secrets.token_urlsafe(9)
        key = None if command_id is None else f"{seat}:{command_id}"
        async with self._lock:
            for _ in range(_ATTEMPTS):
                try:
                    return await self._attempt(seat, change, command, key, slow)
                except (Refusal, Conflict) as failure:
                    conflict = isinstance(failure, Conflict)
                    behind = (conflict or self.hub.database.shared) and await self._catch_up()
                    if key is not None and (seq := await self.hub.database.read(self.journal.seq_of, key)) is not None:
                        return seq
                    if conflict and not behind:
                        self.hub.forget(self)
                        raise unseated() from None
                    if not behind:
                        raise
        raise Refusal("busy", say("The table is changing too fast. Try again."))

    def _translations(self, text: str) -> list[str]:
        return self.hub.translations(self.table.ruleset.folder, text)

    async def _attempt(self, seat: str | None, change: Change, command: Json, key: str | None, slow: Slow) -> int:
        hub, before, seq = self.hub, self.table, self.seq + 1
        if seat is not None and seat not in before.seats:
            raise unseated()
        slow = crowds.has_crowd(before) or (slow(before) if callable(slow) else slow)
        actor = Viewer() if seat is None else before.seats[seat].viewer
        context = Context(actor, Dice(_RANDOM), seq, library=await self.library(), past=self.journal)
        context.translations = self._translations
        after = await hub.database.read(change, before, context) if slow else change(before, context)
        after, shelved = own_library.kept_apart(after, context.shelved)

        events = formats.dump_events(context.events)
        entry = NewEntry(self.id, seq, before, after, seat or "", command, key, events, shelved, self._needs_checkpoint)
        logged = Logged(seq, entry.at, tuple(context.events))
        await hub.append(entry, slow, meanwhile=lambda: self._look_ahead(after, logged))
        self._needs_checkpoint = False
        self._advance(after, logged)
        return seq

    def _look_ahead(self, table: Table, logged: Logged) -> None:
        for watcher in () if crowds.has_crowd(table) else self.watchers:
            watcher.prepare(table, logged)

    def _advance(self, table: Table, logged: Logged) -> None:
        self.table, self.seq = table, logged.seq
        if logged.events:
            self.recent.append(logged)
        self.hub.stir(self)
        self.wake()
        # After the pushes, which need not wait for it. Tables that play in step should not all do it at once.
        if (self.seq + hash(self.id)) % _ENTRIES_TO_A_GENERATION == 0:
            asyncio.get_running_loop().call_soon(self.memo.age)

    async def catch_up(self) -> None:
        """Read what other processes have written."""
        if self.hub.database.shared:
            async with self._lock:
                await self._catch_up()

    async def _catch_up(self) -> bool:
        start = self.seq
        while True:
            written = await self.hub.database.read(self.journal.written_after, self.seq, _CATCH_UP_BATCH)
            for logged, changes in written:
                self._advance(tables.updated(self.table, changes), logged)
            if len(written) < _CATCH_UP_BATCH:
                return self.seq > start
