"""The rarer mechanisms of skills, each in a fight where one choice is plainly best."""

import pytest

from engine.core.words import plain
from tests.engine.rulesets.log_horizon.bots.table import answer_all, auto, enemy, hero, hp, hurt, plan
from tests.engine.rulesets.log_horizon.rules.table import Fight, attack, document, skill
from tests.kit.encounters import trial

START = {"do": "start"}
ANYONE = {"check": "Automatic", "target": "Single", "range": 4}
# It does its user nothing but harm.
MOULT = skill("Cleanup", {"damage": 7, "type": "direct", "to": "self"}, compulsory="Round >= 1")


@pytest.mark.parametrize("aim", [{}, ANYONE, {"check": "Automatic", "target": "Wide 1 (Pick)", "range": 2}])
@pytest.mark.parametrize(("party", "user"), [("skilled", "troll"), ("simple", "hero")])
def test_a_simulated_unit_uses_a_compulsory_skill_that_is_worth_nothing(aim, party, user):
    cast = {"troll": enemy(hp=200), "hero": hero(hp=200, skills=["slam"])}
    cast[user]["knows"] = {"moult": MOULT | aim}
    second = next(state for state, _ in trial(document(**cast), party).replay(1) if state.round.number == 2)
    assert second.units[user].hp == 200 - 20 - 7


def test_it_takes_up_the_style_that_suits_its_attacks_and_keeps_to_it():
    def style(bonus, only):
        return skill("Constant", {"bonus_damage": bonus, "only": f"Action: {only}"}, tags=["Style"])

    knows = {"archer": style(30, "Ranged Attack"), "brawler": style(10, "Melee Attack")}
    fight = Fight(start=False, troll=enemy(knows=knows), hero=hero(hp=200, knowledge=0))
    answer_all(fight.send(START))
    assert fight.state.units["troll"].style == "brawler"
    answer_all(fight.do("auto").send({"do": "end_turn", "unit": "hero"}))
    assert (fight.state.round.number, fight.state.units["troll"].style) == (2, "brawler")


def test_it_spends_as_much_fate_as_a_kill_takes():
    burn = attack({"damage": "20 + Spent x 20"}, cost="Fate 0 to 3")
    fight = auto(troll=enemy(fate=3, skills=[], knows={"burn": burn}), hero=hero(**hurt(40)))
    assert (fight["hero"]["hp"], fight["troll"]["fate"]) == (0, 2)


def test_it_spends_the_tags_that_it_has_gathered():
    charge = skill("Minor", {"counted_tag": "Spark", "by": 2})
    bolt = attack({"damage": "10 + Spent x 15"}, cost="Tag 0 to 3 (Spark)")
    fight = Fight(troll=enemy(skills=[], knows={"charge": charge, "bolt": bolt}), hero=hero())
    assert fight.do("auto")["hero"]["hp"] == 20


def sealed(effect):
    hex_ = skill("Major", effect | {"to": "target"}, **ANYONE)
    cast = {"witch": enemy(initiative=30, skills=[], knows={"hex": hex_}), "imp": enemy(initiative=0)}
    fight = Fight(hero=hero(initiative=20, fate=1, skills=["slam"]), **cast)
    return fight.use("witch", "hex", "hero").end_turns("witch")


def test_it_pays_to_lift_a_seal_on_its_attacks():
    fight = sealed({"forbid": ["Major"], "until": "scene", "counts_as": "seal", "release": 1})
    assert len(plan(fight, "hero").actions) == 2
    assert (sum(hp(fight.do("auto"), "witch", "imp")), fight["hero"]["fate"]) == (80, 0)


def test_barred_from_one_target_it_attacks_another():
    fight = sealed({"forbid": ["Targeting"], "until": "scene"})
    assert hp(fight.do("auto"), "witch", "imp") == [50, 30]


def test_it_marks_a_foe_for_the_attack_that_asks_for_the_mark():
    knows = {
        "jeer": skill("Move", {"tag": "Quarry", "to": "target"}, **ANYONE),
        "maul": attack({"damage": 20}, {"bonus_damage": 10, "when": "Target: Quarry"}),
    }
    assert auto(troll=enemy(skills=[], knows=knows), imp=enemy(initiative=0), hero=hero())["hero"]["hp"] == 30


