"""The log as one seat reads it: new lines for its socket, and older ones a page at a time."""

import logging
import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache, partial
from typing import Literal, NamedTuple, TypeAlias

from jinja2 import TemplateError
from markupsafe import Markup

from app.rendering import facts
from app.rendering.renderer import Renderer
from app.rendering.screen import Screen
from app.rooms import rewinds
from app.rooms.room import Room
from app.storage.journal import Journal, Logged
from engine.core.events import Event
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.table.state import Seat

Tab: TypeAlias = Literal["main", "side"]

_log = logging.getLogger(__name__)

PAGE_LINES = 80
_BATCH = 100
# A page may come back short, so that a quiet tab of a long log never holds a request up.
_BATCHES_TO_A_PAGE = 20
_POOL = re.compile(r"\[([\d,()]*)\]")


class Reader(NamedTuple):
    """`borrowed` marks a GM who views the table as a player, which does not open that player's whispers."""

    viewer: Viewer
    borrowed: bool = False

    @classmethod
    def of(cls, seat: Seat, viewer: Viewer) -> "Reader":
        """The log is the same whichever scene a tab has in view."""
        return cls(seat.viewer) if viewer.seat == seat.id else cls(viewer, borrowed=True)

    def events(self, logged: Logged) -> list[Event]:
        events = [told for event in logged.events if (told := event.told_to(self.viewer))]
        if self.borrowed:
            events = [event for event in events if event.audience.gm or not event.audience.seats]
        # Whoever reads a secret roll needs no notice of it.
        talk = [event for event in events if event.code == "say"]
        return [event for event in events if event is not talk[0]] if len(talk) > 1 else events


_BY_ROLE = {gm: Reader(Viewer(gm)) for gm in (False, True)}


def tab_of(logged: Logged) -> Tab:
    side = any(event.code == "say" and ("tab", "side") in event.data for event in logged.events)
    return "side" if side else "main"


def _follows_talk(event: Event) -> bool:
    """Whether it is in the tab where its line was typed."""
    return event.style == "chat" or ("tab", "side") in event.data


def pieces(working: str) -> Iterator[tuple[str, list[str]]]:
    """A roll's working, as each run of text with the faces that follow it."""
    parts = _POOL.split(working)
    for text, faces in zip(parts[::2], (*parts[1::2], ""), strict=True):
        yield text, faces.split(",") if faces else []


def draw_line(renderer: Renderer, logged: Logged, event: Event, undone: bool) -> str:
    place = f' data-seq="{logged.seq}"'
    if event.style != "chat":
        start, rest = _happening(renderer, event)
    else:
        start, rest = _opened(renderer, event, logged.seq)
    if _follows_talk(event) and tab_of(logged) == "side":
        place += ' data-tab="side"'
    return f'{start}{place} role="deletion">{rest}' if undone else f"{start}{place}>{rest}"


def _opened(renderer: Renderer, event: Event, seq: int | None) -> tuple[str, str]:
    draw = partial(renderer.render, "chat/line.html", seq=seq, pieces=pieces)
    try:
        html = str(draw(event=event, data=dict(event.data)))
    except TemplateError:
        # Damage that a file with no checksum brought in. One line must not cost the table its whole log.
        _log.exception("A line of the log could not be drawn, and is shown as its bare words.")
        html = str(draw(event=Event("note", event.text, event.audience, value=event.value), data={}))
    start, _, rest = html.strip().partition(">")
    return start + facts.attribute(renderer, event), rest


# A fight says the same things round after round.
@lru_cache(2048)
def _happening(renderer: Renderer, event: Event) -> tuple[str, str]:
    return _opened(renderer, event, None)


# The page's script strikes out the lines that are undone.
@per_table
def _shared_lines(renderer: Renderer, logged: Logged, *events: Event) -> str:
    return "".join([draw_line(renderer, logged, event, undone=False) for event in events])


@per_table
def _is_for_some_players(logged: Logged) -> bool:
    return any(event.singles_out for event in logged.events)


@per_table
def _lines_by_role(renderer: Renderer, logged: Logged, gm: bool) -> str:
    return _shared_lines(renderer, logged, *_BY_ROLE[gm].events(logged))


