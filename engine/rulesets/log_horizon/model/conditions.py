"""Riders and conditions, such as "Hate Top" or "CR 11 and not Target: Boss, Raid"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self, TypeAlias

from engine.core import limits
from engine.core.errors import Unreadable
from engine.core.words import say
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.notation import Notation
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, key, word_in

PLAIN_RIDERS = ("Hate Top", "Hate Under", "Minor", "Critical", "Fumble", "Effect", "Success", "Failure", "Bonus")
NUMBERED_RIDERS = ("CR", "SR", "Hate", "Fate", "Result")
SUBJECTS = ("Self", "Target", "Action", "Damage", "Check", "Equipped", "Square", "Scene")


@dataclass(frozen=True, slots=True)
class Rider:
    """One of the book's conditional terms. `word` is an Extra's attribute, or a Choice's label."""

    name: str
    number: int = 0
    word: str = ""

    @property
    def optional(self) -> bool:
        """Taken, and paid for, when the action is declared."""
        return self.name in ("Hate", "Fate", "Minor", "Choice")

    def __str__(self) -> str:
        if self.name in NUMBERED_RIDERS:
            return f"{self.name} {self.number}"
        return f"{self.name}: {self.word}" if self.word else self.name


@dataclass(frozen=True, slots=True)
class DiceRider:
    dice: int
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Has:
    """The subject has any one of these tags, statuses or traits."""

    subject: str
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    left: Formula
    sign: str
    right: Formula


@dataclass(frozen=True, slots=True)
class Joined:
    word: str
    parts: tuple["Clause", ...]


Leaf: TypeAlias = Rider | DiceRider | Has | Comparison
Clause: TypeAlias = Leaf | Joined


@dataclass(frozen=True, slots=True)
class Condition(Notation):
    """The empty condition always holds."""

    text: str = ""
    clause: Clause = field(default=Joined("and", ()), compare=False, repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        ranges = re.sub(r"(?i) or (above|more|higher)\b", "+", text)
        ranges = re.sub(r"(?i)([0-9]+) or (below|less|lower)\b", r"1-\1", ranges)
        return cls(text, _clause(ranges)) if text else cls()

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)

    def leaves(self) -> Iterator[Leaf]:
        return _leaves(self.clause)

    def riders(self) -> Iterator[Rider]:
        return (leaf for leaf in self.leaves() if isinstance(leaf, Rider))

    def mentions(self, *names: str) -> bool:
        return any(rider.name in names for rider in self.riders())

    @property
    def reads_target(self) -> bool:
        return any(map(_reads_target, self.leaves()))


ALWAYS = Condition()


def _leaves(clause: Clause) -> Iterator[Leaf]:
    if isinstance(clause, Joined):
        for part in clause.parts:
            yield from _leaves(part)
    else:
        yield clause


def _reads_target(leaf: Leaf) -> bool:
    match leaf:
        case Has(subject):
            return subject == "Target"
        case Comparison(left, _, right):
            return left.reads_target or right.reads_target
        case Rider(name):
            return name == "Extra"
    return False


@lru_cache(maxsize=4096)
def _clause(text: str) -> Clause:
    for word, separator in (("or", r"\bor\b"), ("and", r"\band\b|&")):
        if len(parts := _split(text, separator)) > 1:
            return Joined(word, tuple(map(_clause, parts)))
    if negated := re.fullmatch(r"(?i)not\b(.+)", text):
        return Joined("not", (_clause(negated[1].strip()),))
    if text[:1] in "([〔" and len(text) > 2 and all(_depths(text)[:-1]):
        return _clause(text[1:-1].strip())
    return _leaf(text)


def _depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    depth, depths = 0, []
    for character in text:
        depth += (character in "([〔") - (character in ")]〕")
        depths.append(depth)
    return depths


def _split(text: str, separator: str) -> list[str]:
    depths, parts, start = _depths(text), [], 0
    for found in re.finditer(separator, text, re.IGNORECASE):
        if depths[found.start()] == 0:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]


def _leaf(text: str) -> Leaf:
    head, _, tail = (part.strip() for part in text.partition(":"))
    if name := next((name for name in PLAIN_RIDERS if key(name) == key(text)), None):
        return Rider(name)
    if numbered := re.fullmatch(r"(?i)(cr|sr|hate|fate|result) ?:? ?([0-9]{1,6})", text):
        return Rider(word_in(NUMBERED_RIDERS, numbered[1]), int(numbered[2]))
    # It is always rolled against the check that the target has made, so what follows "vs" says nothing new.
    if extra := re.fullmatch(r"(?i)extra(?: ?[:(] ?(.*?)(?:(?:vs|/).*|\))?)?", text):
        return Rider("Extra", word=word_in(ATTRIBUTES, extra[1]) if extra[1] else "")
    if key(head) == "choice" and tail:
        return Rider("Choice", word=tail)
    if rolled := re.fullmatch(r"(?i)([1-9])d6?:([0-9]{1,2})(\+|-([0-9]{1,2}))?", text.replace(" ", "")):
        least = int(rolled[2])
        return DiceRider(int(rolled[1]), least, limits.NUMBER if rolled[3] == "+" else int(rolled[4] or least))
    subject = next((subject for subject in SUBJECTS if key(subject) == key(head)), None)
    if subject and (words := tuple(word.strip() for word in re.split("[,、]", tail) if word.strip())):
        return Has(subject, words)
    if compared := re.fullmatch(r"(.+?)(>=|<=|!=|=|<|>)(.+)", text):
        return Comparison(Formula.parse(compared[1].strip()), compared[2], Formula.parse(compared[3].strip()))
    raise Unreadable(say("“{value}” is not a condition such as Hate Top, Fate 1 or Target: Mob", value=text))
