"""Twins that differ only in what a side may not know get the same decisions."""

from random import Random

import pytest

from engine.core.copies import replace
from engine.core.knowledge import EVERYTHING
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.model.formulas import Amount
from tests.engine.rulesets.log_horizon.bots.table import PILOT, decision, enemy, hero, plan
from tests.engine.rulesets.log_horizon.rules.table import Fight, attack
from tests.kit.encounters import Fight as Bare

TRAP = {"kind": "Terrain", "trigger": "Touch", "detection": 9, "effects": [{"damage": 30}]}


def with_other_secrets(state, random):
    for unit in state.units.values():
        if not (unit.is_pc or unit.down or unit.holds("Identified")):
            numbers = {name: random.randrange(30) for name in ("physical_defense", "magic_defense", "hate_multiplier")}
            dodges = {name: Amount(random.randrange(9), 2) for name in ("evasion", "resistance")}
            figures = unit.figures.but(max_hp=500, **numbers, **dodges)
            state = state.with_unit(replace(unit, figures=figures, hp=random.randint(1, 500), fate=random.randrange(4)))
    return state


def test_a_hero_decides_alike_whatever_the_enemies_numbers_are():
    fight, random, swayed = Bare.of(demo(), 1), Random(1), 0
    fight.play({"do": "start"})
    while not fight.outcome():
        state, unit = fight.state, fight.to_act()[0]
        command = PILOT.command(state, unit, PILOT.knowledge(state, unit), {})
        if state.units[unit].is_pc:
            twin = with_other_secrets(state, random)
            assert PILOT.command(twin, unit, PILOT.knowledge(twin, unit), {}) == command
            swayed += PILOT.command(twin, unit, EVERYTHING, {}) != PILOT.command(state, unit, EVERYTHING, {})
        fight.play(command)
    # The secrets matter, to one who is given them.
    assert swayed


@pytest.mark.parametrize("skills", [["slam"], ["bolt"], ["burst"]])
def test_an_enemy_decides_alike_wherever_a_hidden_hero_is(skills):
    def decided(at):
        lurker = hero(at, statuses=["Hidden"], hp=1)
        return plan(Fight(troll=enemy("A1", skills=skills), hero=hero("C3"), lurker=lurker), "troll")

    first, *others = map(decided, ("H8", "A1", "B1", "A2", "B2", "C2", "C3"))
    assert first.targets and others == [first] * len(others)


def test_a_hero_decides_alike_whatever_is_hidden_concealed_or_in_the_fog():
    def decided(board=None, **more):
        setting = {"hero": hero("A1", initiative=20, knows={"cut": attack({"damage": 20})}), "troll": enemy("C3")}
        return plan(Fight(board={"fog": ["B1", "B2"]} | (board or {}), **setting, **more), "hero")

    plain = decided()
    assert plain.path and plain.targets[0].chance is None
    for at in plain.path[:-1]:
        assert decided(props={"trap": TRAP | {"at": at}}) == plain
        assert decided(lurker=enemy(at, statuses=["Hidden"], hp=1)) == plain
        assert decided(props={"trap": TRAP | {"at": at, "detection": "Auto"}}) != plain or at in ("B1", "B2")
    assert decided({"walls": ["B1|B2"]}) == plain


def test_heroes_go_on_with_the_enemy_that_they_saw_hit():
    heroes = {"ann": hero(initiative=30, skills=["slam"]), "bob": hero(initiative=20, skills=["slam"])}
    for struck in ("imp", "troll"):
        fight = Fight(troll=enemy(hp=200), imp=enemy(hp=200), **heroes).use("ann", "slam", struck).end_turns("ann")
        assert decision(fight, "bob")["targets"] == [struck]
