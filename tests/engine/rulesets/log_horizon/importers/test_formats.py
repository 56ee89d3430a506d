import io
import json
import zipfile
from random import Random

import pytest

from engine.core import limits
from engine.core.errors import Refusal, TooLarge
from engine.formats.convert import examine
from engine.formats.text import parse_document
from engine.rulesets.log_horizon.importers.readers import columns
from engine.table.script import play
from tests.engine.rulesets.log_horizon.importers import figures, samples
from tests.engine.rulesets.log_horizon.importers.samples import (
    CHARACTER,
    ENEMY,
    FOUNDRY_SKILL,
    FOUNDRY_WEAPON,
    SKILL,
    converted,
    only,
)


def on_the_table(data):
    return only(play(converted(data), Random(0))["units"])


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(f"pack/{name}.json", content)
    return buffer.getvalue()


def test_an_official_skill_keeps_its_block_and_its_words():
    skill = only(converted({"skills": [SKILL]})["skills"])
    assert (skill["name"], skill["text"], skill["automation"]) == ("門扉砕きⅡ", SKILL["function"], "full")
    assert (skill["check"], skill["range"], skill["cost"]) == ("Accuracy vs Evasion", "Weapon", "Hate 3, Fate 1")
    assert (skill["limit"], skill["tags"], skill["learners"]) == ("SR/scene", ["Melee Attack", "Hafted"], ["Guardian"])


def test_an_official_enemy_has_its_figures():
    unit = on_the_table(ENEMY)
    assert (unit["hp"], unit["evasion"], unit["resistance"], unit["hate_multiplier"]) == (27, 8, "1+2D", 2)
    assert (unit["initiative"], unit["speed"], unit["statuses"]) == (4, 3, ["Identified"])
    assert unit["tags"] == ["Mob", "自然", "Aquatic"]


def test_scraping_debris_is_read_through():
    bite, slime = converted(ENEMY)["skills"].values()
    assert (bite["check"], bite["automation"]) == ("13 vs Evasion", "full")
    assert (slime["timing"], slime["automation"]) == ("Constant", "partial")


def test_drops_have_their_faces_counts_and_the_price_of_one():
    skin, mud = only(converted(ENEMY)["units"])["drops"]
    assert skin == {"name": "イモリの皮", "least": 1, "most": 4, "count": 2, "price": 20, "tags": ["換金"]}
    assert (mud["fixed"], mud["count"], mud["price"]) == (True, 3, 15)


def test_a_row_of_drops_may_hold_several_things():
    rows = [
        ("６", "殻［コア素材］（90G）＆軟膏（上級）（p12）×2＆300G"),
        ("７～", "2D×5＋40G"),
        ("特殊", "金の鱗（80G）"),
    ]
    document = converted(ENEMY | {"items": [{"dice": dice, "item": item} for dice, item in rows]})
    newt = only(document["units"])
    assert [(row["name"], row["count"], row.get("price"), row["least"], row.get("most")) for row in newt["drops"]] == [
        ("殻", 1, 90, 6, 6),
        ("軟膏（上級）", 2, None, 6, 6),
        ("300G", 1, 300, 6, 6),
        ("Coins", 1, 40, 7, None),
    ]
    assert (newt["drops"][-1]["dice"], newt["drops"][-1]["per_pip"]) == (2, 5)
    assert newt["text"].endswith("特殊: 金の鱗（80G）")
    assert sum("for the GM to" in note for note in document["notes"]) == 1


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ({"timing": None}, {"timing": "Major"}),
        ({"timing": None, "role": "ムーブ＿対決（2＋2D／回避）"}, {"timing": "Move"}),
        ({"target": None, "range": "単体"}, {"target": "Single", "range": None}),
        ({"cost": "ヘイト1&本文"}, {"cost": "Hate 1"}),
        ({"limit": "【因果力】1点"}, {"cost": "Fate 1", "limit": None}),
    ],
)
def test_a_line_that_is_misplaced_or_partly_in_the_text_is_kept(lines, expected):
    bite = only(converted(ENEMY | {"skills": [ENEMY["skills"][0] | lines]})["skills"])
    assert ({line: bite.get(line) for line in expected}, bite["automation"]) == (expected, "full")


