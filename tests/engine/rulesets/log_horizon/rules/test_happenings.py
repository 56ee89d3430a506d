"""Triggers, Refer skills that watch others, delayed effects, and what a fight remembers."""

from dataclasses import replace
from random import Random

import pytest

from engine.core.errors import Refusal, Unreadable
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.ruleset import RULESET
from engine.simulation import fight as simulation
from tests.engine.rulesets.log_horizon.rules.table import HIT, MISS, Fight, attack, duel, player, skill

MARK = {"fate": 1}
PRICK = {"damage": 3, "type": "direct", "to": "target"}


def on(happening, *effects, **fields):
    return skill("Constant", {"on": happening, "effects": list(effects or [MARK])} | fields)


def watching(trigger, *effects, ogre=None, **block):
    """The guardian is to act and knows `it`. The monk has the trigger, and no Fate until that fires."""
    monk = {"knows": {"watch": trigger}, "fate": 0, "initiative": 1}
    return Fight(
        guardian={"knows": {"it": attack(*effects, **block)}}, monk=monk, ogre={"initiative": 0} | (ogre or {})
    )


@pytest.mark.parametrize(
    ("happening", "watch", "only", "effects", "dice", "times"),
    [
        ("Targeted", "Target: Opponent", "Event: By Ally", [], MISS, 1),
        ("Acted", "Target: Ally", "Action: At Opponent", [], MISS, 1),
        ("Acted", "Target: Opponent", "", [], MISS, 0),
        ("Misses", "Target: Ally", "", [], MISS, 1),
        ("Hits", "Target: Ally", "Event: Failed Dodge", [], HIT, 1),
        ("Hits", "Target: Ally", "Event: Critical", [], HIT, 0),
        ("Rolls Damage", "Target: Ally", "Event Amount = 24", [{"damage": "20 + 1D"}], [*HIT, 4], 1),
        ("Damaged", "Target: Opponent", "Event: Main Damage", [{"damage": 30}, PRICK], HIT, 1),
        ("Gains Status", "Target: Opponent", "Event: Bad Status", [{"status": "Dazed"}, {"status": "Rigor"}], HIT, 2),
        ("Gains Status", "Target: Opponent", "Event: Bad Status", [{"forbid": "Minor", "until": "bad status"}], HIT, 1),
        ("Gives Status", "Target: Ally", "Event: Decay and Event Amount = 4", [{"status": "Decay: 4"}], HIT, 1),
        ("Loses Status", "Distance <= 9", "Event: Cured", [{"status": "Dazed"}, {"remove": "Dazed"}], HIT, 1),
        ("Healed", "Target: Opponent", "Event Amount = 5", [{"heal": 5}], HIT, 1),
        ("Hate Changes", "Target: Ally", "Event: Up", [{"hate": 2, "to": "self"}], HIT, 1),
        ("Hate Changes", "", "Event: Hate Under", [{"hate": 2, "to": "self"}], HIT, 1),
    ],
)
def test_a_trigger_fires_for_what_it_watches(happening, watch, only, effects, dice, times):
    fight = watching(on(happening, watch=watch, only=only), *effects).use("guardian", "it", "ogre", dice=dice)
    assert fight["monk"]["fate"] == times


@pytest.mark.parametrize(("damage", "broken"), [(4, 0), (5, 1)])
def test_a_barrier_that_breaks_is_used_up(damage, broken):
    trigger = on("Loses Status", watch="Target: Opponent", only="Event: Barrier and Event: Used Up")
    fight = watching(trigger, {"damage": damage, "type": "direct"}, ogre={"statuses": ["Barrier: 5"]})
    assert fight.use("guardian", "it", "ogre", dice=HIT)["monk"]["fate"] == broken


@pytest.mark.parametrize(
    ("happening", "watch", "times"),
    [
        ("Starts Moving", "Target: Ally", 1),
        ("Leaves", "Target: Ally and Distance = 0", 0),
        ("Leaves", "Target: Ally", 3),
        ("Enters", "Distance <= 2", 2),
        ("Enters", "Distance <= 2 and Distance Before > 2", 1),
    ],
)
def test_anothers_move(happening, watch, times):
    monk = {"knows": {"watch": on(happening, watch=watch)}, "fate": 0, "initiative": 1, "at": "E1"}
    fight = Fight(guardian={"at": "A1", "speed": 3}, monk=monk, ogre={"initiative": 0, "at": "H8"})
    assert fight.use("guardian", "run", square="D1")["monk"]["fate"] == times


def test_nobody_notices_one_who_is_hidden():
    monk = {"knows": {"watch": on("Acts", watch="Target: Opponent")}, "fate": 0}
    fight = Fight(monk=monk, ogre={"initiative": 99, "statuses": ["Hidden"], "knows": {"it": skill("Minor")}})
    assert fight.use("ogre", "it")["monk"]["fate"] == 0


