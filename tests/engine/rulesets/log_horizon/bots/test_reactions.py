import pytest

from engine.rulesets.log_horizon.bots.appraisal import Appraisal, worth
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.model.effects import Effect
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from tests.engine.rulesets.log_horizon.bots.table import PILOT, answer_all, auto, decision, enemy, hero, hp, hurt
from tests.engine.rulesets.log_horizon.rules.table import Fight, attack, skill

START = {"do": "start"}
ANYONE = {"check": "Automatic", "target": "Single", "range": 4}


def struck(**troll):
    """The hero attacks, and the autopilot answers for everyone."""
    fight = Fight(hero=hero(initiative=20, skills=["slam"]), troll=enemy(**troll))
    return answer_all(fight.send({"do": "use", "unit": "hero", "action": "slam", "targets": ["troll"]}))


@pytest.mark.parametrize(
    ("reaction", "left"),
    [
        (skill("Before Damage", {"reduce_damage": 5}), [35, 60]),
        (skill("Before Damage", {"outcome": "dodged"}, limit="1/scene"), [50, 60]),
        (skill("Before Check", {"modify": "dodge", "by": 8}, limit="1/scene"), [50, 60]),
        (skill("After Check", {"modify": "dodge", "by": 7}), [50, 60]),
        (skill("Before Check", {"check_with": "Accuracy"}), [50, 60]),
        (skill("After Damage", {"damage": 7, "type": "direct"}, on="Hit", **ANYONE), [30, 53]),
        (
            skill("Refer", {"damage": 7, "type": "direct"}, on="Damaged", check="Automatic", target="Wide 2 (Pick)"),
            [30, 53],
        ),
        (skill("Refer", {"cancel": "action"}, on="Targeted", limit="1/scene"), [50, 60]),
        (skill("After Damage", {"heal": 10}), [40, 60]),
    ],
)
def test_it_answers_with_its_own_reactions(reaction, left):
    assert hp(struck(knows={"it": reaction}), "troll", "hero") == left


def test_it_keeps_a_reaction_that_would_change_nothing():
    fight = struck(knows={"it": skill("After Check", {"modify": "dodge", "by": 2}, limit="1/scene")})
    assert not fight.state.units["troll"].uses


def test_auto_answers_for_the_unit_whose_turn_it_plays():
    knows = {"surge": skill("Damage Roll", {"bonus_damage": 5}), "bite": attack({"damage": "30 + 1D"})}
    fight = Fight(troll=enemy(skills=["second_wind"], knows=knows | {"second_wind": AGAIN}), hero=hero())
    assert fight.do("auto", dice=[1])["hero"]["hp"] == 24
    assert (fight["troll"]["stage"], fight.state.round.active) == ("Pre-Action", "hero")


AGAIN = skill("Refer", {"act_again": True}, on="Post-Action")


def test_setup_skills_go_to_the_right_side_and_are_not_cast_twice():
    knows = {"bless": skill("Setup", {"bonus_damage": 5, "until": "scene"}, **ANYONE)}
    curse = {"curse": skill("Setup", {"status": "Decay: 5"}, **ANYONE)}
    fight = Fight(start=False, troll=enemy(knows=knows), imp=enemy(initiative=0, knows=curse), hero=hero(knowledge=0))
    answer_all(fight.send(START))
    assert fight.has("hero") == ["Decay: 5"] and not fight.state.units["hero"].lasting
    for _ in range(9):
        answer_all(fight.send({"do": "end_turn", "unit": fight.state.round.active}))
    assert [len(fight.state.units[unit].lasting) for unit in ("troll", "imp")] == [1, 1]


def test_it_uses_a_cleanup_skill():
    fight = Fight(troll=enemy(knows={"lick": skill("Cleanup", {"heal": 10})}, **hurt(10)), hero=hero(knowledge=0))
    answer_all(fight.end_turns("troll").send({"do": "end_turn", "unit": "hero"}))
    assert fight["troll"]["hp"] == 20


@pytest.mark.parametrize(("frail", "left"), [(15, [90, 15]), (200, [100, 180])])
def test_the_tank_covers_one_who_needs_it(frail, left):
    fight = Fight(troll=enemy(), tank=hero(hp=100, physical_defense=10), mage=hero(hp=frail))
    answer_all(fight.send({"do": "use", "unit": "troll", "action": "slam", "targets": ["mage"]}))
    assert hp(fight, "tank", "mage") == left


