"""Adjusting an action or a roll by hand."""

import json

import pytest

from engine.core.words import plain
from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, duel, player, skill
from tests.kit import bot
from tests.kit.checks import reloaded

ANA = player("guardian")
PLAIN = {"hp": 100, "evasion": "0+2D", "physical_defense": 0, "hate_multiplier": 0, "accuracy": "0+2D", "fate": 0}
STRIKE = {"do": "use", "unit": "guardian", "action": "it", "targets": ["ogre"]}


def even(*effects, **block):
    return duel(*effects or [{"damage": "10 + 1D"}], guardian=PLAIN, ogre=PLAIN, **block)


def attacked(**guardian):
    """The ogre has rolled 8 to hit, and the guardian is asked to dodge."""
    ogre = PLAIN | {"initiative": 99, "knows": {"it": attack({"damage": "10 + 1D"})}}
    fight = Fight(guardian=PLAIN | guardian, ogre=ogre)
    return fight.send(STRIKE | {"unit": "ogre", "targets": ["guardian"]}, dice=[4, 4])


def answer(fight, **fields):
    return {"do": "answer", "prompt": fight.state.flow.prompts[0].id} | fields


@pytest.mark.parametrize(
    ("adjust", "dice", "hp"),
    [
        ({}, [3, 3, 3, 4], 100),
        ({"hit": "＋２"}, [3, 3, 3, 4, 1], 89),
        ({"hit": "+1D"}, [3, 3, 2, 3, 4, 1], 89),
        ({"dodge": "-1D", "damage": "5+1D"}, [3, 3, 4, 1, 2], 82),
        ({"dodge": -2, "damage": -30}, [3, 3, 3, 4, 1], 100),
    ],
)
def test_points_and_dice_reach_each_roll(adjust, dice, hp):
    assert even().send(STRIKE | {"adjust": adjust}, ANA, dice)["ogre"]["hp"] == hp


def test_healing_a_move_and_the_cost_in_hate():
    fight = even({"heal": 5, "to": "self"}, check="None", target="Self", cost="Hate 3").do("set", unit="guardian", hp=9)
    far = f"H{fight['guardian']['at'][1:]}"
    assert fight.refusal("guardian", "run", square=far)
    fight.use("guardian", "run", square=far, adjust={"move": 9})
    fight.use("guardian", "it", adjust={"healing": "1D", "hate": -5}, dice=[4])
    assert [fight["guardian"][name] for name in ("at", "hp", "hate")] == [far, 18, 0]


def test_another_shape_and_range():
    cast = {"guardian": PLAIN | {"at": "A1", "knows": {"it": attack({"damage": 7}, check="Automatic")}}}
    foes = {name: PLAIN | {"at": "D1", "initiative": 0, "side": "enemy"} for name in ("ogre", "imp")}
    fight, adjust = Fight(**cast, **foes), {"target": "Area (Pick)", "range": "3"}
    assert fight.refusal("guardian", "it", "ogre") == "out_of_range"
    card = fight.card(ANA, unit="guardian", action="it", targets=["ogre"], adjust=adjust, shape="")
    assert [pick.id for pick in card.picks if pick.chosen] == ["ogre", "imp"]
    fight.send(card.buttons[0].act, ANA)
    assert (fight["ogre"]["hp"], fight["imp"]["hp"]) == (93, 93)
    assert "Adjusted by Player: Target Area (Pick), Range 3 Sq" in fight.log(ANA)


def test_the_card_is_folded_until_wanted_and_its_odds_follow():
    fight, aimed = even({"damage": 12}), {"unit": "guardian", "action": "it", "targets": ["ogre"]}
    folded = fight.card(**aimed)
    assert not folded.fields
    unfolded = fight.card(**json.loads(folded.footer[0].act))
    assert [field.name.removeprefix("adjust.") for field in unfolded.fields][:3] == ["hit", "dodge", "damage"]
    card = fight.card(**json.loads(unfolded.draft), adjust={"hit": "20", "damage": "24", "hate": "2"})
    # Only a fumble or a critical dodge is left: (35/36)².
    assert plain(card.toggles[0].aside) == "94.5% · avg 34.0 HP"
    assert card.buttons[0].detail == "20+2D"
    assert "0 → 2" in plain(card.notes[0].label)


def test_half_typed_or_idle_adjustments_say_why():
    fight = even()
    card = fight.card(unit="guardian", action="it", adjusting=True, adjust={"hit": "+"})
    assert "“+”" in plain(card.buttons[0].why_not)
    assert card.fields[0].value == "+"
    assert fight.refusal("guardian", "it", "ogre", adjust={"healing": 3}) == "cannot_adjust"
    assert fight.refusal("guardian", "it", "ogre", adjust={"hit": "SR"}) == "invalid"


def test_a_dodge_prompt_is_adjusted_and_follows():
    fight = attacked()
    opening = json.loads(fight.view(ANA).prompts[0].card.footer[0].act)
    card = bot.dialog(fight.game, opening | {"adjust": {"dodge": "+1D"}}, ANA)
    assert card.buttons[0].detail == "0+3D"
    fight.send(json.loads(card.buttons[0].act) | {"adjust": {"dodge": "+1D"}}, ANA, [3, 3, 3])
    assert fight["guardian"]["hp"] == 100
    assert "Adjusted by Player: Dodge Check +1D" in fight.log(ANA)


def test_a_roll_that_has_been_made_is_adjusted():
    fight = attacked(fate=1)
    fight.send(answer(fight), ANA, [3, 4])
    assert "fate_reroll" in fight.asked["guardian"]
    assert fight.send(answer(fight, adjust={"dodge": 1}), ANA)["guardian"]["hp"] == 100


def test_a_reaction_adjusts_the_damage_that_it_answers():
    fight = attacked(knows={"brace": skill("Before Damage", {"manual": "Halve it."})})
    fight.send(answer(fight), ANA, [1, 2, 4])
    assert fight.send(answer(fight, choose="brace", adjust={"damage": -7}), ANA)["guardian"]["hp"] == 93


def test_it_survives_a_pause_and_an_enemys_amounts_are_secret():
    ogre = PLAIN | {"initiative": 99, "knows": {"it": attack({"damage": 10})}}
    fight = Fight(guardian=PLAIN, ogre=ogre)
    fight.send(STRIKE | {"unit": "ogre", "targets": ["guardian"], "adjust": {"damage": 31}}, dice=HIT[:2])
    assert reloaded(fight.game).state == fight.state
    assert "Adjusted by GM" in fight.log(ANA)
    assert not any("31" in line for line in fight.log(ANA))
    assert fight.send(answer(fight), ANA, HIT[2:])["guardian"]["hp"] == 59


def test_called_checks_and_plain_ones():
    fight = Fight(start=False, guardian=PLAIN | {"athletics": "0+2D"})
    fight.send({"do": "check", "unit": "guardian", "attribute": "athletics", "adjust": {"hit": "1+1D"}}, ANA, [1, 2, 3])
    assert any("+1 = 7" in line for line in fight.log(ANA))
    fight.send({"do": "ask_check", "units": ["guardian"], "attribute": "athletics"})
    assert fight.denied(answer(fight, adjust={"damage": 1}), ANA).code == "cannot_adjust"
    fight.send(answer(fight, adjust={"hit": 4}), ANA, [2, 3])
    assert any("+4 = 9" in line for line in fight.log(ANA))
