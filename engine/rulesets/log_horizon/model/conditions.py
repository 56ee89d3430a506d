"""Riders and conditions, such as "Hate Top" or "CR 11 and not Target: Boss, Raid"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TypeAlias

from lark import Lark, Token, Tree

from engine.core import limits
from engine.core.errors import Unreadable
from engine.core.words import say
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.notation import Notation
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, key, keys, word_in

PLAIN_RIDERS: tuple[str, ...] = (
    "Hate Top",
    "Hate Under",
    "Minor",
    "Critical",
    "Fumble",
    "Effect",
    "Success",
    "Failure",
    "Bonus",
)
PLAIN_RIDERS += ("This Weapon",)
NUMBERED_RIDERS = ("CR", "SR", "Hate", "Fate", "Result")
SUBJECTS: tuple[str, ...] = ("Self", "Target", "Action", "Damage", "Check", "Equipped", "Square", "Scene", "Event")
SUBJECTS += ("Main Hand", "Off Hand", "Connection", "Target Square", "Action Needs")
SUBJECTS += ("Any Target", "Sub Class")

# Brackets group conditions, but also belong to phrases: "(SR + 1) x 2 > Hate", "Choice: a) hot (or cold)". A name or
# a label that leaves one unpaired takes in the rest of the text. Every text parses, and `_leaf` does the refusing.
_GRAMMAR = r"""
?start: any{outer}
?any{p}: all{p} (_OR all{p})*
?all{p}: term{p} (_AND term{p})*
?term{p}: p | _NOT term{p} -> not
outer: (WORDS | bracket)* (CLOSE (WORDS | OPEN | CLOSE | _OR | _AND)*)?
inner: (WORDS | bracket)*
bracket: OPEN any{inner} CLOSE?
_OR.2: /\bor\b/i
_AND.2: /\band\b|&/i
_NOT.2: /not\b/i
OPEN: /[(\[〔]/
CLOSE: /[)\]〕]/
WORDS: /((?!\b(or|and)\b)[^&()\[\]〔〕])+/i
SPACE.3: /\s+/
%ignore SPACE
"""
_PARSER = Lark(_GRAMMAR, parser="lalr", propagate_positions=True)
_JOINING = {"any": "or", "all": "and", "not": "not"}


@dataclass(frozen=True)
class Rider:
    """One of the book's conditional terms. `word` is an Extra's attribute, or a Choice's label."""

    name: str
    number: int = 0
    word: str = ""
    # Which of a skill's riders of one price it is.
    ordinal: int = 1

    @cached_property
    def optional(self) -> bool:
        """Taken, and paid for, when the action is declared."""
        return self.name in ("Hate", "Fate", "Minor", "Choice")

    @cached_property
    def label(self) -> str:
        return self.price if self.ordinal == 1 else f"{self.price} #{self.ordinal}"

    @cached_property
    def price(self) -> str:
        if self.name in NUMBERED_RIDERS:
            return f"{self.name} {self.number}"
        return f"{self.name}: {self.word}" if self.word else self.name

    def __str__(self) -> str:
        return self.label


@dataclass(frozen=True, slots=True)
class DiceRider:
    dice: int
    least: int
    most: int


@dataclass(frozen=True)
class Has:
    """The subject has any one of these tags, statuses or traits."""

    subject: str
    words: tuple[str, ...]

    @cached_property
    def keys(self) -> frozenset[str]:
        return keys(self.words)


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


