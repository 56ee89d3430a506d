"""Each game's demo at a table, played through its seats."""

import pytest

from engine.core.registry import every, find
from engine.core.viewer import GM
from tests.kit.bot import rehearse, run, told

GAMES = [ruleset.id for ruleset in every()]
in_every_game = pytest.mark.parametrize("game", GAMES, indirect=True)
in_games_with_a_map = pytest.mark.parametrize("game", ["log-horizon", "fanwar"], indirect=True)


class Game:
    def __init__(self, ruleset, seed=0):
        self.demo = {"ruleset": ruleset} | find(ruleset).demo()
        self.rehearsal = rehearse(self.demo, seed)
        self.pc, self.friend, *_ = self.table.party.units
        self.enemy, *_ = self.table.stages[self.table.live].own.units
        self.player = f"seat-{self.pc}"

    @property
    def table(self):
        return self.rehearsal.table

    def do(self, do, by="gm", **fields):
        run(self.rehearsal, {"do": do} | fields, self.table.seats[by].viewer)

    def prepare(self, **fields):
        """Add a scene, by default a copy of the first, and leave the GM looking at it."""
        self.do("add_scene", **(fields or {"copy_of": "1"}))
        return list(self.table.scenes)[-1]

    def units(self, scene=None):
        return self.table.ruleset.report(self.table.state_in(scene or self.table.live), GM)["units"]

    def hp(self, unit=None, scene=None):
        return self.units(scene)[unit or self.pc]["hp"]

    def held(self, seat=None):
        return self.table.seats[seat or self.player].units

    def heard(self, seat=None):
        """What the last command told the seat, in English."""
        events = told(self.rehearsal.entries[-1][1], self.table.seats[seat or self.player].viewer)
        return [str(event.text) for event in events]
