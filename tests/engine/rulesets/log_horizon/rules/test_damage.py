import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, MISS, Fight, attack, duel, skill

CLUBBED = [4, 4, 3, 3, 5, 5]


@pytest.mark.parametrize(("kind", "lost"), [("physical", 9), ("magic", 11), ("penetrating", 14), ("direct", 16)])
def test_what_stops_each_type_of_damage(kind, lost):
    fight = duel({"damage": 20, "type": kind}, ogre={"statuses": ["Cancel: 2", "Barrier: 4"]})
    assert fight.use("guardian", "it", "ogre", dice=HIT)["ogre"]["hp"] == 80 - lost


def test_direct_damage_allows_no_reaction():
    fight = Fight(guardian={"skills": ["brace"]}, monk={}, ogre={"skills": ["quake"]})
    fight.use("ogre", "quake", square="B2", answers=[("guardian", "brace"), ("monk", "cover")])
    assert fight["guardian"]["hp"] == 55


def test_a_barrier_that_takes_it_all_stops_attached_statuses_and_secondary_effects():
    fight = duel({"damage": 10}, {"status": "Dazed"}, {"fate": 1, "to": "self"}, ogre={"statuses": ["Barrier: 5"]})
    fight.use("guardian", "it", "ogre", dice=HIT)
    assert (fight.has("ogre"), fight["guardian"]["fate"]) == ([], 1)


def test_a_status_only_attack_sets_off_the_highest_pursuit():
    fight = duel({"status": "Rigor"}, ogre={"statuses": ["Pursuit: 3", "Pursuit: 7"]}).use(
        "guardian", "it", "ogre", dice=HIT
    )
    assert (fight["ogre"]["hp"], fight.has("ogre")) == (73, ["Pursuit: 3", "Rigor"])


def test_a_damage_roll_keeps_one_die():
    fight = duel({"damage": "10 + 2D"}, {"bonus_damage": "-3D"})
    assert fight.use("guardian", "it", "ogre", dice=[*HIT, 4])["ogre"]["hp"] == 71


@pytest.mark.parametrize(("formula", "dice", "hp"), [("10 + 1D", [1, 6], 68), ("10", [], 75)])
def test_only_a_rolled_damage_opens_the_damage_roll_window(formula, dice, hp):
    knows = {"it": attack({"damage": formula}), "surge": skill("Damage Roll", {"bonus_damage": "1D"})}
    fight = duel(guardian={"knows": knows}).use(
        "guardian", "it", "ogre", dice=HIT + dice, answers=[("guardian", "surge")]
    )
    assert fight["ogre"]["hp"] == hp


def test_attached_statuses_go_to_the_coverer():
    fight = Fight(guardian={}, monk={}, ogre={"skills": ["jab"]})
    fight.use("ogre", "jab", "guardian", dice=CLUBBED, answers=[("monk", "cover")])
    assert (fight.has("guardian"), fight.has("monk")) == ([], ["Dazed"])


@pytest.mark.parametrize("monk", [{"initiative": 20}, {"at": "B3"}], ids=["Post-Action", "another square"])
def test_cover_needs_an_unspent_turn_in_the_same_square(monk):
    fight = Fight(guardian={}, monk=monk, ogre={})
    fight.end_turns(*["monk"] * ("initiative" in monk)).use(
        "ogre", "club", "guardian", dice=CLUBBED, answers=[("monk", "cover")]
    )
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (40, 70)


def test_enemies_cannot_cover():
    fight = Fight(guardian={}, ogre={"initiative": 0}, rat={})
    fight.use("guardian", "basic_weapon_attack", "ogre", dice=[*HIT, 4], answers=[("rat", "cover")])
    assert (fight["ogre"]["hp"], fight["rat"]["hp"]) == (73, 20)


def test_a_redirect_skill_costs_no_turn():
    guard = skill("Before Damage", {"redirect": True}, target="Single", range=2, cost="Hate 1")
    fight = Fight(guardian={}, sorcerer={"knows": {"guard": guard}}, ogre={})
    fight.use("ogre", "club", "guardian", dice=CLUBBED, answers=[("sorcerer", "guard")])
    assert (fight["sorcerer"]["hp"], fight["sorcerer"]["hate"], fight["sorcerer"]["stage"]) == (12, 1, "Pre-Action")


def test_a_counter_attack_strikes_the_attacker():
    counter = skill("After Damage", {"damage": 7, "type": "direct"}, target="Single", check="Automatic", on="Damaged")
    fight = Fight(guardian={"knows": {"counter": counter}}, ogre={})
    assert fight.use("ogre", "club", "guardian", dice=CLUBBED, answers=[("guardian", "counter")])["ogre"]["hp"] == 73


def test_a_gimmick_deals_no_hate_damage_but_costs_a_point_of_hate():
    fight = Fight(guardian={}, ogre={"tags": ["Gimmick"]}).do("set", unit="guardian", hate=5)
    fight.use("ogre", "club", "guardian", dice=CLUBBED)
    assert (fight["guardian"]["hp"], fight["guardian"]["hate"]) == (40, 4)


