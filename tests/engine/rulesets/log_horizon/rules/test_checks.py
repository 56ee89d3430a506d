import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, MISS, Fight, attack, duel, skill

FLAT = {"damage": 15}


@pytest.mark.parametrize(
    ("accuracy", "dice", "hit"),
    [("30+2D", [1, 1, 1, 1], False), ("-30+2D", [6, 6, 6, 5], True), ("-30+2D", [2, 3, 1, 1], True)],
    ids=["an attacker's fumble misses a fumble", "a critical hits any total", "a defender's fumble is hit"],
)
def test_the_order_of_an_opposed_check(accuracy, dice, hit):
    assert (
        duel(FLAT, guardian={"accuracy": accuracy}).use("guardian", "it", "ogre", dice=dice)["ogre"]["hp"]
        == 80 - 10 * hit
    )


def test_penalties_leave_one_die_which_fumbles_on_a_1():
    fight = duel(FLAT, guardian={"accuracy": "30+2D", "statuses": ["Staggered", "Confusion", "Swimming"]})
    assert fight.use("guardian", "it", "ogre", dice=[1, 2, 2])["ogre"]["hp"] == 80


def test_the_aquatic_swim_without_a_penalty():
    fight = duel(FLAT, guardian={"statuses": ["Swimming"], "tags": ["Aquatic"]})
    assert fight.use("guardian", "it", "ogre", dice=HIT)["ogre"]["hp"] == 70


def test_staggered_spares_an_action_that_is_no_major():
    fight = duel(FLAT, timing="Minor", guardian={"statuses": ["Staggered"]})
    assert fight.use("guardian", "it", "ogre", dice=HIT)["ogre"]["hp"] == 70


def test_fate_adds_3_to_a_fixed_value():
    fight = Fight(guardian={}, rat={"fate": 1})
    fight.use("guardian", "basic_weapon_attack", "rat", dice=[4, 4], answers=[("rat", "fate_die")])
    assert (fight["rat"]["hp"], fight["rat"]["fate"]) == (20, 0)


def test_a_fate_reroll_keeps_its_dice_count():
    fight = duel(FLAT, guardian={"fate": 2})
    answers = [("guardian", "fate_die"), ("guardian", "fate_reroll")]
    fight.use("guardian", "it", "ogre", dice=[1, 1, 2, 4, 4, 4, 3, 3], answers=answers)
    assert (fight["ogre"]["hp"], fight["guardian"]["fate"]) == (70, 0)


def test_fate_reserved_for_a_cost_cannot_buy_a_die():
    fight = duel(FLAT, cost="Fate 1").use("guardian", "it", "ogre", dice=HIT, answers=[("guardian", "fate_die")])
    assert fight["guardian"]["fate"] == 0


def test_an_enemy_draws_on_the_gms_fate():
    fight = Fight(guardian={}, ogre={}, gm_fate=2)
    fight.use("ogre", "club", "guardian", dice=[1, 1, *HIT, 1, 1], answers=[("ogre", "fate_reroll")])
    assert (fight["guardian"]["hp"], fight.report()["gm_fate"]) == (48, 1)


@pytest.mark.parametrize(("reading", "barrier"), [("english", []), ("japanese", ["Barrier: 1"])])
def test_a_basic_check_must_exceed_or_reach_its_difficulty(reading, barrier):
    leap = skill("Minor", {"status": "Barrier: 1"}, check="Athletics vs 7")
    assert (
        Fight(reading=reading, guardian={"knows": {"leap": leap}}).use("guardian", "leap", dice=[3, 4]).has("guardian")
        == barrier
    )


def test_an_automatic_attack_is_no_failed_dodge():
    fight = Fight(guardian={"statuses": ["Pursuit: 9"]}, ogre={"knows": {"it": attack(FLAT, check="Automatic")}})
    fight.do("set", unit="guardian", hate=4).use("ogre", "it", "guardian")
    assert (fight["guardian"]["hp"], fight["guardian"]["hate"], fight.has("guardian")) == (55, 4, ["Pursuit: 9"])


