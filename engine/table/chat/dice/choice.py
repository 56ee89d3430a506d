"""choice[a,b,c], choice(a,b,c) and choice a b c; choice2 takes two. The items are the user's own text."""

import re
from typing import NamedTuple

from engine.core.errors import Refusal
from engine.core.reading import tidy
from engine.core.words import say
from engine.table.chat.dice.grammar import notation
from engine.table.chat.dice.results import Roll
from engine.table.chat.dice.roller import Roller

MOST_ITEMS = 100

_PARTS = re.compile(r"([^\s\[［(（]+)(?:[\[［]([^\]］]*)[\]］]|[(（]([^)）]*)[)）]|\s+(.*))", re.DOTALL)
_KEYWORD = re.compile(r"(S?)CHOICE([0-9]{0,9})")
_LETTERS = re.compile(r"[a-z]-[a-z]|[A-Z]-[A-Z]")
_NUMBERS = re.compile(r"([0-9]{1,15})-([0-9]{1,15})")


class Choice(NamedTuple):
    items: tuple[str, ...]
    takes: int
    secret: bool

    def roll(self, roller: Roller) -> Roll:
        left = list(self.items)
        return Roll(chosen=tuple(left.pop(roller.faces(1, len(left))[0] - 1) for _ in range(self.takes)))


def parse_choice(text: str) -> Choice | None:
    parts = _PARTS.match(text)
    if parts is None or (keyword := _KEYWORD.fullmatch(notation(parts[1]))) is None:
        return None
    items = parts[4].split() if parts[4] is not None else _listed(parts[2] or parts[3] or "")
    if len(items) == 1:
        items = _run(tidy(items[0]))
    takes = int(keyword[2] or 1)
    if not 1 <= takes <= len(items):
        return None
    if len(items) > MOST_ITEMS:
        raise Refusal("too_many_items", say("A choice has at most {most} items.", most=MOST_ITEMS))
    return Choice(tuple(items), takes, secret=bool(keyword[1]))


def _listed(text: str) -> list[str]:
    # The Japanese comma parts items only where no other does, since it may belong to an item's own sentence.
    comma = next((comma for comma in ",，、" if comma in text), ",")
    return [item.strip() for item in text.replace("，", comma).split(comma) if item.strip()]


def _run(text: str) -> list[str]:
    """A lone item must stand for several, as A-F and 3-10 do. A long run stops just past the limit."""
    if _LETTERS.fullmatch(text):
        return [chr(code) for code in range(ord(text[0]), ord(text[2]) + 1)]
    if ends := _NUMBERS.fullmatch(text):
        return [str(number) for number in range(int(ends[1]), int(ends[2]) + 1)[: MOST_ITEMS + 1]]
    return []
