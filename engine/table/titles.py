"""What an action is called, on the Undo button and in the log."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.core.events import Event
from engine.core.reading import Json, fold, spelling
from engine.core.viewer import Viewer
from engine.core.words import Name, Wording, say, series

ANY_PLAYER = Viewer()
_PREAMBLES = ("forced", "overruled", "set_dice", "say", "change", "imported")


def _by_verb(verb: str, unit: Wording | None) -> Wording | None:
    """For commands that log nothing, or only what follows from them."""
    match verb:
        case "endturn":
            return say("{unit} ends the turn", unit=unit) if unit else say("The turn ends")
        case "auto":
            return say("The autopilot plays {unit}", unit=unit) if unit else say("The autopilot plays a turn")
        case "start":
            return say("The fight starts")
        case "place":
            return say("{unit} is moved", unit=unit) if unit else say("A prop is moved")
        case "board":
            return say("The map is changed")
        case "gofirst" if unit:
            return say("{unit} goes first", unit=unit)
        case "askcheck":
            return say("A check is called for")
        case "draw":
            return say("Cards are drawn")
        case "remove" if unit:
            return say("Removed from the scene: {units}", units=unit)
        case "duplicate" if unit:
            return say("Duplicated: {units}", units=unit)
    return None


def _failing_that(verb: str, unit: Wording | None) -> Wording:
    match verb:
        case "add" | "duplicate":
            return say("Something is added to the scene")
        case "remove":
            return say("Something is removed from the scene")
    return say("{unit} is changed", unit=unit) if unit else say("The scene is changed")


def _subject(command: Json, units: Mapping[str, Any]) -> Wording | None:
    named = command.get("unit") or command.get("units")
    known = (spelling(units, str(one)) for one in (named if isinstance(named, list) else [named]) if one)
    names = [Name(units[unit].name, units[unit].side) for unit in known if unit]
    return series(*names) if len(names) > 1 else next(iter(names), None)


def _is_ordered_attack(event: Event, command: Json) -> bool:
    if event.style != "title" or not event.fact or not command.get("after_move"):
        return False
    return event.fact.kind in ("strike", "shot", "spell", "aid") and event.fact.unit == command.get("unit")


def titles(command: Json, units: Mapping[str, Any], events: Sequence[Event]) -> tuple[Wording, Wording | None]:
    """For the GM, and for the players as `history.Action.told` has it."""
    verb, unit = fold(str(command.get("do", ""))), _subject(command, units)
    lines = [event for event in events if event.code not in _PREAMBLES]
    # A move and an attack that are ordered as one are known by the attack.
    lines.sort(key=lambda event: not _is_ordered_attack(event, command))
    public = next((told.text for event in lines if (told := event.told_to(ANY_PLAYER))), None)
    if title := _by_verb(verb, unit):
        return title, None if public is None else ""
    return next((event.text for event in lines if event.audience.gm), None) or _failing_that(verb, unit), public
