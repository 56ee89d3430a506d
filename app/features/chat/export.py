"""The whole log as one file, holding only what its reader may see. It is made a batch at a time, as it is sent."""

from collections.abc import Container, Iterator

from markupsafe import Markup

from app import paths
from app.rendering.log import Reader, draw_lines, tab_of
from app.rendering.renderer import Renderer
from app.storage.journal import Journal, Logged
from engine.core.events import Event
from engine.core.words import say

_BATCH = 500
_UNDONE = say("Undone")
_LINES_GO_HERE = Markup("<!-- lines -->")


def _batches(journal: Journal, reader: Reader) -> Iterator[list[tuple[Logged, Event]]]:
    seq = -1
    while batch := journal.log_after(seq, _BATCH):
        seq = batch[-1].seq
        yield [(logged, event) for logged in batch for event in reader.events(logged)]


def as_html(journal: Journal, reader: Reader, renderer: Renderer, title: str, undone: Container[int]) -> Iterator[str]:
    styles = Markup((paths.STATIC / "css" / "chat" / "lines.css").read_text(encoding="utf-8"))
    page = renderer.render(
        "chat/export.html", title=title, reader=reader.viewer.name, styles=styles, lines=_LINES_GO_HERE
    )
    top, bottom = str(page).split(_LINES_GO_HERE)
    yield top
    yield from (draw_lines(renderer, batch, undone) for batch in _batches(journal, reader))
    yield bottom


def as_text(journal: Journal, reader: Reader, renderer: Renderer, title: str, undone: Container[int]) -> Iterator[str]:
    # The mark tells older Windows editors that this is UTF-8.
    yield f"\ufeff{title}\n\n"
    for batch in _batches(journal, reader):
        yield "".join(_text_line(renderer, logged, event, logged.seq in undone) + "\n" for logged, event in batch)


def _text_line(renderer: Renderer, logged: Logged, event: Event, undone: bool) -> str:
    faces = f"[{','.join(map(str, event.dice))}]" if event.dice else ""
    value, aside = renderer.plain(event.value), renderer.plain(event.aside)
    if event.code == "roll" and event.style == "chat" and value:
        value = f"→ {value}"
    struck = f"[{renderer.plain(_UNDONE)}]" if undone else ""
    parts = struck, renderer.plain(event.text), faces, value, aside and f"({aside})"
    # What someone typed on a new line must not pass for another's line.
    line = "\n      ".join(" ".join(filter(None, parts)).splitlines())
    if event.style == "heading":
        return f"\n== {line} =="
    if event.style in ("row", "result") or (event.style == "chat" and event.code != "say"):
        return f"    {line}"
    data = dict(event.data)
    marks = (
        (say("Side talk"), event.code == "say" and tab_of(logged) == "side"),
        (say("Secret"), "secret" in data),
        (say("Revealed"), "revealed" in data),
    )
    return "".join(f"[{renderer.plain(mark)}] " for mark, applies in marks if applies) + line
