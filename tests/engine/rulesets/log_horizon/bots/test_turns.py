import pytest

from tests.engine.rulesets.log_horizon.bots.table import SLAM, auto, decision, enemy, hero, hp, hurt, plan
from tests.engine.rulesets.log_horizon.rules.table import Fight, attack, skill

FIRE = {"kind": "Terrain", "trigger": ["Touch", "Stay"], "effects": [{"damage": 9, "type": "direct"}]}
MEND = skill("Major", {"heal": 25}, check="Automatic", target="Single", range=2)


def test_with_the_hate_top_out_of_reach_it_attacks_another():
    fight = auto({"far": 5}, troll=enemy("A1"), far=hero("H8"), near=hero("B1"))
    assert hp(fight, "far", "near") == [60, 40]


def test_it_goes_for_the_hate_top_however_well_armoured():
    fight = auto({"tank": 1}, troll=enemy(), tank=hero("C3", physical_defense=19), mage=hero(hp=10))
    assert hp(fight, "tank", "mage") == [59, 10]


def test_it_shifts_past_one_who_would_hinder():
    fight = auto({"top": 2}, [("guard", "hinder")], troll=enemy(), guard=hero(), top=hero("C2"))
    assert hp(fight, "guard", "top") == [60, 40]


def test_hindered_it_attacks_the_hinderer():
    fight = auto({"top": 2}, [("guard", "hinder")], troll=enemy(), guard=hero(), top=hero("D2"))
    assert (hp(fight, "guard", "top"), fight.state.round.active) == ([40, 60], "guard")


def test_it_goes_round_one_who_could_hinder():
    fight = auto({"top": 2}, [("guard", "hinder")], troll=enemy("A1"), guard=hero("B1"), top=hero("C1"))
    assert hp(fight, "guard", "top") == [60, 40]


def test_it_takes_a_longer_way_round_a_hazard_and_steps_out_of_one():
    fight = auto(troll=enemy("A1"), hero=hero("C1"), props={"fire": FIRE | {"at": "B1"}})
    assert hp(fight, "troll", "hero") == [50, 40]
    fight = auto(troll=enemy("A1", skills=["bolt"]), hero=hero("C1"), props={"fire": FIRE | {"at": "A1"}})
    assert fight["troll"]["at"] != "A1" and fight["hero"]["hp"] == 40


def test_it_crosses_a_hazard_that_is_the_only_way_unless_that_would_kill_it():
    setting = {"board": {"size": [8, 1]}, "hero": hero("H1"), "props": {"fire": FIRE | {"at": "C1"}}}
    assert auto(troll=enemy("A1"), **setting)["troll"]["at"] == "E1"
    assert auto(troll=enemy("A1", hp=9), **setting)["troll"]["at"] == "B1"


def test_the_shortest_way_may_lead_away_at_first():
    walls = [f"A{row}|B{row}" for row in range(1, 8)]
    assert auto(troll=enemy("A1"), hero=hero("B1"), board={"walls": walls})["troll"]["at"] == "A5"


def test_it_breaks_a_wall_that_bars_the_only_way():
    gate = {"kind": "Wall", "at": "B1|C1", "hp": 30}
    fight = auto(troll=enemy("A1"), hero=hero("D1"), board={"size": [4, 1]}, props={"gate": gate})
    assert fight.state.props["gate"].wounds == 20


def test_an_archer_moves_to_see_its_target_and_otherwise_stays():
    assert auto(troll=enemy("A1", skills=["bolt"]), hero=hero("C1"))["troll"]["at"] == "A1"
    assert auto(troll=enemy("A1", skills=["bolt"]), hero=hero("C1"), board={"walls": ["A1|B1"]})["hero"]["hp"] == 40


def test_the_tactic_nearest_passes_over_the_hate_top():
    fight = auto({"top": 3}, troll=enemy("A1", tactic="nearest"), top=hero("C1"), near=hero("A2"))
    assert hp(fight, "top", "near") == [60, 40]