def test_it_hinders():
    fight = Fight(hero=hero(initiative=20), troll=enemy())
    answer_all(fight.send({"do": "use", "unit": "hero", "action": "run", "square": "C2"}))
    assert fight["hero"]["at"] == "B2"


@pytest.mark.parametrize(("total", "choice"), [(7, "fate_reroll"), (30, None)])
def test_it_rerolls_a_dodge_only_with_hope(total, choice):
    fight = Fight(hero=hero(initiative=20, skills=["slam"], accuracy=total), troll=enemy(evasion="2D", fate=1))
    fight.send({"do": "use", "unit": "hero", "action": "slam", "targets": ["troll"]})
    fight.send(decision(fight, "troll"), dice=[1, 2])
    assert decision(fight, "troll").get("choose") == choice


def test_it_picks_the_better_of_an_effects_choices():
    either = attack({"damage": 20}, {"ask": "user", "effects": [{"damage": 1}, {"damage": 9}]})
    assert auto(troll=enemy(skills=[], knows={"either": either}), hero=hero())["hero"]["hp"] == 31


def test_it_picks_secondary_targets_among_its_foes():
    arc = attack(
        {"damage": 20}, {"secondary": "Single", "range": 2, "only": "not Target: Primary", "effects": [{"damage": 5}]}
    )
    fight = auto({"a": 1}, troll=enemy(skills=[], knows={"arc": arc}), pal=enemy(initiative=0), a=hero(), b=hero("C2"))
    assert hp(fight, "pal", "a", "b") == [50, 40, 55]


def test_a_kind_of_effect_that_it_does_not_know_does_a_little_of_what_its_skill_is_for():
    state = Fight(troll=enemy(), hero=hero()).state
    situation = Situation(state, "troll", PILOT.knowledge(state, "troll"), {})
    at = Appraisal(situation, state.skills["slam"], Scope(state, situation.me), situation.me)
    assert 0 < worth(Effect(), at, state.units["hero"]) < 5


def test_nobody_heals_the_fallen_for_the_sake_of_the_hate():
    healer, mate = hero("C2", hp=90, skills=["answered_prayer"]), hero("D2", hp=30)
    fight = Fight(troll=enemy(), healer=healer, frail=hero(hp=5), mate=mate)
    answer_all(fight.send({"do": "use", "unit": "troll", "action": "slam", "targets": ["frail"]}))
    assert (fight["frail"]["hp"], fight.state.units["healer"].uses) == (0, ())


def first_setup(trick, hero_at):
    """What an enemy with that Setup skill chooses."""
    fight = Fight(troll=enemy(knows={"trick": trick}), hero=hero(hero_at), start=False).send(START)
    return decision(fight, "troll")


@pytest.mark.parametrize("root", [{"forbid": ["Move"], "until": "round"}, {"status": "Rigor"}])
@pytest.mark.parametrize(("hero_at", "choice"), [("B2", "trick"), ("D2", None)])
def test_it_digs_in_only_with_a_foe_in_reach(root, hero_at, choice):
    brace = {"timing": "Setup", "effects": [root, {"status": "Barrier 20"}]}
    assert first_setup(brace, hero_at).get("choose") == choice


@pytest.mark.parametrize(("hero_at", "targets"), [("C2", ["hero"]), ("H8", None)])
def test_it_does_not_curse_itself_for_what_the_curse_brings_besides(hero_at, targets):
    effects = [{"status": "Pursuit 2"}, {"status": "Barrier 30", "to": "self"}]
    assert first_setup(ANYONE | {"timing": "Setup", "effects": effects}, hero_at).get("targets") == targets


@pytest.mark.parametrize("top", ["ann", "bob"])
def test_it_lays_a_mark_on_whoever_the_blows_are_coming_to(top):
    brand = skill("Minor", {"tag": "Branded", "until": "bad status"}, **ANYONE)
    fight = Fight(troll=enemy(knows={"brand": brand}), tank=hero("H8", hp=200), ann=hero(), bob=hero())
    command = decision(fight.do("set", unit=top, hate=3), "troll")
    assert (command["action"], command["targets"]) == ("brand", [top])
