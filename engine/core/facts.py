"""What an event tells, as data from which the page can act it out. It is as secret as the event's words."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal, TypeAlias, TypeVar

from engine.core.copies import frozen
from engine.core.words import Wording

T = TypeVar("T")

Kind: TypeAlias = Literal[
    # The unit goes along `squares`, or straight to the last of them.
    "walk", "leap",
    # It acts on `targets`, and over `squares`. `word` is the element.
    "strike", "shot", "spell", "aid",
    # It rolls the event's dice, which have `amount` sides.
    "roll", "critical", "fumble",
    # What comes of it for the unit. `amount` is HP, and `word` is shown as it is.
    "miss", "hurt", "heal", "bane", "boon", "fall",
    # Its Hate changes by `amount`. With `targets`, the Hate Top passes from the first to the second.
    "hate",
    # It falls, and `targets` have won by that.
    "victory",
    # It enters as a boss; the fight is over.
    "boss", "end",
]  # fmt: skip


@frozen(slots=True)
class Fact:
    """Units are ids and squares are names. What its reader may not know is left out."""

    kind: Kind
    unit: str = ""
    amount: int | None = None
    word: Wording = ""
    targets: tuple[str, ...] = ()
    squares: tuple[str, ...] = ()

    def without(self, unseen: str) -> "Fact":
        targets = tuple(target for target in self.targets if target != unseen)
        return replace(self, unit="" if self.unit == unseen else self.unit, targets=targets)


END = Fact("end")


def fall(unit: str, winners: Sequence[str] = ()) -> Fact:
    return Fact("victory" if winners else "fall", unit, targets=tuple(winners))


def walk(unit: str, way: Sequence[T], end: T, veiled: Container[T] = ()) -> Fact:
    """As much of the way as led to `end`, from where the unit last came into view."""
    walked = way[: len(way) - way[::-1].index(end)] if end in way else (end,)
    seen = list(takewhile(lambda square: square not in veiled, reversed(walked)))
    return Fact("walk", unit, squares=tuple(map(str, reversed(seen))))
