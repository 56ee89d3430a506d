"""What a lock holds, whether it is a status or an effect that keeps one up."""

import pytest

from tests.engine.rulesets.log_horizon.rules.table import Fight, skill


def cursed(curse, held, *effects):
    hex_ = skill("Instant", curse, {"lock": held, "until": "scene"})
    knows = {"hex": hex_, "cleanse": skill("Minor", *effects)}
    return Fight(guardian={"knows": knows}, ogre={"initiative": 0}).use("guardian", "hex")


@pytest.mark.parametrize("until", [{}, {"until": "scene"}, {"until": "bad status"}])
@pytest.mark.parametrize(("held", "left"), [("Weakness", ["Weakness: 4"]), ("Dazed", [])])
def test_a_weakness_is_held_however_it_was_given(until, held, left):
    fight = cursed({"status": "Weakness: 4"} | until, held, {"remove": "Weakness"})
    assert fight.use("guardian", "cleanse").has("guardian") == left


@pytest.mark.parametrize("held", ["Bad Status", "hex"])
def test_what_counts_as_a_bad_status_is_held_against_skills_and_fate(held):
    fight = cursed({"status": "Weakness: 4", "until": "bad status"}, held, {"remove": "Bad Status"})
    assert fight.refused("cure", unit="guardian", status="hex", **{"with": "Fate"}) == "locked"
    assert fight.use("guardian", "cleanse").has("guardian") == ["Weakness: 4"]


def test_a_removal_is_not_wasted_on_what_is_held():
    fight = cursed({"status": "Dazed"}, "Dazed", {"remove": "Bad Status", "count": 1})
    fight.do("give", unit="guardian", status="Staggered")
    assert fight.use("guardian", "cleanse").has("guardian") == ["Dazed"]


def test_ending_all_combat_statuses_leaves_the_one_that_is_held():
    knows = {"it": skill("Constant", {"lock": "Regen"})}
    fight = Fight(guardian={"knows": knows, "statuses": ["Regen: 2", "Barrier: 5"]}, ogre={"initiative": 0})
    assert fight.do("cure", unit="guardian", status="Combat Status", **{"with": "Instant"}).has("guardian") == [
        "Regen: 2"
    ]


@pytest.mark.parametrize(
    ("during", "left"),
    [("Target: Close", []), ("Target: Close and not Self: Dazed", []), ("not Self: Dazed", ["Rigor"])],
)
def test_a_foe_that_has_fallen_holds_nobody(during, left):
    grab = skill("Major", {"status": "Rigor", "during": during, "until": "scene"}, check="Automatic", target="Single")
    fight = Fight(guardian={"at": "B2"}, ogre={"at": "B2", "initiative": 99, "knows": {"grab": grab}})
    assert fight.use("ogre", "grab", "guardian").has("guardian") == ["Rigor"]
    assert fight.do("set", unit="ogre", hp=0).has("guardian") == left


@pytest.mark.parametrize(
    "removal", [{"remove": "Bad Status", "count": 1}, {"remove": "Bad Status"}, {"remove": "Rigor"}]
)
@pytest.mark.parametrize(
    ("end", "left"),
    [
        ({"during": "Target: Close"}, ["Rigor"]),
        ({"ends_on": "Damaged"}, ["Rigor"]),
        ({"ends_on_giver": "Damaged"}, ["Rigor"]),
        ({"during": "Target: Close", "counts_as": "bad status"}, []),
        ({}, []),
    ],
)
def test_no_skill_cures_a_bad_status_that_is_kept_up(removal, end, left):
    grab = skill("Major", {"status": "Rigor", "until": "scene"} | end, check="Automatic", target="Single")
    fight = Fight(
        guardian={"at": "B2", "knows": {"cleanse": skill("Minor", removal)}},
        ogre={"at": "B2", "initiative": 99, "knows": {"grab": grab}},
    )
    fight.use("ogre", "grab", "guardian").end_turns("ogre")
    assert fight.use("guardian", "cleanse").has("guardian") == left
