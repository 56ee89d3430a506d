"""Exporting a scenario or a table, and taking a scenario as the next chapter."""

import io
import json
import re
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from app.features.uploads import store
from app.storage.archives import export_table
from app.storage.catalogue import list_tables, load_library
from app.storage.database import Database
from app.storage.glances import glance
from engine.core.registry import every
from engine.core.shipped import reworded
from tests.kit.scenarios import FILES, scenario, send
from tests.kit.server import imported

WORDS = "The publisher's own words."
WRAITH = {
    "units": {"wraith": {"name": "Wraith", "side": "enemy", "hp": 9, "text": WORDS, "skills": ["chill"]}},
    "skills": {
        "chill": {"name": "Chill", "text": WORDS, "source": "enemy:wraith:Chill:0"},
        "ward": {"name": "Ward", "text": WORDS, "source": "official:skill:1"},
    },
}


@pytest.fixture
def other(open_site, tmp_path):
    return open_site(tmp_path / "other")


def exported(gm, **form):
    response = gm.request("POST", "scenario", data=form)
    assert response.status_code == 200, response.text
    return response.content


def files_of(packed):
    archive = zipfile.ZipFile(io.BytesIO(packed))
    return {name: archive.read(name) for name in archive.namelist()}


def text_of(packed):
    return "".join(data.decode() for name, data in files_of(packed).items() if name.endswith(".toml"))


def seated(gm, name, *units):
    gm.invite = re.search(r"/join/([\w-]+)", gm.request("POST", "dialog", json={"open": "invite"}).text)[1]
    return gm.join(name, *units)


def table_of(gm):
    return gm.site.hub.rooms[gm.table].table


def test_exported_opened_on_another_server_and_exported_again_it_is_the_same(site, other):
    first = exported(imported(site, scenario()))
    assert len(files_of(first)) == 7
    assert files_of(exported(imported(other, first))) == files_of(first)


@pytest.mark.parametrize("ruleset", every(), ids=lambda ruleset: ruleset.id)
def test_each_games_demo_travels_without_its_party(site, ruleset):
    gm = site.create(reworded(ruleset.demo()) | {"ruleset": ruleset.id})
    first = exported(gm)
    again = imported(site, first)
    before, after = table_of(gm), table_of(again)
    assert after.stages["1"].own.units == before.stages["1"].own.units != {}
    assert before.party.units and not after.party.units
    assert getattr(after.party, "goals", None) == getattr(before.party, "goals", None)
    assert files_of(exported(again)) == files_of(first)


def test_play_leaves_no_trace_in_it(site):
    for_ann = FILES["scenes/village.toml"] + 'units = ["ann"]'
    gm = imported(site, scenario({"scenes/village.toml": for_ann}))
    fresh = exported(gm)
    gm.do("say", text="A secret.")
    gm.do("fire_cue", id="1")
    gm.do("show_handout", id=table_of(gm).media.handouts[0].id, everyone=True)
    gm.do("bring_party", id=list(table_of(gm).scenes)[1])
    gm.do("start")
    gm.do("remove", units=["rat"])
    assert files_of(exported(gm)) == files_of(fresh)
    assert "ann" not in text_of(fresh).lower() and "everyone = true" in text_of(fresh)


def test_it_takes_what_summons_and_drops_call_for_and_nothing_else(site, other):
    calling = {"call": {"name": "Call", "effects": [{"summon": "Imp"}]}}
    imp = {"name": "Imp", "side": "enemy", "hp": 1, "drops": [{"name": "Horn", "least": 1}]}
    gm = site.create({"units": {"witch": {"side": "enemy", "hp": 5, "skills": ["call"]}}, "skills": calling})
    gm.do("import", units={"imp": imp}, items={"horn": {"name": "Horn"}, "harp": {"name": "Harp"}})
    assert set(table_of(imported(other, exported(gm))).library) == {"enemies/imported_imp", "items/horn"}
    whole = gm.request("GET", "export").content
    assert set(table_of(imported(other, whole)).library) == {"enemies/imported_imp", "items/horn"}
    assert load_library(other.hub.database, "log-horizon") == {}
    assert table_of(imported(site, whole)).library == {}


