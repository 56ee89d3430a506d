"""What the lobby shows of a table, picked out of its records: no table is built, and no room is opened."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from app.storage.catalogue import Listed
from app.storage.database import Database, StorageError
from app.storage.journal import Journal
from engine.core.errors import Refusal
from engine.core.looks import Face, Look

_MOST_FACES = 12


class Glance(NamedTuple):
    party: tuple[Face, ...] = ()
    # An upload, or else the ground of the party's map, or else neither.
    picture: str = ""
    ground: str = ""


# A listing has the time of the table's last entry, so a table that is played on is read again.
@lru_cache(maxsize=512)
def glance(database: Database, table: Listed) -> Glance:
    try:
        records = Journal(database, table.id).stored().records
    except (Refusal, StorageError):
        # It was deleted just now, or cannot be opened, which opening it will explain.
        return Glance()

    def record(key: str, empty: str = "{}") -> Any:
        return json.loads(records.get(key, empty))

    away, live = record("away", "[]"), record("live", '""')
    members = [record(f"party/units/{unit}") for unit in record("party/units", "[]") if unit not in away]
    story, board = record(f"scenes/{live}").get("story", {}), record(f"states/{live}/board")
    picture = story.get("picture") or record("blurb").get("cover") or (board.get("picture") or {}).get("upload", "")
    return Glance(tuple(map(_face, members[:_MOST_FACES])), picture, board.get("ground", ""))


def _face(unit: dict[str, Any]) -> Face:
    look = unit.get("look", {})
    return Look(look.get("glyph", ""), look.get("picture", "")).face(unit["id"], unit["name"], "party")
