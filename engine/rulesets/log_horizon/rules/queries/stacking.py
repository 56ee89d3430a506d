"""How a status or a lasting effect joins those that a character already has."""

import re
from collections.abc import Iterable
from functools import cache

from engine.core.copies import replace
from engine.rulesets.log_horizon.content.shelves import starter
from engine.rulesets.log_horizon.model.effects import (
    BonusDamage,
    Effect,
    ExtraAction,
    GiveStatus,
    Later,
    Modify,
    ReduceDamage,
    Trigger,
    every_effect,
)
from engine.rulesets.log_horizon.model.formulas import Amount, Formula, bounded
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Lasting

_SIDE_BY_SIDE = ("Pursuit", "Weakness", "Cancel")
_MOST_STACKS = 99
_DISCLAIMER = re.compile(r"(?i)(累積|重複)(せず|しない|されない)|(not|n't|never) (stack|be stacked|cumulative)")


def stacked(statuses: tuple[Status, ...], new: Status) -> tuple[Status, ...]:
    old = next((status for status in statuses if status.name == new.name), None)
    if old is None:
        return (*statuses, new)
    if new.name in _SIDE_BY_SIDE:
        return (*statuses, new) if len(statuses) < _MOST_STACKS else statuses
    rating = bounded(old.rating + new.rating) if new.name == "Fatigue" else max(old.rating, new.rating)
    return tuple(replace(old, rating=rating) if status is old else status for status in statuses)


@cache
def _unstacking_starters() -> frozenset[str]:
    entries = (entry for kind in ("skills", "items") for entry in starter()[kind].values())
    return frozenset(entry["name"] for entry in entries if entry.get("stacks") is False)


@per_record
def stacks(entry: Entry) -> bool:
    """Tables, libraries and files hold entries that do not say. Those go by their text, or their starter namesake."""
    if entry.stacks is not None:
        return entry.stacks
    return not (_DISCLAIMER.search(entry.text) or entry.name in _unstacking_starters())


def adds_up(effect: Effect) -> bool:
    """Whether having it twice differs from having it once."""
    return isinstance(effect, Modify | BonusDamage | ReduceDamage | Trigger | ExtraAction | Later) and not (
        isinstance(effect, Modify) and effect.set
    )


def size(amount: Amount) -> int:
    """Twice its average, whether it is a bonus or a penalty."""
    return abs(2 * amount.flat + 7 * amount.dice)


def strength(held: Iterable[Lasting]) -> int:
    """How much their formulas come to. One that still reads the table counts by its Skill Rank."""
    total = 0
    for lasting in held:
        for effect in every_effect((lasting.effect,)):
            formulas = [effect.status.rating] if isinstance(effect, GiveStatus) else [value for _, value in effect]
            total += sum(size(f.constant) if f.constant else lasting.rank for f in formulas if isinstance(f, Formula))
    return total


def without_rivals(held: tuple[Lasting, ...]) -> tuple[Lasting, ...]:
    """Where several give an effect of one name that does not stack, only the strongest giver's counts."""
    rivals: dict[str, dict[str, list[Lasting]]] = {}
    for lasting in held:
        if lasting.alone or lasting.sustained or lasting.group:
            rivals.setdefault(lasting.source, {}).setdefault(lasting.giver, []).append(lasting)
    outdone = {
        lasting
        for givers in rivals.values()
        if len(givers) > 1
        for weaker in sorted(givers.values(), key=strength, reverse=True)[1:]
        for lasting in weaker
    }
    return tuple([lasting for lasting in held if lasting not in outdone]) if outdone else held
