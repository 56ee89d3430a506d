import pytest

from engine.core.errors import Refusal
from engine.core.words import plain
from engine.rulesets.log_horizon.campaign.characters.picks import Student
from engine.rulesets.log_horizon.campaign.goods.belongings import sale_price
from engine.rulesets.log_horizon.model.tables.advancement import Picks
from tests.engine.rulesets.log_horizon.desk import Desk
from tests.engine.rulesets.log_horizon.rules.table import Fight, player, skill


def resting(*effects, timing="Refer", items=None, inventory=(), **block):
    units = {
        "ida": {"side": "party", "at": "A1", "hp": 50, "rank": 1, "skills": ["it"], "inventory": list(inventory)},
        "oz": {"side": "party", "at": "A1", "hp": 50, "rank": 1},
    }
    return Desk({"units": units, "skills": {"it": skill(timing, *effects, **block)}, "items": items or {}})


def fatigue(desk):
    return [sum(status.rating for status in unit.statuses) for unit in desk.state.party]


@pytest.mark.parametrize(("table", "dice", "tired"), [("Stamina", [6, 2, 1, 4], [8, 5]), ("Energy", [1, 1], [0, 0])])
def test_the_party_rolls_one_table_twice(table, dice, tired):
    desk = resting({"modify": "exhaustion_rerolls", "by": 1, "aura": 20, "only": "Check: Stamina"}, timing="Constant")
    desk.do("exhaust", units=["ida", "oz"], table=table, dice=dice)
    assert fatigue(desk) == tired


@pytest.mark.parametrize(("change", "tired"), [({"by": -3}, 10), ({"by": 0, "set": True}, 0)])
def test_an_exhaustion_roll_is_changed_once_it_is_seen(change, tired):
    block = {"on": "Rolls Exhaustion", "watch": "Target: Ally", "requires": "Event: Stamina", "target": "Single"}
    desk = resting({"modify": "exhaustion_roll", "until": "once"} | change, **block)
    desk.do("exhaust", units=["ida", "oz"], table="Stamina", dice=[2, 6])
    assert fatigue(desk) == [0, 0]
    desk.settle(ida="it")
    assert (fatigue(desk), desk.state.units["oz"].lasting) == ([8, tired], ())
    desk.do("exhaust", units=["ida", "oz"], table="Money", dice=[1, 1])
    assert not desk.state.flow.prompts


def test_a_voucher_pays_for_so_many_fitting_items():
    desk = resting({"voucher": "Tonic", "count": 2})
    desk.library["items"] = {"tea": {"name": "Tea", "tags": ["Tonic"], "price": 30}, "cup": {"name": "Cup", "price": 5}}
    desk.do("use", unit="ida", action="it")
    for item, free in (("cup", False), ("tea", True), ("tea", True), ("tea", False)):
        if free:
            desk.do("buy", unit="ida", item=item)
        else:
            with pytest.raises(Refusal, match="costs"):
                desk.do("buy", unit="ida", item=item)
    assert (len(desk.state.units["ida"].inventory), desk.state.units["ida"].lasting) == (2, ())


def test_a_skill_earns_a_treasure_roll_that_is_no_prize():
    desk = resting({"treasure": "money", "by": 4})
    desk.do("use", unit="ida", action="it", dice=[3, 3])
    assert (desk.state.session.gold, desk.state.session.prizes) == (52, 0)


def test_a_bonus_for_one_treasure_roll_is_used_up():
    desk = resting({"modify": "treasure_rerolls", "by": 1, "until": "once"})
    desk.do("use", unit="ida", action="it")
    desk.do("roll_treasure", table="Money", unit="ida", dice=[1, 1, 5, 5])
    assert (desk.state.session.gold, desk.state.units["ida"].lasting) == (52, ())


@pytest.mark.parametrize(("face", "left"), [(5, 1), (4, 0)])
def test_a_consumable_may_last(face, left):
    flask = {"tags": ["Consumable"], "action": skill("Refer", {"regain_use": True, "when": "1D: 5+"})}
    desk = resting(items={"flask": flask}, inventory=["flask"])
    desk.do("use", unit="ida", action="item:flask", dice=[face])
    assert len(desk.state.units["ida"].inventory) == left


@pytest.mark.parametrize(
    ("scout", "told"),
    [
        ({"scout": "Names", "against": "each"}, ["rat Rank 0, Mob"]),
        ({"scout": "Ranks", "against": "lowest"}, ["An enemy ahead Rank 4", "An enemy ahead Rank 0, Mob"]),
        ({"scout": "Identify", "only": "Target: Boss"}, ["Nothing is found."]),
    ],
)
def test_scouting_tells_the_party_only_what_the_check_earns(scout, told):
    hidden = {"statuses": ["Hidden"]}
    fight = Fight(
        guardian={"knows": {"it": skill("Minor", scout, check="Knowledge")}, "initiative": 20},
        ogre=hidden | {"rank": 4, "identification": 12},
        rat=hidden | {"identification": 5},
    )
    fight.use("guardian", "it", dice=[3, 4])
    assert [plain(line) for line in fight.log(player("guardian"))[-len(told) :]] == told
    assert "ogre" not in "".join(fight.log(player("guardian")))


def test_a_treasure_roll_waits_for_whoever_can_change_it():
    desk = resting({"modify": "treasure_roll", "by": 4, "until": "once"}, on="Rolls Treasure")
    desk.do("roll_treasure", unit="ida", dice=[3, 3])
    assert (desk.state.session.gold, desk.state.session.prizes) == (0, 1)
    desk.settle(ida="it")
    assert (desk.state.session.gold, desk.state.units["ida"].lasting) == (52, ())


def test_added_value_goes_to_one_copy_and_adds_up():
    desk = resting({"treasure": "Money", "onto": "cup"}, items={"cup": {"price": 30}}, inventory=["cup", "cup"])
    for _ in range(2):
        desk.do("use", unit="ida", action="it", dice=[3, 3])
    prices = [sale_price(desk.state.items[item]) for item in desk.state.units["ida"].inventory]
    assert (prices, desk.state.session.gold) == ([93, 3], 0)


def student(gift, *picks):
    own = {"category": "general", "timing": "Constant"}
    skills = {
        "gift": own | {"effects": [{"extra_pick": gift}]},
        "lore": own | {"learners": ["Mage"]},
        "herbs": own | {"learners": ["Healer"]},
        "jab": {"category": "combat", "max_rank": 3},
        "kick": {"category": "combat", "max_rank": 3},
    }
    library = {"skills": {name: {"name": name} | fields for name, fields in skills.items()}}
    return Student(("Warrior",), 1, Picks(1, 1), {}, {}).picking(picks, library)


@pytest.mark.parametrize(
    ("gift", "picks", "objections"),
    [
        ("Any List", ("gift", "lore"), []),
        ("Any List", ("lore",), ["not_learnt"]),
        ("Any List", ("gift", "lore", "herbs"), ["not_learnt", "not_learnt", "general_skills"]),
        ("Skill Rank", ("gift", "jab", "jab"), []),
        ("Skill Rank", ("gift", "jab", "kick"), ["combat_skills"]),
        ("Skill Rank", ("gift", "jab", "jab", "jab"), ["skill_rank", "combat_skills"]),
    ],
)
def test_a_skill_brings_one_further_pick_of_its_kind(gift, picks, objections):
    assert [objection.code for objection in student(gift, *picks).objections()] == objections