def _lines(renderer: Renderer, logged: Logged, reader: Reader) -> str:
    if _is_for_some_players(logged):
        return _shared_lines(renderer, logged, *reader.events(logged))
    return _lines_by_role(renderer, logged, reader.viewer.gm)


def _batch(lines: str, attributes: str = "") -> str:
    return f"<div id=log-inbox hx-swap-oob=beforeend><div{attributes}>{lines}</div></div>"


@per_table
def _news_by_role(renderer: Renderer, logged: Logged, gm: bool) -> str | None:
    """None unless it is the same for all of that role, and needs no reading."""
    if _is_for_some_players(logged) or rewinds.marks((logged,)):
        return None
    lines = _lines_by_role(renderer, logged, gm)
    return lines and _batch(lines)


class LogFeed:
    """What one socket has been sent of the log."""

    def __init__(self) -> None:
        self._reader: Reader | None = None
        self._seq = 0

    def next_entry(self, screen: Screen, logged: Logged) -> str | None:
        """The news that this entry will be, if it is all the news and needs no reading."""
        reader = Reader.of(screen.seat, screen.viewer)
        if self._seq + 1 != logged.seq or reader != self._reader:
            return None
        news = _news_by_role(screen.renderer, logged, reader.viewer.gm) if logged.events else ""
        if news is not None or rewinds.marks((logged,)):
            return news
        lines = _lines(screen.renderer, logged, reader)
        return lines and _batch(lines)

    async def news(self, screen: Screen, foreseen: str | None) -> str:
        """`foreseen` is what `next_entry` gave for this screen."""
        if foreseen is not None:
            self._seq = screen.seq
            return foreseen
        recent = screen.room.recent
        reader = Reader.of(screen.seat, screen.viewer)
        full = len(recent) == recent.maxlen
        opening = reader != self._reader or (full and recent[0].seq > self._seq + 1)
        news = []
        for logged in reversed(recent):
            if logged.seq <= self._seq and not opening:
                break
            news.append(logged)
        self._reader, self._seq = reader, screen.room.seq
        lines = "".join([_lines(screen.renderer, entry, reader) for entry in news[::-1]])
        if marks := rewinds.marks(reversed(news)):
            lines += await _draw_marks(screen.room, reader, marks)
        if not opening:
            return lines and _batch(lines)
        key = " ".join((reader.viewer.seat, *sorted(reader.viewer.units)))
        return _batch(lines, Markup(' data-reader="{}" data-from="{}"').format(key, recent[0].seq if full else ""))


async def _draw_marks(room: Room, reader: Reader, marks: dict[int, bool]) -> str:
    """For the page's script, which strikes out lines that it has. A reader hears only of entries that they read."""
    seen = [logged.seq for logged in await room.logged(marks) if reader.events(logged)]
    return "".join(f'<i data-{"undone" if marks[seq] else "redone"}="{seq}"></i>' for seq in seen)


class Page(NamedTuple):
    lines: list[tuple[Logged, Event]]
    # The last entry looked at, and whether there are more beyond it.
    reached: int
    more: bool


def in_tab(reader: Reader, logged: Logged, tab: Tab) -> list[tuple[Logged, Event]]:
    side = tab_of(logged) == "side"
    events = reader.events(logged)
    return [(logged, event) for event in events if (side and _follows_talk(event)) == (tab == "side")]


def read_page(journal: Journal, reader: Reader, tab: Tab, seq: int, forwards: bool) -> Page:
    """The lines next to an entry, oldest first. Blocks."""
    lines: list[tuple[Logged, Event]] = []
    for _ in range(_BATCHES_TO_A_PAGE):
        batch = journal.log_after(seq, _BATCH) if forwards else journal.log_before(seq, _BATCH)[::-1]
        for logged in batch:
            if len(lines) >= PAGE_LINES:
                return Page(lines, seq, more=True)
            found, seq = in_tab(reader, logged, tab), logged.seq
            lines = lines + found if forwards else found + lines
        if len(batch) < _BATCH:
            return Page(lines, seq, more=False)
    return Page(lines, seq, more=True)


def draw_lines(renderer: Renderer, lines: Iterable[tuple[Logged, Event]], undone: Container[int]) -> Markup:
    return Markup("".join(draw_line(renderer, logged, event, logged.seq in undone) for logged, event in lines))
