"""Format 1 kept a copy of the party in each scene. make.py tells how these tables were played."""

import json
import lzma
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.cli import cli
from engine.core.viewer import GM
from engine.table import state as tables
from tests.kit.fights import finish
from tests.kit.server import Seat, imported

HERE = Path(__file__).parent
TABLES = json.loads((HERE / "tables.json").read_text(encoding="utf-8"))
in_every_game = pytest.mark.parametrize("game", ["log-horizon", "ranks", "fanwar", "speedy"])


def unpacked(name):
    return lzma.decompress((HERE / f"{name}.xz").read_bytes())


@pytest.fixture
def opened(open_site, tmp_path):
    (tmp_path / "backup").write_bytes(unpacked("backup.sqlite3"))
    cli(["restore", str(tmp_path / "backup"), "--data-dir", str(tmp_path)], standalone_mode=False)
    site = open_site()

    def table(story, game):
        notes = TABLES[f"{story} {game}"]
        return SimpleNamespace(
            **notes | {seat: Seat(site, notes["table"], notes[seat], "") for seat in ("gm", "player")}
        )

    return table


def held(gm):
    gm.view()
    return gm.site.hub.rooms[gm.table].table


def units(gm, scene):
    table = held(gm)
    return table.ruleset.report(table.state_in(scene), GM)["units"]


@in_every_game
def test_the_live_copy_wins_and_one_who_is_only_elsewhere_can_be_brought_back(opened, open_site, game):
    old = opened("apart", game)
    assert units(old.gm, "1")[old.pc]["hp"] == units(old.gm, old.cave)[old.pc]["hp"] == 2
    assert old.friend not in old.gm.view()["units"]
    assert old.player.post(do="bring_back", unit=old.friend).status_code == 403
    old.gm.do("bring_back", unit=old.friend)
    old.player.do("claim", unit=old.friend)
    assert old.friend in old.player.at(open_site()).view()["units"]
    assert old.gm.post(do="bring_back", unit=old.friend).json()["code"] == "unknown_unit"
    old.gm.do("undo")
    assert old.friend not in old.gm.view()["units"]


@in_every_game
def test_a_fight_paused_in_another_scene_is_finished(opened, game):
    old = opened("apart", game)
    old.gm.do("open_scene", id=old.cave)
    assert old.gm.view()["prompts"][0]["id"] == old.asked
    assert old.friend in finish(old.gm)
    old.gm.do("end_fight")
    assert old.friend not in finish(old.gm)
    assert held(old.gm).away == (old.friend,)


@in_every_game
def test_undoing_an_old_removal_gives_the_player_their_character(opened, game):
    old = opened("apart", game)
    old.gm.do("undo")
    assert (held(old.gm).away, held(old.gm).players[0].units) == ((), {old.friend})


@in_every_game
def test_an_old_fight_is_replayed(opened, game):
    old = opened("apart", game)
    name = units(old.gm, old.cave)[old.friend]["name"]
    for _ in ("before the first new entry", "after it"):
        frames = [
            old.player.request("POST", "dialog", json={"open": "replay", "fight": old.fight, "step": step})
            for step in (0, 99)
        ]
        first, last = (frame.raise_for_status().text.partition("replay-story")[0] for frame in frames)
        assert name in first and name in last and first != last
        old.gm.do("say", text="Again")


@in_every_game
def test_each_scene_has_its_part_of_the_old_undo_history(opened, game):
    old = opened("undone", game)
    gm, before = old.gm, tables.parts(held(old.gm))
    gm.do("redo")
    gm.do("redo")
    assert (held(gm).live, old.player.view()["units"][old.pc]["hp"]) == (old.cave, 1)
    gm.do("undo")
    gm.do("undo")
    assert (held(gm).live, tables.parts(held(gm))) == ("1", before)

    whole = units(gm, "1")[old.enemy]["max_hp"]
    assert units(gm, "1")[old.enemy]["name"] in str(held(gm).history_of("1").undo.title)
    for scene, *left in ((old.cave, 1, whole), ("1", 3, whole), ("1", whole, whole)):
        gm.do("undo", scene=scene)
        assert [units(gm, one)[old.enemy]["hp"] for one in ("1", old.cave)] == left
    assert gm.post(do="undo").json()["code"] == "nothing_to_undo"
    gm.do("undo", scene=old.cave)
    assert list(held(gm).scenes) == ["1"]


@pytest.mark.parametrize("source", ["backup", "export"])
def test_stranded_loot_joins_the_partys_once_and_copies_of_it_do_not(opened, source):
    gm = opened("stranded", "log-horizon").gm
    gm = gm if source == "backup" else imported(gm.site, unpacked("stranded.entaku"))
    for _ in ("as it was stored", "once it is written anew"):
        session = held(gm).live_state.session
        assert (session.gold, [item.name for item in session.loot]) == (137, ["Red Tonic", "Sandwich"])
        assert {wallet.tickets.fate for wallet in session.wallets if wallet.holder != "gm"} == {2}
        gm.do("say", text="At last")
        del gm.site.hub.rooms[gm.table]
    gm.do("undo", scene="1")
    assert held(gm).live_state.session.gold == 132
