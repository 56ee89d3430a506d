"""Each of the GM's browser tabs has its own scene in view, which it names in every request.

The table stores nothing of that. A caller that names no scene, such as a script, has the one that `open_scene` chose.
"""

from functools import lru_cache

from engine.core.copies import replace
from engine.core.reading import Json, fold
from engine.core.viewer import Viewer
from engine.table import scenes
from engine.table.state import Seat, Table

# No scene has this id, so a tab that names it is wherever the party is.
PARTY = "party"


def scene_named(text: str) -> str:
    """What a tab sent, as a scene's id or `PARTY`."""
    return text if text.isascii() and text.isdecimal() and len(text) <= 12 else PARTY


# The very same viewer each time, since views are remembered by it.
@lru_cache(maxsize=8192)
def _at(viewer: Viewer, scene: str) -> Viewer:
    return replace(viewer, scene=scene)


def actor(seat: Seat, scene: str) -> Viewer:
    return _at(seat.viewer, scene) if scene and seat.gm else seat.viewer


def eyes(table: Table, seat: Seat, scene: str) -> Viewer:
    """Whose view a tab shows. One that prepares a scene borrows no player's, or it would act where it does not look."""
    preparing = scene in table.scenes and scene != table.live
    return actor(seat, scene) if preparing or seat.view_as not in table.seats else table.eyes_of(seat)


def scene_after(table: Table, command: Json, seq: int) -> str | None:
    """Where a tab turns after a command of its own, which became this entry. None if it stays."""
    fields = {fold(key): value for key, value in command.items()}
    match fold(str(fields.get("do"))):
        case "addscene":
            return scenes.id_at(seq)
        case "openscene" | "resetscene" | "keepasprepared":
            scene = scene_named(str(fields.get("id")))
            return PARTY if scene == table.live else scene
        case "bringparty" | "viewas":
            return PARTY
    return None
