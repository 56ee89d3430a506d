"""A small table for the chat's tests."""

from random import Random

from engine.core.dice import ScriptedDice
from engine.core.ruleset import Context
from engine.core.words import plain
from tests.kit.bot import rehearse, told

ENCOUNTER = {
    "ruleset": "log-horizon",
    "name": "Tea at the Inn",
    "units": {
        "mio": {"name": "Mio", "side": "party", "at": "A1", "hp": 40, "attack": 7, "fate": 2, "evasion": "1+2D"},
        "kaz": {"name": "Kaz", "side": "party", "at": "A2", "hp": 50},
        "ogre": {"name": "Ogre", "side": "enemy", "at": "B2", "hp": 873, "attack": 19},
        "spy": {"name": "Spy", "side": "enemy", "at": "C3", "hp": 9, "statuses": ["Hidden"]},
    },
}


class Chat:
    def __init__(self):
        self.game = rehearse(ENCOUNTER)
        self.gm, self.mio, self.kaz = (seat.viewer for seat in self.game.table.seats.values())

    def do(self, viewer, faces=(), **command):
        self.game.run(command, Context(viewer, ScriptedDice(Random(0), faces)))
        return len(self.game.entries) - 1

    def say(self, viewer, text, faces=(), **fields):
        return self.do(viewer, faces, do="say", text=text, **fields)

    def events(self, viewer):
        return told(self.game.entries[-1][1], viewer)

    def read(self, viewer):
        """The lines that the last command gave this viewer."""
        lines = ((event.text, event.value, event.aside) for event in self.events(viewer))
        return [" ".join(filter(None, map(plain, line))) for line in lines]

    def unit(self, unit):
        return self.game.table.ruleset.report(self.game.state, self.gm)["units"][unit]
