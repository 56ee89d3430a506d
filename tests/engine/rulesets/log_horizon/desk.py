"""A Log Horizon table with a library, and a stand-in for the browser's side of an editor."""

from random import Random

from engine.core.dice import Dice
from engine.core.ruleset import Context, Query
from engine.core.viewer import GM, Viewer
from engine.rulesets.log_horizon.commands.editors.forms.answers import Input, ListInputs
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.ruleset import RULESET

BRAM = Viewer(units=frozenset({"bram"}), seat="bram", name="Bram's player")


class Desk:
    def __init__(self, document=None, seed=0):
        fields = demo() if document is None else document
        self.state = RULESET.start({key: value for key, value in fields.items() if key not in ("ruleset", "name")})
        self.library, self.events, self.random, self.seq = {}, [], Random(seed), 0

    def do(self, do, viewer=GM, dice=(), **fields):
        self.seq += 1
        context = Context(viewer, Dice(self.random, dice), self.seq, library=self.library)
        self.state = RULESET.apply(self.state, {"do": do, **fields}, context)
        self.events += context.events
        for (kind, entry), document in context.shelved.items():
            self.library.setdefault(kind, {})[entry] = document

    def settle(self, **chosen):
        """Answer every prompt by its default, or for a unit named here with that choice once it is offered."""
        while prompts := self.state.flow.prompts:
            wanted = chosen.get(prompts[0].unit)
            choice = {"choose": chosen.pop(prompts[0].unit)} if wanted in prompts[0].choices else {}
            self.do("answer", prompt=prompts[0].id, **choice)

    def open(self, name, viewer=GM, translate=str, **draft):
        return RULESET.dialog(self.state, Query(viewer, name, draft, self.library, translate=translate)).data


def inputs(parts):
    for part in parts:
        if isinstance(part, Input):
            yield part
        elif isinstance(part, ListInputs):
            for row in part.rows:
                yield from inputs(row.parts)


def typed(parts):
    """What the browser sends for a form that nobody has touched."""
    form = {}
    for part in parts:
        if isinstance(part, ListInputs):
            form[part.key] = ",".join(row.number for row in part.rows)
            for row in part.rows:
                form |= {f"{row.key}-kind": row.kind} | typed(row.parts)
        elif isinstance(part, Input):
            form[part.key] = list(part.value) if isinstance(part.value, tuple) else part.value
            form |= {part.extra_key: part.extra} if part.extra_key else {}
            form |= {f"{part.key}-translated": part.translated} if part.translated else {}
    return form


def errors(editor):
    return {part.key: str(part.error) for part in inputs(editor.parts) if part.error}
