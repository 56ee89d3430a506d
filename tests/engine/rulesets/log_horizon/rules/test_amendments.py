import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, player, skill

MEND = skill("Major", {"status": "Barrier: 10"}, name="Mend", limit="1/scene", repeatable=True)


def fight_with(*constant, guardian=None, ogre=None, monk=None, **knows):
    knows |= {"trait": skill("Constant", *constant)}
    ogre = {"initiative": 0, "physical_defense": 0} | (ogre or {})
    return Fight(guardian={"knows": knows} | (guardian or {}), monk=monk or {}, ogre=ogre)


def test_ratings_change_as_they_are_given_and_taken():
    hex_ = attack({"status": "Pursuit: 5", "count": 2}, {"status": "Decay: 4"})
    tough = {"knows": {"hide": skill("Constant", {"modify": "decay_taken", "by": -4})}}
    fight = fight_with({"modify": "pursuit_given", "by": 3}, hex=hex_, ogre=tough).use(
        "guardian", "hex", "ogre", dice=HIT
    )
    assert fight.has("ogre") == ["Pursuit: 8", "Pursuit: 8"]


def test_a_rider_raises_the_skills_own_rating_and_leaves_nothing_behind():
    ward = skill(
        "Minor", {"status": "Barrier: 10", "adds": True}, {"modify": "barrier_given", "by": 5, "when": "Fate 1"}
    )
    fight = fight_with(ward=ward, guardian={"statuses": ["Barrier: 2"]}).use("guardian", "ward", pay=["Fate 1"])
    assert (fight.has("guardian"), fight.state.units["guardian"].lasting) == (["Barrier: 17"], ())


def test_more_pursuit_is_set_off_and_each_hurts_more():
    more = ({"modify": "pursuits_set_off", "by": 1}, {"modify": "pursuit_damage", "by": 10})
    fight = fight_with(*more, it=attack({"damage": 1}), ogre={"statuses": ["Pursuit: 1", "Pursuit: 3", "Pursuit: 2"]})
    fight.use("guardian", "it", "ogre", dice=HIT)
    assert (fight["ogre"]["hp"], fight.has("ogre")) == (80 - 1 - 13 - 12, ["Pursuit: 1"])


def test_a_reaction_spares_what_a_failed_dodge_brings():
    calm = skill("Before Damage", {"immune": ["Hate Damage", "Pursuit"]})
    fight = Fight(guardian={"knows": {"calm": calm}, "statuses": ["Pursuit: 9"]}, ogre={})
    fight.do("set", unit="guardian", hate=5)
    fight.use("ogre", "club", "guardian", dice=[*HIT, 1, 1], answers=[("guardian", "calm")])
    assert (fight["guardian"]["hp"], fight.has("guardian")) == (48, ["Pursuit: 9"])


@pytest.mark.parametrize(("ignored", "hp"), [("Flame Cancel", 63), ("Cancel", 60), ("Cold Cancel", 69)])
def test_cancel_is_ignored(ignored, hp):
    burn = attack({"damage": 20}, tags=["Flame"])
    fight = fight_with({"ignore": ignored}, burn=burn, ogre={"statuses": ["Cancel (Flame): 9", "Cancel: 3"]})
    assert fight.use("guardian", "burn", "ogre", dice=HIT)["ogre"]["hp"] == hp


def test_a_cancel_for_one_use_ends_only_when_it_counts():
    shell = skill("Minor", {"status": "Cancel (Flame): 40", "until": "once"}, target="Single")
    blows = {
        name: skill("Refer", {"damage": 9}, check="Automatic", target="Single", tags=[name])
        for name in ("Cold", "Flame")
    }
    fight = fight_with(shell=shell, **{name.lower(): blow for name, blow in blows.items()}).use(
        "guardian", "shell", "ogre"
    )
    assert fight.use("guardian", "cold", "ogre").has("ogre") == ["Cancel (Flame): 40"]
    assert (fight.use("guardian", "flame", "ogre").has("ogre"), fight["ogre"]["hp"]) == ([], 71)


def test_another_skills_rank_counts_its_bonus():
    rank_up = {"modify": "skill_rank", "by": 1, "only": "Action: Mend"}
    fight = fight_with(
        rank_up,
        {"modify": "attack", "by": "SR(Mend) x 10 + SR(Unknown)"},
        mend=MEND,
        guardian={"skill_ranks": {"mend": 2}},
    )
    assert fight["guardian"]["attack"] == 38


