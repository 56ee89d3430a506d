"""Choices, payments, and effects that stop or turn aside what they answer."""

from fractions import Fraction

import pytest

from engine.core.errors import Refusal
from engine.core.knowledge import EVERYTHING
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.rules.queries.declaration import declare, known_action
from engine.rulesets.log_horizon.views.table.odds import odds
from tests.engine.rulesets.log_horizon.rules.table import HIT, MISS, Fight, attack, duel, player, skill

BLOW = attack({"damage": 20}, {"status": "Rigor"}, limit="1/scene", tags=["Melee Attack"])
AT_ONE = {"target": "Single", "range": 4, "check": "Automatic"}


def struck(answer, blow=BLOW, guardian=None, **ogre):
    """The ogre is to act and knows `it`. The guardian knows `answer`."""
    return Fight(
        guardian={"knows": {"answer": answer}} | (guardian or {}), monk={}, ogre={"knows": {"it": blow}} | ogre
    )


def answering(fight, *targets, more=None, **fields):
    return fight.use("ogre", "it", *targets, answers=[("guardian", "answer", more or {})], **fields)


@pytest.mark.parametrize(
    ("fate", "answers", "left", "statuses"), [(2, ["pay"], 0, []), (2, ["pass"], 2, ["Dazed"]), (1, [], 1, ["Dazed"])]
)
def test_paying_to_avoid(fate, answers, left, statuses):
    it = attack({"avoid": "Fate 2", "effects": [{"status": "Dazed"}]}, check="Automatic")
    fight = Fight(guardian={"fate": fate}, ogre={"knows": {"it": it}})
    fight.use("ogre", "it", "guardian", answers=[("guardian", answer) for answer in answers])
    assert (fight["guardian"]["fate"], fight.has("guardian")) == (left, statuses)


@pytest.mark.parametrize(("who", "asked"), [("user", ["ogre", "ogre"]), ("target", ["guardian", "monk"])])
def test_a_choice_for_each_target(who, asked):
    it = attack({"ask": who, "effects": [{"status": "Dazed"}, {"hate": 2}]}, check="Automatic", target="2 targets")
    fight = Fight(guardian={}, monk={}, ogre={"knows": {"it": it}})
    fight.use("ogre", "it", "guardian", "monk", answers=list(zip(asked, "21", strict=True)))
    assert (fight["guardian"]["hate"], fight.has("guardian"), fight.has("monk")) == (2, [], ["Dazed"])


def test_riders_group_the_alternatives_and_are_not_offered_at_declaration():
    ways = [
        {"status": "Dazed", "when": "Choice: Daze"},
        {"status": "Rigor", "when": "Choice: Daze"},
        {"status": "Decay: 1", "when": "Choice: Rot"},
    ]
    fight = duel({"ask": "user", "effects": ways})
    assert fight.state.skills["it"].optional_riders == ()
    fight.use("guardian", "it", "ogre", dice=HIT, answers=[("guardian", "Choice: Daze")])
    assert fight.has("ogre") == ["Dazed", "Rigor"]


@pytest.mark.parametrize(
    ("picks", "statuses"), [("31", ["Confusion", "Dazed"]), (["2", "pass"], ["Rigor"]), (["pass"], [])]
)
def test_choosing_up_to_two(picks, statuses):
    ways = [{"status": name} for name in ("Dazed", "Rigor", "Confusion")]
    fight = duel({"ask": "user", "count": 2, "may": True, "effects": ways})
    assert (
        fight.use("guardian", "it", "ogre", dice=HIT, answers=[("guardian", pick) for pick in picks]).has("ogre")
        == statuses
    )


def test_a_player_is_not_asked_about_one_whom_they_cannot_see():
    ways = {"ask": "user", "effects": [{"status": "Dazed"}, {"status": "Rigor"}]}
    fight = duel(ways, check="Automatic", target="Area (All)", only="Target: Opponent", ogre={"statuses": ["Hidden"]})
    assert list(fight.send({"do": "use", "unit": "guardian", "action": "it"}, player("guardian")).asked) == ["ogre"]


def test_each_target_rolls_for_itself():
    roll = {"roll_each": "1D", "effects": [{"damage": "Rolled x 10", "type": "direct", "when": "Rolled < 4"}]}
    fight = Fight(guardian={}, monk={}, ogre={"knows": {"it": attack(roll, check="Automatic", target="2 targets")}})
    fight.use("ogre", "it", "guardian", "monk", dice=[5, 2])
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (60, 50)


def test_only_fate_and_hate_can_be_paid_to_avoid():
    with pytest.raises(Refusal, match="Fate or Hate"):
        duel({"avoid": "HP 5", "effects": []})


