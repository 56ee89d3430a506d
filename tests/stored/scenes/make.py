"""How the format 1 tables in this folder were played. It runs only on the first release, commit e413db6:

    PYTHONPATH=THAT_CHECKOUT python make.py

They stand for users' data, so they are never made again.
"""

import json
import lzma
import tempfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from fastapi.testclient import TestClient

from app.cli import cli
from app.server import create_app
from app.settings import Settings
from engine.rulesets import every
from engine.table.script import Rehearsal
from tests.kit.bot import Bot
from tests.kit.server import SETTINGS, create

HERE = Path(__file__).parent


class Played:
    def __init__(self, site, ruleset):
        self.demo = {"ruleset": ruleset.id} | ruleset.demo()
        self.gm = create(site, self.demo)
        self.do, self.room = self.gm.do, site.http.app.state.site.hub.rooms[self.gm.table]
        units = self.gm.view()["units"]
        self.pc, self.friend, *_ = (unit for unit in units if units[unit]["side"] == "party")
        self.enemy = next(unit for unit in units if units[unit]["side"] == "enemy")
        self.player = self.gm.join("Ann", self.friend)
        self.notes = {"pc": self.pc, "friend": self.friend, "enemy": self.enemy}

    def scene(self, name, **fields):
        self.notes[name] = str(self.do("add_scene", name=name, **fields) + 1)
        return self.notes[name]

    def until_asked(self, scene):
        self.do("start", scene=scene)
        played = 0
        while played < 8 or not self.room.table.ruleset.prompts(self.room.table.states[scene]):
            command = Bot(Rehearsal([(replace(self.room.table, live=scene), ())]), played).choose()[1]
            self.do(**command, scene=scene)
            played += 1

    def kept(self):
        return {"table": self.gm.table, "gm": self.gm.token, "player": self.player.token} | self.notes


def apart(table):
    """A finished fight, then scenes that disagree about the party, with a fight paused in the one that is not live."""
    table.notes["fight"] = table.do("start")
    while table.gm.view()["prompts"]:
        table.do("proceed")
    table.do("set", unit=table.enemy, hp=1)
    table.do("end_fight")
    table.until_asked(table.scene("cave", encounter=table.demo))
    table.notes["asked"] = table.gm.view()["prompts"][0]["id"]
    table.do("open_scene", id="1")
    table.do("set", unit=table.pc, hp=2)
    table.do("remove", units=[table.friend])


def undone(table):
    """Work in two scenes by turns, and the party's move to the second, undone along with a wound there."""
    cave = table.scene("cave", copy_of="1")
    for scene, hp in (("1", 3), (cave, 2), ("1", 1)):
        table.do("set", unit=table.enemy, hp=hp, scene=scene)
        table.do("say", text="Hmm")
    table.do("set", unit=table.enemy, hp=0, scene=cave)
    table.do("undo")
    table.do("bring_party", id=cave)
    table.do("set", unit=table.pc, hp=1)
    table.do("undo")
    table.do("undo")


def stranded(table):
    """The party has 100 G and a tonic, which other scenes have copies of. 37 G, a sandwich and a ticket go astray."""
    table.do("roll_treasure", value=150)
    table.do("add_prize", item="red_tonic")
    table.do("give_tickets", fate=1)
    table.scene("copy", copy_of="1")
    table.do("roll_treasure", value=30)
    table.do("add_prize", item="sandwich")
    table.do("give_tickets", fate=1)
    table.scene("second copy", copy_of=table.notes["copy"])
    table.scene("empty")
    table.do("roll_treasure", value=2)
    table.do("bring_party", id=table.notes["empty"])
    table.do("undo")
    table.do("bring_party", id=table.scene("road"))
    table.do("pay", to=table.pc, amount=50)
    table.do("roll_treasure", value=5, scene="1")


def main():
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder), database_url="", public_url="", **SETTINGS)
        stored = {}
        with TestClient(create_app(settings)) as http:
            for ruleset in every():
                for story in (apart, undone, *[stranded] * (ruleset.id == "log-horizon")):
                    story(table := Played(SimpleNamespace(http=http), ruleset))
                    stored[f"{story.__name__} {ruleset.id}"] = table.kept()
                    if story is stranded:
                        export = table.gm.request("GET", "export").content
        cli(["backup", f"{folder}/backup", "--data-dir", folder], standalone_mode=False)
        for name, content in (("backup.sqlite3", Path(folder, "backup").read_bytes()), ("stranded.entaku", export)):
            with lzma.open(HERE / f"{name}.xz", "xb") as file:
                file.write(content)
    (HERE / "tables.json").write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
