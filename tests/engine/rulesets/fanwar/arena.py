"""A small battle to try one rule in."""

from random import Random

import pytest

from engine.core.dice import ScriptedDice
from engine.core.errors import Refusal
from engine.core.ruleset import Context, Query
from engine.core.viewer import GM, Viewer
from engine.core.words import plain
from engine.rulesets.fanwar.ruleset import RULESET
from tests.kit.bot import told

CAST = {"goodie": {"side": "party", "at": "B2", "hp": 9}, "baddie": {"side": "enemy", "at": "C2", "hp": 9}}


def player(*units):
    return Viewer(units=frozenset(units), seat="-".join(units), name="Player")


def ally(at, **fields):
    return {"side": "party", "at": at, "hp": 9} | fields


def enemy(at, **fields):
    return {"side": "enemy", "at": at, "hp": 9} | fields


def demo(grid="square", **options):
    document = RULESET.demo() | {"options": options}
    if grid == "hex":
        document["board"] = {"size": [14, 9], "grid": "hex"}
    return document


class Arena:
    def __init__(self, first="party", file=None, players=(), **units):
        units = {name: CAST.get(name, {}) | units.get(name, {}) for name in CAST | units}
        self.state = RULESET.start({"board": {"size": [30, 8]}, "units": units} | (file or {}))
        self.events, self.seq, self.source = [], 0, Random(1)
        self.players = players
        if first:
            self.do("start", first=first)

    def do(self, verb, *, by=GM, dice=(), force=False, **fields):
        self.seq += 1
        context = Context(by, ScriptedDice(self.source, dice), self.seq, force, players=self.players)
        self.state = RULESET.apply(self.state, {"do": verb} | fields, context)
        assert not context.dice.waiting, "dice were left over"
        self.events += context.events
        return self

    def refuses(self, verb, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(verb, **fields)
        return caught.value.code

    def attack(self, *dice, unit="goodie", target="baddie", **fields):
        return self.do("attack", unit=unit, targets=[target], dice=dice, **fields)

    def answer(self, choose=None, *dice, **fields):
        return self.do("answer", prompt=self.prompts[0].id, choose=choose, dice=dice, **fields)

    @property
    def prompts(self):
        return RULESET.prompts(self.state)

    @property
    def asked(self):
        return [(prompt.unit, prompt.kind) for prompt in self.prompts]

    def report(self, viewer=GM):
        return RULESET.report(self.state, viewer)

    def __getitem__(self, unit):
        return self.report()["units"][unit]

    def choices(self, unit, viewer=GM):
        return list(RULESET.choices(self.state, unit, RULESET.knowledge(self.state, viewer)))

    def commands(self, unit, viewer=GM):
        knowledge = RULESET.knowledge(self.state, viewer)
        legal = (choice for choice in self.choices(unit, viewer) if choice.legal)
        return [command for choice in legal for command in choice.commands(self.state, knowledge)]

    def view(self, viewer=GM):
        return RULESET.project(self.state, viewer)

    def open(self, name, by=GM, **draft):
        return RULESET.dialog(self.state, Query(by, name, draft))

    def modifiers(self, unit="goodie", target="baddie", **draft):
        """The itemised rows of the aiming card."""
        rows = self.open("attack", unit=unit, targets=[target], **draft).rows
        return {plain(row.label): int(row.value.replace("−", "-")) for row in rows if row.tone}

    def log(self, viewer=GM):
        return [plain(event.text) for event in told(self.events, viewer)]
