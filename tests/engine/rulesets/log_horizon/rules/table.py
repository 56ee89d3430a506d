"""A fight among the cast of the worked examples, with scripted dice."""

import json
import tomllib
from pathlib import Path
from random import Random

import pytest

from engine.core.dice import ScriptedDice
from engine.core.errors import Refusal
from engine.core.ruleset import Context
from engine.core.viewer import GM, Viewer
from engine.core.words import plain
from engine.table.script import StepRefused
from tests.kit import bot
from tests.kit.bot import told

CASES = Path(__file__).with_name("cases")
CAST = tomllib.loads((CASES / "cast.toml").read_text(encoding="utf-8"))
# A Hit Check and a dodge on which anyone of the cast hits anyone else.
HIT = [5, 5, 2, 1]
MISS = [1, 2, 6, 5]


def attack(*effects, **block):
    return {"check": "Accuracy vs Evasion", "target": "Single", "effects": list(effects)} | block


def skill(timing, *effects, **block):
    return {"timing": timing, "effects": list(effects)} | block


def player(*units):
    return Viewer(units=frozenset(units), seat=f"seat-{units[0]}", name="Player")


def document(reading="english", board=None, props=None, items=None, gm_fate=0, **cast):
    """A unit's `knows` gives it skills of its own, by id."""
    units, skills = {}, dict(CAST["skills"])
    for name, changes in cast.items():
        unit = CAST["units"].get(name, {}) | changes
        own = unit.pop("knows", {})
        skills |= own
        units[name] = unit | {"skills": [*unit.get("skills", []), *own]}
    fields = {"board": board or {}, "props": props or {}, "items": items or {}, "gm_fate": gm_fate}
    return {"options": {"reading": reading}, "units": units, "skills": skills} | fields


class Fight:
    def __init__(self, start=True, **setting):
        self.game = bot.rehearse(document(**setting))
        if start:
            self.do("start")

    @property
    def state(self):
        return self.game.state

    def do(self, do, dice=(), answers=(), **fields):
        """As `entaku play` would. An answer is a unit, its choice, and perhaps further fields."""
        scripted = [{"unit": unit, "choose": choose} | dict(*more) for unit, choose, *more in answers]
        self.game.step({"do": do, "dice": list(dice), "answers": scripted} | fields)
        return self

    def use(self, unit, action, *targets, **fields):
        return self.do("use", unit=unit, action=action, **({"targets": list(targets)} if targets else {}) | fields)

    def end_turns(self, *units, **fields):
        for unit in units:
            self.do("end_turn", unit=unit, **(fields if unit == units[-1] else {}))
        return self

    def refusal(self, unit, action, *targets, **fields):
        return self.refused("use", unit=unit, action=action, **({"targets": list(targets)} if targets else {}) | fields)

    def refused(self, do, **fields):
        with pytest.raises(StepRefused) as refusal:
            self.do(do, **fields)
        return refusal.value.code

    def send(self, command, viewer=GM, dice=(), force=False):
        """One command as a browser sends it: its prompts stay open."""
        command = json.loads(command) if isinstance(command, str) else command
        script = ScriptedDice(Random(0), dice)
        self.game.run(command | ({"force": True} if force else {}), Context(viewer, script))
        assert not script.waiting
        return self

    def denied(self, command, viewer):
        with pytest.raises(Refusal) as refusal:
            self.send(command, viewer)
        return refusal.value

    @property
    def asked(self):
        return {prompt.unit: prompt.choices for prompt in self.state.flow.prompts}

    def view(self, viewer=GM):
        return bot.view(self.game, viewer)

    def card(self, viewer=GM, **draft):
        return bot.dialog(self.game, {"open": "aim"} | draft, viewer)

    def report(self, viewer=GM):
        return self.game.table.ruleset.report(self.state, viewer)

    def __getitem__(self, unit):
        return self.report()["units"][unit]

    def has(self, unit):
        return sorted(self[unit]["statuses"])

    def log(self, viewer=GM):
        events = (event for _, events in self.game.entries for event in told(events, viewer))
        return [" ".join(filter(None, map(plain, (event.text, event.value, event.aside)))) for event in events]


def duel(*effects, guardian=None, ogre=None, **block):
    """The guardian is to act, and knows one attack: `it`."""
    knowing = {"knows": {"it": attack(*effects, **block)}} | (guardian or {})
    return Fight(guardian=knowing, monk={}, ogre={"initiative": 0} | (ogre or {}))
