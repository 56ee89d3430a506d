from fractions import Fraction
from random import Random

import pytest

from engine.core.dice import ScriptedDice, WrongDice
from engine.core.ruleset import Context, Query
from engine.core.viewer import GM
from engine.core.words import plain
from engine.rulesets.log_horizon.ruleset import RULESET
from engine.rulesets.log_horizon.views.table.drafts import Draft
from engine.rulesets.log_horizon.views.table.odds import odds
from tests.engine.rulesets.log_horizon.rules.table import Fight, attack, duel, player, skill

STRIKE = {"unit": "ogre", "action": "it", "targets": ["guardian"]}
CRUSH = [{"damage": "8 + 1D"}, {"bonus_damage": 4, "when": "Result 9"}]
TOUGH = {"knows": {"tough": skill("Constant", {"reduce_damage": "1D"})}}


def every_throw(state, faces=()):
    """The engine plays the attack once for each way that its dice can fall: the chance, and the target afterwards."""
    try:
        after = RULESET.apply(state, STRIKE | {"do": "use"}, Context(GM, ScriptedDice(Random(0), faces)))
    except WrongDice:
        for face in range(1, 7):
            yield from every_throw(state, (*faces, face))
    else:
        assert not after.flow.prompts
        yield Fraction(1, 6 ** len(faces)), after.units["guardian"]


@pytest.mark.parametrize(
    ("effects", "ogre", "guardian"),
    [
        (CRUSH, {"accuracy": "6+1D"}, {"evasion": "3+1D", "statuses": ["Barrier: 3", "Pursuit: 2", "Cancel: 1"]}),
        (CRUSH, {"accuracy": "2+2D", "statuses": ["Overconfident"]}, {"evasion": 8, "hp": 9}),
        (CRUSH, {"accuracy": 9}, {"evasion": "0+2D"}),
        ([{"damage": 12}, {"bonus_damage": 9, "when": "Critical"}], {"accuracy": "0+3D"}, {"evasion": 15}),
        ([{"damage": "12 + 1D"}], {"accuracy": "6+1D"}, {"evasion": 9} | TOUGH),
        (
            [{"damage": "9 + 1D"}, {"damage": "1D", "type": "direct", "weakness": True}],
            {"accuracy": "6+1D"},
            {"evasion": 9, "statuses": ["Barrier: 2", "Weakness: 3"]},
        ),
        ([{"damage": 14}, {"damage": "1D", "type": "magic", "when": "Failure"}], {"accuracy": "6+1D"}, {"evasion": 9}),
        (
            [{"damage": 9}, {"bonus_damage": 5, "when": "2D: 8+"}, {"bonus_damage": 2, "when": "1D: 6"}],
            {"accuracy": "6+1D"},
            {"evasion": 9},
        ),
    ],
    ids=[
        "statuses",
        "Overconfident",
        "fixed",
        "Critical",
        "dice of protection",
        "later damage",
        "Failure",
        "dice riders",
    ],
)
def test_the_odds_match_brute_force(effects, ogre, guardian):
    fight = Fight(guardian=guardian | {"fate": 0}, ogre=ogre | {"knows": {"it": attack(*effects)}})
    state = fight.do("set", unit="guardian", hate=1).do("habit", unit="guardian", auto_roll=True).state
    throws = list(every_throw(state))
    hits = sum(chance for chance, after in throws if after.hate == 0 or after.down)
    lost = sum(chance * (state.units["guardian"].hp - after.hp) for chance, after in throws)
    action, _ = Draft.asked(state, Query(GM, "aim", STRIKE)).declared()
    assert 0 < hits < 1
    assert odds(state, action, 0) == (hits, lost)


def asides(card):
    return {plain(toggle.label): plain(toggle.aside) for toggle in card.toggles}


def test_the_gm_sees_the_odds_and_a_player_does_not():
    fight = duel({"damage": 10, "type": "direct"}, ogre={"evasion": 10})
    assert asides(fight.card(unit="guardian", action="it")) == {"ogre": "41.7% · avg 4.2 HP"}
    assert asides(fight.card(player("guardian"), unit="guardian", action="it")) == {"ogre": "not identified"}


def test_the_forecasts_count_the_action_skills_that_are_ticked():
    heave = skill("Action", {"modify": "hit", "by": 1}, {"bonus_damage": 2}, cost="Hate 2")
    knows = {"it": attack({"damage": 10, "type": "direct"}, cost="Hate 1"), "heave": heave}
    card = duel(guardian={"knows": knows}, ogre={"evasion": 10}).card(unit="guardian", action="it", along=["heave"])
    assert asides(card)["ogre"] == "58.3% · avg 7.0 HP"
    assert plain(card.notes[0].label) == "guardian's Hate 0 → 3. Hate Top: guardian"


def test_the_hate_forecast_names_who_will_be_top():
    fight = duel({"hate": -1, "to": "allies"}, cost="Hate 2").do("set", unit="monk", hate=2)
    card = fight.card(player("guardian"), unit="guardian", action="it")
    assert plain(card.notes[-1].label) == "guardian's Hate 0 → 2, monk's Hate 2 → 1. Hate Top: guardian"


def test_the_hate_forecast_tells_nothing_of_an_enemys_numbers():
    gloat = {"hate": 2, "to": "self", "when": "Target HP <= 50"}
    fights = [duel(gloat, cost="Hate 1", ogre={"hp": hp}) for hp in (40, 80)]
    weak, strong = (fight.card(player("guardian"), unit="guardian", action="it") for fight in fights)
    assert weak == strong


def test_a_reaction_is_offered_with_its_hate_forecast():
    brace = skill("Before Damage", {"reduce_damage": 5}, cost="Hate 2")
    fight = Fight(
        guardian={"knows": {"brace": brace}}, ogre={"knows": {"it": attack({"damage": 20}, check="Automatic")}}
    )
    (prompt,) = fight.send(STRIKE | {"do": "use"}).view(player("guardian")).prompts
    assert plain(prompt.card.notes[0].label) == "brace · guardian's Hate 0 → 2. Hate Top: guardian"
