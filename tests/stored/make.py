"""Store a database of the present format, with a paused fight in each ruleset.

    uv run python -m tests.stored.make

Run it once for each new format. A stored database stands for users' data, so it is never made again.
"""

import json
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

from fastapi.testclient import TestClient

from app.cli import cli
from app.server import create_app
from app.settings import Settings
from app.storage import formats
from engine.core.registry import every
from engine.table.script import Rehearsal
from tests.kit.bot import Bot, view
from tests.kit.server import SETTINGS, create

COMMANDS_BEFORE_THE_PAUSE = 12


def paused_fight(site, ruleset):
    gm = create(site, {"ruleset": ruleset.id} | ruleset.demo())
    player = gm.join("Player")
    player.do("say", text="2D6+1 よろしく")
    room, played = site.http.app.state.site.hub.rooms[gm.table], 0
    while played < COMMANDS_BEFORE_THE_PAUSE or not gm.view()["prompts"]:
        game = Rehearsal([(room.table, ())])
        gm.do(**({"do": "undo"} if view(game).decided else Bot(game, played).choose()[1]))
        played += 1
    shown = gm.view()
    seen = {"seq": shown["seq"], "units": shown["units"], "prompts": [{"id": each["id"]} for each in shown["prompts"]]}
    return {"table": gm.table, "gm": gm.token, "player": player.token, "view": seen}


def main():
    database = Path(__file__).with_name(f"format-{formats.current()}.sqlite3")
    if database.exists():
        sys.exit(f"{database.name} is already stored.")
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder), database_url="", public_url="", **SETTINGS)
        with TestClient(create_app(settings)) as http:
            fights = {ruleset.id: paused_fight(SimpleNamespace(http=http), ruleset) for ruleset in every()}
        cli(["backup", str(database), "--data-dir", folder], standalone_mode=False)
    database.with_suffix(".json").write_text(json.dumps(fights, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
