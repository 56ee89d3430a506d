import json

from engine.core import saves
from engine.core.viewer import GM
from engine.core.words import plain
from engine.ui.cards import Sheet
from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, player

ME = player("guardian")
BLOW = attack({"damage": 20, "type": "direct"}, timing="Major", range="Close")


def fight_of(ogre_at, blow=BLOW, **others):
    return Fight(
        guardian={"at": "A1", "initiative": 99, "fate": 0, "knows": {"it": blow}}, ogre={"at": ogre_at}, **others
    )


def aimed(fight, **draft):
    return fight.card(ME, open="aim", unit="guardian", action="it", **draft)


def rat(at, **fields):
    return {"side": "enemy", "at": at, "hp": 5} | fields


def test_a_target_out_of_reach_is_offered_with_the_cheapest_move():
    for at, label, left in (("C1", "Run to C1", ("Minor", "Instant")), ("E1", "Dash to E1", ("Instant",))):
        fight = fight_of(at)
        full = fight.state.units["ogre"].hp
        (pick,) = (pick for pick in aimed(fight).picks if pick.kind == "far")
        button = fight.card(ME, **json.loads(pick.act)).buttons[0]
        assert (plain(button.label), button.why_not) == (f"{label} and attack", None)
        state = fight.send(button.act, ME, HIT).state
        assert (str(state.units["guardian"].at), state.units["ogre"].hp) == (at, full - 20)
        assert set(state.round.left) <= set(left)


def test_nothing_is_offered_beyond_a_dash_and_such_an_order_moves_nobody():
    fight = fight_of("H8")
    assert [(pick.id, pick.kind) for pick in aimed(fight).picks] == [("guardian", "unlikely")]
    assert fight.refusal("guardian", "it", "ogre", after_move={"square": "C1"}) == "out_of_range"
    assert str(fight.state.units["guardian"].at) == "A1"


def test_another_square_in_range_can_be_chosen():
    fight = fight_of("D1", BLOW | {"range": 2})
    card = aimed(fight, targets=["ogre"])
    assert plain(card.buttons[0].label) == "Run to B1 and attack"
    (other,) = (mark for mark in card.marks if mark.square == "C1")
    assert plain(fight.card(ME, **json.loads(other.act)).buttons[0].label) == "Run to C1 and attack"


def test_a_hindered_move_keeps_the_major():
    fight = fight_of("C1", rat=rat("A1"))
    card = aimed(fight, targets=["ogre"])
    assert "The move may be Hindered. Then the action is not made." in [plain(note.label) for note in card.notes]
    (prompt,) = fight.send(card.buttons[0].act, ME).state.flow.prompts
    state = fight.send(json.dumps({"do": "answer", "prompt": prompt.id, "choose": "hinder"}), GM).state
    assert (str(state.units["guardian"].at), "Major" in state.round.left, state.flow.steps) == ("A1", True, ())


def test_the_attack_outlasts_a_restart_and_follows_once_the_move_is_let_pass():
    fight = fight_of("C1", rat=rat("A1"))
    full, order = fight.state.units["ogre"].hp, aimed(fight, targets=["ogre"]).buttons[0].act
    (prompt,) = fight.send(json.loads(order) | {"adjust": {"damage": "+3"}}, ME).state.flow.prompts
    assert saves.load(type(fight.state), saves.dump(fight.state)) == fight.state
    fight.send({"do": "answer", "prompt": prompt.id, "choose": "pass"}, GM, HIT)
    assert fight.state.units["ogre"].hp == full - 23


def test_a_hidden_enemy_changes_nothing_on_the_card():
    plainly, watched = fight_of("C1"), fight_of("C1", rat=rat("A1", statuses=["Hidden"]))
    assert aimed(plainly, targets=["ogre"]) == aimed(watched, targets=["ogre"])


def test_the_gm_drags_the_active_unit_by_the_rules_and_is_asked_about_a_shift():
    fight = fight_of("A1")
    (grip,) = fight.view(GM).grips
    marks = {mark.square: mark for mark in fight.card(GM, **json.loads(grip.aim)).marks}
    assert [marks[at].kind for at in ("B1", "C1", "E1")] == ["safe", "reach", "far"]
    shift, run = fight.card(GM, **json.loads(marks["B1"].act)).buttons
    assert (plain(shift.label), plain(run.label)) == ("Shift", "Run")
    assert str(fight.send(shift.act, GM).state.units["guardian"].at) == "B1"


def test_a_line_is_offered_with_the_move_that_lines_its_target_up():
    for choice in ("Pick", "All"):
        beam = attack({"damage": 3, "type": "direct"}, timing="Major", range="Close", target=f"Line 3 ({choice})")
        beam["check"] = "Automatic"
        fight = fight_of("D2", beam, rat=rat("C2"))
        full = fight.state.units["ogre"].hp
        pick = next(pick for pick in aimed(fight).picks if pick.id == "ogre")
        card = fight.card(ME, **json.loads(pick.act))
        assert (pick.kind, plain(card.buttons[0].label)) == ("far", "Run to A2 and attack")
        assert {mark.square for mark in card.marks if mark.kind == "area"} == {"A2", "B2", "C2", "D2"}
        assert {pick.id for pick in card.picks if pick.chosen} >= {"ogre", "rat"}
        units = fight.send(card.buttons[0].act, ME).state.units
        assert (units["ogre"].hp, units["rat"].hp) == (full - 3, 2)


def test_a_click_on_an_opponent_offers_an_attack_that_reaches_it_or_else_its_sheet():
    for at, label in (("A1", "Attack"), ("C1", "Run to C1 and attack")):
        card = fight_of(at).card(ME, open="engage", unit="guardian", target="ogre")
        assert (plain(card.buttons[0].label), json.loads(card.buttons[0].act)["targets"]) == (label, ["ogre"])
    assert isinstance(fight_of("H8").card(ME, open="engage", unit="guardian", target="ogre"), Sheet)
