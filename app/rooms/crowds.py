"""Which work is too long for the event loop, where every other table would wait for it."""

from app.rooms import tabs
from engine.core import limits
from engine.core.budgets import is_crowd, is_long
from engine.core.reading import Json, fold
from engine.table import commands
from engine.table.state import Table


def has_crowd(table: Table) -> bool:
    """In any scene, since a command or a dialog may reach into one that is not in view."""
    room_left = limits.CROWD - len(table.party.units)
    return any(len(stage.own.units) > room_left for stage in table.stages.values())


def sees_crowd(table: Table, seat: str, scene: str) -> bool:
    return is_crowd(table.state_of(tabs.eyes(table, table.seats[seat], scene)))


def _is_document(value: object) -> bool:
    return type(value) is dict or (type(value) is str and len(value) > limits.TEXT_LENGTH)


def is_slow(seat: str, scene: str, command: Json, table: Table) -> bool:
    """One that carries a document, such as a whole scene, may take a second. So may one that names its own scene."""
    if commands.looks_back(command) or any(map(_is_document, command.values())):
        return True
    actor = tabs.actor(table.seats[seat], scene)
    if actor.gm and len(table.scenes) > 1 and "scene" in map(fold, command):
        return True
    return is_long(table.ruleset, table.state_of(actor), command.get("do"))
