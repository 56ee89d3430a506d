"""The GM's random tables, which live in the library. A row's text may hold losses, such as [Fatigue 25] [Fate 1]."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from typing import Annotated, NamedTuple

from pydantic import Field

from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.reading import Count, Label, fold, one_of, tidy
from engine.core.ruleset import Library
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.tables.exhaustion import KINDS
from engine.rulesets.log_horizon.model.tables.printed import PRINTED

MOST_ROWS = 1000
_NUMBERED = re.compile(
    r"(\d{1,6})(?:\s*[-–−－~〜～]\s*(\d{1,6})|\s*([+＋~〜～]))?(?:\s*([:：.．)）、,;\t|])\s*|\s+)(\S.*)"
)
_RULE = re.compile(r"```\w*|(?:[\s|:,;]|-{2,}+|={2,}+)*+")
_QUOTED = re.compile(r'(?:^|(?<=[0-9"+][,;\t]))"((?:[^"]|"")*+)"(?=[,;\t]|$)')
_DICE = re.compile(r"([0-9]{0,2})d([0-9]{0,4})")
_LOSS = re.compile(r"(?i)\[ ?(fatigue|疲労|fate|因果力|items?|消耗品|gold|所持金) ?:? ?([0-9]{1,6}) ?\]")
_OPEN_ENDED = 10**7


class Losses(NamedTuple):
    """In the order of the four Exhaustion tables."""

    fatigue: int = 0
    fate: int = 0
    items: int = 0
    gold: int = 0


_LOSS_NAMES = {"疲労": "fatigue", "因果力": "fate", "item": "items", "消耗品": "items", "所持金": "gold"}


class Row(NamedTuple):
    least: int
    most: int
    text: str

    @property
    def losses(self) -> Losses:
        found = _LOSS.findall(tidy(self.text))
        return Losses(**{_LOSS_NAMES.get(word.lower(), word.lower()): int(number) for word, number in found})


class RandomTable(Entry):
    """With `exhaustion`, it takes the place of that Exhaustion table from `from_rank` up."""

    rows: Annotated[str, Field(max_length=100_000)] = ""
    roll: Label = ""
    # The word that rolls it in chat.
    command: Label = ""
    exhaustion: Annotated[str, one_of("", *KINDS)] = ""
    from_rank: Count = 11

    @property
    def supplies(self) -> str:
        """The word of the publisher's table whose text it holds, if any. That one's dice are rolled for it."""
        word = tidy(self.command).upper()
        return word if word in PRINTED else ""


@dataclass(frozen=True, slots=True)
class Rolled:
    faces: tuple[int, ...]
    total: int
    row: Row


def _dice(table: RandomTable) -> tuple[int, int] | None:
    """How many dice of how many sides, if the table says."""
    if not table.roll:
        return (1, 6) if table.exhaustion else None
    found = _DICE.fullmatch(fold(table.roll))
    count, sides = (int(found[1] or 1), int(found[2] or 6)) if found else (0, 0)
    if not (count and sides):
        raise Refusal("invalid", say("“{value}” is not dice such as 1D, 2D, D66 or 1D20.", value=table.roll))
    return count, sides


def _totals(count: int, sides: int) -> list[int]:
    if (count, sides) == (1, 66):
        return [10 * tens + ones for tens, ones in product(range(1, 7), repeat=2)]
    return list(range(count, count * sides + 1))


def _lines(text: str) -> list[str]:
    """As typed, or as pasted from a spreadsheet or from Markdown: without rules, fences, outer bars and quotes."""
    lines = (line.strip().strip("|,;").strip() for line in text.lstrip("\ufeff").splitlines())
    return [_QUOTED.sub(r"\1", line).replace('""', '"') for line in lines if not _RULE.fullmatch(line)]


def _numbered(lines: list[str]) -> list[Row] | None:
    """A list in which only some lines open with a number, such as "3 goblins", is not numbered."""
    found = [_NUMBERED.fullmatch(line) for line in lines]
    # A title or a header stands above the first row that is plainly numbered.
    first = next((place for place, match in enumerate(found) if match and match[4]), 0)
    if len(found) - first > 1 and found[-1] and found[-1][4] and not any(found[:first]):
        lines, found = lines[first:], found[first:]
    if not all(found):
        if 2 * sum(bool(match and match[4]) for match in found) > len(found):
            raise Refusal("invalid", say("This row has no number: {row}", row=lines[found.index(None)][:80]))
        return None
    return sorted(Row(int(m[1]), _OPEN_ENDED if m[3] else int(m[2] or m[1]), m[5][:1000]) for m in found if m)


@lru_cache(maxsize=64)
def _rows(text: str, dice: tuple[int, int] | None, word: str = "") -> tuple[Row, ...]:
    lines = _lines(text)
    if not 1 <= len(lines) <= MOST_ROWS:
        raise Refusal("invalid", say("A table has from 1 to {most} rows.", most=MOST_ROWS))
    rows = _numbered(lines)
    if rows is None:
        totals = list(PRINTED[word].rows) if word else _totals(*dice) if dice else []
        numbers = totals if len(totals) >= len(lines) else range(totals[0] if totals else 1, _OPEN_ENDED)
        rows = [Row(number, number, line[:1000]) for number, line in zip(numbers, lines, strict=False)]
    for before, after in pairwise(rows):
        if after.least <= before.most:
            raise Refusal("invalid", say("Two rows have the number {number}.", number=after.least))
    return tuple(rows)


def _implied_dice(rows: tuple[Row, ...]) -> tuple[int, int]:
    first, last = rows[0].least, rows[-1].least if rows[-1].most == _OPEN_ENDED else rows[-1].most
    return {(2, 12): (2, 6), (3, 18): (3, 6), (11, 66): (1, 66)}.get((first, last), (1, max(1, min(last, 9999))))


def checked(table: RandomTable) -> tuple[tuple[Row, ...], tuple[int, int]]:
    """Its rows and its dice. Every number that the dice can give has to have a row."""
    rows = _rows(table.rows, _dice(table))
    dice = _dice(table) or _implied_dice(rows)
    remaining = list(rows)
    for total in _totals(*dice):
        while remaining and remaining[0].most < total:
            remaining.pop(0)
        if not remaining or total < remaining[0].least:
            raise Refusal("invalid", say("No row has the number {number}.", number=total))
    return rows, dice


def must_be_usable(table: RandomTable) -> None:
    """One that supplies a word may have only the rows that the group needs, if the word can give any of them."""
    if table.exhaustion or not table.supplies:
        checked(table)
        return
    rows, numbers = _rows(table.rows, None, table.supplies), PRINTED[table.supplies].rows
    if not any(row.least <= number <= row.most for row in rows for number in numbers):
        words = say(
            "The rows of {word} run from {first} to {last}.", word=table.supplies, first=numbers[0], last=numbers[-1]
        )
        raise Refusal("invalid", words)


def text_at(table: RandomTable, number: int) -> str:
    """Of a table that supplies a word's text. Empty if it lacks that row."""
    return next((row.text for row in _rows(table.rows, None, table.supplies) if row.least <= number <= row.most), "")