def test_a_dodged_attack_changes_no_hate():
    fight = Fight(guardian={}, ogre={}).do("set", unit="guardian", hate=5).use("ogre", "club", "guardian", dice=MISS)
    assert (fight["guardian"]["hp"], fight["guardian"]["hate"]) == (60, 5)


def test_damage_inherits_the_users_tags_but_one_element():
    fight = duel(
        {"damage": 10},
        tags=["Flame", "Cold"],
        guardian={"tags": ["Dwarf"]},
        ogre={"statuses": ["Weakness (Flame): 9", "Weakness (Cold): 4", "Cancel (Dwarf): 1"]},
    )
    assert fight.use("guardian", "it", "ogre", dice=HIT, element="cold")["ogre"]["hp"] == 80 - 4 - 4


def test_immunity_stops_damage_with_its_tag_and_statuses():
    proof = {"proof": skill("Constant", {"immune": ["Flame", "Bad Status"]})}
    fight = duel({"damage": 50}, {"status": "Dazed", "when": "Effect"}, tags=["Flame"], ogre={"knows": proof})
    assert (fight.use("guardian", "it", "ogre", dice=HIT)["ogre"]["hp"], fight.has("ogre")) == (80, [])


def test_healing_stops_at_the_maximum_and_does_nothing_for_the_incapacitated():
    mend = skill("Major", {"heal": "2D"}, target="2 targets")
    fight = Fight(guardian={"knows": {"mend": mend}, "current": {"hp": 55}}, monk={"statuses": ["Incapacitated"]})
    fight.use("guardian", "mend", "guardian", "monk", dice=[6, 6])
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (60, 0)


def test_the_revived_stay_post_action():
    rouse = skill("Major", {"remove": "Incapacitated"}, {"heal": 9}, target="Single")
    fight = Fight(guardian={"knows": {"rouse": rouse}}, monk={"statuses": ["Incapacitated"]}).use(
        "guardian", "rouse", "monk"
    )
    assert (fight["monk"]["hp"], fight["monk"]["stage"]) == (9, "Post-Action")


@pytest.mark.parametrize(("finishing", "status"), [(False, "Incapacitated"), (True, "Dead")])
def test_only_a_finishing_blow_kills(finishing, status):
    fight = duel({"damage": 10}, ogre={"statuses": ["Incapacitated"]})
    if finishing:
        fight.use("guardian", "finishing_blow")
    assert fight.use("guardian", "it", "ogre", dice=[3, 3]).has("ogre") == [status]


def test_losing_hp_ends_overconfident():
    assert (
        duel({"damage": 10}, ogre={"statuses": ["Overconfident"]}).use("guardian", "it", "ogre", dice=HIT).has("ogre")
        == []
    )


def test_fatigue_that_leaves_no_maximum_incapacitates_past_the_scene():
    fight = Fight(guardian={}).do("give", unit="guardian", status="Fatigue: 60").do("end_scene")
    assert fight.has("guardian") == ["Fatigue: 60", "Incapacitated"]


def test_a_fallen_enemy_dies_with_the_scene_and_the_gm_chooses_what_others_recover():
    fight = Fight(guardian={"current": {"hp": 5}}, ogre={"statuses": ["Incapacitated"]}).do("end_scene", recover=10)
    assert (fight["guardian"]["hp"], fight.has("ogre")) == (15, ["Dead"])


def test_an_answer_that_names_a_target_waits_for_that_targets_damage():
    fight = Fight(guardian={}, monk={}, sorcerer={"at": "B2"}, ogre={"skills": ["sweep"]})
    covering = [("monk", "cover", {"targets": ["sorcerer"]})]
    fight.use("ogre", "sweep", "guardian", "sorcerer", dice=[*HIT, 2, 1, 2, 3], answers=covering)
    assert [fight[unit]["hp"] for unit in ("guardian", "sorcerer", "monk")] == [55, 40, 63]


def test_a_protection_for_an_area_serves_each_of_its_targets():
    screen = skill("Before Damage", {"reduce_damage": 3}, target="Area (Pick)")
    fight = Fight(guardian={}, monk={"knows": {"screen": screen}}, ogre={"skills": ["sweep"]})
    screening = [("monk", "screen", {"targets": ["guardian", "monk"]})]
    fight.use("ogre", "sweep", "guardian", "monk", dice=[*HIT, 2, 1, 5, 5], answers=screening)
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (53, 61)


def test_one_who_passed_before_a_cover_may_still_protect_the_coverer():
    ward = skill("Before Damage", {"reduce_damage": 3}, target="Single", range=4)
    fight = Fight(sorcerer={"knows": {"ward": ward}}, guardian={}, monk={}, ogre={})
    answers = [("monk", "cover"), ("sorcerer", "ward", {"targets": ["monk"]})]
    fight.use("ogre", "club", "guardian", dice=[*HIT, 5, 5], answers=answers)
    assert (fight["guardian"]["hp"], fight["monk"]["hp"]) == (60, 51)
