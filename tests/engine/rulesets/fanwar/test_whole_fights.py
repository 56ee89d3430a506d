import json
from contextvars import copy_context
from dataclasses import replace
from itertools import islice
from random import Random
from typing import get_args

import pytest

from engine.core import saves
from engine.core.choices import Answer, Choice
from engine.core.errors import Refusal
from engine.core.knowledge import EVERYTHING
from engine.core.memo import Memo, NoMemo, table_memo
from engine.core.viewer import GM
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import Step
from engine.rulesets.fanwar.rules import choices
from engine.rulesets.fanwar.ruleset import RULESET
from engine.simulation.fight import Fight
from tests.engine.rulesets.fanwar.arena import demo, player
from tests.kit.checks import check_twin, play_fight


def test_a_bot_that_presses_buttons_finishes_the_fight():
    units = play_fight(demo(), 0).state.units.values()
    assert len({unit.at for unit in units}) == len(units)


def test_a_reloaded_twin_stays_equal():
    check_twin(demo(), seed=3)


def brawl(grid="square", **options):
    """The demo's units at close quarters, some unseen, and all asked about their openings."""
    document = demo(**options)
    document["board"] = {"size": [5, 4], "grid": grid, "fog": "E1:E4"} | (
        {"walls": "B2|C2"} if grid == "square" else {}
    )
    for unit, at in zip(document["units"].values(), ["B1", "B2", "A3", "A1", "C2", "C1", "D3", "E4"], strict=True):
        unit |= {"at": at, "hp": 2, "openings": "ask", "hidden": at in ("A3", "D3")}
    return document


def random_fight(document, seed):
    """The fight before each of its commands."""
    fight, random = Fight.of(document, seed), Random(seed)
    while fight.outcome() is None:
        assert fight.played < 3000, "the fight does not end"
        yield fight
        fight.play(fight.random_command(random))


def check_choice(fight, choice):
    """Of a move's many squares, only some are tried."""
    commands = list(fight.commands(choice))
    if isinstance(choice, choices.Strike) and not choice.legal:
        order = choice.order.model_dump(exclude_defaults=True)
        commands = [{"do": "attack", "targets": target} | order for target in fight.state.units]
    for command in commands[:: 4 if isinstance(choice, choices.Move | choices.MoveShield) else 1]:
        trial = replace(fight, random=Random(0))
        if choice.legal:
            trial.play(command)
            continue
        with pytest.raises(Refusal) as caught:
            trial.play(command)
        # With nobody in reach, the refusal names the one who was aimed at.
        assert isinstance(choice, choices.Strike) or caught.value.reason == choice.why_not, command


def test_random_fights_end_and_apply_agrees_with_every_choice():
    met = set()
    for seed, document in enumerate([brawl(), brawl("hex", turns="in order", single_action=True), brawl()]):
        for fight in random_fight(document, seed):
            waiting = fight.to_act()
            for unit in (waiting[0], Random(fight.played).choice([None, *fight.state.units])):
                for choice in RULESET.choices(fight.state, unit, EVERYTHING):
                    if (type(choice), choice.why_not) not in met or isinstance(choice, Answer) or fight.played % 8 == 0:
                        check_choice(fight, choice)
                    met.add((type(choice), choice.why_not))
            assert all(any(fight.legal_choices(unit)) for unit in waiting)
            assert len({unit.at for unit in fight.state.units.values()}) == len(fight.state.units)
    kinds = {kind for kind in vars(choices).values() if isinstance(kind, type) and issubclass(kind, Choice)}
    assert kinds - {kind for kind, why_not in met if why_not is None} == {Choice, choices.UnitChoice}


def test_a_paused_fight_is_saved_as_tagged_steps():
    tags, saved = {step.__dataclass_fields__["kind"].default for step in get_args(get_args(Step)[0])}, set()
    for fight in random_fight(brawl(), 4):
        if fight.state.exchanges:
            records = saves.dump(fight.state)
            assert saves.load(State, records) == fight.state
            for unit in fight.state.exchanges:
                saved |= {step["kind"] for step in json.loads(records[f"exchanges/{unit}"])["flow"]["steps"]}
    assert {"opening", "shift", "land"} <= saved <= tags


def test_a_fight_with_every_cache_off_looks_the_same():
    def seen(memo):
        table_memo.set(memo)
        seats = GM, player("tov"), player("isolde"), player("raider_b", "slinger")
        return [
            [(RULESET.project(fight.state, seat), RULESET.report(fight.state, seat)) for seat in seats]
            for fight in islice(random_fight(brawl(), 5), 80)
        ]

    assert copy_context().run(seen, Memo()) == copy_context().run(seen, NoMemo())