def row_at(table: RandomTable, total: int) -> Row:
    """A total past either end reads the nearest row."""
    rows, _ = checked(table)
    return next((row for row in reversed(rows) if row.least <= total), rows[0])


def roll(table: RandomTable, dice: Dice, modifier: Amount) -> Rolled:
    _, (count, sides) = checked(table)
    faces = dice.roll(2) if (count, sides) == (1, 66) else dice.roll(count, sides)
    total = (10 * faces[0] + faces[1] if (count, sides) == (1, 66) else sum(faces)) + modifier.flat
    more = dice.roll(abs(modifier.dice)) if modifier.dice else ()
    total += sum(more) if modifier.dice > 0 else -sum(more)
    return Rolled((*faces, *more), total, row_at(table, total))


def of_library(library: Library) -> dict[str, RandomTable]:
    return shelves.readable(RandomTable, library.get("tables", {}).items())


def with_losses(library: Library) -> dict[str, RandomTable]:
    """Those that cost a character something, and stand in for no Exhaustion table."""
    tables = of_library(library).items()
    return {entry: table for entry, table in tables if not table.exhaustion and _LOSS.search(tidy(table.rows))}


def for_exhaustion(library: Library, kind: str, rank: int) -> RandomTable | None:
    written = (table for table in of_library(library).values() if table.exhaustion == kind and table.from_rank <= rank)
    return max(written, key=lambda table: table.from_rank, default=None)
