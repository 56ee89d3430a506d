"""Scenes as the first release stored them, paused on each kind of prompt."""

import json
from pathlib import Path
from random import Random

import pytest

from engine.core import saves
from engine.core.dice import ScriptedDice
from engine.core.registry import find
from engine.core.ruleset import Context
from engine.core.viewer import GM, Viewer
from engine.core.words import plain

STORED = json.loads(Path(__file__).with_name("format-1.json").read_text(encoding="utf-8"))


def opened(scene, **changed):
    ruleset = find(scene.split()[0])
    records = {name: json.dumps(value) for name, value in (STORED[scene] | changed).items()}
    return ruleset, saves.load(ruleset.state_type, ruleset.upgrades[2](records))


@pytest.mark.parametrize(
    ("scene", "answer", "dice", "told"),
    [
        ("ranks defend", {"choose": "defend"}, [10, 30], "ann loses 1 Health"),
        ("ranks counter", {"choose": "counter"}, [20, 60, 30], "ann counters orc"),
        ("speedy switch", {"choose": "switch"}, [], "orc: Unarmed strike → ann"),
        ("speedy ruling", {"choose": "success", "damage": 4}, [], "orc loses 4 HP"),
        ("speedy support", {"choose": "restore"}, [], "bob returns the d4 of Arcana"),
        ("speedy clue", {"choose": "tell", "text": "Cursed"}, [], "ann learns: Cursed"),
        ("speedy stacks", {"choose": "delay"}, [], "ann loses the next four hours"),
    ],
)
def test_a_paused_scene_opens_and_goes_on(scene, answer, dice, told):
    ruleset, state = opened(scene)
    (prompt,) = ruleset.project(state, GM).prompts
    context = Context(GM, ScriptedDice(Random(0), dice), 99)
    ruleset.apply(state, {"do": "answer", "prompt": prompt.id} | answer, context)
    assert told in "\n".join(plain(event.text) for event in context.events)


def test_an_enemys_stored_roll_keeps_its_rank_secret():
    def ranks(viewer, **changed):
        ruleset, state = opened("ranks defend", **changed)
        return [roll.rank != "" for roll in ruleset.project(state, viewer).panels[1].part.data.rolls]

    assert (ranks(GM), ranks(Viewer())) == ([True], [False])
    assert ranks(Viewer(), **{"units/orc": STORED["ranks defend"]["units/orc"] | {"name": "Renamed"}}) == []