@pytest.mark.parametrize(
    ("rule", "manual"),
    [
        ("【魔力】に＋１する。雨の日の効果は累積しない。", "雨の日の効果は累積しない。"),
        ("【魔力】に＋１する。雨の日は光る。【回復力】に＋１する。", "雨の日は光る。"),
    ],
)
def test_an_items_rule_in_plain_words_is_not_taken_for_flavour(rule, manual):
    item = only(converted(samples.ITEM | {"function": f"{rule}\nどのシーンでもエネミーを驚かせる。"})["items"])
    assert [effect["manual"] for effect in item["effects"] if "manual" in effect] == [manual]


def test_a_characters_totals_are_not_added_twice():
    unit = on_the_table(CHARACTER)
    assert (unit["max_hp"], unit["accuracy"], unit["attack"], unit["initiative"]) == (88, "4+2D", 7, 6)


def test_a_character_brings_ranks_equipment_and_ties():
    document = converted(CHARACTER)
    unit = document["units"]["pc_4242"]
    assert [document["items"][item]["name"] for item in unit["equipment"] + unit["inventory"]] == [
        "渡し守の鉤竿",
        "薄荷の気付け",
    ]
    assert unit["skill_ranks"] == {"鷹の目配り": 2}
    assert unit["career"]["connections"] == [{"name": "渡し守", "note": "[商人] 幼なじみ"}]
    assert unit["career"]["build"]["bonus"] == {"STR": 3, "DEX": 1, "POW": 1, "INT": 0}


def test_an_items_flavour_is_no_rule():
    pole, tonic = converted({"items": [samples.ITEM, samples.TONIC]})["items"].values()
    assert (pole["slot"], pole["attack"], pole["accuracy"], pole["range"], pole["automation"]) == (
        "hand",
        7,
        -1,
        2,
        "full",
    )
    assert (tonic["action"]["timing"], tonic["action"]["effects"]) == ("Major", [{"heal": 13}])


def test_a_prefix_has_a_passive_part_and_an_action():
    data = json.dumps({"prefixed_effects": [samples.PREFIX, samples.PREFIX | {"id": 9202}]}).encode()
    prefix, _ = examine(data, "").document["prefixes"].values()
    assert (prefix["grade"], prefix["fits"]) == (2, ["Staff", "Magic Stone"])
    assert prefix["effects"] == [{"modify": "recovery", "by": 7}]
    assert (prefix["action"]["timing"], prefix["action"]["limit"]) == ("Cleanup", "1/scenario")
    assert play(converted(data), Random(0))["refused"] == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: f"jsonp({text});".encode(),
        lambda text: f"```json\n{text}\n```".encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp932"),
        lambda text: f"[{text}]".encode(),
    ],
)
def test_json_reads_the_same_however_it_was_saved(saved):
    assert converted(saved(json.dumps(ENEMY, ensure_ascii=False))) == converted(ENEMY)


def test_a_bad_record_is_named_and_the_good_ones_arrive():
    document = converted([ENEMY | {"id": 1, "name": "壊れた像", "hit_point": "たくさん"}, 7, ENEMY])
    assert only(document["units"])["name"] == "溝イモリ"
    assert "壊れた像 is left out: hit_point" in document["notes"][0]
    assert document["notes"][1].startswith("#2 is left out")


def test_a_refused_enemy_leaves_no_skills_behind():
    document = converted([ENEMY | {"id": 1, "identification": "?"}, ENEMY])
    assert len(document["skills"]) == 2


def test_an_unknown_line_of_the_block_is_left_to_the_gm():
    document = converted({"skills": [SKILL | {"limit": "満月の夜"}]})
    skill = only(document["skills"])
    assert (skill["limit"], skill["automation"], skill["effects"][-1]) == (
        "Refer",
        "partial",
        {"manual": "Limit: 満月の夜"},
    )
    assert "満月の夜" in document["notes"][0]


def test_a_ccfolia_character_has_figures_checks_skills_and_its_palette():
    document, unit = converted(samples.CCFOLIA), on_the_table(samples.CCFOLIA)
    assert (unit["hp"], unit["max_hp"], unit["fate"], unit["initiative"], unit["magic"]) == (40, 52, 2, 5, 14)
    assert (unit["evasion"], unit["accuracy"], unit["statuses"]) == ("2+2D", "5+3D", ["Barrier: 6"])
    assert only(document["units"])["palette"] == samples.CCFOLIA["data"]["commands"]
    assert only(document["skills"])["automation"] == "full"
    assert unit["own_values"] == [{"label": "満腹度", "value": 3, "max": 0}]


