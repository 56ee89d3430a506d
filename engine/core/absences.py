"""Refusing an id that names nothing.

Whoever typed it, in a file or to the API, is told the id. On a page it came from a button that has gone stale, and its
reader has never seen it, so they are told what sort of thing is gone.
"""

from engine.core.errors import Refusal
from engine.core.words import Wording, say

UNIT = say("That unit is no longer here.")
PROP = say("That prop is no longer here.")
THING = say("That is no longer here.")
ENTRY = say("That is no longer in the library.")
ITEM = say("That item is no longer to hand.")
CHOICE = say("That choice is no longer open.")
PAGE = say("This page is out of date. Reload it.")


class Absent(Refusal):
    def __init__(self, code: str, reason: Wording, exactly: Wording) -> None:
        super().__init__(code, reason)
        # A worker process pickles a refusal by these.
        self.args = code, reason, exactly
        self._exactly = exactly

    @property
    def exactly(self) -> Wording:
        return self._exactly


def no_unit(unit_id: str) -> Absent:
    return Absent("unknown_unit", UNIT, say("There is no unit “{unit}”.", unit=unit_id[:80]))


def no_item(name: str) -> Absent:
    return Absent("no_such_item", ITEM, say("There is no “{name}” to hand.", name=name))


def no_dialog(name: str) -> Absent:
    return Absent("unknown_dialog", PAGE, say("There is no dialog “{name}”.", name=name[:80]))
