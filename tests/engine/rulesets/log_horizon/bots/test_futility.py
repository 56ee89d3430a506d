"""It does not go on with what comes to nothing."""

import pytest

from engine.core.words import plain
from tests.engine.rulesets.log_horizon.bots.table import auto, enemy, hero, hp, hurt, plan
from tests.engine.rulesets.log_horizon.rules.table import Fight, attack, document, skill
from tests.kit.encounters import trial

ANYONE = {"check": "Automatic", "target": "Single", "range": 4}
FIRE = {"kind": "Terrain", "trigger": "Stay", "at": "B2", "effects": [{"damage": 30}]}


@pytest.mark.parametrize(
    ("boss_at", "healing", "props", "revived"),
    [("B2", 10, {}, False), ("B2", 60, {}, True), ("E3", 10, {}, True), ("E3", 10, {"fire": FIRE}, False)],
)
def test_it_revives_only_one_who_may_live_to_act(boss_at, healing, props, revived):
    knows = {
        "rouse": skill("Major", {"remove": ["Incapacitated"]}, {"heal": healing}, **ANYONE),
        "dart": attack({"damage": 20}, range=6),
    }
    cast = {"healer": hero("A1", initiative=20, knows=knows), "tank": hero(**hurt(0))}
    assert bool(auto(boss=enemy(boss_at, tags=["Boss"]), props=props, **cast)["tank"]["hp"]) == revived


def after_a_blow_at_the_golem(golem=None, knows=None, **others):
    """What the second of two heroes means to do."""
    heroes = {
        "ann": hero(initiative=30, skills=["slam"]),
        "bob": hero(initiative=20, skills=["slam"], knows=knows or {}),
    }
    fight = Fight(golem=enemy(**golem or {"physical_defense": 25}), **others, **heroes)
    meant = plan(fight.use("ann", "slam", "golem").end_turns("ann"), "bob")
    return plain(meant.actions[-1]).lower(), meant.targets[0].unit


def test_a_hero_turns_from_armour_that_stopped_a_blow_but_not_from_a_barrier():
    assert after_a_blow_at_the_golem(imp=enemy("C2")) == ("slam", "imp")
    assert after_a_blow_at_the_golem({"statuses": ["Barrier 20"]}, imp=enemy("C2")) == ("slam", "golem")


@pytest.mark.parametrize(
    "other",
    [
        attack({"damage": 10, "type": "magic"}),
        skill("Major", {"status": "Dazed"}, **ANYONE),
        skill("Major", {"status": "Barrier 8"}, **ANYONE),
    ],
)
def test_a_hero_tries_something_else_on_armour_that_stopped_a_blow(other):
    assert after_a_blow_at_the_golem(knows={"other": other})[0] == "other"
    assert after_a_blow_at_the_golem({"physical_defense": 5}, {"other": other})[0] == "slam"


def test_a_blow_that_gets_through_shows_that_the_armour_is_gone():
    heroes = {"ann": hero(initiative=30, skills=["slam"]), "bob": hero(initiative=20, skills=["slam"])}
    fight = Fight(golem=enemy(statuses=["Cancel 30"]), **heroes).use("ann", "slam", "golem").end_turns("ann")
    assert fight.state.round.glances == (("golem", "physical", 20),)
    fight.do("take", unit="golem", status="Cancel").use("bob", "slam", "golem")
    assert fight.state.round.glances == (("golem", "physical", 19),)


@pytest.mark.parametrize(("multiplier", "left"), [(0, [60, 40]), (2, [58, 60])])
def test_an_enemy_passes_over_a_hate_top_that_it_cannot_hurt_at_all(multiplier, left):
    fight = Fight(troll=enemy(hate_multiplier=multiplier), tank=hero(physical_defense=20), mage=hero())
    reason = plain(plan(fight.do("set", unit="tank", hate=1), "troll").reason)
    assert reason == ("The Hate Top" if multiplier else "It cannot hurt the Hate Top")
    assert hp(fight.do("auto"), "tank", "mage") == left


