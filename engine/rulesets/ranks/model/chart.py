"""The ranks, what each is worth, and the colour that a d100 gives at each."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator

from engine.core.errors import Unreadable
from engine.core.reading import fold, tidy
from engine.core.words import Phrase, say, series

Colour = Literal["white", "green", "yellow", "red"]
COLOURS: dict[Colour, Phrase] = {
    "white": say("White"),
    "green": say("Green"),
    "yellow": say("Yellow"),
    "red": say("Red"),
}

# A rank is its place in this list, so that a column shift is an addition.
RANKS = (
    say("Shift 0"),
    say("Feeble"),
    say("Poor"),
    say("Typical"),
    say("Good"),
    say("Excellent"),
    say("Remarkable"),
    say("Incredible"),
    say("Amazing"),
    say("Monstrous"),
    say("Unearthly"),
)
FEEBLE, TYPICAL = 1, 3
BOTCH, PERFECT = 5, 100

_WITH_POINTS = re.compile(r"(\D{0,20}?) ?\(?([0-9]{1,3})\)?")
_SHORT = ("sh0", "fe", "pr", "ty", "gd", "ex", "rm", "in", "am", "mn", "un")
_JAPANESE = ("シフト0", "虚弱", "貧弱", "平凡", "良好", "優秀", "卓越", "驚異", "驚嘆", "怪物", "超越")
_SPELLINGS = {
    fold(word): rank for words in ([name.key for name in RANKS], _SHORT, _JAPANESE) for rank, word in enumerate(words)
} | {"shiftzero": 0}


@dataclass(frozen=True, slots=True)
class Band:
    """A rank's points, and the lowest roll that gives each colour."""

    value: int
    green: int
    yellow: int
    red: int

    def colour(self, roll: int) -> Colour:
        if roll >= self.red:
            return "red"
        if roll >= self.yellow:
            return "yellow"
        return "green" if roll >= self.green else "white"

    @property
    def shares(self) -> tuple[int, int, int, int]:
        """How many of the hundred rolls are white, green, yellow and red."""
        return self.green - 1, self.yellow - self.green, self.red - self.yellow, 101 - self.red


Chart: TypeAlias = tuple[Band, ...]
CHART: Chart = (
    Band(0, 66, 95, 100),
    Band(2, 61, 91, 100),
    Band(4, 56, 86, 100),
    Band(6, 51, 81, 98),
    Band(10, 46, 76, 98),
    Band(20, 41, 71, 95),
    Band(30, 36, 66, 95),
    Band(40, 31, 61, 91),
    Band(50, 26, 56, 91),
    Band(75, 21, 51, 86),
    Band(100, 16, 46, 86),
)


def shifted(rank: int, columns: int) -> int:
    return max(0, min(len(RANKS) - 1, rank + columns))


def rank_named(text: str) -> int | None:
    """A rank by its name, the start of its name, or its usual two letters."""
    folded = fold(text)
    if folded in _SPELLINGS or len(folded) < 3:
        return _SPELLINGS.get(folded)
    return next((rank for word, rank in _SPELLINGS.items() if word.startswith(folded)), None)


def not_a_rank(text: str) -> Phrase:
    return say("“{value}” is not one of: {words}", value=text[:80], words=series(*RANKS))


def _rank(value: object) -> int:
    """A sheet may also give a rank as its usual points, alone or after its name: 20, or "Excellent (20)"."""
    text = tidy(str(value))
    rank = rank_named(text)
    if rank is None and (scored := _WITH_POINTS.fullmatch(text)):
        rank = next((place for place, band in enumerate(CHART) if band.value == int(scored[2])), None)
        rank = None if scored[1] and rank_named(scored[1]) != rank else rank
    if rank is None:
        raise Unreadable(not_a_rank(str(value)))
    return rank


Rank = Annotated[int, BeforeValidator(_rank)]
