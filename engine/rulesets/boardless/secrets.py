"""Every unit is in plain sight. What is kept from the players is an enemy's figures."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.core.changes import Values, changes, corrected
from engine.core.events import EVERYONE, Audience, Event
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.boardless.members import Member


# The very same value each time, since views are remembered by it.
@lru_cache(maxsize=1024)
def _kept(unread: frozenset[str], secrets: frozenset[str]) -> Knowledge:
    return Knowledge(unread=unread, secrets=secrets)


def knowledge_of(units: Mapping[str, Member], viewer: Viewer, secrets: Iterable[str] = ()) -> Knowledge:
    """`secrets` are whatever else the game keeps from the party."""
    if viewer.gm or viewer.side == "enemy":
        return EVERYTHING
    unread = (unit.id for unit in units.values() if unit.secret and not viewer.controls(unit.id))
    return _kept(frozenset(unread), frozenset(secrets))


def guarded(unit: Member, full: Event, public: Event) -> Event:
    """A line with the unit's figures for those who may know them, and without for the rest."""
    otherwise = replace(public, audience=EVERYONE) if unit.secret else None
    return replace(full, audience=unit.confidants, otherwise=otherwise)


class Reading(NamedTuple):
    """A unit's values, for the log: those of its sheet, and those that anyone at the table can see."""

    unit: Member
    figures: Values
    outside: Values

    @property
    def seen(self) -> Values:
        side = say("Enemy") if self.unit.secret else say("Party")
        return {say("Name"): self.unit.name, say("Side"): side, **self.outside}


def log_correction(before: Reading, after: Reading, context: Context) -> None:
    """An edit may change a unit's side, and the players then hear nothing of it."""
    unit, name = after.unit, context.actor.name
    if (whole := changes({**before.figures, **before.seen}, {**after.figures, **after.seen})) is None:
        return
    line = Event("set", corrected(name, unit.label, whole), EVERYONE, "override")
    if before.unit.secret or unit.secret:
        seen = changes(before.seen, after.seen) if before.unit.side == unit.side else None
        lesser = replace(line, text=corrected(name, unit.label, seen)) if seen else None
        line = line if seen == whole else replace(line, audience=Audience(units=(unit.id,)), otherwise=lesser)
    context.log(line)
