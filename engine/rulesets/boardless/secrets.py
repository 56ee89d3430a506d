"""Every unit is in plain sight. What is kept from the players is an enemy's figures."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from engine.core.events import EVERYONE, Event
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


def log_edit(before: Member, after: Member, context: Context) -> None:
    """An edit may change a unit's side, so the players hear of it only if they read the sheet before and after."""
    audience = before.confidants if before.secret else after.confidants
    context.log(Event("edited", say("{unit}'s sheet is changed.", unit=after.label), audience))


def log_correction(unit: Member, context: Context) -> None:
    text = say("{name} corrects {unit}.", name=context.actor.name, unit=unit.label)
    context.log(Event("set", text, unit.confidants, "override"))
