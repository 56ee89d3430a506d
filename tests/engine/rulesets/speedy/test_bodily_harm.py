import pytest

from engine.core.errors import Illegal, Refusal
from tests.engine.rulesets.boardless.game import Game


def rogue(**fields):
    return Game("speedy", {"rogue": {"hp": 30, "will": 0} | fields, "medic": {"hp": 9, "heal": 5}})


def wound(game, part, damage, *dice):
    return game.do("wound", *dice, unit="rogue", part=part, damage=damage)["rogue"]


@pytest.mark.parametrize(
    ("damages", "level"),
    [
        ([6], None),
        ([7], "injured"),
        ([9], "injured"),
        ([10], "crippled"),
        ([19], "crippled"),
        ([20], "severed"),
        ([7, 7], "crippled"),
        ([7, 10], "crippled"),
        ([7, 20], "severed"),
        ([10, 10], "severed"),
    ],
)
def test_a_fifth_injures_a_third_cripples_and_two_thirds_sever(damages, level):
    game = rogue(fearless=True)
    for damage in damages:
        wound(game, "right hand", damage)
    assert game["rogue"]["injuries"].get("right hand") == level
    assert game["rogue"]["hp"] == 30 - sum(damages)


def test_an_injuring_hit_leaves_a_crippled_part_as_it_is():
    assert wound(rogue(injuries={"Left_Arm": "Crippled"}), "left arm", 7)["injuries"] == {"left arm": "crippled"}


def test_a_limb_takes_its_hand_with_it_and_cannot_be_hit_again():
    game = rogue()
    assert wound(game, "left arm", 20, 20)["injuries"] == {"left arm": "severed", "left hand": "severed"}
    with pytest.raises(Refusal, match="no such part"):
        wound(game, "left hand", 1)


@pytest.mark.parametrize("part", ["head", "neck"])
def test_losing_the_head_or_neck_is_death(part):
    assert wound(rogue(), part, 20)["statuses"] == ["Dead"]


@pytest.mark.parametrize("part", ["chest", "stomach", "abdomen"])
def test_the_trunk_takes_half_as_much_again_instead(part):
    hurt = wound(rogue(hp=31, body="arthropod"), part, 21, 20)
    assert (hurt["hp"], hurt["injuries"]) == (0, {part: "crippled"})


@pytest.mark.parametrize(
    ("damage", "save", "statuses"), [(7, 15, ["Shaken"]), (7, 16, []), (10, 19, ["Stunned", "Prone"]), (10, 20, [])]
)
def test_will_resists_the_fear_of_an_injury(damage, save, statuses):
    assert wound(rogue(), "left arm", damage, save)["statuses"] == statuses


def test_a_natural_1_fails_a_save():
    assert wound(rogue(will=30), "left arm", 7, 1)["statuses"] == ["Shaken"]


@pytest.mark.parametrize(
    ("injuries", "figures"),
    [
        ({"left eye": "injured"}, {"melee": -2, "ranged": -2, "perception": -2}),
        ({"left eye": "crippled"}, {"statuses": ["Blinded"], "ac": 8, "acrobatics": -4}),
        ({"head": "injured"}, {"reflex": -1, "will": -1, "melee": -1, "cmd": 9, "fortitude": 0}),
        ({"head": "crippled"}, {"will": -2, "fortitude": -1, "hp": 25, "max_hp": 25}),
        ({"neck": "crippled"}, {"ability_damage": {"constitution": 4}, "fortitude": -2, "max_hp": 24}),
        ({"chest": "injured"}, {"ability_damage": {"constitution": 1}, "fortitude": 0, "max_hp": 30}),
        ({"chest": "crippled"}, {"statuses": ["Staggered"]}),
        ({"stomach": "crippled"}, {"statuses": ["Nauseated"], "ability_damage": {"strength": 1, "dexterity": 1}}),
        ({"left arm": "crippled", "right hand": "crippled"}, {"cmb": -5, "cmd": 5}),
        ({"left leg": "injured", "right leg": "injured"}, {"acrobatics": -8, "stealth": -8, "speed": 30}),
        ({"left leg": "crippled", "right foot": "crippled"}, {"speed": 15, "ac": 8, "touch_ac": 8}),
    ],
)
def test_each_part_has_its_penalties(injuries, figures):
    assert rogue(hd=3, injuries=injuries)["rogue"].items() >= figures.items()