def test_official_entries_are_named_unless_the_gm_ticks_them(site, other):
    gm = site.create({})
    gm.do("import", **WRAITH)
    gm.do("add_scene", encounter={"units": {"big": {"like": "imported_wraith", "hp": 90, "at": "B2"}}})
    gm.do("save_cue", command="hand_out", skill="ward")
    assert "copyright" in gm.request("POST", "dialog", json={"open": "export_scenario"}).text
    named, whole = exported(gm), exported(gm, official="on")
    assert WORDS in text_of(whole) and WORDS not in text_of(named) and "Chill" not in text_of(named)
    assert "open it again: Wraith, Ward." in send(other, named).text
    assert WORDS not in text_of(exported(imported(other, whole)))

    other.create({}).do("import", **WRAITH)
    again = imported(other, named)
    assert [*table_of(again).stages.values()][1].own == [*table_of(gm).stages.values()][1].own
    assert files_of(exported(again)) == files_of(named)


def test_the_table_plays_with_the_files_entries_and_the_host_keeps_its_own(site):
    site.create({}).do("import", items={"mill_key": {"name": "The host's key"}})
    hosts = load_library(site.hub.database, "log-horizon")
    gm = imported(site, scenario())
    gm.do("unshelve", kind="items", entry="mill_key")
    gm.do("undo")
    gm.do("fire_cue", id="1")
    assert [item.name for item in table_of(gm).party.session.loot] == ["Mill Key"]
    assert load_library(site.hub.database, "log-horizon") == hosts


def test_a_next_chapter_keeps_the_party_and_makes_way_for_its_ids(site):
    gm = imported(site, scenario({"party.toml": '[units.mole]\nname = "Ratty"\nside = "party"\nhp = 30'}))
    before = table_of(gm)
    mill = FILES["scenes/mill.toml"].replace("units.rat", "units.mole").replace('"rat"', '"mole"')
    index = FILES["scenario.toml"].replace("Mill Key", "Second Key").replace("A letter", "A reply")
    chapter = scenario({"scenario.toml": index, "scenes/mill.toml": mill})
    assert gm.request("POST", "chapter", content=chapter).status_code == 200
    *_, village, mill = table_of(gm).scenes
    assert len(table_of(gm).scenes) == 4 and table_of(gm).party == before.party

    gm.do("undo", scene=village)
    undone = table_of(gm)
    assert (undone.scenes, undone.library, undone.media) == (before.scenes, before.library, before.media)
    gm.do("redo")

    gm.do("fire_cue", id="1")
    gm.do("bring_party", id=village)
    gm.do("fire_cue", id="1")
    assert [item.name for item in table_of(gm).party.session.loot] == ["Mill Key", "Second Key"]
    gm.do("bring_party", id=mill)
    assert {unit.id: unit.name for unit in table_of(gm).live_state.units.values()} == {
        "mole": "Ratty",
        "mole_2": "Flour Rat",
    }
    assert json.loads(table_of(gm).scenes[mill].notebook.cues[0].fields)["speaker"] == "mole_2"


def test_ready_characters_travel_as_they_came_if_ticked(site, other):
    gm = imported(site, scenario())
    gm.do("set", unit="ann", hp=3)
    first = exported(gm, ready="on")
    again = imported(other, first)
    assert again.view()["units"]["ann"]["hp"] == 30
    assert files_of(exported(again, ready="on")) == files_of(first)


