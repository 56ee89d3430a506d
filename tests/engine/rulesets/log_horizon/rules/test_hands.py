import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, skill

ITEMS = {
    "sword": {"slot": "hand", "attack": 6, "tags": ["Blade"]},
    "knife": {"slot": "hand", "attack": 2, "tags": ["Blade"]},
    "dart": {"slot": "hand", "attack": 3, "range": 2, "tags": ["Throwing"]},
    "maul": {"slot": "hand", "attack": 9, "initiative": -3, "tags": ["Hafted", "Two-Handed"]},
    "shield": {"slot": "hand", "physical_defense": 4, "tags": ["Shield"]},
    "stone": {"slot": "accessory", "tags": ["Magic Stone"]},
    "relic": {"slot": "hand", "rank": 3, "tags": ["Blade"]},
    "tonic": {"tags": ["Consumable"]},
    "keen": {
        "slot": "hand",
        "rank": 11,
        "attack": 6,
        "tags": ["Blade"],
        "effects": [{"bonus_damage": 10, "when": "Item Rank >= 11", "only": "This Weapon"}],
    },
}
STRIKE = "basic_weapon_attack"


def styled(equipment, *effects, requires="", knows=None, ogre=None, **fields):
    style = skill("Constant", *effects, tags=["Style"], requires=requires)
    guardian = {"attack": 0, "rank": 1, "needs_equipment": True, "equipment": equipment} | fields
    guardian["knows"] = {"style": style} | (knows or {})
    return Fight(guardian=guardian, ogre={"initiative": 0, "physical_defense": 0} | (ogre or {}), items=ITEMS)


@pytest.mark.parametrize(
    ("equipment", "requires", "by", "power"),
    [
        (["sword", "knife"], "Equipped(Melee Weapon) = 2", "Off Hand Attack", 8),
        (["sword", "dart"], "Equipped(Melee Weapon) = 2", "Off Hand Attack", 6),
        (["sword"], "Main Hand: Melee Weapon and Off Hand: Empty", "Weapon Attack", 12),
        (["shield", "sword"], "Main Hand: Melee Weapon and Off Hand: Empty", "Weapon Attack", 6),
        (["maul"], "Free Hands >= 1", "100", 9),
        (["maul"], "Off Hand: Two-Handed", "Encumbrance", 12),
    ],
)
def test_a_style_reads_the_hands(equipment, requires, by, power):
    assert styled(equipment, {"modify": "attack", "by": by}, requires=requires)["guardian"]["attack"] == power


def test_a_shield_becomes_a_weapon_with_what_another_skill_adds_to_it():
    club = {"refit": "Shield", "item_tags": ["Hafted"], "attack": "Shield Defense", "set": True}
    knows = {"polish": skill("Constant", {"refit": "Shield", "physical_defense": 3})}
    knows["bash"] = attack({"damage": "Attack"}, tags=["Melee Attack", "Hafted"])
    fight = styled(["shield", "shield"], club, requires="Equipped(Shield) = 2", knows=knows)
    assert (fight["guardian"]["attack"], fight["guardian"]["physical_defense"]) == (7, 21)
    assert fight.use("guardian", "bash", "ogre", dice=HIT)["ogre"]["hp"] == 73
    assert styled(["shield"], club, requires="Equipped(Shield) = 2", knows=knows).refusal("guardian", "bash", "ogre")


@pytest.mark.parametrize(
    ("refit", "hp"),
    [
        ({"refit": "Shield", "item_tags": "Throwing", "attack": "Shield Defense", "range": 2, "wield": True}, 75),
        ({"refit": "Throwing", "from_inventory": True}, 76),
    ],
)
def test_something_else_is_thrown_for_one_turn(refit, hp):
    fight = styled(["sword", "shield"], knows={"it": skill("Instant", refit)}, ogre={"at": "D2"}, inventory=["dart"])
    assert fight.refusal("guardian", STRIKE, "ogre") == "out_of_range"
    fight.use("guardian", "it").use("guardian", STRIKE, "ogre", dice=[*HIT, 1]).end_turns("guardian")
    assert (fight["ogre"]["hp"], fight["guardian"]["attack"], fight["guardian"]["weapon_range"]) == (hp, 6, 0)


def test_point_blank_is_allowed_by_a_style():
    assert styled(["dart"]).refusal("guardian", STRIKE, "ogre") == "too_close"
    assert (
        styled(["dart"], {"ignore": "point blank"}).use("guardian", STRIKE, "ogre", dice=[*HIT, 1])["ogre"]["hp"] == 76
    )


@pytest.mark.parametrize(("equipment", "hp"), [(["keen", "sword"], 63), (["sword", "keen"], 73)])
def test_an_items_effect_is_for_blows_struck_with_it(equipment, hp):
    assert styled(equipment).use("guardian", STRIKE, "ogre", dice=[*HIT, 1])["ogre"]["hp"] == hp


def test_weapons_are_switched_at_a_timing_that_a_style_allows():
    leave = {"retime": ["Switch Weapons"], "timing": "Instant"}
    fight = styled(["sword", "dart"], leave).use("guardian", "switch_weapons@instant")
    assert fight["guardian"]["attack"] == 3
    assert styled(["sword", "dart"], leave, requires="SR 2").refusal("guardian", "switch_weapons@instant") == "requires"


@pytest.mark.parametrize(
    ("leave", "items", "code"),
    [
        ({"equip": "Blade", "above": 2}, ["relic"], "item_rank"),
        ({"equip": "Magic Stone", "in_hand": True}, ["stone"] * 4, "slots"),
    ],
)
def test_more_may_be_equipped(leave, items, code):
    assert styled([], inventory=items).refusal("guardian", "change_equipment", items=items) == code
    fight = styled([], leave, inventory=items).use("guardian", "change_equipment", items=items)
    assert fight.state.units["guardian"].equipment == tuple(items)


def test_a_pouch_holds_only_its_own_kind():
    def stowing(inventory):
        return styled(["sword"], {"pouch": "Consumable", "slots": 5}, inventory=inventory)

    assert stowing(["knife", "dart"]).refusal("guardian", "change_equipment", items=[]) == "inventory"
    assert not stowing(["tonic"] * 6).use("guardian", "change_equipment", items=[]).state.units["guardian"].equipment


def test_a_style_that_is_used_holds_only_while_it_is_active():
    effects = ({"modify": "attack", "by": 1, "when": "Bonus"}, {"modify": "attack", "by": 10, "until": "scenario"})
    knows = {"rite": skill("Minor", *effects, tags=["Style"])}
    assert styled(["sword"], knows=knows, style="rite").use("guardian", "rite")["guardian"]["attack"] == 17
    assert styled(["sword"], knows=knows).use("guardian", "rite")["guardian"]["attack"] == 6
