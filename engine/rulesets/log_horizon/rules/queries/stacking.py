"""How a status joins those that a character already has."""

from engine.core.copies import replace
from engine.rulesets.log_horizon.model.statuses import Status

_SIDE_BY_SIDE = ("Pursuit", "Weakness", "Cancel")
_MOST_STACKS = 99


def stacked(statuses: tuple[Status, ...], new: Status) -> tuple[Status, ...]:
    old = next((status for status in statuses if status.name == new.name), None)
    if old is None:
        return (*statuses, new)
    if new.name in _SIDE_BY_SIDE:
        return (*statuses, new) if len(statuses) < _MOST_STACKS else statuses
    rating = old.rating + new.rating if new.name == "Fatigue" else max(old.rating, new.rating)
    return tuple(replace(old, rating=rating) if status is old else status for status in statuses)
