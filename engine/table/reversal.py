"""Taking one change back out of a table's records, while keeping what has been changed since."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from engine.core.saves import Records

_ABSENT: Any = object()
# Counters with a ceiling, which every ruleset names alike. Taking back a wound that has since healed must not pass it.
_GAUGES = ("hp",)


def reverted(
    now: Records, before: Mapping[str, str], after: Mapping[str, str], takes_back: Callable[[str], bool]
) -> Records:
    records = dict(now)
    for key in filter(takes_back, before.keys() | after.keys()):
        old, new, current = before.get(key), after.get(key), now.get(key)
        if old == new:
            continue
        if old is None:
            records.pop(key, None)
        elif current == new:
            records[key] = old
        elif current is not None and new is not None:
            records[key] = json.dumps(_value(json.loads(old), json.loads(new), json.loads(current)))
    return records


def _value(old: Any, new: Any, now: Any, gauge: bool = False) -> Any:
    if old == new or now == old == _ABSENT:
        return now
    if now == new:
        return old
    kinds = {type(value) for value in (old, new, now) if value is not _ABSENT}
    if len(kinds) > 1 or (kind := kinds.pop()) not in (dict, list, int):
        return now
    # A record leaves out a field that is empty or zero.
    old, new, now = (kind() if value is _ABSENT else value for value in (old, new, now))
    if kind is dict:
        merged = {
            name: _value(old.get(name, _ABSENT), new.get(name, _ABSENT), now.get(name, _ABSENT), name in _GAUGES)
            for name in now | old
        }
        return {name: value for name, value in merged.items() if value is not _ABSENT}
    if kind is list:
        return _list(old, new, now)
    # What two scenes both change is a counter, such as gold or HP.
    if gauge:
        return max(min(old, new, now), min(max(old, new, now), now - new + old))
    return max(min(0, old, new, now), now - new + old)


def _list(old: list[Any], new: list[Any], now: list[Any]) -> list[Any]:
    if len(old) == len(new) == len(now) and all(isinstance(item, dict) for item in now):
        return [_value(*items) for items in zip(old, new, now, strict=True)]
    added, merged = list(new), list(now)
    lost = []
    for place, item in enumerate(old):
        if item in added:
            added.remove(item)
        else:
            lost.append((place, item))
    for item in added:
        if item in merged:
            merged.remove(item)
    for place, item in lost:
        merged.insert(place, item)
    return merged
