"""Changing a unit's counters from the chat: :HP-10, :Fate+1, :HP=20, :HP+2D6."""

import re
from typing import NamedTuple

from engine.core.errors import Refusal
from engine.core.reading import spelling
from engine.core.words import say
from engine.table.chat.dice.grammar import notation, parse
from engine.table.chat.dice.results import Roll
from engine.table.chat.dice.roller import Roller
from engine.table.chat.labels import RATED_STATUSES, figures, meaning
from engine.table.chat.values import Values

# The amount must begin like one, so that :thumbs-up: is talk.
_EDIT = re.compile(r"\s*[:：]([^\s:：+＋=＝\-－−]{1,80}?)([+＋=＝\-－−]|ー(?=\d))([dDｄＤ]?[\d(（{｛+＋\-－−]\S*)")


class Edit(NamedTuple):
    label: str
    sign: str
    formula: str


class Change(NamedTuple):
    field: str
    before: int
    after: int
    roll: Roll


def parse_edits(text: str) -> list[Edit]:
    """The edits that the text begins with. What follows them is a comment."""
    edits, position = [], 0
    while found := _EDIT.match(text, position):
        edits.append(Edit(found[1], notation(found[2]), notation(found[3])))
        position = found.end()
    return edits


def work_out(edits: list[Edit], values: Values, roller: Roller) -> list[Change]:
    changes = []
    current = {field: value for field, value in values.report.items() if type(value) is int}
    current |= {label: int(rating) for label, rating in figures(values.report).items() if label in RATED_STATUSES}
    for label, sign, formula in edits:
        field = spelling(current, meaning(label))
        if field is None:
            raise Refusal("unknown_label", say("This character has no number called “{label}”.", label=label))
        # Looking it up notes whether it is a secret.
        values.look_up(label)
        roll, before = _amount(sign, formula, roller), current[field]
        amount = roll.total or 0
        after = amount if sign == "=" else before + (amount if sign == "+" else -amount)
        if sign != "=":
            after = max(min(after, max(current.get(f"max_{field}", after), before)), min(before, 0))
        current[field] = after
        changes.append(Change(field, before, after, roll))
    return changes


def _amount(sign: str, formula: str, roller: Roller) -> Roll:
    """All that follows the sign is one amount: :HP-2D6+3 takes away 2D6+3."""
    tree = parse(formula) or parse(f"C{formula}")
    roll = None if tree is None else roller.roll(tree)
    if roll is None or roll.total is None:
        raise Refusal("bad_amount", say("“{text}” is not a number or a roll.", text=sign + formula[:80]))
    return roll
