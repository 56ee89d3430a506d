"""Random fights, played from the choices with no view."""

from copy import copy
from itertools import islice
from random import Random

import pytest

from engine.core import saves
from engine.core.choices import Answer
from engine.core.errors import Refusal
from engine.core.knowledge import EVERYTHING
from engine.core.memo import Memo, NoMemo, table_memo
from engine.core.registry import find
from engine.core.viewer import GM, Viewer
from engine.simulation.fight import Fight
from tests.engine.rulesets.boardless.game import Game

both = pytest.mark.parametrize("name", ["ranks", "speedy"])


def demo(name, seed):
    return Fight.of(find(name).demo(), seed)


def moves(fight, seed, limit=3000):
    random = Random(seed)
    for _ in range(limit):
        if fight.outcome():
            return
        fight.play(command := fight.random_command(random))
        yield command


def check_choices(fight, random, most=3):
    """Returns the kind of each choice that was tried, and whether it was legal."""
    tried = set()
    for unit in dict.fromkeys((*fight.to_act(), None, random.choice(list(fight.state.units)))):
        for choice in fight.ruleset.choices(fight.state, unit, EVERYTHING):
            commands = list(islice(fight.commands(choice), 300))
            for command in random.sample(commands, min(most, len(commands))):
                tried.add((type(choice).__name__, choice.legal))
                if choice.legal:
                    copy(fight).play(command)
                    continue
                with pytest.raises(Refusal) as refusal:
                    copy(fight).play(command)
                assert refusal.value.reason == choice.why_not, command
    return tried


@both
@pytest.mark.parametrize("seed", range(8))
def test_a_random_fight_ends_with_the_side_that_stands(name, seed):
    fight = demo(name, seed)
    assert list(moves(fight, seed))
    standing = [side for side in ("party", "enemy") if fight.state.standing(side)]
    assert [fight.outcome()] == (standing or ["draw"])


@pytest.mark.parametrize(
    ("name", "legal", "illegal"),
    [
        ("ranks", "StartFight RollInitiative MakeAttack Answer EndTurn RollStat EndFight", "MakeAttack EndTurn"),
        ("speedy", "StartFight Declare Resolve Answer TakeStance NextRound SpendHeroPoint EndFight", "Declare Resolve"),
    ],
)
def test_apply_accepts_a_legal_choice_and_refuses_another_for_its_reason(name, legal, illegal):
    fight, random = demo(name, 1), Random(1)
    tried = check_choices(fight, random)
    for _ in moves(fight, 1):
        tried |= check_choices(fight, random, most=1)
    assert tried >= {(kind, True) for kind in legal.split()} | {(kind, False) for kind in illegal.split()}


def test_the_choices_between_fights_agree_with_apply():
    document = find("speedy").demo()
    document["research"]["at"] = "archive"
    document["units"]["odile"]["injuries"] = {"left arm": "injured", "left foot": "severed"}
    fight, random, tried = Fight.of(document, 0), Random(0), set()
    for _ in range(60):
        tried |= check_choices(fight, random, most=1)
        if (command := fight.random_command(random))["do"] not in ("start", "visit"):
            fight.play(command)
    assert tried >= {("Study", True), ("Study", False), ("Operate", True), ("NextSearch", True), ("Visit", True)}


def test_the_choices_after_dig_in_agree_with_apply():
    fight, random, tried = demo("speedy", 0), Random(0), set()
    fight.play({"do": "start"})
    while fight.state.fight.phase == "declare":
        fight.play({"do": "declare", "unit": fight.to_act()[0], "action": "wait"})
    for side in ("party", "enemy"):
        fight.play({"do": "stance", "side": side, "stance": "dig_in"})
    fight.play({"do": "next_round"})
    for _ in moves(fight, 0, limit=30):
        tried |= check_choices(fight, random, most=1)
    assert tried >= {("Declare", True), ("Declare", False), ("EndTurn", True), ("EndTurn", False)}


def test_a_counter_is_a_choice_for_each_melee_attack():
    units = {"ash": {"attacks": [{"name": "Axe"}, {"name": "Bow", "kind": "ranged"}]}, "elm": {"side": "enemy"}}
    game = Game("ranks", units).do("start", 1, 6).do("attack", 50, unit="elm", targets="ash").answer("defend", 99)
    fight = Fight(find("ranks"), game.state, Random(0))
    assert fight.to_act() == ("ash",)
    answers = [next(fight.commands(one)) for one in fight.legal_choices("ash") if isinstance(one, Answer)]
    assert [(one["choose"], one.get("attack")) for one in answers] == [
        ("counter", "Axe"),
        ("counter", ""),
        ("pass", None),
    ]
    assert ("CounterWith", True) in check_choices(fight, Random(0))


@both
def test_every_view_is_the_same_with_the_caches_off(name):
    fight, ruleset = demo(name, 4), find(name)
    # One player also runs an enemy, and so knows more than the other.
    first, *_, last = fight.state.units
    viewers, kept = (GM, Viewer(units=frozenset({first})), Viewer(units=frozenset({first, last}))), Memo()

    def views(memo, state):
        token = table_memo.set(memo)
        try:
            return [(ruleset.project(state, viewer), ruleset.report(state, viewer)) for viewer in viewers]
        finally:
            table_memo.reset(token)

    for command in moves(fight, 4, limit=60):
        reloaded = saves.load(ruleset.state_type, saves.dump(fight.state))
        assert views(kept, fight.state) == views(NoMemo(), reloaded), command
