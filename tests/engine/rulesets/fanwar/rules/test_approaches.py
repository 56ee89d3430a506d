import json

from engine.core import saves
from engine.core.words import plain
from tests.engine.rulesets.fanwar.arena import Arena, enemy


def test_a_target_out_of_reach_is_closed_with_and_attacked_by_one_button():
    arena = Arena(baddie={"at": "F2"})
    assert arena.view().bar.offers[0].why_not is None
    (pick,) = arena.open("attack", unit="goodie").picks
    draft = json.loads(pick.act)
    (button,) = arena.open(draft.pop("open"), **draft).buttons
    assert (pick.kind, plain(button.label)) == ("far", "Move to E2 and attack")
    command = json.loads(button.act)
    goodie = arena.do(command.pop("do"), dice=[16], **command)["goodie"]
    assert (goodie["at"], goodie["actions"]) == ("E2", 2)


def test_a_move_that_leaves_no_action_for_the_attack_is_not_offered():
    arena = Arena(baddie={"at": "Q2"})
    assert arena.open("attack", unit="goodie").picks == ()
    assert arena.refuses("attack", unit="goodie", targets=["baddie"], after_move="D2") == "out_of_range"


def test_the_attack_waits_for_perimeter_attacks_and_is_dropped_if_its_target_has_gone():
    corridor = {"board": {"size": [8, 3], "solid": ["A1:H1", "A3:C3", "E3:H3"]}}
    for baddie_at, dice, actions in (("G2", [16], 2), ("H2", [], 3)):
        arena = Arena(file=corridor, baddie={"at": "G2"}, guard=enemy("D3"))
        arena.do("attack", unit="goodie", targets=["baddie"], after_move="F2").do("place", unit="baddie", at=baddie_at)
        arena.state = saves.load(type(arena.state), saves.dump(arena.state))
        arena.answer("pass").answer("pass").answer("pass", *dice)
        assert (arena["goodie"]["at"], arena["goodie"]["actions"]) == ("F2", actions)


def test_a_shot_is_offered_with_the_move_that_gives_it_sight():
    arena = Arena(file={"board": {"size": [8, 5], "solid": ["D1:D2"]}}, goodie={"missiles": 3}, baddie={"at": "G2"})
    (pick,) = arena.open("attack", unit="goodie", arrows=1).picks
    command = json.loads(arena.open("engage", unit="goodie", target="baddie").buttons[0].act)
    assert (pick.kind, command["arrows"]) == ("far", 1)
    goodie = arena.do(command.pop("do"), dice=[1], **command)["goodie"]
    assert (goodie["at"], arena.state.units["goodie"].missiles) == (command["after_move"], 2)


def test_a_click_on_a_far_enemy_offers_the_move_and_the_blow():
    card = Arena(baddie={"at": "F2"}).open("engage", unit="goodie", target="baddie")
    assert [plain(button.label) for button in card.buttons] == ["Move to E2 and attack", "Sheet"]
