import json

import pytest

from engine.core.words import plain
from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, duel, player

CLUB = {"do": "use", "unit": "ogre", "action": "club", "targets": ["guardian"], "brisk": True}
STRIKE = {"do": "use", "unit": "guardian", "action": "it", "targets": ["ogre"], "brisk": True}


def press(fight, unit, label, dice=()):
    (prompt,) = fight.view(player(unit)).prompts
    button = next(button for button in (*prompt.card.buttons, *prompt.card.footer) if label in plain(button.label))
    return fight.send(button.act, player(unit), dice)


def test_only_those_who_can_react_are_asked_and_all_at_once():
    fight = Fight(guardian={"skills": ["brace"], "fate": 0}, monk={}, sorcerer={}, ogre={}).send(CLUB, dice=[4, 4])
    assert press(fight, "guardian", "Roll", [3, 3, 5, 5]).asked == {
        "guardian": ("brace", "pass"),
        "monk": ("cover", "pass"),
    }


def test_a_question_keeps_its_id_while_others_answer_theirs():
    fight = Fight(guardian={"skills": ["brace"], "fate": 0}, monk={}, ogre={}).send(CLUB, dice=[4, 4])
    before = press(fight, "guardian", "Roll", [3, 3, 5, 5]).view(player("monk")).prompts[0].id
    assert press(fight, "guardian", "brace").view(player("monk")).prompts[0].id == before


def test_the_cover_prompt_shows_what_each_would_lose():
    fight = Fight(guardian={"fate": 0}, monk={"statuses": ["Barrier: 20"]}, ogre={}).do("set", unit="guardian", hate=5)
    press(fight.send(CLUB, dice=[4, 4]), "guardian", "Roll", [3, 3, 5, 5])
    rows = fight.view(player("monk")).prompts[0].card.rows
    assert [plain(row.value) for row in rows] == ["30", "10", "30 of 60 HP", "12 of 70 HP"]
    assert press(fight, "monk", "Cover")["monk"]["hp"] == 58


@pytest.mark.parametrize(("mode", "at"), [("always", "B2"), ("never", "C2"), ("mute", "C2")])
def test_a_habit_answers_without_a_question(mode, at):
    fight = Fight(guardian={}, ogre={}).do("habit", unit="guardian", choice="hinder", mode=mode)
    fight.send({"do": "use", "unit": "ogre", "action": "run", "square": "C2"})
    assert (fight["ogre"]["at"], fight.asked) == (at, {})


def test_muting_closes_the_question_and_lasts_the_round():
    fight = Fight(guardian={}, ogre={}).send({"do": "use", "unit": "ogre", "action": "run", "square": "C2"})
    assert press(fight, "guardian", "Don't ask")["ogre"]["at"] == "C2"
    assert fight.end_turns("ogre", "guardian").state.units["guardian"].muted == ()


def test_a_player_can_have_their_checks_rolled_for_them():
    fight = Fight(guardian={}, ogre={}).do("habit", unit="guardian", auto_roll=True)
    assert fight.send(CLUB, dice=[1, 2, 6, 5]).asked == {}


def test_fate_costs_no_click_on_a_good_roll():
    assert duel({"damage": 9}).send(STRIKE, player("guardian"), HIT).asked == {}
    assert duel({"damage": 9}).send(STRIKE, player("guardian"), [1, 2]).asked == {"guardian": ("fate_reroll", "pass")}


def test_the_fate_die_button_rolls_at_once():
    fight = Fight(guardian={}, ogre={}).send(CLUB, dice=[4, 4])
    assert (press(fight, "guardian", "+1D", [4, 4, 4]).asked, fight["guardian"]["fate"]) == ({}, 0)


def test_acting_closes_a_setup_in_which_only_the_basic_actions_are_open():
    fight = Fight(start=False, guardian={}, monk={}).send({"do": "start"})
    assert fight.denied({"do": "end_turn", "unit": "monk"}, player("monk")).code == "not_your_turn"
    assert fight.send({"do": "end_turn", "unit": "guardian"}, player("guardian")).report()["active"] == "monk"


def test_the_bar_says_why_not():
    fight = duel().use("guardian", "run")
    reasons = {
        plain(offer.label): offer.why_not and plain(offer.why_not)
        for offer in fight.view(player("guardian")).bar.offers
    }
    assert (reasons["it"], reasons["Run"]) == (None, "Move is spent")