def test_repeated_effects():
    fight = duel({"repeat": "SR + 2", "effects": [{"status": "Pursuit: 2"}]}).use("guardian", "it", "ogre", dice=HIT)
    assert fight.has("ogre") == ["Pursuit: 2"] * 3


@pytest.mark.parametrize(("answers", "dice", "hp"), [([], [], 60), ([("ogre", "pay")], HIT, 50)])
def test_a_cancelled_action_is_spent_and_does_nothing(answers, dice, hp):
    hush = skill("Refer", {"avoid": "Fate 1", "effects": [{"cancel": "action"}]}, on="Acts", **AT_ONE)
    fight = struck(hush, fate=1).use("ogre", "it", "guardian", dice=dice, answers=[("guardian", "answer"), *answers])
    assert (fight["guardian"]["hp"], fight.state.actions) == (hp, ())
    assert fight.state.units["ogre"].uses
    assert "Major" not in fight.state.round.left


def test_an_action_that_is_taken_back_is_declared_anew():
    fold = skill("Refer", {"move": 2, "type": "safe"}, {"cancel": "declaration"}, on="Targeted")
    fight = answering(struck(fold), "guardian", more={"square": "D2"})
    assert fight.refusal("ogre", "it", "guardian") == "out_of_range"
    assert fight.use("ogre", "it", "monk", dice=HIT)["monk"]["hp"] == 58


def test_a_move_is_stopped_as_it_leaves_a_square():
    palm = skill(
        "Refer",
        {"cancel": "move"},
        on="Leaves",
        watch="Target: Opponent",
        requires="Event: Willing",
        **AT_ONE | {"range": 0},
    )
    assert struck(palm).use("ogre", "shift", square="C2", answers=[("guardian", "answer")])["ogre"]["at"] == "B2"


@pytest.mark.parametrize(("by", "square"), [(1, "D2"), (3, "B2")])
def test_a_forced_move_is_shortened(by, square):
    firm = skill("Refer", {"cancel": "move", "by": by}, on="Starts Moving", requires="Event: Forced")
    fight = struck(firm, attack({"move": 3, "type": "safe", "forced": True}, check="Automatic"))
    fight.use("ogre", "it", "guardian", answers=[("ogre", "move", {"square": "E2"}), ("guardian", "answer")])
    assert fight["guardian"]["at"] == square


@pytest.mark.parametrize(
    ("had", "given", "left"),
    [
        ([], "Pursuit: 8", ["Pursuit: 3"]),
        (["Pursuit: 5"], "Pursuit: 5", ["Pursuit: 5"]),
        (["Decay: 6"], "Decay: 9", ["Decay: 6"]),
        (["Dazed"], "Dazed", ["Dazed"]),
        ([], "Dazed", []),
    ],
)
def test_a_status_is_lessened_as_it_is_gained(had, given, left):
    shrug = skill("Constant", {"on": "Gains Status", "effects": [{"cancel": "status", "by": 5}]})
    fight = struck(shrug, attack({"status": given}, check="Automatic"), {"statuses": had})
    assert fight.use("ogre", "it", "guardian").has("guardian") == left


def test_a_cure_is_undone():
    nail = skill(
        "Refer", {"cancel": "status"}, on="Loses Status", watch="Target: Opponent", requires="Event: Cured", **AT_ONE
    )
    fight = struck(nail, statuses=["Rigor"], fate=1)
    fight.do("cure", unit="ogre", status="Rigor", answers=[("guardian", "answer")], **{"with": "Fate"})
    assert fight.has("ogre") == ["Rigor"]


def test_a_damage_roll_is_lessened_for_every_target():
    parry = skill("Refer", {"cancel": "damage", "by": "Attack"}, on="Rolls Damage", watch="Target: Opponent", **AT_ONE)
    fight = answering(
        struck(parry, attack({"damage": "20 + 1D"}, target="2 targets")), "guardian", "monk", dice=[*HIT, 1, 2, 3]
    )
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (60 - 5, 70 - 7)


@pytest.mark.parametrize("timing", ["Before Check", "After Check", "Before Damage"])
def test_a_hit_counts_as_dodged(timing):
    fight = answering(
        struck(skill(timing, {"outcome": "dodged"}), guardian={"statuses": ["Pursuit: 5"]}), "guardian", dice=HIT
    )
    assert (fight["guardian"]["hp"], fight.has("guardian")) == (60, ["Pursuit: 5"])