def test_an_edit_after_play_began_is_named_and_can_be_taken(site):
    gm = imported(site, scenario())
    mill = list(table_of(gm).scenes)[1]
    gm.do("bring_party", id=mill)
    gm.do("hand_out", units=["ann"], name="Sniff about")
    gm.do("take_back")
    seated(gm, "Bo", "ann").do("board", draw={"points": [[1, 1]], "text": "Doodle"})
    assert "now-" not in gm.request("POST", "dialog", json={"open": "export_scenario"}).text
    gm.do("board", draw={"points": [[2, 2]], "text": "Trapdoor"})
    assert f"now-{mill}" in gm.request("POST", "dialog", json={"open": "export_scenario"}).text
    assert "Trapdoor" not in text_of(exported(gm))
    now = text_of(exported(gm, **{f"now-{mill}": "on"}))
    assert "Trapdoor" in now and "Doodle" not in now


def test_a_ready_character_makes_way_for_a_players_own(site):
    gm = imported(site, scenario())
    assert "leave_out" not in gm.request("GET", "").text
    bo = seated(gm, "Bo")
    bo.do("create_character", name="Brom", **{"class": "Guardian"}, race="Dwarf", bonus={"STR": 1, "DEX": 1, "INT": 3})
    assert "leave_out" in gm.request("GET", "").text
    assert bo.post(do="leave_out", unit="ann").status_code == 403
    gm.do("leave_out", unit="ann")
    assert "leave_out" not in gm.request("GET", "").text
    gm.do("bring_party", id=list(table_of(gm).scenes)[1])
    gm.do("start")
    assert set(gm.view()["units"]) == {"brom", "rat"}
    gm.do("end_fight")
    gm.do("bring_back", unit="ann")
    assert "ann" in gm.view()["units"]


def test_a_cue_takes_the_name_of_the_files_entry(site):
    cues = table_of(imported(site, scenario())).scenes["1"].notebook.cues
    assert [cue.label for cue in cues] == ["Mill Key", "", "In the marsh"]


def test_each_chapter_summons_its_own_enemy(site):
    caller = '\nskills = ["call"]\n[library.enemies.flour_rat.skills.call]\neffects = [{ summon = "flour_rat" }]'
    index = FILES["scenario.toml"] + caller
    gm = imported(site, scenario({"scenario.toml": index}))
    chapter = scenario({"scenario.toml": index.replace("hp = 12", "hp = 40")})
    assert gm.request("POST", "chapter", content=chapter).status_code == 200
    table = table_of(gm)
    for mill, hp in zip(list(table.scenes)[1::2], (12, 40), strict=True):
        summoned = table.stages[mill].own.skills["call"].effects[0].summon
        assert json.loads(table.library[f"enemies/{summoned}"])["unit"]["hp"] == hp


def test_a_chapter_that_is_refused_leaves_nothing_behind(site):
    gm, ranks = site.create({}), site.create({"ruleset": "ranks"})
    player, before = gm.join("Ana"), table_of(gm)
    assert gm.request("POST", "chapter", content=scenario({"scenes/mill.toml": "colour = 1"})).status_code == 422
    assert "is a zip" in gm.request("POST", "chapter", content=b"name = 'Cave'").text
    assert "That file is for" in ranks.request("POST", "chapter", content=scenario()).text
    assert "That is a scenario" in gm.request("POST", "import/preview", content=scenario()).text
    assert [player.request("POST", path, content=scenario()).status_code for path in ("chapter", "scenario")] == [
        403
    ] * 2
    assert table_of(gm) is before and not store.ids(site.hub.database, gm.table)


def test_an_export_of_format_1_opens_and_travels_on(site, tmp_path):
    shutil.copy(Path(__file__).parents[3] / "stored/format-1.sqlite3", tmp_path / "old")
    with closing(Database.at(tmp_path / "old")) as old:
        for table in list_tables(old):
            assert glance(old, table).party
            export_table(old, table.id, tmp_path / table.id, table.ruleset, {})
            gm = imported(site, (tmp_path / table.id).read_bytes())
            assert gm.view()["prompts"] and gm.request("GET", "export").status_code == 200
            assert table_of(imported(site, exported(gm))).stages["1"].own.units