def test_a_ccfolia_enemy_has_its_skills_in_the_memo():
    memo = "<タグ>\n[ボス]\n\n<特技>\n尾撃_[白兵攻撃]_メジャー_対決（2+2D／回避）_単体_至近__"
    memo += "対象に[9 + 2 D]の物理ダメージを与える。"
    status = [{"label": "HP", "value": 90, "max": 90}, {"label": "ヘイト倍率", "value": 4, "max": 4}]
    document = converted({"kind": "character", "data": {"name": "大鯰", "memo": memo, "status": status}})
    assert (only(document["units"])["side"], only(document["units"])["tags"]) == ("enemy", ["Boss"])
    assert only(document["skills"])["effects"] == [{"damage": "9 + 2D", "type": "physical"}]


def test_a_foundry_skill_has_plain_text_and_its_block():
    skill = only(converted(FOUNDRY_SKILL, "guardian-skills.db")["skills"])
    assert skill["text"].endswith("[STR Mod].\nA trick of the <Guardian> on watch & ward.")
    assert (skill["target"], skill["cost"], skill["limit"]) == ("Wide 1 (Pick)", "Hate SR + 1", "SR + 1/scene")
    assert (skill["automation"], skill["learners"], skill["starting"]) == ("full", ["Guardian"], True)


def test_a_foundry_pack_reads_alike_as_lines_and_zipped():
    skill, weapon = json.dumps(FOUNDRY_SKILL), json.dumps(FOUNDRY_WEAPON)
    document = converted(f"{skill}\r\n{weapon}\r\n")
    assert document == converted(zipped(skill=skill, weapon=weapon))
    bow = only(document["items"])
    assert (bow["slot"], bow["attack"], bow["initiative"], bow["accuracy"], bow["range"]) == ("hand", 6, -1, 1, 3)


def test_a_zipped_packs_folder_says_who_learns_its_skills():
    members = {"monk-skills/swing": json.dumps(FOUNDRY_SKILL), "weapons/bow": json.dumps(FOUNDRY_WEAPON)}
    assert only(converted(zipped(**members))["skills"])["learners"] == ["Monk"]


def test_a_foundry_item_arrives_with_a_note_when_a_figure_is_text():
    odd = {"description": "", "price": "Not for sale", "combatstats": {"pdef": {"bonus": "3"}, "mdef": None}}
    document = converted({"_id": "k", "name": "Old Key", "type": "trinket", "system": odd})
    assert (only(document["items"])["price"], only(document["items"])["physical_defense"]) == (0, 3)
    assert document["notes"] == ["Old Key: “Not for sale” is not a number, and is read as 0."]


def test_a_foundry_pack_may_have_broken_deleted_and_other_documents():
    others = [{"_id": FOUNDRY_WEAPON["_id"], "$$deleted": True}, {"_id": "c", "name": "Monk", "type": "class"}]
    document = converted("\n".join([*map(json.dumps, (FOUNDRY_SKILL, FOUNDRY_WEAPON, *others)), '{"name": "cut']))
    assert "items" not in document
    assert [note.split(" ")[0] for note in document["notes"]] == ["#5", "Monk:"]


def test_a_zip_is_limited_by_its_unpacked_size():
    with pytest.raises(TooLarge):
        examine(zipped(big=" " * 2_000_000), "pack.zip", most_unpacked=1 << 20)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("kind", columns.COLUMNS)
def test_each_template_imports_fully_automatic(kind, language):
    document = converted(columns.template(kind, language))
    entries = [*document.get("skills", {}).values(), *document.get("items", {}).values()]
    assert entries
    assert {entry["automation"] for entry in entries} == {"full"}
    assert document["notes"] == []
    assert len(document.get("units", ())) == (kind == "enemies")


ROWS = [["名前", "HP", "回避", "物防", "タグ"], ["泥人形", "１，２００", "２＋２Ｄ", "7", "人造、ボス"]]


