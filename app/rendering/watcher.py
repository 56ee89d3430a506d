"""One open socket. It has its own sender, so a browser that stops reading delays nobody."""

import asyncio
from collections import deque
from functools import partial
from itertools import zip_longest
from operator import is_
from typing import NamedTuple

from fastapi import WebSocket

from app.rendering.log import LogFeed
from app.rendering.pulse import Pulse
from app.rendering.regions import Group, changed_fragments
from app.rendering.renderer import Renderer
from app.rendering.screen import Screen, page_of
from app.rooms import crowds, tabs
from app.rooms.room import Flash, Room
from app.storage.journal import Logged
from engine.table.state import Table

# htmx does not reconnect after a code in the 4000s.
UNSEATED = 4403
# A page cannot see the protocol's own pings, so after a silence it sends this, and is sent it back.
PING = "?"


class _Draft(NamedTuple):
    screen: Screen
    groups: tuple[Group, ...]
    pulse: Pulse
    html: str
    # The log's news, if that is known too.
    lines: str | None
    # All that it was drawn from.
    sources: tuple[object, ...]


class Watcher:
    def __init__(self, socket: WebSocket, room: Room, seat: str, scene: str, renderer: Renderer) -> None:
        self.seat = seat
        self._scene = scene
        self._socket = socket
        self._room = room
        self._renderer = renderer
        self._shown: tuple[Group, ...] = ()
        self._pulse: Pulse | None = None
        self._draft: _Draft | None = None
        self._log = LogFeed()
        self._flashes: deque[Flash] = deque(maxlen=20)
        self._woken = asyncio.Event()
        self._pinged = False

    def wake(self) -> None:
        self._woken.set()

    def flash(self, flash: Flash) -> None:
        self._flashes.append(flash)
        self.wake()

    def hear(self, message: str) -> None:
        """A ping, or the scene that a GM's tab has turned to. Only a socket that opened with a scene is such a tab."""
        if message == PING:
            self._pinged = True
            self.wake()
        elif self._scene and (scene := tabs.scene_named(message)) != self._scene:
            self._scene = scene
            self.wake()

    async def send_forever(self) -> None:
        """Send the whole table, then what changed. Changes that come during a slow send are merged into the next."""
        while not self._room.deleted and self.seat in self._room.table.seats:
            self._woken.clear()
            pinged, self._pinged = self._pinged, False
            if message := await self._message() or (PING if pinged else ""):
                try:
                    await self._socket.send_text(message)
                except RuntimeError:
                    # uvicorn's way to say that it has closed the socket itself, as after a missed ping.
                    return
            await self._woken.wait()
        await self._socket.close(UNSEATED)

    def prepare(self, table: Table, logged: Logged) -> None:
        if self.seat in table.seats and not self._woken.is_set():
            self._draft = self._drawn(table, logged.seq, logged)

    def _drawn(self, table: Table, seq: int, logged: Logged | None = None) -> _Draft:
        room, renderer, shown = self._room, self._renderer, self._shown
        screen = Screen.at(room, table, seq, self.seat, self._scene, renderer)
        (groups, pulse), html = page_of(screen), ""
        for old, new in zip_longest(shown, groups, fillvalue=()):
            if old is not new:
                html += changed_fragments(renderer, old, new)
        if pulse != self._pulse:
            html += pulse.drawn(renderer, pushed=True)
        lines = logged and self._log.next_entry(screen, logged)
        return _Draft(screen, groups, pulse, html, lines, self._sources(table))

    def _sources(self, table: Table) -> tuple[object, ...]:
        return table, self._shown, self._scene, self._room.presence.seats, self._room.hub.sharing

    async def _message(self) -> str:
        room, draft = self._room, self._draft
        if not (draft and draft.screen.seq == room.seq and all(map(is_, self._sources(room.table), draft.sources))):
            drawn = partial(self._drawn, room.table, room.seq)
            draft = await room.aside(drawn) if crowds.sees_crowd(room.table, self.seat, self._scene) else drawn()
        screen, self._shown, self._pulse, self._draft = draft.screen, draft.groups, draft.pulse, None
        fragments = [draft.html, await self._log.news(screen, draft.lines)]
        while self._flashes:
            flash = self._flashes.popleft()
            if flash.scene == screen.table.scene_of(screen.viewer) and (screen.viewer.gm or not flash.gm_only):
                fragments.append(self._renderer.render(flash.template, data=flash.data))
        return "".join(fragments)