@pytest.mark.parametrize("target", ["Wide 1 (All)", "Area (All)"])
def test_an_area_that_takes_all_is_laid_clear_of_its_own_side(target):
    blast = attack({"damage": 20}, target=target, range=4)
    fight = auto(
        troll=enemy("A1", skills=[], knows={"blast": blast}), pal=enemy("C1", initiative=0), a=hero("C1"), b=hero("A4")
    )
    assert hp(fight, "troll", "pal", "b") == [50, 50, 40]


@pytest.mark.parametrize(
    "block", [{"target": "Line 4 (Pick)"}, {"target": "2 targets", "range": 2}, {"target": "Wide 1 (Pick)"}]
)
def test_it_moves_to_strike_two_at_once(block):
    troll = enemy("A1", knows={"sweep": attack({"damage": 15}, **block)})
    assert hp(auto(troll=troll, a=hero("B2"), b=hero("D2")), "a", "b") == [45, 45]


def test_it_uses_the_stronger_attack_while_that_lasts():
    fight = auto(troll=enemy(knows={"crush": attack({"damage": 25}, limit="1/scene")}), hero=hero())
    assert fight.end_turns("hero").do("auto")["hero"]["hp"] == 60 - 25 - 20


def test_it_picks_the_attack_that_gets_through():
    troll = enemy(knows={"spark": attack({"damage": 15, "type": "magic"})})
    assert auto(troll=troll, hero=hero(physical_defense=12))["hero"]["hp"] == 45


@pytest.mark.parametrize(
    ("heavy", "fate", "left"),
    [
        (attack({"damage": 20}, {"bonus_damage": 10, "when": "Fate 1"}), 1, 30),
        (attack({"damage": 20}, {"bonus_damage": 10, "when": "Fate 1"}), 0, 40),
        (attack({"damage": "20 + Spent x 8"}, cost="Fate 0 to 3"), 2, 24),
        (attack({"damage": 20}, check="4 vs Evasion"), 1, 40),
        (attack({"damage": 20}, {"modify": "range", "by": 9, "when": "Fate 1"}), 1, 40),
    ],
)
def test_it_spends_fate_where_that_tells(heavy, fate, left):
    fight = auto(troll=enemy(skills=[], knows={"heavy": heavy}, fate=fate), hero=hero())
    assert fight["hero"]["hp"] == left
    assert fight["troll"]["fate"] == (fate if heavy["effects"][-1].get("modify") else 0)


def test_it_heals_the_badly_hurt_and_not_the_scratched():
    for before, after in ((5, [30, 60]), (45, [45, 40])):
        fight = auto(troll=enemy(knows={"mend": MEND}), pal=enemy("D2", initiative=0, **hurt(before)), hero=hero())
        assert hp(fight, "pal", "hero") == after


def test_it_buffs_with_its_minor_before_it_attacks_and_not_with_nothing_to_attack():
    focus = {
        "focus": skill("Minor", {"modify": "attack", "by": 5}, limit="1/scene"),
        "cut": attack({"damage": "Attack + 21"}),
    }
    assert auto(troll=enemy(knows=focus), hero=hero())["hero"]["hp"] == 34
    assert not auto(troll=enemy(knows=focus, tactic="hold"), hero=hero("D2")).state.units["troll"].uses


def test_it_charges_what_its_best_attack_requires():
    knows = {"load": skill("Minor", {"tag": "Loaded"}), "cannon": attack({"damage": 50}, requires="Self: Loaded")}
    fight = auto(troll=enemy(knows=knows), hero=hero(hp=200))
    assert fight.end_turns("hero").do("auto")["hero"]["hp"] <= 130


def test_it_summons_beside_its_foe():
    call = skill("Major", {"summon": "ditch_goblin"}, limit="1/scene")
    assert auto(troll=enemy(knows={"call": call}), hero=hero("D2"))["ditch_goblin"]["at"] == "D2"


def test_it_does_not_call_for_what_cannot_come():
    assert auto(troll=enemy(knows={"call": skill("Major", {"summon": "nobody"})}), hero=hero())["hero"]["hp"] == 40


