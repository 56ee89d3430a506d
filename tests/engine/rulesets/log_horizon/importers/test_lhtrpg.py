"""Foundry's `lhtrpg` system, in documents of our own writing."""

import json

import pytest

from engine.core.errors import Refusal
from tests.engine.rulesets.log_horizon.importers.samples import converted, only

STING = {
    "timing": "Major",
    "checkType": "Opposed (3D+4 vs Evasion)",
    "target": "Single",
    "range": "2 Sq.",
    "description": "<p>[[/gmr 3d6 + 4]]{3D+4]}</p><p>[[/gmr 2d6 + 21]]{[2D+21]} Phys Damage</p>",
}
WASP = {
    "health": {"value": 12, "max": "40"},
    "fate": {"value": None, "max": 2},
    "tags": ["Boss", None, {"value": "Insect"}],
    "attributes": {"str": {"value": 0, "mod": "3"}, "dex": {"value": 12, "mod": 0}, "pow": None},
    "battle-status": {"defense": {"phys": "7", "magic": {"total": 5}}, "speed": 3, "initiative": "6"},
    "rank": "4",
    "idendification": "Auto",
    "hateMultiplier": "x3",
    "checks": {"evasion": {"dice": 3, "mod": 2}, "resistance": "8 (Fixed)"},
}


def document(kind, fields, name="Thing", **more):
    return {"_id": name, "name": name, "type": kind, "system": fields} | more


def wasp(sting=STING, **fields):
    return converted(document("monster", WASP | fields, "Wasp", items=[document("skill", STING | sting, "Sting")]))


@pytest.mark.parametrize("key", ["system", "data"])
def test_a_monster_has_every_figure(key):
    unit = only(converted({"name": "Wasp", "type": "monster", key: WASP})["units"])
    figures = {"hp": 40, "fate": 2, "rank": 4, "STR": 3, "DEX": 4, "physical_defense": 7, "magic_defense": 5}
    figures |= {"speed": 3, "initiative": 6, "hate_multiplier": 3, "identification": "Auto"}
    figures |= {"evasion": "2+3D", "resistance": 8, "tags": ["Boss", "Insect"], "side": "enemy"}
    assert {name: unit[name] for name in figures} == figures


def test_checks_that_the_sheet_lacks_are_taken_from_its_buttons():
    unit = only(wasp(checks={"evasion": ""}, description="<p>[[/gmr 2d6 + 5]]{[Evasion]}</p><p>It hums.</p>")["units"])
    assert (unit["evasion"], unit["text"]) == ("5+2D", "It hums.")


@pytest.mark.parametrize(
    "html",
    [
        "<table><colgroup><col></colgroup><tr><td>Drop Items</td></tr><tr><td>1~3</td><td>Wax [Valuable](15G)</td></tr>"
        "<tr><td><p>4~6</p></td><td>Wing\n (40G) x2</td></tr><tr><td>Fixed</td><td>Barb (9G)</td></tr></table>",
        "<table><tr><th>Roll<th>Item<tr><td>1–3<td>Wax<td>15G<td>4-6<td>Wing (40G) x2"
        "<tr><td><td>Barb (9G) (Fixed)</table>",
        "<p>Drops:</p><p>1-3: Wax (15G)<br>4～6 Wing (40G) ×2<br>(Fixed) Barb (9G)</p>",
    ],
)
def test_drops_are_read_from_the_description(html):
    drops = only(wasp(description=html)["units"])["drops"]
    assert [(row["name"], row["price"], row["count"], row.get("least"), row.get("most")) for row in drops] == [
        ("Wax", 15, 1, 1, 3),
        ("Wing", 40, 2, 4, 6),
        ("Barb", 9, 1, None, None),
    ]


@pytest.mark.parametrize(
    "sting",
    [
        {},
        {"description": "[[/gmr 2d6 + 3]]{3D+4} [[/gmr 2d6 + 21]]{[2D+21]} Phys Damage"},
        {"checkType": "Opposed (Accuracy/Evasion)", "timing": "Major Action", "target": "1 Target", "cost": None},
        {"checkType": "[3D+4] vs. Evasion", "description": "[[/r 3d6+4]]{Accuracy}<br>[[/r 2d6+21]]{Phys Damage}"},
    ],
)
def test_an_attacks_buttons_are_its_check_and_its_damage(sting):
    skill = only(wasp(sting)["skills"])
    assert (skill["timing"], skill["check"], skill["target"]) == ("Major", "4+3D vs Evasion", "Single")
    assert (skill["effects"], skill["automation"]) == ([{"damage": "2D + 21", "type": "physical"}], "full")


