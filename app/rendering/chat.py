"""The parts of the chat that follow the table: whom a seat may speak as or whisper to, and the music."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from app.rendering.regions import Region
from engine.core.looks import Face, Look
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.formats.story import Story
from engine.table.media import Media
from engine.table.state import Seat

# Each unit that has any, with their names.
Expressions: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]


class _Speaker(NamedTuple):
    id: str
    name: str
    expressions: tuple[str, ...]


def _names(look: Look) -> tuple[str, ...]:
    return tuple(expression.name for expression in look.expressions)


# The very same tuple while no expression changes, since the menu is remembered by it.
@lru_cache(maxsize=1024)
def _same(found: Expressions) -> Expressions:
    return found


@per_table
def expressions(state: Any) -> Expressions:
    return _same(tuple([(key, _names(unit.look)) for key, unit in state.units.items() if unit.look.expressions]))


def speakers(faces: tuple[Face, ...], known: Expressions, story: Story, seat: Seat, viewer: Viewer) -> Region:
    names = dict(known)
    units = tuple(_Speaker(face.id, face.name, names.get(face.id, ())) for face in faces if viewer.controls(face.id))
    extras = tuple(_Speaker(extra.id, extra.name, _names(extra.look)) for extra in story.extras if viewer.gm)
    return Region("say-as", "chat/speakers.html", (seat.name, units, extras))


def readers(seats: dict[str, Seat], own: Seat) -> Region:
    others = tuple((seat.id, seat.name) for seat in seats.values() if seat.id != own.id)
    return Region("say-to", "chat/readers.html", others)


def music(media: Media) -> Region:
    return Region("music", "chat/music.html", media.playing)
