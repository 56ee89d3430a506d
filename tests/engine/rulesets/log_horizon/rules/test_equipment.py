import pytest

from engine.rulesets.log_horizon.campaign.goods.belongings import receive
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.rules.queries.equipment import leaves_for
from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, skill

ITEMS = {
    "sword": {"slot": "hand", "attack": 6, "accuracy": 1, "tags": ["Blade", "Flame"]},
    "spear": {"slot": "hand", "attack": 4, "accuracy": 1, "range": 1, "tags": ["Spear"]},
    "bow": {"slot": "hand", "attack": 5, "range": 3, "tags": ["Bow", "Two-Handed"]},
    "staff": {"slot": "hand", "magic": 5, "tags": ["Staff"]},
    "stone": {"slot": "accessory", "magic": 3, "tags": ["Magic Stone"]},
    "crown": {"slot": "accessory", "rank": 9},
    "ring": {"slot": "accessory", "rank": 1, "prefix": "Swift", "effects": [{"modify": "speed", "by": 1}]},
    "tonic": {"tags": ["Consumable"], "action": skill("Minor", {"heal": 5}, tags=["Preparation"])},
    "relic": {"analyze": 6},
}


def geared(*equipment, reading="english", monk=None, start=True, **fields):
    guardian = {"attack": 0, "STR": 3, "INT": 2, "needs_equipment": True, "equipment": equipment} | fields
    return Fight(
        start,
        reading=reading,
        guardian=guardian,
        monk=monk or {},
        rat={"statuses": ["Weakness (Flame): 2"]},
        items=ITEMS,
    )


def test_the_unarmed_strike_with_str_and_int():
    assert (geared()["guardian"]["attack"], geared()["guardian"]["magic"]) == (3, 2)


def test_dual_wielding_adds_both_modifiers_and_takes_the_main_weapons_power():
    fight = geared("sword", "spear")
    assert [fight["guardian"][name] for name in ("attack", "accuracy", "weapon_range", "statuses")] == [
        6,
        "5+2D",
        0,
        ["Dual Wielding"],
    ]
    fight.use("guardian", "change_equipment", items=["spear", "sword"])
    assert (fight["guardian"]["attack"], fight["guardian"]["weapon_range"]) == (4, 1)


def test_one_item_gives_magic():
    assert geared("staff", "stone")["guardian"]["magic"] == 5


def test_an_attack_inherits_its_weapons_tags():
    assert geared("sword").use("guardian", "basic_weapon_attack", "rat", dice=[*HIT[:2], 1])["rat"]["hp"] == 11


def test_an_attack_needs_the_equipment_of_its_tags():
    assert geared("sword").refusal("guardian", "basic_magic_attack", "rat") == "equipment"
    assert geared("sword", knows={"it": attack(tags=["Spear"])}).refusal("guardian", "it", "rat") == "equipment"
    assert geared("bow").refusal("guardian", "basic_weapon_attack", "rat") == "too_close"


@pytest.mark.parametrize(("items", "code"), [(["sword", "bow"], "slots"), (["crown"], "item_rank"), ([], "inventory")])
def test_what_bars_a_change_of_equipment(items, code):
    assert geared("sword", inventory=["bow", "crown"]).refusal("guardian", "change_equipment", items=items) == code


def test_an_item_falls_when_its_receiver_has_no_room_and_can_be_picked_up():
    fight = geared(inventory=["sword"], monk={"inventory": ["tonic", "tonic"]}).use("guardian", "hand_over", "monk")
    fight.end_turns("guardian").use("monk", "change_equipment", pick_up=["sword"], items=["sword"])
    assert (fight["monk"]["equipment"], fight["guardian"]["inventory"], fight.state.ground) == (["sword"], [], ())


def test_consumables_are_lost_and_may_be_repeated():
    fight = geared(inventory=["tonic", "tonic"], current={"hp": 1}, start=False).do("briefing")
    fight.use("guardian", "tonic").use("guardian", "tonic")
    assert (fight["guardian"]["hp"], fight.refusal("guardian", "tonic")) == (11, "unknown_action")


def test_an_item_is_appraised():
    assert (
        geared(inventory=["relic"]).use("guardian", "item_appraisal", dice=[2, 3]).state.items["relic"].analyze
        == "Auto"
    )


@pytest.mark.parametrize(("reading", "speed"), [("english", 2), ("japanese", 3)])
def test_the_rank_limit_of_a_prefixed_item(reading, speed):
    assert geared("ring", rank=6, reading=reading)["guardian"]["speed"] == speed


def test_totals_are_not_counted_twice():
    fight = geared(
        "sword",
        totals=True,
        attack=11,
        knows={"it": skill("Constant", {"modify": "accuracy", "by": "1D"})},
        accuracy="3+3D",
    )
    assert (fight["guardian"]["attack"], fight["guardian"]["accuracy"]) == (11, "3+3D")
    assert fight.use("guardian", "change_equipment", items=[])["guardian"]["attack"] == 8


def test_an_item_that_is_not_for_its_buyer_is_stowed():
    state, helm = geared().state, Item(name="Helm", slot="accessory", requires="Self: Cleric")
    assert receive(state, "guardian", helm, "helm", equip=True).units["guardian"].inventory == ("helm",)
    state = geared(tags=["Cleric"]).state
    assert receive(state, "guardian", helm, "helm", equip=True).units["guardian"].equipment == ("helm",)


@pytest.mark.parametrize(("tags", "leaves"), [(["Druid"], 1), (["Cleric"], 0)])
def test_an_item_can_allow_itself_to_a_class(tags, leaves):
    state = geared(tags=tags).state
    shield = Item(slot="hand", effects=[{"equip": ["This Item"], "when": "Self: Druid"}])
    assert len(leaves_for(state, state.units["guardian"], shield)) == leaves