@pytest.mark.parametrize("timing", ["Refer", "After Damage"])
def test_a_skill_answers_for_an_ally_and_is_aimed_at_the_culprit(timing):
    avenge = skill(timing, PRICK, on="Damaged", watch="Target: Ally", culprit=True, target="Single", range=4)
    fight = Fight(
        guardian={"knows": {"it": attack({"damage": 30})}},
        ogre={"initiative": 0},
        rat={"initiative": 0, "knows": {"avenge": avenge | {"check": "Automatic"}}},
    )
    before = fight["guardian"]["hp"]
    fight.use("guardian", "it", "ogre", dice=HIT, answers=[("rat", "avenge")])
    assert fight["guardian"]["hp"] == before - 3


def test_a_watching_skill_is_bound_to_the_one_whom_it_answers():
    soothe = skill("Refer", {"heal": 1}, on="Gains Status", watch="Target: Ally", target="Single", range=4)
    fight = Fight(
        guardian={"knows": {"it": skill("Minor", {"status": "Dazed"})}},
        monk={"knows": {"soothe": soothe}},
        ogre={"initiative": 0},
    )
    fight.send({"do": "use", "unit": "guardian", "action": "it"}, player("guardian"))
    assert fight.asked == {"monk": ("soothe", "pass")}
    assert (
        fight.denied({"do": "use", "unit": "monk", "action": "soothe", "targets": ["monk"]}, player("monk")).code
        == "wrong_target"
    )


def test_a_trigger_keeps_to_its_limit():
    trigger = on("Gains Status", watch="Target: Opponent", limit="1/round")
    fight = watching(trigger, {"status": "Dazed"}, {"status": "Rigor"}).use("guardian", "it", "ogre", dice=HIT)
    assert fight["monk"]["fate"] == 1


def test_a_crowd_that_sets_each_other_off_comes_to_rest():
    echo = on("Damaged", {"damage": 1, "type": "direct", "to": "target"}, watch="Distance <= 20")
    crowd = {f"imp{n}": {"at": "A1", "hp": 9000, "knows": {"echo": echo}} for n in range(10)}
    fight = Fight(guardian={"at": "A1", "knows": {"it": attack(PRICK, check="Automatic")}}, **crowd)
    assert 8300 < fight.use("guardian", "it", "imp0")["imp0"]["hp"] < 8990


def test_a_trigger_for_one_action_goes_with_it():
    rider = {"on": "Deals Damage", "until": "action", "effects": [{"status": "Dazed", "to": "target"}]}
    knows = {"it": attack({"damage": "30 + 1D"}), "twist": skill("Damage Roll", rider)}
    fight = Fight(guardian={"knows": knows}, ogre={"initiative": 0})
    fight.use("guardian", "it", "ogre", dice=[*HIT, 1], answers=[("guardian", "twist")])
    assert (fight.has("ogre"), fight.state.units["guardian"].lasting) == (["Dazed"], ())


def test_a_trigger_outlasts_the_skill_that_gave_it():
    fight = duel({"on": "Healed", "effects": [{"status": "Dazed"}]}).use("guardian", "it", "ogre", dice=HIT)
    mend = Skill(name="mend", timing="Instant", check="Automatic", target="Single", effects=[{"heal": 1}])
    state = replace(fight.state, skills=fight.state.skills | {"it": mend})
    played = simulation.Fight(RULESET, state, Random(0))
    played.play({"do": "use", "unit": "guardian", "action": "it", "targets": ["ogre"]})
    assert played.state.units["ogre"].holds("Dazed")


@pytest.mark.parametrize(
    ("moment", "turns"),
    [
        ("Turn End", 1),
        ("Initiative", 1),
        ("Their Turn", 2),
        ("Cleanup", 3),
        ("Round End", 3),
        ("Setup", 3),
        ("Next Turn", 3),
    ],
)
def test_a_delayed_effect_comes_once_at_its_moment(moment, turns):
    fight = duel({"later": moment, "effects": [{"damage": "SR + 2", "type": "direct"}]})
    full = fight["ogre"]["hp"]
    fight.use("guardian", "it", "ogre", dice=HIT)
    for number, unit in enumerate(["guardian", "monk", "ogre"] * 2):
        assert fight["ogre"]["hp"] == full - 3 * (number >= turns)
        fight.end_turns(unit)


@pytest.mark.parametrize(("damage", "kept"), [(0, []), (30, ["Rigor"])])
def test_a_delayed_effect_asks_what_happened_this_turn(damage, kept):
    release = {"later": "Turn End", "effects": [{"remove": "Rigor", "when": "Target Times(Turn: Damaged) = 0"}]}
    pin = skill("Move", {"status": "Rigor"}, release, target="Single", check="Automatic")
    fight = Fight(guardian={"knows": {"pin": pin, "it": attack({"damage": damage})}}, ogre={"initiative": 0})
    fight.use("guardian", "pin", "ogre").use("guardian", "it", "ogre", dice=HIT).end_turns("guardian")
    assert fight.has("ogre") == kept