@pytest.mark.parametrize("move", [{"before": True}, {"aim_after": True}, {"before": True, "toward": "target"}])
def test_a_charge_adds_to_its_reach(move):
    troll = enemy("A1", skills=[], knows={"charge": attack({"move": 3} | move, {"damage": 20})})
    assert auto(troll=troll, hero=hero("H1"))["hero"]["hp"] == 40
    assert auto(troll=troll | {"tactic": "hold"}, hero=hero("B1"))["troll"]["at"] == "A1"


def test_it_pushes_a_foe_into_the_fire():
    shove = attack({"damage": 20}, {"move": 1, "forced": True, "type": "safe", "to": "target"})
    fight = auto(troll=enemy(skills=[], knows={"shove": shove}), hero=hero(), props={"fire": FIRE | {"at": "B3"}})
    assert fight["hero"]["hp"] == 31


def test_it_takes_the_actions_that_it_gives_itself():
    knows = {"haste": skill("Instant", {"extra_action": "Major"}, limit="1/round"), "kick": SLAM}
    assert auto(troll=enemy(knows=knows), hero=hero())["hero"]["hp"] == 20


def test_it_spends_fate_on_rigor_only_to_reach_someone():
    for at, fate in (("C2", 0), ("B2", 1)):
        fight = auto(troll=enemy(statuses=["Rigor"], fate=1), hero=hero(at))
        assert (fight["hero"]["hp"], fight["troll"]["fate"]) == (40, fate)


def test_a_bomb_goes_off():
    bang = attack({"damage": 30}, {"status": "Dead", "to": "self"}, target="Area (All)")
    assert auto(troll=enemy(skills=[], knows={"bang": bang}), hero=hero("C2"))["hero"]["hp"] == 30


def test_the_plan_tells_what_will_happen_and_lists_the_manual_skills():
    knows = {"roar": skill("Minor", {"manual": "All flee."}), "gore": attack({"damage": 30}, {"manual": "It bleeds."})}
    fight = Fight(troll=enemy("A1", accuracy="2D", knows=knows), hero=hero("C1", evasion=7))
    told = plan(fight, "troll")
    assert (told.path, [*map(str, told.actions)], [*map(str, told.manual)]) == (("B1", "C1"), ["Run", "gore"], ["roar"])
    assert (str(told.reason), told.targets[0].unit) == ("The Hate Top", "hero")
    assert told.targets[0].chance == pytest.approx(15 / 36)
    assert plan(fight, "hero") is None and decision(fight, "hero") is None
    log = " ".join(fight.do("auto", dice=[4, 4]).log())
    assert fight["hero"]["hp"] == 30 and "It bleeds." in log and "All flee." not in log


def party(acting, **changes):
    smite, rally = attack({"damage": 26}, cost="Hate 4"), skill("Minor", {"hate": 3})
    members = {
        "tank": hero(hp=100, physical_defense=10, attack=5, knows={"poke": attack({"damage": 10}), "rally": rally}),
        "rogue": hero(hp=40, knows={"smite": smite, "stab": attack({"damage": 22}, cost="Hate 1")}),
    }
    members[acting]["initiative"] = 20
    return {name: member | changes.get(name, {}) for name, member in members.items()} | {"troll": enemy(hp=300, rank=5)}


def test_the_tank_takes_the_hate():
    assert auto({"tank": 1, "rogue": 2}, **party("tank")).report()["hate_top"] == ["tank"]


def test_the_others_stay_under_the_tanks_hate_and_use_the_room_that_they_have():
    assert auto({"tank": 2, "rogue": 1}, **party("rogue"))["rogue"]["hate"] == 2
    assert auto({"tank": 9, "rogue": 1}, **party("rogue"))["rogue"]["hate"] == 5


def test_the_healer_heals_and_revives():
    healer = hero("A1", initiative=20, skills=["slam", "call_back"], knows={"mend": MEND})
    assert auto(healer=healer, tank=hero(**hurt(8)), troll=enemy())["tank"]["hp"] == 33
    assert auto(healer=healer, tank=hero(**hurt(0)), troll=enemy("H8"))["tank"]["hp"] == 10
