"""One open socket. It has its own sender, so a browser that stops reading delays nobody."""

import asyncio
from collections import deque
from itertools import zip_longest

from fastapi import WebSocket

from app.rendering.log import LogFeed
from app.rendering.regions import Group, changed_fragments
from app.rendering.renderer import Renderer
from app.rendering.screen import Screen, groups_of
from app.rooms import tabs
from app.rooms.room import Flash, Room

# htmx does not reconnect after a code in the 4000s.
UNSEATED = 4403


class Watcher:
    def __init__(self, socket: WebSocket, room: Room, seat: str, scene: str, renderer: Renderer) -> None:
        self.seat = seat
        self._scene = scene
        self._socket = socket
        self._room = room
        self._renderer = renderer
        self._shown: tuple[Group, ...] = ()
        self._log = LogFeed()
        self._flashes: deque[Flash] = deque(maxlen=20)
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    def flash(self, flash: Flash) -> None:
        self._flashes.append(flash)
        self.wake()

    def hear(self, message: str) -> None:
        """Only a socket that opened with a scene is a GM's tab."""
        if self._scene and (scene := tabs.scene_named(message)) != self._scene:
            self._scene = scene
            self.wake()

    async def send_forever(self) -> None:
        """Send the whole table, then what changed. Changes that come during a slow send are merged into the next."""
        while not self._room.deleted and self.seat in self._room.table.seats:
            self._woken.clear()
            if message := await self._message():
                await self._socket.send_text(message)
            await self._woken.wait()
        await self._socket.close(UNSEATED)

    async def _message(self) -> str:
        screen = Screen.of(self._room, self.seat, self._scene, self._renderer)
        groups = groups_of(screen)
        pairs = zip_longest(self._shown, groups, fillvalue=())
        fragments = [changed_fragments(self._renderer, old, new) for old, new in pairs if old is not new]
        self._shown = groups
        fragments.append(await self._log.news(screen))
        while self._flashes:
            flash = self._flashes.popleft()
            if flash.scene == screen.table.scene_of(screen.viewer) and (screen.viewer.gm or not flash.gm_only):
                fragments.append(self._renderer.render(flash.template, data=flash.data))
        return "".join(fragments)
