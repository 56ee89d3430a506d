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

_SIGN = r"[+＋=＝\-－−]"
_COLON = re.compile(r"\s*[:：]\s*")
# The amount must begin like one, so that :thumbs-up: is talk. A sign with a space on both sides carries it on.
_EDIT = re.compile(
    rf"([^\s:：+＋=＝\-－−][^\n:：+＋=＝\-－−]{{0,79}}?)[ 　]*({_SIGN}|[ー‐–—](?=[ 　]*\d))[ 　]*"
    rf"([dDｄＤ]?[\d(（{{｛+＋\-－−](?:[^\s:：]|[ 　][+＋\-－−*＊×/][ 　](?=[\d(（]))*)"
)
_LABEL = re.compile(r"[^\W\d_]+")


class Edit(NamedTuple):
    label: str
    sign: str
    formula: str


class Change(NamedTuple):
    field: str
    before: int
    after: int
    roll: Roll
    # Whether `field` is the label of one of the unit's own values.
    own: bool = False


def parse_edits(text: str, values: Values) -> list[Edit]:
    """The edits that the text begins with. What follows them is a comment."""
    edits, position = [], 0
    while colon := _COLON.match(text, position):
        found = _EDIT.match(text, colon.end())
        if found is None or not _is_edit(found, values):
            _must_be_no_edit(text[colon.end() :], values)
            break
        sign = "-" if found[2] in "‐–—" else notation(found[2])
        values.must_be_filled(found[3])
        edits.append(Edit(found[1], sign, notation(found[3]).replace(" ", "")))
        position = found.end()
    return edits


def _is_edit(found: re.Match[str], values: Values) -> bool:
    """With spaces in it, it may be a smiley and then talk: ":D +1", ":) nice -1"."""
    label, spaced = found[1], len(found[0].split()) > 1
    return not spaced or values.names(label) or (len(label) > 1 and bool(_LABEL.fullmatch(label)))


def _must_be_no_edit(text: str, values: Values) -> None:
    label = _LABEL.match(text)
    if label and values.names(label[0]) and not text.startswith((":", "："), label.end()):
        words = say("An edit needs a sign and an amount, as in :{label}-2 or :{label}=5.", label=label[0][:80])
        raise Refusal("bad_amount", words)


def work_out(edits: list[Edit], values: Values, roller: Roller) -> list[Change]:
    changes = []
    current = {field: value for field, value in values.report.items() if type(value) is int}
    current |= {label: int(rating) for label, rating in figures(values.report).items() if label in RATED_STATUSES}
    counted: dict[str, int] = {}
    for label, sign, formula in edits:
        own = values.own_value(label)
        if own and isinstance(own.value, int):
            field, before = own.label, counted.get(own.label, own.value)
            most = own.max or None
        elif not own and (known := spelling(current, meaning(label))):
            field, before, most = known, current[known], current.get(f"max_{known}")
        else:
            raise Refusal("unknown_label", say("This character has no number called “{label}”.", label=label))
        # Looking it up notes whether it is a secret.
        values.look_up(label)
        roll = _amount(sign, formula, roller)
        amount = roll.total or 0
        after = amount if sign == "=" else before + (amount if sign == "+" else -amount)
        if sign != "=":
            after = max(after if most is None else min(after, max(most, before)), min(before, 0))
        (counted if own else current)[field] = after
        changes.append(Change(field, before, after, roll, own is not None))
    return changes


def _amount(sign: str, formula: str, roller: Roller) -> Roll:
    """All that follows the sign is one amount: :HP-2D6+3 takes away 2D6+3."""
    tree = parse(formula) or parse(f"C{formula}")
    roll = None if tree is None else roller.roll(tree)
    if roll is None or roll.total is None:
        raise Refusal("bad_amount", say("“{text}” is not a number or a roll.", text=sign + formula[:80]))
    return roll
