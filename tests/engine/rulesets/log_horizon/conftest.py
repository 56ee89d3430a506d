import pytest

from engine.core.dice import Dice, ScriptedDice
from engine.core.errors import Refusal
from engine.core.ruleset import Context, Query
from engine.core.words import plain
from engine.rulesets.log_horizon.campaign.characters.drafts import ready_characters
from engine.table import state as tables
from tests.kit.bot import rehearse, told
from tests.kit.checks import reloaded


class Group:
    """A table with the players Ann and Bo, and a library. Every command must leave a state that can be saved."""

    def __init__(self, **document):
        self.game, self.library = rehearse({"ruleset": "log-horizon"} | document), {}
        for name in ("ann", "bo"):
            self.game.entries[-1] = (self.game.table.with_seat(tables.Seat(name, name.title())), ())

    @property
    def state(self):
        return self.game.state

    def __getitem__(self, unit):
        return self.state.units[unit]

    def viewer(self, seat):
        return self.game.table.seats[seat].viewer

    def do(self, do, by="gm", dice=(), **fields):
        """Returns the log lines that the actor sees."""
        script = Dice(self.game.source) if dice is None else ScriptedDice(self.game.source, dice)
        context = Context(self.viewer(by), script, library=self.library)
        self.game.run({"do": do} | fields, context)
        assert not script.waiting
        assert reloaded(self.game).state == self.state
        for (kind, entry), document in context.shelved.items():
            shelf = {key: value for key, value in self.library.get(kind, {}).items() if key != entry}
            self.library = self.library | {kind: shelf if document is None else shelf | {entry: document}}
        return self.log(by)

    def log(self, seat):
        seen = (event for event in told(self.game.entries[-1][1], self.viewer(seat)))
        return "\n".join(f"{plain(event.text)} {plain(event.value)}".strip() for event in seen)

    def refused(self, do, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(do, **fields)
        return refusal.value.code

    def open(self, dialog, by="gm", **draft):
        table = self.game.table
        query = Query(self.viewer(by), dialog, draft, self.library, table.players, unit_ids=table.unit_ids)
        return table.ruleset.dialog(table.state_of(query.viewer), query)

    def ready(self, main_class="Guardian", by="ann", **changes):
        self.do("create_character", by=by, **ready_characters()[main_class].fields | changes)

    def items(self, unit):
        return [self.state.items[item].name for item in (*self[unit].equipment, *self[unit].inventory)]

    def decide(self, allow=True):
        return self.do("decide", request=self.state.session.requests[0].id, allow=allow)

    def purse(self, unit, gold):
        self.do("set_session", gold=gold)
        self.do("pay", unit=unit, amount=self[unit].gold)
        self.do("pay", to=unit, amount=gold)
        self.do("set_session", gold=0)


@pytest.fixture
def new_group():
    return Group


@pytest.fixture
def group():
    """Ann plays Hild, the ready Guardian."""
    group = Group()
    group.ready()
    return group