@pytest.mark.parametrize(
    "idle",
    [
        skill("Minor", {"status": "Pursuit: 9"}, target="Single"),
        skill("Minor", {"bonus_damage": 9, "only": "Action: Magic Attack"}),
        skill("Minor", {"add_to": ["Another"], "effects": [{"status": "Dazed"}]}),
        skill("Instant", {"use": ["Harmony"]}),
        skill("Minor", {"modify": "hit", "by": 2, "until": "scene"}, only="Target: Incapacitated", **ANYONE),
    ],
)
def test_it_uses_no_skill_that_would_come_to_nothing(idle):
    fight = Fight(troll=enemy(knows={"idle": idle}), imp=enemy(**hurt(0)), hero=hero())
    assert [plain(action).lower() for action in plan(fight, "troll").actions] == ["slam"]


def test_it_aims_anew_once_its_minor_has_widened_its_attack():
    knows = {"sweep": skill("Minor", {"retarget": "Wide 1 (Pick)"})}
    assert hp(auto(troll=enemy(knows=knows), hero=hero(), mate=hero("B3")), "hero", "mate") == [40, 40]


def test_a_summoned_archer_stands_off():
    call = skill("Major", {"summon": "archer", "farthest": 4})
    archer = enemy(skills=[], knows={"shot": attack({"damage": 5}, range=3, tags=["Ranged Attack"])})
    del archer["at"]
    fight = auto(troll=enemy("D2", skills=[], knows={"call": call}, tactic="hold"), archer=archer, hero=hero())
    (called,) = [unit for unit in fight.state.units.values() if unit.summoned]
    assert called.at.distance(fight.state.units["hero"].at) == 3


def test_a_tank_that_leads_by_far_does_not_shout_for_more_hate():
    knows = {"shout": skill("Minor", {"status": "Barrier: 5"}, cost="Hate 2")}
    cast = {"tank": hero(hp=120, initiative=20, skills=["slam"], knows=knows), "mage": hero("A1")}
    assert auto({"tank": 7}, troll=enemy(rank=5, tags=["Boss"]), **cast)["tank"]["hate"] == 7


def test_an_attack_on_two_takes_the_hate_top_first():
    troll = enemy(skills=[], knows={"claws": attack({"damage": 20}, target="2 targets")})
    fight = auto({"top": 2}, troll=troll, ann=hero(**hurt(15)), bob=hero(**hurt(15)), top=hero())
    assert sorted(hp(fight, "ann", "bob", "top")) == [0, 15, 40]


def test_an_enemy_whose_attack_is_manual_does_not_flail_in_its_place():
    fight = Fight(troll=enemy(skills=[], knows={"gaze": attack({"manual": "It stares."})}), hero=hero())
    assert plan(fight, "troll").actions == ()


def test_it_turns_a_foe_on_its_own_side():
    puppet = skill("Major", {"use": ["Major"], "giver_chooses": True}, **ANYONE)
    troll = enemy("A1", skills=[], knows={"puppet": puppet}, tactic="hold")
    fight = answer_all(auto(troll=troll, hero=hero(skills=["slam"]), mate=hero(skills=["slam"])))
    assert sorted(hp(fight, "hero", "mate")) == [40, 60]


def test_one_that_cannot_move_draws_in_a_foe_and_attacks_it():
    hook = skill("Minor", {"move": 4, "forced": True, "toward": "self"}, **ANYONE)
    assert auto(troll=enemy("A1", knows={"hook": hook}, tactic="hold"), hero=hero("D1"))["hero"]["hp"] == 40


@pytest.mark.parametrize(("held", "actions"), [([], 2), ([{"lock": ["Confusion"]}], 1)])
def test_it_does_not_try_to_remove_a_status_that_is_locked(held, actions):
    cure = skill("Minor", {"remove": ["Confusion"]}, **ANYONE)
    imp = enemy(initiative=0, knows={"curse": skill("Constant", *held)})
    fight = Fight(troll=enemy(knows={"cure": cure}), imp=imp, hero=hero()).do("give", unit="imp", status="Confusion")
    assert len(plan(fight, "troll").actions) == actions
