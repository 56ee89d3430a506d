"""Rolling the publisher's tables. A random table with the same chat command supplies the text of their rows."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.dice import Dice
from engine.core.ruleset import Library
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign import amounts
from engine.rulesets.log_horizon.campaign.goods import loot
from engine.rulesets.log_horizon.campaign.play import random_tables
from engine.rulesets.log_horizon.campaign.play.random_tables import Losses, RandomTable, Row
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.tables.printed import PRINTED

# Those whose worth follows from the rules, and so need no text.
_REWARDS = dict(zip(("CTRS", "MTRS", "ITRS"), loot.TABLES, strict=True))


class Asked(NamedTuple):
    word: str
    # For MII, the kind of instrument.
    rank: int | None = None
    modifier: int = 0
    # What the dice count as, in place of a roll.
    fixed: int | None = None
    # Which parts to roll, if not each once.
    parts: tuple[int, ...] = ()


class Outcome(NamedTuple):
    faces: tuple[int, ...]
    total: int | None
    rows: tuple[int, ...]


def roll(asked: Asked, dice: Dice) -> Outcome:
    printed = PRINTED[asked.word]
    if printed.kind == "parts":
        parts = asked.parts or range(1, printed.rows[-1] // 10 + 1)
        faces = dice.roll(len(parts))
        return Outcome(faces, None, tuple(10 * part + face for part, face in zip(parts, faces, strict=True)))
    if printed.kind in ("d66", "instrument"):
        faces = dice.roll(1 if asked.rank else 2)
        total = 10 * (asked.rank or faces[0]) + faces[-1]
        return Outcome(faces, total, (total,))
    if printed.kind == "exhaustion":
        faces = dice.roll(1) if asked.fixed is None else ()
        total = sum(faces) + (asked.fixed or 0) + asked.modifier
    else:
        # With no rank, the modifier is the row itself.
        faces = dice.roll(2) if asked.fixed is None and asked.rank is not None else ()
        total = treasure.index(sum(faces) + (asked.fixed or 0), asked.rank or 0, asked.modifier)
    row = total if printed.kind == "treasure" else min(max(total, printed.rows[0]), printed.rows[-1])
    return Outcome(faces, row if printed.kind == "exploration" else total, (row,))


def supplier(library: Library, word: str) -> RandomTable | None:
    return next((table for table in random_tables.of_library(library).values() if table.supplies == word), None)


def result(asked: Asked, rows: Sequence[int], table: RandomTable | None) -> Wording:
    printed, gold = PRINTED[asked.word], 0
    if table and all(texts := [random_tables.text_at(table, row) for row in rows]):
        return series(*texts, separator=" / ")
    if printed.kind == "treasure":
        if (reread := printed.reread(rows[0])) is None:
            return say("Off the table: the GM names the value.")
        text = table and random_tables.text_at(table, reread[0])
        if not text and asked.word in _REWARDS:
            return _reward(asked, rows[0])
        rows, gold = reread[:1], reread[1]
        if text:
            return series(text, amounts.gold(gold), separator=" + ")
    numbers = series(series(*rows), amounts.gold(gold) if gold else None, separator=" + ")
    if table:
        return say("Row {rows}. “{name}” does not have it yet.", rows=numbers, name=table.name)
    return say(
        "Row {rows}. A random table with the chat command {word} supplies the text.", rows=numbers, word=asked.word
    )


def toll(library: Library, asked: Asked, total: int) -> tuple[Losses, Wording]:
    """Of a special Exhaustion table. Its losses are those written in the table that supplies its text."""
    rows, table = PRINTED[asked.word].rows, supplier(library, asked.word)
    row = min(max(total, rows[0]), rows[-1])
    return Row(row, row, random_tables.text_at(table, row) if table else "").losses, result(asked, (row,), table)


def _reward(asked: Asked, row: int) -> Wording:
    value = treasure.gold(row) or 0
    rank = asked.rank or max(1, (row - treasure.AVERAGE_ROLL) // 5)
    items, coins = loot.treasure_worth(_REWARDS[asked.word], value, rank)
    return series(loot.listed(items, coins), say("worth {value} G", value=value) if items else None)
