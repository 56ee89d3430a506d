"""What a correction has changed, in words: "HP 12 → 5 · no longer Prone"."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from engine.core.words import Series, Wording, say, series


class Unquoted(NamedTuple):
    """A value that is too long or too private for the log, which says only that it changed."""

    value: object


# By their labels. A mark that is left out is off.
Values: TypeAlias = Mapping[Wording, Wording | bool | Unquoted | None]


def _worded(value: Wording | None) -> Wording:
    return "—" if value is None or value == series() else value


def changes(before: Values, after: Values) -> Series | None:
    found: list[Wording] = []
    for label in {**before, **after}:
        old, new = before.get(label), after.get(label)
        if old == new:
            continue
        if isinstance(old, Unquoted) or isinstance(new, Unquoted):
            found.append(label)
        elif isinstance(old, bool) or isinstance(new, bool):
            found.append(say("now {mark}", mark=label) if new else say("no longer {mark}", mark=label))
        else:
            found.append(series(label, _worded(old), "→", _worded(new), separator=" "))
    return series(*found, separator=" · ") if found else None


def corrected(name: str, unit: Wording, changed: Wording) -> Wording:
    return say("{name} corrects {unit}: {changes}", name=name, unit=unit, changes=changed)
