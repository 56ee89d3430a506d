from fractions import Fraction

import pytest

from engine.rulesets.fanwar.model.steps import Attack
from engine.rulesets.fanwar.rules.to_hit import chance_to_hit
from tests.engine.rulesets.fanwar.arena import Arena, enemy, player


@pytest.mark.parametrize(
    ("roll", "hits"),
    [
        (18, ["zone 4"]),
        (17, ["zone 3, back"]),
        (16, ["zone 3, front"]),
        (15, ["zone 2, lower"]),
        (14, ["zone 2, upper"]),
        (13, ["zone 1, lower"]),
        (12, ["zone 1, upper"]),
        (11, ["zone 0, lower"]),
        (10, ["secondary weapon"]),
        *((roll, []) for roll in range(2, 10)),
    ],
)
def test_the_roll_says_where_the_blow_lands(roll, hits):
    assert Arena().attack(roll)["baddie"]["hits"] == hits


def test_a_weapon_row_hits_the_hand_only_when_it_is_empty():
    assert Arena(baddie={"off_hand": "weapon"}).attack(10)["baddie"]["hits"] == []
    assert Arena(goodie={"weapon": "short"}, baddie={"weapon": "none"}).attack(9)["baddie"]["hits"] == [
        "primary weapon"
    ]


def test_an_unblockable_attack_reaches_the_hand_on_9_and_misses_on_8():
    arena = Arena().attack(9, unblockable=True).attack(8, unblockable=True)
    assert arena["baddie"]["hits"] == ["primary weapon"]


def test_the_attacker_chooses_an_open_zone():
    arena = Arena().attack(19).answer("shins")
    assert arena["baddie"]["hits"] == ["open zone"]
    assert "Hit: Shins" in arena.log()


def test_a_natural_20_ignores_penalties_and_gives_another_action():
    arena = Arena().attack(20, bonus=-5, location="vitals")
    assert (arena["baddie"]["hits"], arena["goodie"]["actions"]) == (["any location"], 3)


def test_a_natural_1_ignores_bonuses_loses_the_turn_and_gives_one_enemy_an_attack():
    arena = Arena(other=enemy("B3")).attack(1, bonus=12, pick=13).answer("attack", 16)
    assert (arena["baddie"]["hits"], arena["goodie"]["hits"]) == ([], ["zone 3, front"])
    assert (arena.asked, arena.report()["side"]) == ([], "enemy")


def test_an_opening_that_one_enemy_declines_goes_to_the_next():
    assert Arena(other=enemy("B3")).attack(1).answer("pass").asked == [("other", "opening")]


def test_a_bonus_moves_the_roll_either_way_no_further_than_itself():
    arena = Arena().attack(16, bonus=1, pick=15).attack(16, bonus=1, pick=17).attack(16, bonus=1, pick=14)
    assert arena["baddie"]["hits"] == ["zone 2, lower", "zone 3, back", "zone 3, front"]


def test_the_pick_is_made_after_seeing_the_roll():
    assert Arena().attack(9, bonus=2).answer("pick", pick=11)["baddie"]["hits"] == ["zone 0, lower"]


def test_a_penalty_lowers_the_roll_with_no_choice():
    assert Arena().attack(16, bonus=-2, pick=16)["baddie"]["hits"] == ["zone 2, upper"]


def test_modified_results_stay_within_2_and_19():
    arena = Arena().attack(18, bonus=3, pick=20).attack(3, bonus=-6)
    assert (arena["baddie"]["hits"], arena["goodie"]["actions"]) == (["zone 4"], 1)


def test_a_shield_blocks_its_numbers():
    assert Arena(baddie={"shield": [16, 18]}).attack(17).attack(15)["baddie"]["hits"] == ["zone 2, lower"]


def test_a_shield_is_compared_with_the_final_number():
    arena = Arena(baddie={"shield": [16, 18]}).attack(16, bonus=1, pick=15).attack(19, bonus=-1)
    assert arena["baddie"]["hits"] == ["zone 2, lower"]


def test_an_unblockable_attack_ignores_the_shield():
    assert Arena(baddie={"shield": [16, 18]}).attack(17, unblockable=True)["baddie"]["hits"] == ["zone 3, back"]


@pytest.mark.parametrize(
    ("gear", "covered"),
    [
        ({"off_hand": "buckler"}, [12, 12]),
        ({"off_hand": "large shield"}, [12, 13]),
        ({"off_hand": "tower shield"}, [12, 14]),
        ({"martial_arts": True}, [12, 13]),
        ({"martial_arts": True, "weapon": "short"}, [12, 12]),
    ],
)
def test_shield_points_cover_one_run_of_numbers(gear, covered):
    assert Arena(goodie=gear).do("guard", unit="goodie", first=12)["goodie"]["shield"] == covered


def test_a_shield_moves_only_on_its_own_turn_and_never_past_18():
    arena = Arena(goodie={"off_hand": "tower shield"}, baddie={"off_hand": "buckler"})
    assert arena.refuses("guard", unit="baddie", first=12) == "not_your_turn"
    assert arena.do("guard", unit="goodie", first=18)["goodie"]["shield"] == [16, 18]


def test_a_limb_attack_must_land_on_a_limb():
    arena = Arena().attack(17, limb=True, pick=16).attack(16, limb=True, pick=15)
    assert arena["baddie"]["hits"] == ["zone 2, lower"]


def test_a_hack_marks_a_limb_and_costs_no_hits():
    baddie = Arena().attack(16, hack=True, pick=15)["baddie"]
    assert (baddie["hp"], baddie["statuses"]) == (9, ["Hacked"])


@pytest.mark.parametrize(
    ("roll", "fields", "hits"),
    [
        (14, {}, ["zone 2, upper", "zone 1, lower", "zone 1, upper"]),
        (14, {"bonus": 1, "pick": 15}, ["zone 2, lower", "zone 2, upper", "zone 1, lower"]),
        (20, {"location": "chest"}, ["any location", "open zone", "zone 4"]),
        (2, {}, []),
    ],
)
def test_arrows_cascade_down_the_chart(roll, fields, hits):
    arena = Arena(baddie={"at": "F2"}).attack(roll, arrows=3, **fields)
    assert (arena["baddie"]["hits"], arena.report()["side"]) == (hits, "party")


def test_the_gm_edits_the_chart_and_restores_it():
    arena = Arena()
    rows = [{"roll": "5-6", "name": "Tail", "lands": "back"}]
    assert arena.refuses("chart", rows=rows, by=player("goodie")) == "gm_only"
    assert arena.do("chart", rows=rows).attack(5).do("chart").attack(5)["baddie"]["hits"] == ["tail"]


def test_the_gm_may_rule_an_automatic_hit():
    arena = Arena()
    assert arena.refuses("attack", unit="goodie", targets="baddie", sure=True, by=player("goodie")) == "gm_only"
    assert arena.attack(sure=True, pick=18)["baddie"]["hits"] == ["zone 4"]


@pytest.mark.parametrize("bonus", [-3, 0, 2])
def test_the_forecast_matches_trying_every_roll_and_pick(bonus):
    def lands(roll, pick):
        arena = Arena(baddie={"shield": [13, 15], "openings": "never"})
        return arena.attack(roll, bonus=bonus, pick=pick, location="feet")["baddie"]["hits"]

    good = sum(any(lands(roll, pick) for pick in range(roll - 2, roll + 3)) for roll in range(1, 21))
    state = Arena(baddie={"shield": [13, 15]}).state
    assert chance_to_hit(state.chart, state.units["baddie"].gear, Attack("", ""), bonus) == Fraction(good, 20)