def test_an_archer_shifts_clear_and_shoots_rather_than_be_hindered_on_its_way_to_the_hate_top():
    archer = enemy(skills=[], knows={"shot": attack({"damage": 20}, range=2, tags=["Ranged Attack"])})
    assert hp(auto({"top": 2}, archer=archer, guard=hero(), top=hero("F2")), "guard", "top") == [40, 60]


def test_heroes_identify_and_disable_a_gimmick_that_they_cannot_break():
    turret = enemy(tags=["Gimmick"], physical_defense=99, skills=[])
    assert trial(document(turret=turret, hero=hero(skills=["slam"]))).record(1).outcome == "party"


@pytest.mark.parametrize("party", ["skilled", "simple"])
def test_nobody_searches_for_enemies_once_the_last_has_fallen_in_cleanup(party):
    wilt = skill("Cleanup", {"damage": 99, "type": "direct", "to": "self"}, compulsory="Round >= 1")
    cast = {"troll": enemy(knows={"wilt": wilt}), "hero": hero()}
    log = [plain(event.text) for _, events in trial(document(**cast), party).replay(1) for event in events]
    assert any("troll is Incapacitated" in line for line in log) and not any("Detect" in line for line in log)


@pytest.mark.parametrize(("rank", "action"), [(1, "prop_disable"), (20, "slam")])
def test_a_hero_tries_to_disable_only_a_gimmick_that_is_likely_to_yield(rank, action):
    turret = enemy(tags=["Gimmick"], rank=rank, statuses=["Identified"])
    fight = Fight(
        turret=turret,
        hero=hero(initiative=20, accuracy=30, disable=12, knows={"slam": attack({"damage": 3 * rank + 2})}),
    )
    assert plain(plan(fight, "hero").actions[-1]).lower().replace(" ", "_") == action


def test_a_hero_stops_trying_to_disable_a_gimmick_that_withstood_a_good_try():
    turret = enemy(tags=["Gimmick"], statuses=["Identified"], disable_difficulty=30)
    heroes = {
        name: hero(initiative=initiative, accuracy=30, disable=12, knows={"jab": attack({"damage": 5})})
        for name, initiative in (("ann", 30), ("bob", 20))
    }
    fight = Fight(turret=turret, **heroes)
    assert plain(plan(fight, "ann").actions[-1]) == "Prop Disable"
    assert plain(plan(fight.do("auto"), "bob").actions[-1]).lower() == "jab"


@pytest.mark.parametrize(("hate", "shouts"), [(0, True), (12, False)])
def test_a_hurt_tank_buys_a_small_barrier_with_hate_only_if_it_needs_the_hate(hate, shouts):
    shout = skill("Minor", {"status": "Barrier: 6"}, cost="Hate 2")
    tank = hero(initiative=20, hp=90, physical_defense=9, skills=["slam"], knows={"shout": shout}, **hurt(40))
    fight = Fight(troll=enemy(hate_multiplier=4, statuses=["Identified"]), tank=tank, mage=hero("A1"))
    meant = plan(fight.do("set", unit="tank", hate=hate).do("set", unit="mage", hate=3), "tank")
    assert ("shout" in [plain(action).lower() for action in meant.actions]) == shouts


def test_a_charge_strikes_those_that_it_passed_and_tries_nobody_else():
    sweep = {"retarget": "Wide 20 (Pick)", "passed": True, "only": "Action: slam", "until": "turn"}
    charge = skill("Move", {"move": 2, "type": "safe"}, sweep, tags=["Movement"])
    fight = Fight(boar=enemy(knows={"charge": charge}), near=hero(), there=hero("C2"), far=hero("F2"))
    assert hp(fight.use("boar", "charge", path=["C2"]).do("auto"), "near", "there", "far") == [40, 40, 60]
