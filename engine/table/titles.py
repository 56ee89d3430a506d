"""What an action is called, on the Undo button and in the log."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.core.events import Event
from engine.core.reading import Json, fold, spelling
from engine.core.viewer import Viewer
from engine.core.words import Name, Wording, say

_ANY_PLAYER = Viewer()
_PREAMBLES = ("forced", "overruled", "set_dice", "say", "change")


def _by_verb(verb: str, unit: Wording | None) -> Wording | None:
    """For commands that log nothing, or only what follows from them."""
    match verb:
        case "endturn":
            return say("{unit} ends the turn", unit=unit) if unit else say("The turn ends")
        case "start":
            return say("The fight starts")
        case "place":
            return say("{unit} is moved", unit=unit) if unit else say("A prop is moved")
        case "board":
            return say("The map is changed")
    return None


def _failing_that(verb: str, unit: Wording | None) -> Wording:
    match verb:
        case "add" | "duplicate":
            return say("Something is added to the scene")
        case "remove":
            return say("Something is removed from the scene")
    return say("{unit} is changed", unit=unit) if unit else say("The scene is changed")


def titles(command: Json, units: Mapping[str, Any], events: Sequence[Event]) -> tuple[Wording, Wording | None]:
    """For the GM, and for the players as `history.Action.told` has it."""
    known = spelling(units, named) if isinstance(named := command.get("unit"), str) else None
    verb, unit = fold(str(command.get("do", ""))), Name(units[known].name, units[known].side) if known else None
    lines = [event for event in events if event.code not in _PREAMBLES]
    public = next((told.text for event in lines if (told := event.told_to(_ANY_PLAYER))), None)
    if title := _by_verb(verb, unit):
        return title, None if public is None else ""
    return next((event.text for event in lines if event.audience.gm), None) or _failing_that(verb, unit), public
