"""Granted actions with changes, and skills with a second timing."""

import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, player, skill

STRIKE = attack({"damage": 10}, cost="Hate 3", limit="1/scene", tags=["Melee Attack"])


def ordering(grant, **block):
    """The guardian is to act, and its `order` grants the monk an action."""
    order = skill("Minor", grant, target="Single", **block)
    return Fight(
        guardian={"knows": {"order": order}, "skill_ranks": {"order": 3}},
        monk={"knows": {"strike": STRIKE}},
        ogre={"initiative": 0},
        rat={"at": "B5", "initiative": 0, "evasion": "0+2D"},
    )


def strikes(fight, *targets, **fields):
    answers = [("monk", "strike", {"targets": list(targets)})]
    return fight.use("guardian", "order", "monk", answers=answers, **{"dice": HIT} | fields)


def test_changes_read_the_givers_rank_and_riders():
    changes = [{"bonus_damage": "SR x 2"}, {"modify": "hate_cost", "by": -2, "when": "Fate 1"}, {"status": "Dazed"}]
    fight = strikes(ordering({"use": "Major", "effects": changes}), "ogre", pay=["Fate 1"])
    assert (fight["ogre"]["hp"], fight["monk"]["hate"], fight.has("ogre")) == (80 - (16 - 5), 1, ["Dazed"])
    assert (fight["guardian"]["fate"], fight.state.units["monk"].lasting) == (0, ())


def test_another_target_and_range():
    changes = [{"retarget": "2 targets"}, {"modify": "range", "by": 3, "set": True}]
    fight = strikes(ordering({"use": "strike", "effects": changes}), "ogre", "rat", dice=[*HIT, 1, 2])
    assert (fight["ogre"]["hp"], fight["rat"]["hp"]) == (75, 10)


@pytest.mark.parametrize(("pays", "hates"), [(False, (0, 3)), (True, (3, 0))])
def test_who_pays_the_hate(pays, hates):
    fight = strikes(ordering({"use": "Major", "giver_pays": pays}), "ogre")
    assert (fight["guardian"]["hate"], fight["monk"]["hate"]) == hates


@pytest.mark.parametrize("unlimited", [False, True])
def test_a_use_outside_the_limit(unlimited):
    fight = strikes(ordering({"use": "Major", "unlimited": unlimited}), "ogre")
    assert bool(fight.state.units["monk"].uses) != unlimited


def test_only_narrows_what_is_offered():
    fight = ordering({"use": "Major", "only": "Action: Melee Attack"})
    assert fight.send({"do": "use", "unit": "guardian", "action": "order", "targets": "monk"}).asked == {
        "monk": ("strike", "pass")
    }


def test_two_uses_are_of_two_actions():
    knows = {"both": skill("Major", {"use": "Song", "count": 2})}
    knows |= {name: skill("Major", {"fate": 1}, tags=["Song"]) for name in "abc"}
    fight = Fight(guardian={"knows": knows}, ogre={"initiative": 0})
    for action, offered in (("both", ("a", "b", "c", "pass")), ("a", ("b", "c", "pass")), ("c", None)):
        assert fight.send({"do": "use", "unit": "guardian", "action": action}).asked.get("guardian") == offered
    assert fight["guardian"]["fate"] == 3


def test_the_giver_picks_and_aims():
    fight = ordering({"use": "strike", "giver_chooses": True})
    fight.send({"do": "use", "unit": "guardian", "action": "order", "targets": "monk"}, player("guardian"))
    assert fight.asked == {"guardian": ("strike", "pass")}
    prompt = fight.state.flow.prompts[0].id
    assert fight.card(player("guardian"), unit="guardian", action="strike", prompt=prompt).kicker == "monk"
    answer = {"do": "answer", "prompt": prompt, "choose": "strike", "targets": "ogre", "brisk": True}
    assert fight.send(answer, player("guardian"), HIT)["ogre"]["hp"] == 75
    assert fight["monk"]["hate"] == 3


def test_an_action_for_oneself_is_used_on_the_target():
    deal = {"use": "rally", "to": "self", "same_target": True, "effects": [{"retarget": "Single"}]}
    fight = Fight(
        guardian={"knows": {"deal": skill("Major", deal, target="Single")}, "skills": ["rally"]},
        monk={},
        ogre={"initiative": 0},
    )
    fight.use("guardian", "deal", "monk", answers=[("guardian", "rally")])
    assert (fight.has("guardian"), fight.has("monk")) == ([], ["Barrier: 10"])


def test_the_fallen_get_the_action_that_their_fall_grants():
    burst = skill("Major", {"damage": 4, "type": "direct"}, check="Automatic", target="Single")
    last = skill("Constant", {"on": "Incapacitated", "effects": [{"use": "burst"}]})
    fight = Fight(
        guardian={"knows": {"it": attack({"damage": 99})}},
        ogre={"initiative": 0, "knows": {"burst": burst, "last": last}},
        rat={},
    )
    fight.use("guardian", "it", "ogre", dice=HIT, answers=[("ogre", "burst", {"targets": ["guardian"]})])
    assert fight["guardian"]["hp"] == 56


def test_a_second_timing_is_paid_for_and_shares_the_limit():
    ward = skill("Major", {"status": "Barrier: 5"}, {"also_at": "Instant", "when": "Fate 1"}, limit="1/scene")
    fight = Fight(guardian={"knows": {"ward": ward}}, ogre={"initiative": 0}).use("guardian", "ward@instant")
    assert (fight["guardian"]["fate"], fight.has("guardian")) == (0, ["Barrier: 5"])
    assert "Major" in fight.state.round.left
    assert fight.end_turns("guardian", "ogre").refusal("guardian", "ward") == "limit"


def test_a_second_timing_is_offered_in_its_window():
    ward = skill("Major", {"status": "Barrier: 5"}, {"also_at": "Initiative"}, limit="1/scene")
    fight = Fight(start=False, guardian={"knows": {"ward": ward}}, ogre={})
    fight.do("start").end_turns("ogre", answers=[("guardian", "ward@initiative")])
    assert fight.has("guardian") == ["Barrier: 5"]