def test_a_drag_shows_the_run_and_beyond_it_the_dash():
    fight = Fight(guardian={"at": "A1"})
    (grip,) = fight.view(player("guardian")).grips
    marks = {mark.square: mark for mark in fight.card(player("guardian"), **json.loads(grip.aim)).marks}
    assert (marks["C1"].kind, marks["C1"].via, marks["E1"].kind, "F1" in marks) == ("reach", "B1", "far", False)
    assert fight.send(marks["E1"].act, player("guardian")).state.round.left == ("Major", "Instant")
    (spent,) = fight.view(player("guardian")).grips
    assert json.loads(spent.aim) == {"do": "use", "unit": "guardian", "action": "run"}


def test_out_of_turn_the_bar_bears_the_players_own_name_and_fate():
    bar = Fight(guardian={"fate": 2}, ogre={}).view(player("guardian")).bar
    assert (plain(bar.title), [plain(chip.label) for chip in bar.budget]) == ("guardian", ["Fate 2"])


def test_the_queue_lists_the_incapacitated_apart_from_those_who_have_acted():
    fight = Fight(guardian={}, monk={}, ogre={}).do("set", unit="monk", hp=0).end_turns("ogre")
    rows = fight.view(player("guardian")).panels[0].rows
    listed = [row.data.face.id if row.template == "queue_row" else plain(row.data) for row in rows]
    assert listed == ["guardian", "Acted", "ogre", "Incapacitated", "monk"]


def test_with_nobody_to_fight_the_gm_is_led_to_the_tray():
    def primary(fight):
        return [plain(offer.label) for offer in fight.do("end_fight").view().bar.offers if offer.primary]

    assert primary(Fight(guardian={})) == ["Add to the map"]
    assert primary(Fight(guardian={}, ogre={}).do("set", unit="ogre", hp=0)) == ["Add to the map"]
    assert primary(Fight(guardian={}, ogre={})) == ["Start the fight"]


def test_the_heading_names_the_hate_top_once_there_is_any_hate():
    fight = Fight(guardian={}, ogre={})
    assert fight.view().heading.badge is None
    assert plain(fight.do("set", unit="guardian", hate=2).view().heading.badge.label) == "TOP guardian 2"


def test_players_see_the_damage_rolled_but_not_an_enemys_defence_or_loss():
    log = duel({"damage": "10 + 1D"}).use("guardian", "it", "ogre", dice=[*HIT, 4]).log(player("monk"))
    assert log[-4:] == ["ogre's dodge 4", "ogre is hit", "Physical damage +10 = 14", "ogre is hurt"]


def test_identifying_shows_the_lower_defence_and_no_numbers():
    known = Fight(guardian={}, ogre={"identification": "Auto"}).report(player("guardian"))["units"]["ogre"]
    assert (known["lower_defense"], known["hate_multiplier"], known["skills"], "hp" in known) == (
        "magic",
        2,
        ["club"],
        False,
    )


@pytest.mark.parametrize("secret", [{"statuses": ["Hidden"]}, {"at": "C2"}], ids=["Hidden", "under fog"])
def test_an_unseen_enemy_is_refused_like_none(secret):
    command = {"do": "use", "unit": "guardian", "action": "basic_magic_attack", "targets": ["rat"]}
    there, gone = Fight(guardian={}, rat=secret, board={"fog": ["C2"]}), Fight(guardian={}, board={"fog": ["C2"]})
    assert str(there.denied(command, player("guardian"))) == str(gone.denied(command, player("guardian")))
    assert there.view(player("guardian")) == gone.view(player("guardian"))


@pytest.mark.parametrize(("hit", "asked"), [([3, 3], {"ogre": ("fate_reroll", "pass")}), ([3, 4], {})])
def test_the_table_waits_for_an_enemys_reroll_only_if_it_has_a_fair_chance(hit, asked):
    assert duel({"damage": 9}, ogre={"fate": 2}).send(STRIKE, player("guardian"), [*hit, 1, 2]).asked == asked


def test_the_gm_can_ask_to_be_offered_a_fate_die_on_an_enemys_dodge():
    fight = duel({"damage": 9}, ogre={"fate": 2}).do("habit", unit="ogre", ask_every_roll=True)
    assert fight.send(STRIKE, player("guardian"), [5, 5]).asked == {"ogre": ("fate_die", "roll")}


def test_always_buys_one_fate_die_for_a_roll():
    fight = duel({"damage": 9}, guardian={"fate": 3}).do("habit", unit="guardian", choice="fate_die", mode="always")
    assert fight.send(STRIKE, player("guardian"), [4, 4, 4, 1, 2])["guardian"]["fate"] == 2