@pytest.mark.parametrize(("second", "rounds", "marked"), [("ogre", 1, True), ("rat", 1, False), ("ogre", 2, False)])
def test_what_happened_last_round(second, rounds, marked):
    again = {"status": "Rigor", "when": "Times(Last Round: Deals Damage, Target, Flame/Cold) > 0"}
    it = attack({"damage": 12}, again, tags=["Cold"])
    fight = Fight(
        guardian={"knows": {"it": it}}, ogre={"initiative": 1}, rat={"initiative": 0, "hp": 99, "evasion": "0+2D"}
    )
    fight.use("guardian", "it", "ogre", dice=HIT).end_turns(*["guardian", "ogre", "rat"] * rounds)
    assert fight.use("guardian", "it", second, dice=HIT).has(second) == ["Rigor"] * marked


def test_times_refuses_what_is_no_happening():
    with pytest.raises(Unreadable):
        Formula.parse("Times(Round: Sneezes)")


@pytest.mark.parametrize(
    ("field", "hurt", "ends"),
    [("ends_on", "ogre", True), ("ends_on", "guardian", False), ("ends_on_giver", "guardian", True)],
)
def test_an_effect_ends_on_a_happening(field, hurt, ends):
    prick = skill("Refer", PRICK, target="Single", check="Automatic")
    fight = Fight(
        guardian={"knows": {"it": attack({"status": "Dazed", field: "Damaged"})}},
        monk={"knows": {"prick": prick}},
        ogre={"initiative": 0},
    )
    fight.use("guardian", "it", "ogre", dice=HIT).use("monk", "prick", hurt)
    assert fight.has("ogre") == ["Dazed"] * (not ends)


def test_an_effect_lasts_to_the_end_of_the_next_round():
    fight = duel({"status": "Flying", "until": "next round"}).use("guardian", "it", "ogre", dice=HIT)
    assert fight.end_turns("guardian", "monk", "ogre").has("ogre") == ["Flying"]
    assert fight.end_turns("guardian", "monk", "ogre").has("ogre") == []


@pytest.mark.parametrize(("statuses", "asked"), [([], ["guardian"]), (["Hidden"], [])])
def test_no_prompt_tells_of_an_unseen_target(statuses, asked):
    mist = skill("Minor", {"status": "Dazed"}, check="Automatic", target="Area (All)", only="Target: Opponent")
    knows = {"mist": mist, "gloat": skill("Refer", MARK, on="Gives Status")}
    fight = Fight(guardian={"knows": knows}, ogre={"initiative": 0, "statuses": statuses})
    assert list(fight.send({"do": "use", "unit": "guardian", "action": "mist"}, player("guardian")).asked) == asked


def test_the_end_of_a_scene_can_only_give_statuses():
    with pytest.raises(Refusal, match="can only give statuses"):
        Fight(guardian={"knows": {"it": skill("Minor", {"later": "Scene End", "effects": [{"move": 1}]})}})


@pytest.mark.parametrize("stacks", [[], ["Pursuit: 2", "Pursuit: 3"]])
@pytest.mark.parametrize(
    ("blow", "happening", "only", "fate"),
    [
        ({"pursuit": "all", "keeps_pursuit": True}, "Pursues", "", 2 + 3 + 2),
        ({"pursuit": "all"}, "Pursues", "Event: Largest", 3 + 1),
        ({"pursuit": "all"}, "Removes Status", "Event: Used Up", 2 + 3 + 2),
        ({}, "Pursues", "", 3 + 1),
    ],
)
def test_each_pursuit_that_is_set_off_is_a_happening(stacks, blow, happening, only, fate):
    knows, fate = {"it": attack({"damage": 1} | blow)}, fate if stacks else 0
    knows["watch"] = on(happening, {"fate": "Event Amount + 1"}, only=only)
    fight = Fight(guardian={"knows": knows, "fate": 0}, ogre={"initiative": 0, "statuses": stacks})
    assert fight.use("guardian", "it", "ogre", dice=HIT)["guardian"]["fate"] == fate


@pytest.mark.parametrize(("words", "fate"), [("", 4), (", Once Per Opponent", 1)])
def test_times_can_count_the_opponents_instead(words, fate):
    twice = skill("Minor", PRICK, PRICK, check="Automatic", target="2 targets", range=20)
    knows = {"twice": twice, "count": skill("Major", {"fate": f"Times(Turn: Deals Damage{words})"})}
    fight = Fight(guardian={"knows": knows, "fate": 0}, monk={"initiative": 1}, ogre={"initiative": 0})
    assert fight.use("guardian", "twice", "ogre", "monk").use("guardian", "count")["guardian"]["fate"] == fate


@pytest.mark.parametrize(("words", "fate"), [("By Ally", 1), ("By Self, By Opponent", 0)])
def test_an_action_knows_whose_it_is(words, fate):
    fight = watching(on("Hit", watch="Target: Targeted", only=f"Action: {words}"), {"damage": 1})
    assert fight.use("guardian", "it", "ogre", dice=HIT)["monk"]["fate"] == fate
