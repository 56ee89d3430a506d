import pytest

from engine.core.viewer import GM, Viewer
from engine.core.words import plain
from engine.rulesets.fanwar.rules.choices import StartFight
from engine.rulesets.fanwar.ruleset import RULESET
from tests.engine.rulesets.fanwar.arena import Arena, ally, enemy, player

CARDS = {"cards": {"lunge": {"deck": "red", "bonus": 2}, "sway": {"deck": "blue", "bonus": -2}}}
BADDIES = Viewer(side="enemy")


def test_the_gm_is_to_act_before_the_fight_and_the_whole_team_in_it():
    arena = Arena(None, second=ally("B5"))
    assert RULESET.to_act(arena.state) == (None,)
    assert [choice for choice in arena.choices(None) if choice.legal] == [
        StartFight(None, "party"),
        StartFight(None, "enemy"),
    ]
    assert RULESET.to_act(arena.do("start").state) == ("goodie", "second")


def test_a_defender_is_to_act_in_place_of_its_attacker():
    arena = Arena(file=CARDS, baddie={"responses": "Tumble"}, second=ally("B5")).do("draw", defence=1).attack(16)
    assert RULESET.to_act(arena.state) == ("baddie", "second")
    answers = [(each["choose"], each.get("card")) for each in arena.commands("baddie") if each["do"] == "answer"]
    assert answers == [("Tumble", None), ("card", "sway"), ("pass", None)]


def test_every_number_within_the_bonus_is_a_choice():
    assert [each["pick"] for each in Arena().attack(16, bonus=1).commands("goodie") if "pick" in each] == [15, 16, 17]


def test_a_response_that_another_attack_used_up_says_so():
    arena = Arena(baddie={"responses": [{"name": "Tumble", "uses": 1}]}, second=ally("C3"))
    arena.attack(16).attack(16, unit="second", pick=16).answer("Tumble")
    assert plain(arena.choices("baddie")[0].why_not) == "That response has no uses left."
    assert arena.refuses("answer", prompt=arena.prompts[0].id, choose="Tumble") == "no_uses"


def test_the_outcome_waits_for_blows_that_have_yet_to_land():
    arena = Arena(goodie={"hp": 1}, baddie={"hp": 1, "at": "D2"}).do("move", unit="goodie", square="C2").attack(16)
    assert RULESET.outcome(arena.state) is None
    assert RULESET.outcome(arena.answer("attack", 16).state) == "draw"
    assert RULESET.to_act(arena.state) == (None,)
    assert RULESET.outcome(Arena(baddie={"hp": 1}).attack(16).state) == "party"


@pytest.mark.parametrize(
    ("first", "unit", "viewer", "lurker"),
    [
        ("party", "goodie", player("goodie"), enemy("B3", hidden=True)),
        ("party", "goodie", player("goodie"), enemy("A3")),
        ("enemy", "baddie", BADDIES, ally("C3", hidden=True)),
    ],
)
def test_an_unseen_unit_changes_no_choice(first, unit, viewer, lurker):
    # No cards, since by the rules the size of the GM's hand counts the Goodies.
    file = {"board": {"fog": "A3"}, "options": {"cards": False}}
    plain_view, ambush = (Arena(first, file, **more) for more in ({}, {"lurker": lurker}))
    assert ambush.choices(unit, viewer) == plain_view.choices(unit, viewer)
    assert ambush.commands(unit, viewer) == plain_view.commands(unit, viewer) != ambush.commands(unit)
    assert ambush.choices("lurker", viewer) == []


def test_choices_show_no_hand_but_ones_own():
    horde = player("other")
    arena = Arena(file=CARDS, players=[horde], second=ally("B5"), other=enemy("F5"))
    for unit in ("goodie", "baddie", "other"):
        arena.do("draw", unit=unit, attack=1)

    def hands_shown(viewer):
        return [unit for unit in (None, *arena.state.units) if "lunge" in repr(arena.choices(unit, viewer))]

    shown = [hands_shown(viewer) for viewer in (player("goodie"), player("second"), horde, BADDIES, GM)]
    assert shown == [["goodie"], [], ["other"], ["baddie"], ["goodie", "baddie", "other"]]