@pytest.mark.parametrize(
    ("field", "written", "line", "read"),
    [
        ("checkType", "Opposed (9 [Fixed] vs Resist)", "check", "9 vs Resistance"),
        ("checkType", "Auto Success", "check", "Automatic"),
        ("target", "Wide 2 (Select)", "target", "Wide 2 (Pick)"),
        ("target", "Line 3 Sq [All]", "target", "Line 3 (All)"),
        ("target", "Two Targets", "target", "2 targets"),
        ("target", "See Text", "target", "Refer"),
        ("timing", "Just After Damage", "timing", "After Damage"),
        ("timing", "Main Process", "timing", "Main Process"),
        ("limit", "1x/Scene", "limit", "1/scene"),
        ("cost", "1 Fate", "cost", "Fate 1"),
        ("cost", 2, "cost", "Hate 2"),
    ],
)
def test_a_data_block_is_free_text(field, written, line, read):
    assert only(converted(document("skill", STING | {field: written}))["skills"])[line] == read


@pytest.mark.parametrize("html", ["", None, "<p>[[/gmr 3d6 + 4]]{3D+4}</p>", "<p>It sings a lullaby.</p>"])
def test_a_skill_with_nothing_read_is_manual(html):
    assert only(wasp({"description": html})["skills"])["automation"] == "manual"


@pytest.mark.parametrize(
    ("kind", "fields", "expected"),
    [
        (
            "armor",
            {"pdef": "9", "mdef": 4, "initiative": -2},
            {"slot": "armor", "physical_defense": 9, "initiative": -2},
        ),
        ("shield", {"pdef": 3, "mdef": None}, {"slot": "hand", "tags": ["Shield"], "automation": "full"}),
        ("weapon", {"attack": 7, "accuracy": 1, "range": "3sq."}, {"attack": 7, "accuracy": 1, "range": 3}),
        ("bag", {"bagSpace": 4, "limit": "Food only"}, {"slot": "bag", "inventory_slots": 4, "automation": "partial"}),
        ("accessory", {"pdef": 0, "description": "<p>Shiny.</p>"}, {"slot": "accessory", "automation": "manual"}),
        ("gear", {"timing": "Minor", "description": "Recover 20 HP."}, {"price": 30, "automation": "full"}),
    ],
)
def test_an_item_has_its_figures(kind, fields, expected):
    item = only(converted(document(kind, {"rank": 2, "price": "30G"} | fields))["items"])
    assert {name: item[name] for name in expected} == expected


def test_a_bare_damage_button_is_not_taken_for_the_check():
    skill = only(wasp({"description": "[[/gmr 2d6 + 21]]{[2D+21]}<br>(Minor): The target suffers [Dazed]."})["skills"])
    assert (skill["automation"], skill["effects"][0]) == ("partial", {"manual": "[2D+21]"})


def test_two_monsters_of_one_name_both_arrive():
    both = [document("monster", WASP | {"rank": rank}, "Wasp", _id=f"w{rank}") for rank in (1, 9)]
    assert [unit["rank"] for unit in converted(both)["units"].values()] == [1, 9]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (document("weapon", {"price": 5}, _stats={"systemId": "dnd5e"}), "“dnd5e” system"),
        (document("armor", {"price": 5, "ac": 14}), "neither Foundry system"),
        ({"type": "Monster", "system": WASP, "items": [document("skill", STING)]}, "name: is missing"),
        (document("skill", {}), "neither Foundry system"),
        (document("monster", WASP | {"health": None}), "no HP"),
    ],
)
def test_what_would_arrive_empty_is_refused(record, cause):
    with pytest.raises(Refusal, match=cause):
        converted(record)


def test_the_last_line_about_a_document_wins():
    old, new, gone = (document("skill", STING, name, _id=key) for name, key in (("A", 1), ("B", 1), ("C", 2)))
    lines = [old, {"$$deleted": True, "_id": 1}, new, gone, {"$$indexCreated": {}}, {"$$deleted": True, "_id": 2}]
    found = converted("\n".join(map(json.dumps, lines)))
    assert (only(found["skills"])["name"], found["notes"]) == ("B", [])


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ({"checkType": "Versus (4+3D/Evade)"}, {"check": "4+3D vs Evasion"}),
        ({"checkType": "Opposed Check (3D6+4 VS Res)"}, {"check": "4+3D vs Resistance"}),
        ({"range": "Same Sq.", "limit": "1/Rd"}, {"range": None, "limit": "1/round"}),
        ({"range": "Self", "limit": "Scenario/2"}, {"range": None, "limit": "2/scenario"}),
    ],
)
def test_a_data_block_may_be_in_another_translators_words(written, read):
    skill = only(wasp(written)["skills"])
    assert {line: skill.get(line) for line in read} == read