def test_a_target_can_refuse_a_no_check_effect():
    gift = skill("Minor", {"status": "Regen: 2"}, target="Single")
    fight = Fight(guardian={"knows": {"gift": gift}}, monk={}).do("habit", unit="monk", ask_consent=True)
    assert fight.use("guardian", "gift", "monk", answers=[("monk", "refuse")]).has("monk") == []


@pytest.mark.parametrize(("target", "asked"), [("monk", {}), ("rat", {"rat": ("refuse", "accept")})])
def test_only_an_opponent_is_asked_for_consent_by_default(target, asked):
    gift = skill("Minor", {"status": "Regen: 2"}, target="Single")
    fight = Fight(guardian={"knows": {"gift": gift}}, monk={}, rat={})
    assert fight.send({"do": "use", "unit": "guardian", "action": "gift", "targets": [target]}).asked == asked


def test_a_before_check_reaction_adds_to_the_check():
    fight = Fight(guardian={"knows": {"duck": skill("Before Check", {"modify": "dodge", "by": "1D"})}}, ogre={})
    assert (
        fight.use("ogre", "club", "guardian", dice=[4, 4, 4, 4, 3], answers=[("guardian", "duck")])["guardian"]["hp"]
        == 60
    )


def test_the_dazed_cannot_react_to_their_dodge():
    duck = skill("Before Check", {"modify": "dodge", "by": 20})
    fight = Fight(guardian={"knows": {"duck": duck}, "statuses": ["Dazed"]}, ogre={})
    assert (
        fight.use("ogre", "club", "guardian", dice=[4, 4, 4, 1, 1], answers=[("guardian", "duck")])["guardian"]["hp"]
        == 48
    )


def test_an_after_check_reaction_adds_to_an_allys_result():
    cheer = skill("After Check", {"modify": "checks", "by": 5}, target="Single")
    fight = Fight(guardian={}, monk={"knows": {"cheer": cheer}}, ogre={})
    assert fight.use("ogre", "club", "guardian", dice=[4, 4, 3, 3], answers=[("monk", "cheer")])["guardian"]["hp"] == 60


def test_a_reaction_can_force_a_reroll():
    jinx = skill("After Check", {"outcome": "reroll"}, target="Single", check="Automatic", only="Target: Opponent")
    fight = Fight(guardian={"knows": {"jinx": jinx}}, ogre={})
    assert (
        fight.use("ogre", "club", "guardian", dice=[6, 6, *MISS], answers=[("guardian", "jinx")])["guardian"]["hp"]
        == 60
    )


def test_outside_a_fight_a_bad_status_ends_after_one_penalty():
    fight = Fight(start=False, guardian={"statuses": ["Confusion", "Dazed"]})
    assert fight.do("check", unit="guardian", attribute="Knowledge", dice=[4]).has("guardian") == ["Dazed"]


def test_outside_a_fight_afflicted_ends_once_it_has_held_a_status():
    fight = Fight(start=False, guardian={"statuses": ["Afflicted", "Confusion"]})
    assert fight.do("check", unit="guardian", attribute="athletics", dice=[3]).has("guardian") == ["Confusion"]
    assert fight.do("check", unit="guardian", attribute="athletics", dice=[3]).has("guardian") == []


def test_identification_needs_no_target_named_when_there_is_only_one():
    fight = Fight(start=False, guardian={}, ogre={}, rat={"statuses": ["Hidden"]})
    fight.do("start", dice=[4, 4], answers=[("guardian", "enemy_identification")])
    assert fight.has("ogre") == ["Identified"]


@pytest.mark.parametrize(("check", "bonus"), [("Accuracy + 2 vs Evasion", 2), ("accuracy+SR+1D / evasion", 4)])
def test_a_block_can_add_to_its_attribute(check, bonus):
    def hits(evasion):
        fight = duel(FLAT, check=check, guardian={"accuracy": 10}, ogre={"evasion": evasion})
        return fight.use("guardian", "it", "ogre")["ogre"]["hp"] < fight["ogre"]["max_hp"]

    assert hits(9 + bonus)
    assert not hits(10 + bonus)
