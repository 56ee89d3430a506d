"""The parts of the chat that follow the table: whom a seat may speak as or whisper to, and the music."""

from app.rendering.regions import Region
from engine.core.looks import Face
from engine.core.viewer import Viewer
from engine.table.media import Media
from engine.table.state import Seat


def speakers(faces: tuple[Face, ...], seat: Seat, viewer: Viewer) -> Region:
    units = tuple((face.id, face.name) for face in faces if viewer.gm or face.id in viewer.units)
    return Region("say-as", "chat/speakers.html", (seat.name, units))


def readers(seats: dict[str, Seat], own: Seat) -> Region:
    others = tuple((seat.id, seat.name) for seat in seats.values() if seat.id != own.id)
    return Region("say-to", "chat/readers.html", others)


def music(media: Media) -> Region:
    return Region("music", "chat/music.html", media.playing)
