"""Several files in one drop."""

import json

from engine.core import limits
from engine.formats.drops import examine_all
from engine.rulesets.log_horizon.importers.library import loose
from tests.engine.rulesets.log_horizon.importers.samples import CHARACTER, ENEMY, SKILL

TABLE = {"units": {"mio": {"side": "party", "at": "A1", "hp": 10}}}


def encoded(files):
    return [(name, (body if isinstance(body, str) else json.dumps(body)).encode()) for name, body in files.items()]


def pack(key, name):
    return {"_id": key, "name": name, "type": "skill", "system": {"tags": ["Combat"], "timing": "Major"}}


def drop(seat, files, path="import"):
    parts = [("files", file) for file in encoded(files)]
    return seat.request("POST", path, files=parts, params={"several": True})


def test_the_order_of_the_files_does_not_matter_and_each_pack_keeps_its_class():
    files = encoded({"monk-skills.db": pack("a", "Feint"), "bard-skills.db": pack("b", "Feint"), "e.json": ENEMY})
    records = examine_all(files, {}).records.document
    assert json.dumps(records) == json.dumps(examine_all(files[::-1], {}).records.document)
    assert [skill["learners"] for skill in loose(records, "skills").values()] == [["Bard"], ["Monk"]]


def test_a_skill_that_a_character_has_still_goes_into_the_library():
    listed = {"skills": CHARACTER["skills"]}
    records = examine_all(encoded({"pc.json": CHARACTER, "skills.json": listed}), {}).records.document
    (unit,) = records["units"].values()
    names = {skill["name"] for skill in CHARACTER["skills"]}
    assert {skill["name"] for skill in loose(records, "skills").values()} == names
    assert {records["skills"][skill]["name"] for skill in (*unit["skills"], *unit.get("skill_ranks", ()))} == names


def test_a_record_in_two_files_arrives_once():
    files = {"a.json": ENEMY, "b.json": [ENEMY | {"hit_point": 77}], "c.json": SKILL, "d.json": [SKILL]}
    found = examine_all(encoded(files), {})
    assert [unit["hp"] for unit in found.records.document["units"].values()] == [77]
    assert len(loose(found.records.document, "skills")) == 1
    assert ["Given twice" in str(note) for note in found.records.notes] == [True]


def test_a_file_that_there_is_no_room_for_is_named(monkeypatch):
    monkeypatch.setattr(limits, "SKILLS", 1)
    found = examine_all(encoded({"a.db": pack("a", "One"), "b.db": pack("b", "Two")}), {})
    assert ([name for name, _ in found.formats], [name for name, _ in found.unread]) == (["a.db"], ["b.db"])


def test_a_bad_file_is_named_and_a_scene_can_use_what_came_with_it(site):
    gm = site.create(TABLE)
    (enemy,) = examine_all(encoded({"z.json": ENEMY}), {}).records.document["units"]
    scene = {"ruleset": "log-horizon", "name": "Crypt", "units": {"it": {"like": f"imported_{enemy}", "at": "A1"}}}
    files = {"<b>bad.json": '{"skills": [', "a_scene.json": scene, "pc.json": CHARACTER, "z.json": ENEMY}
    before = gm.view()
    page = drop(gm, files, "import/preview").text
    assert "Files left out: 1" in page
    assert "&lt;b&gt;bad.json" in page
    assert gm.view() == before
    assert "Files imported: 3." in drop(gm, files).text
    assert "pc_4242" in gm.view()["units"]
    assert "Unchanged <b>1</b>" in drop(gm, files, "import/preview").text


def test_a_player_or_a_broken_form_imports_nothing(site):
    gm = site.create(TABLE)
    assert drop(gm.join("Aki"), {"a.json": CHARACTER, "b.json": ENEMY}).status_code == 403
    assert "could not be received" in gm.request("POST", "import/preview?several=true", content=b"x").text
    assert "at most 100" in drop(gm, {f"{number}.json": SKILL for number in range(101)}, "import/preview").text