def test_a_cut_neck_bleeds_for_a_minute():
    game = rogue(hp=100, con=14)
    assert wound(game, "neck", 21, 20)["statuses"] == ["Bleed: 2"]
    assert game.do("pass_time", rounds=30)["rogue"].items() >= {"hp": 59, "statuses": []}.items()


def test_a_crippled_head_dazes_for_a_minute():
    game = rogue()
    wound(game, "head", 10, 20)
    assert "Dazed" in game.do("pass_time", rounds=9)["rogue"]["statuses"]
    assert game.do("pass_time", rounds=1)["rogue"]["statuses"] == ["Negative level"]


def test_only_an_arthropod_has_an_abdomen():
    assert wound(rogue(body="arthropod"), "abdomen", 7, 20)["statuses"] == ["Nauseated"]
    with pytest.raises(Refusal, match="no such part"):
        wound(rogue(), "abdomen", 7)


def test_the_dying_lose_hp_until_they_stabilise_and_die_at_minus_con():
    game = rogue().do("wound", unit="rogue", damage=32).do("pass_time", 11, 13)
    assert game["rogue"].items() >= {"hp": -3, "statuses": ["Stable"]}.items()
    assert game.do("wound", unit="rogue", damage=7)["rogue"]["statuses"] == ["Dead"]


def test_healing_restores_hp_and_stops_bleeding_but_mends_no_part():
    game = rogue()
    wound(game, "neck", 7, 20)
    healed = game.do("heal", unit="rogue", amount=50)["rogue"]
    assert (healed["hp"], healed["statuses"], healed["injuries"]) == (30, [], {"neck": "injured"})


@pytest.mark.parametrize(("level", "face", "hp"), [("injured", 13, 24), ("crippled", 17, 20)])
def test_surgery_costs_hp_and_clears_the_part_with_its_ability_damage(level, face, hp):
    def operate(face):
        game = rogue(hp=31, injuries={"chest": level})
        return game.do("surgery", face, unit="medic", patient="rogue", part="chest", by="medic")["rogue"]

    assert operate(face).items() >= {"hp": hp, "injuries": {}, "ability_damage": {}}.items()
    failed = {"hp": hp, "injuries": {"chest": level}, "ability_damage": {"constitution": 3}}
    assert operate(face - 1).items() >= failed.items()


def test_surgery_restores_nothing_severed_and_waits_for_the_end_of_the_fight():
    game = rogue(injuries={"left foot": "severed", "chest": "injured"}).do("start", 5, 6)
    with pytest.raises(Refusal, match="severed"):
        game.do("surgery", unit="medic", patient="rogue", part="left foot")
    with pytest.raises(Illegal, match="30 minutes"):
        game.do("surgery", unit="medic", patient="rogue", part="chest")


def test_the_penalty_that_the_rules_leave_out_is_editable():
    assert rogue(injuries={"left foot": "injured"}).do("settings", unlisted_penalty=-3)["rogue"]["ac"] == 7


@pytest.mark.parametrize(
    ("given", "left"),
    [
        ({"left arm": "whole"}, {}),
        ({"left arm": "crippled"}, {"left arm": "crippled"}),
        ({"left arm": "whole", "left hand": "severed"}, {"left hand": "severed"}),
    ],
)
def test_a_limb_that_is_set_back_has_its_hand_again(given, left):
    game = rogue().do("set", unit="rogue", injuries={"left arm": "severed"})
    assert "Left arm Whole → Severed · Left hand Whole → Severed" in game.log()
    with pytest.raises(Refusal, match="Left arm is severed"):
        game.do("set", unit="rogue", injuries={"left hand": "whole"})
    assert game.do("set", unit="rogue", injuries=given)["rogue"]["injuries"] == left


def test_ending_a_condition_is_logged_by_its_name():
    assert (
        "no longer Prone"
        in rogue().do("give", unit="rogue", status="prone").do("cure", unit="rogue", status="prone").log()
    )
