"""Finding a text's definition. The texts are our own."""

import pytest

from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.definitions import shelf
from engine.rulesets.log_horizon.importers.definitions.fingerprints import Fingerprint
from engine.rulesets.log_horizon.importers.readers.recognition import read_records
from tests.kit.official import imported

JAPANESE = "月が出ていれば《影踏み》の威力に＋１２。２回まで。"
ENGLISH = "Under the moon, twice: 2 times 12 more for Shadow Step."
HOWL = "遠吠えで〈灰色狼〉を２体呼び、３０点の傷と３０点の癒やし。"
DRILL = "Pick a stat, name this for it, and sweat."
CHARM = "持ち主は少しだけ【足】が速くなる気がする。"


def lettered(text, figures):
    return f"{Fingerprint.of(text).wording} {figures}"


@pytest.fixture(autouse=True)
def definitions(monkeypatch):
    moon = {"texts": [str(Fingerprint.of(text)) for text in (JAPANESE, ENGLISH)], "limit": "2/scene", "tags": ["Holy"]}
    moon["effects"] = [{"bonus_damage": 12, "only": "Action: {Shadow Step}"}]
    howl = {"texts": [lettered(HOWL, "w 2 a a")], "effects": [{"summon": "{w}"}, {"damage": "({a})D"}, {"heal": "{a}"}]}
    charm = {"texts": [str(Fingerprint.of(CHARM))], "effects": [{"modify": "speed", "by": 1}]}
    named = {stat: {"effects": [{"modify": stat, "by": 1}]} for stat in ("STR", "DEX")}
    ours = shelf.Shelf()
    ours.add("drills", {"skills": {"drill": {"texts": [str(Fingerprint.of(DRILL))], "named": named}}})
    names = {"Shadow Step": "影踏み"}
    ours.add("ours", {"names": names, "skills": {"moon": moon, "howl": howl}, "items": {"charm": charm}})
    monkeypatch.setattr(shelf, "shelf", lambda: ours)


def skill(text):
    record = {"name": "it", "job_type": "", "timing": "マイナー", "cost": "ヘイト１", "function": text}
    return imported(record)["skills"]["it"]


def test_a_fingerprint_never_changes():
    assert str(Fingerprint.of(JAPANESE)) == "12e0fe1cfb99 《影踏み》 12 2"


@pytest.mark.parametrize(("text", "name"), [(JAPANESE, "影踏み"), (ENGLISH, "Shadow Step")])
def test_one_definition_serves_both_languages_with_their_own_names(text, name):
    found = skill(text)
    assert found["effects"] == [{"bonus_damage": 12, "only": f"Action: {name}"}]
    assert (found["timing"], found["cost"], found["limit"], found["tags"]) == ("Minor", "Hate 1", "2/scene", ["Holy"])
    assert (found["automation"], found["origin"]["by"], found["text"]) == ("full", "definition", text)


@pytest.mark.parametrize("text", [JAPANESE.replace("＋１２", " + 12\r\n"), ENGLISH.upper()])
def test_spacing_case_and_width_do_not_count(text):
    assert skill(text)["origin"]["by"] == "definition"


def test_letters_take_other_figures_and_names():
    effects = skill(HOWL.replace("３０", "8").replace("灰色狼", "白狼"))["effects"]
    assert effects == [{"summon": "白狼"}, {"damage": "(8)D"}, {"heal": 8}]


@pytest.mark.parametrize(
    "text",
    [
        JAPANESE.replace("１２", "１３"),
        JAPANESE.replace("＋", "－"),
        JAPANESE.replace("影踏み", "影縫い"),
        JAPANESE + "ただし屋内を除く。",
        HOWL.replace("２体", "３体"),
        HOWL.replace("３０", "４０", 1),
        HOWL.replace("〈灰色狼〉", "7"),
        CHARM,
    ],
)
def test_a_changed_text_falls_back_to_the_parser(text):
    assert skill(text)["origin"]["by"] == "parser"


def test_a_prefix_is_read_alone_and_on_an_item():
    prefix = imported({"name": "俊足の", "allow_tags": [], "function": CHARM, "id": 1})["prefixes"]["俊足の_1"]
    own = "あなたの【最大ＨＰ】に＋５する。"
    item = imported({"name": "boots", "item_rank": 1, "function": own, "prefix_function": CHARM})["items"]["boots"]
    assert prefix["effects"] == [{"modify": "speed", "by": 1}]
    assert [effect["modify"] for effect in item["effects"]] == ["max_hp", "speed"]
    assert (item["automation"], item["origin"]["by"]) == ("full", "definition")


def test_a_skill_that_is_named_for_a_choice_is_imported_once_for_each():
    fields = {"description": DRILL, "timing": "constant"}
    pack = [
        {"_id": name, "name": name, "type": "skill", "system": fields}
        for name in ("Drill", "Drill: dex", "Drill: Luck")
    ]
    read_records(batch := Batch(), pack, "common-skills.db")
    found = {one["name"]: one["effects"][0].get("modify") for one in batch.records["skills"].values()}
    assert found == {"Drill: STR": "STR", "Drill: dex": "DEX", "Drill: Luck": None}