@pytest.mark.parametrize("outcome", ["hit", "fumble"])
def test_a_dodge_counts_as_failed(outcome):
    fight = answering(struck(skill("Before Check", {"outcome": outcome})), "guardian", dice=MISS)
    assert fight["guardian"]["hp"] == 50


def test_only_the_lowest_die_is_rolled_again():
    again = skill("After Check", {"outcome": "reroll", "dice": 1}, requires="Check: Six")
    assert answering(struck(again), "guardian", dice=[5, 5, 6, 1, 6])["guardian"]["hp"] == 60


@pytest.mark.parametrize("dice", [[5, 5, 1, 2, 3, 3], [1, 2, 5, 5, 3, 3]])
def test_the_better_of_two_rolls_counts(dice):
    assert duel({"damage": 10}, {"outcome": "best of two"}).use("guardian", "it", "ogre", dice=dice)["ogre"]["hp"] == 75


@pytest.mark.parametrize(
    ("outcome", "chance"),
    [("hit", 1), ("critical", 1), ("fumble", 0), ("best of two", 1 - Fraction(15, 36) ** 2)],
)
def test_the_odds_know_a_decided_outcome(outcome, chance):
    state = duel({"damage": 10}, {"outcome": outcome}, ogre={"evasion": 9}).state
    guardian = state.units["guardian"]
    action, _ = declare(state, EVERYTHING, guardian, known_action(state, guardian, "it"), Orders(targets=["ogre"]))
    assert odds(state, action, 0).chance == chance


def test_a_dodged_attack_is_turned_on_its_user():
    back = {"on": "Dodged", "until": "action", "effects": [{"deflect": True, "to": "target"}]}
    fight = answering(struck(skill("Before Check", back)), "guardian", dice=MISS)
    assert (fight["guardian"]["hp"], fight["ogre"]["hp"], fight.has("ogre")) == (60, 65, ["Rigor"])


def test_an_area_attack_is_drawn_onto_one():
    loom = skill(
        "After Check", {"redirect": True, "sole": True}, watch="Target: Opponent", requires="Action: Area", **AT_ONE
    )
    fight = answering(struck(loom, BLOW | {"target": "Area (Pick)"}), "monk", "guardian", dice=HIT)
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (50, 70)


def test_taking_an_allys_place_as_it_is_targeted():
    step_in = skill("Refer", {"redirect": True}, on="Targeted", watch="Target: Ally", **AT_ONE)
    fight = answering(struck(step_in), "monk", dice=HIT)
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (50, 70)


def test_a_reaction_on_oneself_reaches_the_attacker():
    thorns = skill("Before Damage", {"reduce_damage": 4}, {"damage": 7, "type": "direct", "to": "attacker"})
    fight = answering(struck(thorns), "guardian", dice=HIT)
    assert (fight["guardian"]["hp"], fight["monk"]["hp"], fight["ogre"]["hp"]) == (54, 70, 73)


def test_an_action_gains_a_target_as_it_is_declared():
    widen = {"secondary": "Single", "range": 4, "effects": [{"deflect": True}]}
    fight = struck(skill("Refer", widen, on="Acts", watch="Target: Opponent"))
    answers = [("guardian", "answer"), ("guardian", "secondary", {"targets": ["monk"]})]
    fight.use("ogre", "it", "guardian", dice=[5, 5, 6, 6, 1, 2], answers=answers)
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (60, 58)


def test_only_those_just_damaged_are_tended():
    tend = skill(
        "Refer",
        {"status": "Regen: 1"},
        on="Acted",
        watch="Target: Opponent",
        target="Area (All)",
        only="Target: Just Damaged",
    )
    fight = answering(struck(tend, attack({"damage": 9}, target="2 targets")), "guardian", "monk", dice=[*HIT, 1, 2])
    assert (fight.has("guardian"), fight.has("monk")) == ([], ["Regen: 1"])


def test_a_targets_fumble_and_place_among_the_targets():
    marks = {"status": "Dazed", "when": "Target: Fumbled"}, {"status": "Rigor", "when": "Target: Lowest Hate"}
    fight = struck(skill("Minor"), attack(*marks, target="2 targets")).do("set", unit="guardian", hate=3)
    fight.use("ogre", "it", "guardian", "monk", dice=[6, 5, 1, 1, 1, 2])
    assert (fight.has("guardian"), fight.has("monk")) == (["Dazed"], ["Rigor"])


def test_an_effect_before_the_check():
    first = {"on": "Acts", "until": "action", "effects": [{"remove": "Staggered"}]}
    fight = duel({"damage": 10}, first, guardian={"statuses": ["Staggered"]})
    assert fight.use("guardian", "it", "ogre", dice=HIT)["ogre"]["hp"] == 75