def test_the_rank_of_the_summon_in_effect():
    wolf = skill("Minor", {"tag": "Beast"}, tags=["Servant Summon"])
    bonus = {"modify": "attack", "by": "SR(Servant Summon)", "only": "Self: Servant Summon"}
    fight = fight_with(bonus, wolf=wolf, guardian={"skill_ranks": {"wolf": 3}})
    assert (fight["guardian"]["attack"], fight.use("guardian", "wolf")["guardian"]["attack"]) == (8, 11)


def test_a_limit_is_raised_and_a_use_restored():
    again = skill("Refer", {"restore_use": "Per Scene"}, requires="Used(Per Scene) > 0")
    fight = fight_with(
        {"modify": "uses", "by": 1, "only": "Action: Mend"}, mend=MEND | {"timing": "Refer"}, again=again
    )
    assert fight.refusal("guardian", "again") == "requires"
    assert fight.use("guardian", "mend").use("guardian", "mend").refusal("guardian", "mend") == "limit"
    assert fight.use("guardian", "again").use("guardian", "mend").refusal("guardian", "mend") == "limit"


def test_another_timing_opens_its_window_and_shares_the_limit():
    fight = fight_with({"retime": "Mend", "timing": "Cleanup"}, mend=MEND)
    fight.end_turns("guardian", "monk", "ogre", answers=[("guardian", "mend@cleanup")])
    assert (fight.has("guardian"), fight.refusal("guardian", "mend")) == (["Barrier: 10"], "limit")


@pytest.mark.parametrize("how", ["constant", "along", "asked"])
def test_effects_are_added_to_another_skill_once(how):
    addition = {"add_to": "Jab", "effects": [{"status": "Pursuit: SR x 2"}, {"bonus_damage": 4}]}
    knows = {
        "it": attack({"damage": 1}, name="Jab"),
        "extra": skill("Constant" if how == "constant" else "Action", addition),
    }
    orders = {"along": {"along": ["extra"]}, "asked": {"answers": [("guardian", "extra")]}}.get(how, {})
    fight = fight_with(guardian={"skill_ranks": {"extra": 3}}, **knows).use(
        "guardian", "it", "ogre", dice=HIT, **orders
    )
    assert (fight.has("ogre"), fight["ogre"]["hp"]) == (["Pursuit: 6"], 75)


def test_a_replacement_answers_to_the_old_name():
    better = MEND | {"name": "Mend II", "replaces": "Mend"}
    fight = fight_with({"modify": "barrier_given", "by": "SR(Mend)", "only": "Action: Mend"}, mend=better)
    assert fight.use("guardian", "mend").has("guardian") == ["Barrier: 11"]


def test_whoever_sees_the_hidden_shows_them_to_the_party():
    hidden = {"statuses": ["Hidden"]}
    assert "ogre" not in fight_with(ogre=hidden).report(player("monk"))["units"]
    fight = fight_with({"ignore": "Hidden"}, it=attack({"damage": 1}), ogre=hidden)
    assert "ogre" in fight.report(player("monk"))["units"]
    assert fight.use("guardian", "it", "ogre", dice=HIT)["ogre"]["hp"] == 79


def test_hp_is_exchanged_within_each_maximum():
    fight = fight_with(it=skill("Minor", {"swap": "HP"}, target="Single")).do("set", unit="guardian", hp=5)
    fight.use("guardian", "it", "monk")
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (60, 5)


def test_the_fallen_are_counted():
    fight = fight_with(it=attack({"damage": "10 + Count(Fallen: Ally)"}), monk={"statuses": ["Incapacitated"]})
    assert fight.use("guardian", "it", "ogre", dice=[5, 4, 1, 2])["ogre"]["hp"] == 69


def test_what_harmonies_raise_can_be_given_back():
    song = skill("Minor", {"on": "Cleanup", "effects": [{"hate": 2}]}, tags=["Harmony"])
    fight = fight_with({"modify": "attack", "by": "Harmony Hate"}, song=song)
    assert fight.use("guardian", "song")["guardian"]["attack"] == 10


@pytest.mark.parametrize(("named", "again"), [("surge", True), ("Per Scene", False)])
def test_a_reactions_trigger_restores_its_own_use_only_by_name(named, again):
    refund = {"on": "Hits", "until": "action", "effects": [{"restore_use": named}]}
    knows = {"it": attack({"damage": "20 + 1D"}), "surge": skill("Damage Roll", refund, limit="1/scene")}
    fight = Fight(guardian={"knows": knows}, ogre={"initiative": 0})
    fight.use("guardian", "it", "ogre", dice=[*HIT, 3], answers=[("guardian", "surge")])
    assert (not fight.state.units["guardian"].uses) == again
