"""What a release stored opens, whole, in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from app.storage import formats
from app.storage.database import SQLITE_FILE
from engine.core import saves
from engine.table import state as tables
from tests.kit.server import Seat

STORED = Path(__file__).parent
# An upgrade has renamed the fields of the first three. The others hold only the order of their entries.
RESHAPED = ("flow", "actions", "questions", "units", "skills", "items")
# Their order means nothing.
SETS = tuple(f"/board/{name}" for name in ("solid", "walls", "doors", "open_doors", "windows", "fog"))
FIGHTS = [
    pytest.param(listing.with_suffix(".sqlite3"), fight, id=f"{listing.stem}-{ruleset}")
    for listing in sorted(STORED.glob("format-*.json"))
    for ruleset, fight in json.loads(listing.read_text(encoding="utf-8")).items()
]


def lost(stored, now, path=""):
    """The places where `now` lacks or changes a stored value. It may add fields."""
    if isinstance(stored, dict) and isinstance(now, dict):
        return [place for name, value in stored.items() for place in lost(value, now.get(name), f"{path}/{name}")]
    if isinstance(stored, list) and isinstance(now, list) and len(stored) == len(now):
        if path.endswith(SETS):
            return [] if sorted(stored) == sorted(now) else [path]
        return lost(dict(enumerate(stored)), dict(enumerate(now)), path)
    return [] if stored == now else [path]


def parsed(records):
    return {name: json.loads(text) for name, text in records.items()}


def test_every_format_has_a_stored_database():
    assert {file.name for file in STORED.glob("*.sqlite3")} == {
        f"format-{number}.sqlite3" for number in range(1, formats.current() + 1)
    }


@pytest.mark.parametrize(("database", "fight"), FIGHTS)
def test_a_paused_fight_opens_whole_and_goes_on(open_site, tmp_path, database, fight):
    shutil.copy(database, tmp_path / SQLITE_FILE)
    site = open_site()
    gm, player = (Seat(site, fight["table"], fight[seat], "") for seat in ("gm", "player"))
    assert lost(fight["view"], gm.view()) == []
    room = site.hub.rooms[gm.table]
    assert lost(parsed(room.journal.stored().records), parsed(tables.dump(room.table))) == []
    written = parsed(tables.under(room.journal.as_written().records, "states/1/"))
    kept = {name: value for name, value in written.items() if name not in RESHAPED}
    assert lost(kept, parsed(saves.dump(room.table.live_state))) == []
    assert "よろしく" in player.request("GET", "log.txt").text

    gm.do("proceed")
    answered = tables.parts(room.table)
    assert fight["view"]["prompts"][0]["id"] not in [prompt["id"] for prompt in gm.view()["prompts"]]
    # The second undo reaches back into the stored entries.
    gm.do("undo")
    gm.do("undo")
    assert tables.parts(room.table) != answered
    gm.do("redo")
    gm.do("redo")
    assert tables.parts(room.table) == answered