@pytest.mark.parametrize(
    "saved",
    [
        "\r\n".join(map(";".join, ROWS)).encode("cp932"),
        "\n".join(map("\t".join, ROWS)).encode("utf-16"),
        ("敵の一覧,,\n,,\n" + "\n,,,\n".join(map(",".join, ROWS)) + "\n合計,1200\n").encode("utf-8-sig"),
        b"sep=;\n" + "\n".join(";" + ";".join(row) for row in ROWS).encode(),
        ' name , Max HP ,EVASION,Physical defense,Tags\n泥人形,1200,2D+2,7.0,"人造, Boss"'.encode(),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved):
    unit = on_the_table(saved)
    assert (unit["hp"], unit["evasion"], unit["physical_defense"], unit["tags"]) == (1200, "2+2D", 7, ["人造", "Boss"])


def test_a_name_or_a_number_is_the_same_however_a_sheet_spells_it():
    plain = converted("Name,HP,Identification,Evasion\nRosé Newt,9,6,8")
    assert converted("Name,HP,Identification,Evasion\nRose\u0301\xa0Newt,9.0,6.0,8.0") == plain


def test_a_sheet_names_its_bad_rows_and_unused_columns():
    document = converted("Name,Price,Weight\nRope,5,2\nAnvil,heavy,90\nTent,8,1,extra")
    assert only(document["items"])["price"] == 5
    assert [note.split(" ")[0] for note in document["notes"]] == ["Anvil", "Tent", "Weight:"]


def test_a_list_past_the_limit_gives_what_fits(monkeypatch):
    monkeypatch.setattr(limits, "UNITS", 2)
    document = converted("Name,HP\nA,1\nB,2\nC,3")
    assert list(document["units"]) == ["a", "b"]
    assert document["notes"][0].startswith("C is left out")


def test_an_encounter_file_passes_through():
    assert converted('[units.rat]\nhp = 5\nat = "B2"') == {"units": {"rat": {"hp": 5, "at": "B2"}}}


def test_a_universal_vtt_map_gives_a_board():
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 3, "y": 2}, "pixels_per_grid": 50}
    wall = [{"x": 1, "y": 0}, {"x": 1, "y": 1}]
    document = converted({"format": 0.3, "resolution": resolution, "line_of_sight": [wall], "portals": []})
    assert (document["board"]["size"], document["board"]["walls"]) == ([3, 2], ["A1|B1"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("{}", "not known"),
        ("Dear GM, here is my character.", "not known"),
        ('{"skills": [', "not valid JSON"),
        ("Name,HP\n", "nothing to import"),
        ("HP,Speed\n3,2", "column “Name”"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_file_that_gives_nothing_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        converted(data)


@pytest.mark.parametrize("record", [ENEMY, CHARACTER, SKILL, samples.ITEM, samples.PREFIX, FOUNDRY_WEAPON])
def test_the_figure_check_passes_an_import_and_notices_a_changed_figure(record):
    data = json.dumps(record).encode()
    document = converted(data)
    assert figures.compare(data, document, play(document, Random(0)))[1] == []
    for kind, name in (("units", "hp"), ("skills", "max_rank"), ("items", "rank")):
        for entry in document.get(kind, {}).values():
            entry[name] = 77
    assert figures.compare(data, document, play(document, Random(0)))[1] != []


@pytest.mark.parametrize(
    "text",
    [
        '```toml\nname = "Old\xa0Gate"\n```',
        'name\xa0=\u3000"Old\xa0Gate"',
        '// saved on Friday\n{"name":\xa0"Old\xa0Gate"}',
        '# saved on Friday\n\n{"name": "Old\xa0Gate"}',
    ],
)
def test_an_encounter_file_is_read_as_it_is_pasted_from_a_chat(text):
    assert parse_document(text.encode()) == {"name": "Old\xa0Gate"}


def test_a_bag_does_not_count_its_reserved_slots_twice():
    text = "あなたは所持品スロットを3個持つ。加えて［食料］専用の所持品スロットを4個持つ。"
    bag = samples.ITEM | {"type": "収納", "tags": ["鞄"], "function": text, "slot_size": 7}
    item = only(converted({"items": [bag]})["items"])
    assert (item["inventory_slots"], item["effects"]) == (3, [{"pouch": ["Food"], "slots": 4}])
