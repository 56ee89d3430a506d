"""Seals, locks, suspensions, and exceptions to the order of turns and to an attack."""

import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, duel, skill

SEAL = {"forbid": "Major", "counts_as": "Sealed", "release": 2}


def cursed(*effects, guardian=None, **block):
    """The ogre has put these on the guardian, and ended its turn."""
    curse = attack(*effects, check="Automatic", timing="Minor", **block)
    fight = Fight(guardian=guardian or {}, monk={}, ogre={"knows": {"curse": curse}})
    return fight.use("ogre", "curse", "guardian")


def cure(status, means="Fate"):
    return {"unit": "guardian", "status": status, "with": means}


def test_a_seal_is_lifted_for_its_price():
    assert cursed(SEAL).refused("cure", **cure("curse")) == "no_fate"
    fight = cursed(SEAL, guardian={"fate": 2}).end_turns("ogre")
    assert fight.refusal("guardian", "hide") == "forbidden"
    fight.do("cure", **cure("curse"))
    assert (fight["guardian"]["fate"], fight.state.units["guardian"].lasting) == (0, ())


@pytest.mark.parametrize(("removed", "left"), [("Bad Status", ["Dazed"]), ("Seal", [])])
def test_a_sealed_status_yields_only_to_what_removes_seals(removed, left):
    wash = skill("Refer", {"remove": removed})
    fight = cursed({"status": "Dazed", "counts_as": "seal"}, guardian={"knows": {"wash": wash}})
    assert fight.refused("cure", **cure("curse")) == "not_curable"
    assert fight.use("guardian", "wash").has("guardian") == left


@pytest.mark.parametrize(
    "ward", [{"immune": "Seal"}, {"on": "Gains Status", "only": "Event: Seal", "effects": [{"cancel": "status"}]}]
)
def test_a_seal_is_kept_off(ward):
    assert cursed(SEAL, guardian={"knows": {"ward": skill("Constant", ward)}}).state.units["guardian"].lasting == ()


def test_a_lock_against_fate_leaves_the_other_means():
    fight = cursed({"status": "Rigor"}, {"lock": "Rigor", "from_fate": True, "during": "Self: Rigor"}).end_turns("ogre")
    assert fight.refused("cure", **cure("Rigor")) == "locked"
    fight.do("cure", **cure("Rigor", "Minor"))
    assert (fight.has("guardian"), fight.state.units["guardian"].lasting) == ([], ())


def test_a_locked_status_outlasts_its_turn_and_ends_with_its_own_time():
    fight = cursed({"status": "Dazed", "until": "round"}, {"lock": "Dazed", "until": "round"})
    assert fight.end_turns("ogre", "guardian").has("guardian") == ["Dazed"]
    assert fight.end_turns("monk").has("guardian") == []


def test_locked_pursuit_and_hate_stay_after_a_hit():
    fight = cursed({"status": "Pursuit: 4"}, {"hate": 1}, {"lock": ["Pursuit", "Hate"], "until": "scene"})
    fight.use("ogre", "club", "guardian", dice=[*HIT, 1, 1])
    assert (fight.has("guardian"), fight["guardian"]["hate"], fight["guardian"]["hp"]) == (
        ["Pursuit: 4"],
        1,
        60 - 12 - 4 - 2,
    )


def test_a_suspended_status_does_nothing_and_comes_back():
    fight = cursed(
        {"damage": 20, "type": "direct"}, {"suspend": "Regen", "until": "round"}, guardian={"statuses": ["Regen: 5"]}
    )
    fight.end_turns("ogre", "guardian", "monk")
    assert (fight["guardian"]["hp"], fight.has("guardian")) == (40, ["Regen: 5"])


def test_a_suspended_tag_is_not_seen():
    fight = duel(
        {"status": "Dazed", "when": "Target: Mob"},
        ogre={"tags": ["Mob"], "knows": {"grow": skill("Constant", {"suspend": "Mob"})}},
    )
    assert fight.use("guardian", "it", "ogre", dice=HIT).has("ogre") == []


def test_acting_first_in_the_next_round_only():
    fight = cursed({"later": "Setup", "effects": [{"rule": "acts first", "until": "round"}]})
    assert fight.end_turns("ogre", "guardian", "monk").state.round.active == "guardian"
    assert fight.end_turns("guardian", "ogre", "monk").state.round.active == "ogre"


def test_standing_by_is_forced_or_barred():
    fight = cursed({"rule": "stands by", "until": "scene"}).end_turns("ogre")
    assert (fight.state.round.active, fight.end_turns("monk").state.round.active) == ("monk", "guardian")
    assert (
        cursed({"rule": "no standby", "until": "scene"}).end_turns("ogre").refused("standby", unit="guardian")
        == "forbidden"
    )


