"""A table played by hand, with every die scripted."""

from engine.core.dice import ScriptedDice
from engine.core.ruleset import Context
from engine.core.viewer import GM
from engine.core.words import plain
from tests.kit import bot
from tests.kit.bot import told


class Game:
    def __init__(self, ruleset, units, **rest):
        self.rehearsal = bot.rehearse({"ruleset": ruleset, "units": units} | rest)

    @property
    def state(self):
        return self.rehearsal.state

    def do(self, verb, *dice, by=GM, **fields):
        """One command, which must roll exactly these dice. Its prompts stay open."""
        script = ScriptedDice(self.rehearsal.source, dice)
        self.rehearsal.run({"do": verb} | fields, Context(self.viewer(by), script))
        assert not script.waiting, f"not rolled: {list(script.waiting)}"
        return self

    def step(self, verb, *dice, **fields):
        """As `entaku play` runs it: prompts take `answers`, or their defaults."""
        self.rehearsal.step({"do": verb, "dice": dice} | fields)
        return self

    def answer(self, choose, *dice, by=GM, **fields):
        return self.do("answer", *dice, by=by, prompt=self.prompts[0].id, choose=choose, **fields)

    def viewer(self, who):
        return self.rehearsal.table.seats[f"seat-{who}"].viewer if isinstance(who, str) else who

    @property
    def prompts(self):
        return self.rehearsal.table.ruleset.prompts(self.state)

    def report(self, by=GM):
        return self.rehearsal.table.ruleset.report(self.state, self.viewer(by))

    def __getitem__(self, unit):
        return self.report()["units"][unit]

    def view(self, by=GM):
        return bot.view(self.rehearsal, self.viewer(by))

    def open(self, dialog, by=GM, **draft):
        return bot.dialog(self.rehearsal, {"open": dialog} | draft, self.viewer(by))

    def events(self, by=GM):
        return told(self.rehearsal.entries[-1][1], self.viewer(by))

    def log(self, by=GM):
        return "\n".join(" ".join(map(plain, (line.text, line.value, line.aside))) for line in self.events(by))
