import pytest

from engine.rulesets.fanwar.rules.advantages import range_penalty
from tests.engine.rulesets.fanwar.arena import Arena, ally


@pytest.mark.parametrize(
    ("goodie", "baddie", "manner", "expected"),
    [
        ({}, {}, {}, {}),
        ({"weapon": "long"}, {"weapon": "short"}, {}, {"Much longer weapon": 1}),
        ({"weapon": "long"}, {}, {}, {}),
        ({"weapon": "long"}, {"weapon": "short"}, {"arrows": 1}, {}),
        ({"off_hand": "weapon"}, {}, {}, {"Two weapons against one": 1}),
        ({"off_hand": "weapon"}, {"off_hand": "weapon"}, {}, {}),
        ({"off_hand": "tower shield"}, {}, {}, {"Tower shield": -1}),
        ({}, {}, {"invoke": True}, {"Invoking": -1}),
        ({}, {}, {"convoke": 1}, {"Convoking": -1}),
        ({}, {}, {"convoke": 2, "steady": 1}, {"Two-handed Convoke": -2, "Extra actions spent": 1}),
        ({}, {}, {"limb": True}, {"Aimed at a limb": 1}),
        ({}, {}, {"approach": "behind"}, {"From behind": 2}),
        ({}, {}, {"approach": "unaware"}, {"Surprise attack": 4}),
        ({"statuses": "Hiding"}, {}, {"approach": "behind"}, {"Surprise attack": 4}),
        ({}, {"statuses": "Hiding"}, {}, {"Target is hiding": -4}),
        ({}, {"statuses": "Down"}, {}, {"Target is down": 6}),
        ({"intelligence": "low"}, {}, {}, {"Low INT": -1}),
        ({"intelligence": "dense"}, {}, {}, {"Dense": -2}),
        ({"intelligence": "animal"}, {"intelligence": "animal"}, {}, {}),
        ({"intelligence": "Very High"}, {}, {}, {"Very High INT": 2}),
        ({"intelligence": "extreme 7"}, {}, {}, {"Extreme INT": 7}),
        ({}, {"intelligence": "stupid"}, {}, {"Target: Stupid": 3}),
        ({}, {"intelligence": "high"}, {}, {}),
        ({}, {"at": "I2"}, {"arrows": 1}, {"Range 35 ft": -1}),
    ],
)
def test_each_advantage_is_itemised(goodie, baddie, manner, expected):
    assert Arena(goodie=goodie, baddie=baddie).modifiers(**manner) == expected


@pytest.mark.parametrize(("feet", "penalty"), [(30, 0), (35, 1), (60, 1), (65, 2), (100, 2), (105, 3), (120, 6)])
def test_missiles_lose_accuracy_with_range(feet, penalty):
    assert range_penalty(feet) == penalty


def test_bonuses_and_penalties_are_netted():
    arena = Arena(baddie={"at": "O2", "intelligence": "low"}).attack(16, arrows=1, pick=17)
    assert arena["baddie"]["hits"] == ["zone 2, lower"]


def test_steadying_a_convoke_costs_actions():
    arena = Arena().attack(16, convoke=2, steady=2)
    assert (arena["baddie"]["hits"], arena["goodie"]["actions"]) == (["zone 3, front"], 0)


def test_attacking_ends_hiding():
    assert Arena(goodie={"statuses": "Hiding"}).attack(3, pick=3)["goodie"]["statuses"] == []


def test_ganging_up_gives_each_attacker_one():
    arena = Arena(second=ally("C1"))
    assert arena.modifiers() == {}
    assert arena.modifiers(gang=True) == {"Ganging up": 1}
    assert arena.attack(3).attack(16, unit="second", pick=17)["baddie"]["hits"] == ["zone 3, back"]


def test_ganging_up_holds_for_the_second_swing_while_the_ally_can_still_attack():
    arena = Arena(second=ally("C1")).attack(3, gang=True, pick=3)
    assert arena.modifiers() == {"Ganging up": 1}
    assert arena.do("end_turn", unit="second").modifiers() == {}


def test_ganging_up_may_begin_with_the_second_swing():
    arena = Arena(second=ally("C1")).attack(3)
    assert (arena.modifiers(), arena.modifiers(gang=True)) == ({}, {"Ganging up": 1})


def test_ganging_up_needs_an_ally():
    assert Arena().attack(3).refuses("attack", unit="goodie", targets="baddie", gang=True) == "no_gang"
    assert Arena().refuses("attack", unit="goodie", targets="baddie", gang=True) == "no_gang"


def test_no_fourth_attacker_joins_a_melee():
    arena = Arena(second=ally("C1"), third=ally("C3"), fourth=ally("D2"))
    arena.attack(3).attack(3, unit="second").attack(3, unit="third")
    assert arena.refuses("attack", unit="fourth", targets="baddie") == "gang_full"
    assert arena.modifiers("fourth", arrows=1) == {}
    assert arena.attack(3, unit="fourth", arrows=1).modifiers() == {"Ganging up": 1}


def test_only_a_very_long_weapon_reaches_two_spaces():
    assert Arena(baddie={"at": "D2"}).refuses("attack", unit="goodie", targets="baddie") == "out_of_range"
    assert Arena(goodie={"weapon": "very long"}, baddie={"at": "D2"}).attack(16, pick=16)["baddie"]["hp"] == 8


def test_a_wall_stops_an_attack():
    arena = Arena(file={"board": {"walls": ["B2|C2"]}})
    assert arena.refuses("attack", unit="goodie", targets="baddie") == "no_sight"


@pytest.mark.parametrize(("roll", "result"), [(40, "Success"), (41, "Failure")])
def test_int_shifts_a_percentile_check_by_five_a_point(roll, result):
    arena = Arena(baddie={"intelligence": "dense"}).do("check", unit="baddie", chance=50, dice=[roll])
    assert arena.log()[-1] == result