def test_losing_the_next_round():
    fight = cursed({"rule": "no turn", "until": "next round"}).end_turns("ogre", "guardian", "monk", "ogre")
    assert fight.state.round.active == "monk"
    assert fight.end_turns("monk", "ogre").state.round.active == "guardian"


def test_acting_again_at_another_initiative():
    again = skill("Refer", {"act_again": True, "initiative": 3}, on="Post-Action", limit="1/round")
    fight = Fight(guardian={}, monk={}, ogre={"knows": {"again": again}}).end_turns("ogre", answers=[("ogre", "again")])
    assert fight.end_turns("guardian").state.round.active == "ogre"


def test_an_extra_action_in_every_turn():
    fight = cursed({"extra_action": "Minor", "until": "scene"}).end_turns("ogre", "guardian", "monk", "ogre")
    assert fight.state.round.left.count("Minor") == 2


@pytest.mark.parametrize(("rules", "asked"), [([], ["monk"]), ([{"rule": "unanswered"}], [])])
def test_an_attack_that_nobody_can_answer(rules, asked):
    fight = Fight(guardian={}, monk={}, ogre={"knows": {"it": attack({"damage": 20}, *rules, check="Automatic")}})
    assert list(fight.send({"do": "use", "unit": "ogre", "action": "it", "targets": "guardian"}).asked) == asked


@pytest.mark.parametrize(
    ("rule", "target", "lost"),
    [("giver hate top", "guardian", 10 + 2), ("giver hate top", "monk", 12), ("all hate top", "monk", 12 + 8)],
)
def test_whom_an_enemy_regards_as_hate_top(rule, target, lost):
    taunt = skill("Refer", {"rule": rule, "until": "their turn"}, target="Single", check="Automatic")
    fight = Fight(guardian={"knows": {"taunt": taunt}}, monk={}, ogre={"knows": {"it": attack({"damage": 20})}})
    fight.do("set", unit="guardian", hate=1 if rule == "giver hate top" else 9).do("set", unit="monk", hate=4)
    before = fight.use("guardian", "taunt", "ogre")[target]["hp"]
    assert before - fight.use("ogre", "it", target, dice=HIT)[target]["hp"] == lost


def test_a_sure_extra_rolls_nothing():
    fight = duel({"status": "Rigor", "when": "Extra"}, {"rule": "sure extra"})
    assert fight.use("guardian", "it", "ogre", dice=HIT).has("ogre") == ["Rigor"]


def test_a_hit_suffices():
    fight = duel({"damage": 1}, {"status": "Rigor"}, {"rule": "hit suffices"})
    assert fight.use("guardian", "it", "ogre", dice=HIT).has("ogre") == ["Rigor"]


def test_a_coverer_can_be_spared_the_statuses():
    devote = skill(
        "Before Damage",
        {"redirect": True},
        {"immune": "Bad Status", "to": "self"},
        target="Single",
        only="Target: Ally",
    )
    fight = Fight(
        guardian={"knows": {"devote": devote}},
        monk={},
        ogre={"knows": {"it": attack({"damage": 20}, {"status": "Rigor"})}},
    )
    fight.use("ogre", "it", "monk", dice=HIT, answers=[("guardian", "devote")])
    assert (fight["guardian"]["hp"], fight.has("guardian"), fight.has("monk")) == (50, [], [])


def test_a_rider_reaches_into_a_trigger():
    sting = {"on": "Hit", "until": "round", "effects": [{"status": "Dazed", "to": "target", "when": "Fate 1"}]}
    fight = Fight(guardian={"knows": {"sting": skill("Refer", sting)}}, ogre={}).use(
        "guardian", "sting", pay=["Fate 1"]
    )
    assert fight.use("ogre", "club", "guardian", dice=[*HIT, 1, 1]).has("ogre") == ["Dazed"]


def test_a_lock_against_the_bearer_leaves_the_cure_to_others():
    wash = skill("Refer", {"remove": "Rigor"}, target="Single", check="Automatic")
    curse = attack({"status": "Rigor"}, {"lock": "Rigor", "from_bearer": True, "until": "scene"}, check="Automatic")
    fight = Fight(guardian={"knows": {"wash": wash}}, monk={"knows": {"wash": wash}}, ogre={"knows": {"curse": curse}})
    assert fight.use("ogre", "curse", "guardian").refused("cure", **cure("Rigor")) == "locked"
    assert fight.use("guardian", "wash", "guardian").has("guardian") == ["Rigor"]
    assert fight.use("monk", "wash", "guardian").has("guardian") == []
