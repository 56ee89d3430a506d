import pytest

from tests.engine.rulesets.fanwar.arena import Arena


def test_an_untimed_response_stops_the_attack_while_it_has_uses():
    arena = Arena(baddie={"responses": [{"name": "tumble", "uses": 1}]}).attack(16).answer("Tumble")
    assert arena["baddie"]["hp"] == 9
    assert arena.attack(16)["baddie"]["hp"] == 8


def test_nobody_is_asked_about_a_miss_unless_they_want_to_be():
    assert Arena(baddie={"responses": "Avoid"}).attack(3).asked == []
    assert Arena(baddie={"responses": "Avoid", "defends": "always"}).attack(3).asked == [("baddie", "defend")]


@pytest.mark.parametrize(
    ("baddie", "roll", "hp"),
    [
        ({}, 6, 9),
        ({}, 5, 8),
        ({"at": "O2"}, 4, 9),
        ({"at": "O2"}, 3, 8),
        ({"intelligence": "high"}, 5, 9),
        ({"intelligence": "extreme 8"}, 1, 8),
    ],
)
def test_a_reaction_speed_roll_needs_six_and_gains_the_range_penalty(baddie, roll, hp):
    arena = Arena(baddie={"responses": "Dispel Magic"} | baddie).attack(16, arrows=1)
    assert arena.answer("dispel_magic", roll)["baddie"]["hp"] == hp


def test_each_action_spent_being_ready_adds_one_until_the_next_turn():
    arena = Arena().do("ready", unit="goodie").do("ready", unit="goodie").do("end_turn")
    assert arena.do("react", unit="goodie", dice=[4]).log()[-1] == "In time"
    assert arena.do("end_turn").do("react", unit="goodie", dice=[4]).log()[-1] == "Too slow"


def test_an_overwhelmed_defender_must_roll_for_any_response():
    arena = Arena(baddie={"responses": "Tumble", "statuses": "Overwhelmed"})
    assert arena.attack(16).answer("Tumble", 5)["baddie"]["hp"] == 8


def test_the_gm_abandons_a_paused_attack():
    arena = Arena(baddie={"responses": "Tumble"}).attack(16).do("abandon")
    assert (arena.asked, arena["baddie"]["hp"]) == ([], 9)
