"""The parts of the chat that follow the table: whom a seat may speak as or whisper to, and the music."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from app.web.regions import Region
from engine.memo import per_table
from engine.table.state import Seat
from engine.view import Face
from engine.viewer import Viewer

if TYPE_CHECKING:
    from app.web.screen import Screen


def regions(screen: "Screen") -> Iterable[Region]:
    return (
        _speakers(screen.view.faces, screen.seat, screen.viewer),
        _readers(screen.table.seats, screen.seat),
        Region("music", "chat/music.html", screen.table.media.playing),
    )


@per_table
def _speakers(faces: tuple[Face, ...], seat: Seat, viewer: Viewer) -> Region:
    units = tuple((face.id, face.name) for face in faces if viewer.gm or face.id in viewer.units)
    return Region("say-as", "chat/speakers.html", (seat.name, units))


@per_table
def _readers(seats: dict[str, Seat], own: Seat) -> Region:
    others = tuple((seat.id, seat.name) for seat in seats.values() if seat.id != own.id)
    return Region("say-to", "chat/readers.html", others)
