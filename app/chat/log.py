"""The lines of the log that one socket has not had yet."""

from itertools import takewhile

from app.web.screen import Screen
from engine.viewer import Viewer


class LogFeed:
    def __init__(self) -> None:
        self._seq = -1
        self._viewer: Viewer | None = None

    def news(self, screen: Screen) -> str:
        recent = screen.room.recent
        new = list(takewhile(lambda logged: logged.seq > self._seq, reversed(recent)))[::-1]
        whole = screen.viewer != self._viewer or len(new) == recent.maxlen
        self._seq, self._viewer = screen.room.seq, screen.viewer
        lines = "".join(
            screen.renderer.fragment("chat/line.html", event)
            for logged in (recent if whole else new)
            for event in logged.events
            if event.audience.includes(screen.viewer)
        )
        if not lines and not whole:
            return ""
        return f'<div hx-swap-oob="{"innerHTML" if whole else "beforeend"}:#log">{lines}</div>'
