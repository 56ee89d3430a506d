"""What is remembered between commands is never seen."""

from contextvars import Context
from random import Random

import pytest

from engine.core.errors import Refusal
from engine.core.knowledge import EVERYTHING
from engine.core.memo import Memo, NoMemo, each, per_table, table_memo
from engine.core.registry import every
from engine.core.viewer import GM, Viewer
from engine.rulesets.log_horizon.rules.queries.initiative import by_initiative
from engine.simulation.fight import Fight
from tests.engine.rulesets.log_horizon.rules.arena import SQUARES, arena


def with_memo(memo, work, *args):
    context = Context()
    context.run(table_memo.set, memo)
    return context.run(work, *args)


def seen_by_all(ruleset, state):
    viewers = [GM, *(Viewer(units=frozenset([unit.id])) for unit in state.units.values() if unit.side == "party")]
    choices = [list(ruleset.choices(state, unit, EVERYTHING)) for unit in ruleset.to_act(state)]
    views = [
        (view := ruleset.project(state, viewer), list(view.bar.more), ruleset.report(state, viewer))
        for viewer in viewers[:3]
    ]
    return choices, views


def meddling(state, random):
    """What the GM may do at any moment, and a cache must notice."""
    unit = random.choice(list(state.units))
    return random.choice(
        [
            {"do": "set", "unit": unit, "hp": random.randint(1, 20)},
            {"do": "set", "unit": unit, "fate": random.randint(0, 2)},
            {"do": "place", "unit": unit, "at": random.choice(SQUARES)},
            {
                "do": "place",
                "prop": random.choice([*getattr(state, "props", ()), "none"]),
                "at": random.choice(SQUARES),
            },
            {"do": "give", "unit": unit, "status": random.choice(("Hidden", "Rigor", "Flying", "Fatigue: 3"))},
            {"do": "board", random.choice(("fog", "reveal")): [random.choice(SQUARES)]},
        ]
    )


def played(fight, command):
    try:
        return fight.play(command)
    except Refusal as refusal:
        return refusal.reason


def crowd_minded(seed):
    """The arena, with figures that count other units and read HP, as a profile cannot remember."""
    document = arena(seed)
    bonuses = [
        {"modify": "initiative", "by": "Count(Square: Opponent) * 3"},
        {"modify": "max_hp", "by": 5, "when": "Hate >= 2"},
        {"modify": "evasion", "by": 1, "when": "HP < 15"},
    ]
    document["skills"] = document["skills"] | {"wary": {"timing": "Constant", "effects": bonuses}}
    for unit in ("ann", "orc"):
        document["units"][unit]["skills"].append("wary")
    return document


FIGHTS = {ruleset.id: ruleset.demo() for ruleset in every()} | {f"arena {seed}": crowd_minded(seed) for seed in (1, 2)}


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_goes_the_same_with_every_cache_off(name):
    kept, off, random = Memo(), NoMemo(), Random(1)
    fight, twin = (with_memo(memo, Fight.of, FIGHTS[name], 1) for memo in (kept, off))
    for number in range(48):
        if fight.outcome():
            break
        meddles = number % 4 == 3
        command = meddling(fight.state, random) if meddles else with_memo(kept, fight.random_command, random)
        assert with_memo(kept, played, fight, command) == with_memo(off, played, twin, command), command
        assert fight.state == twin.state, command
        assert with_memo(kept, seen_by_all, fight.ruleset, fight.state) == with_memo(
            off, seen_by_all, twin.ruleset, twin.state
        ), command
        if meddles:
            kept.age()
    assert fight.played > 20


def test_the_order_follows_an_initiative_bonus_that_counts_other_units():
    wary = {"timing": "Constant", "effects": [{"modify": "initiative", "by": "Count(Square: Opponent) * 5"}]}
    units = {"ann": {"side": "party", "at": "A1", "hp": 9, "initiative": 1, "skills": ["wary"]}}
    units["orc"] = {"at": "B1", "hp": 9, "initiative": 3}
    fight = Fight.of({"units": units, "skills": {"wary": wary}})
    assert [unit.id for unit in by_initiative(fight.state)] == ["orc", "ann"]
    fight.play({"do": "place", "unit": "orc", "at": "A1"})
    assert [unit.id for unit in by_initiative(fight.state)] == ["ann", "orc"]


def test_a_result_is_dropped_after_a_generation_without_it():
    memo, argument, boxed = Memo(), object(), per_table(lambda thing: [thing])
    first = with_memo(memo, boxed, argument)
    memo.age()
    assert with_memo(memo, boxed, argument) is first
    memo.age()
    memo.age()
    assert with_memo(memo, boxed, argument) is not first


def test_only_changed_rows_are_worked_on_again():
    memo, seen = Memo(), []

    def double(row):
        seen.append(row)
        return row * 2

    with_memo(memo, each, {"a": 1, "b": 2}, double, double)
    assert with_memo(memo, each, {"c": 5, "a": 1, "b": 3}, double, double) == {"c": 10, "a": 2, "b": 6}
    assert seen == [1, 2, 5, 3]
