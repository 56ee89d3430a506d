"""Dice as a character sheet writes them: 1d8+3, 2d6+1d4-1, or a plain number."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from engine.core import limits
from engine.core.dice import Dice
from engine.core.errors import Unreadable
from engine.core.reading import tidy
from engine.core.words import say

_TERM = r"(?:[0-9]{0,3}d[0-9]{1,4}|[0-9]{1,6})"
_SUM = re.compile(rf"[+-]?{_TERM}(?:\+{_TERM}|-[0-9]{{1,6}})*")
_MOST_DICE = 40
# No dice at all, or a die of more than a hundred sides.
_IMPOSSIBLE = re.compile(r"(?<![0-9])0+d|d0*(?!100(?![0-9]))[1-9][0-9]{2}")


@dataclass(frozen=True, slots=True)
class Throw:
    """The sides of each die, and the number added to them."""

    sides: tuple[int, ...] = ()
    bonus: int = 0

    def roll(self, dice: Dice) -> tuple[int, ...]:
        return tuple(dice.die(sides) for sides in self.sides)


def parse(text: str) -> Throw | None:
    written = tidy(text).replace(" ", "").lower()
    if len(written) > limits.FORMULA_LENGTH or not _SUM.fullmatch(written):
        return None
    sides: list[int] = []
    bonus = 0
    for sign, term in re.findall(r"([+-]?)([^+-]+)", written):
        count, d, faces = term.partition("d")
        if not d:
            bonus += int(sign + term)
        elif sign == "-" or int(faces) < 1:
            return None
        else:
            sides += [int(faces)] * int(count or 1)
    return Throw(tuple(sides), bonus) if len(sides) <= _MOST_DICE else None


def throw(text: str) -> Throw:
    """The dice of a `Notation` that has been read already."""
    return parse(text) or Throw()


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _notation(value: object) -> str:
    text = str(value)[: limits.FORMULA_LENGTH + 1]
    written = tidy(text).replace(" ", "").lower()
    if not isinstance(value, str | int) or (written and parse(text) is None) or _IMPOSSIBLE.search(written):
        raise Unreadable(say("“{value}” is not dice such as 2d6+3 (at most {most})", value=text[:80], most=_MOST_DICE))
    return written


Notation = Annotated[str, BeforeValidator(_notation)]