@dataclass(frozen=True)
class Condition(Notation):
    """The empty condition always holds. Equal texts share one condition, and so what is worked out from it."""

    text: str = ""
    clause: Clause = field(default=Joined("and", ()), compare=False, repr=False)

    @classmethod
    def parse(cls, text: str) -> "Condition":
        return _condition(text) if text else ALWAYS

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)

    def __and__(self, other: "Condition") -> "Condition":
        return Condition.parse(f"({self}) and ({other})") if self and other else self or other

    def leaves(self) -> tuple[Leaf, ...]:
        return self._leaves

    def riders(self) -> tuple[Rider, ...]:
        return self._riders

    def rewards(self, rider: Rider | Has) -> bool:
        """Whether it asks for the rider or the trait, and not for its absence."""
        return _asks_for(self.clause, rider)

    def mentions(self, *names: str) -> bool:
        return not self._rider_names.isdisjoint(names)

    @cached_property
    def reads_target(self) -> bool:
        return any(map(_reads_target, self._leaves))

    @cached_property
    def sub_classes(self) -> tuple[str, ...]:
        return self.words_about("Sub Class")

    def words_about(self, subject: str) -> tuple[str, ...]:
        asked = (leaf for leaf in self._leaves if isinstance(leaf, Has) and leaf.subject == subject)
        return tuple([word for leaf in asked for word in leaf.words])

    @cached_property
    def _leaves(self) -> tuple[Leaf, ...]:
        return tuple(_leaves(self.clause))

    @cached_property
    def _riders(self) -> tuple[Rider, ...]:
        return tuple(leaf for leaf in self._leaves if isinstance(leaf, Rider))

    @cached_property
    def _rider_names(self) -> frozenset[str]:
        return frozenset(rider.name for rider in self._riders)


ALWAYS = Condition()


def _asks_for(clause: Clause, rider: Rider | Has, wanted: bool = True) -> bool:
    if isinstance(clause, Joined):
        return any(_asks_for(part, rider, wanted != (clause.word == "not")) for part in clause.parts)
    return wanted and clause == rider


def _leaves(clause: Clause) -> Iterator[Leaf]:
    if isinstance(clause, Joined):
        for part in clause.parts:
            yield from _leaves(part)
    else:
        yield clause


def _reads_target(leaf: Leaf) -> bool:
    match leaf:
        case Has(subject):
            return subject in ("Target", "Target Square")
        case Comparison(left, _, right):
            return left.reads_target or right.reads_target
        case Rider(name):
            return name == "Extra"
    return False


@lru_cache(maxsize=4096)
def _condition(text: str) -> Condition:
    ranges = re.sub(r"(?i) or (above|more|higher)\b", "+", text)
    ranges = re.sub(r"(?i)([0-9]+) or (below|less|lower)\b", r"1-\1", ranges)
    return Condition(text, _clause(_PARSER.parse(ranges), ranges))


def _clause(node: Tree[Token], text: str) -> Clause:
    branches = [child for child in node.children if isinstance(child, Tree)]
    if word := _JOINING.get(node.data):
        return Joined(word, tuple([_clause(branch, text) for branch in branches]))
    if not node.children:
        raise _unreadable(text)
    match node.children:
        case [Tree(children=[_, Tree() as grouped, _])]:
            return _clause(grouped, text)
        case [Tree(children=[_, Tree() as unclosed])] if unclosed.children:
            # A mark at its end is a slip for the bracket, as in "[Hate Top}".
            return _clause(unclosed, re.sub(r"[^\w+)\]〕]$", "", text))
    return _leaf(text[node.meta.start_pos : node.meta.end_pos].strip())


def _leaf(text: str) -> Leaf:
    head, _, tail = (part.strip() for part in text.partition(":"))
    if name := next((name for name in PLAIN_RIDERS if key(name) == key(text)), None):
        return Rider(name)
    if further := re.fullmatch(r"(?i)(hate|fate) ?:? ?([0-9]{1,6}) ?# ?([1-9])", text):
        return Rider(word_in(NUMBERED_RIDERS, further[1]), int(further[2]), ordinal=int(further[3]))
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
    raise _unreadable(text)


def _unreadable(text: str) -> Unreadable:
    return Unreadable(say("“{value}” is not a condition such as Hate Top, Fate 1 or Target: Mob", value=text))
