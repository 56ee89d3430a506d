"""Formulas such as "Attack + (SR + 1)D". Each comes to an amount: a number and some six-sided dice."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias

from lark import Lark, LarkError, Token, Tree

from engine.core import limits
from engine.core.copies import frozen
from engine.core.errors import Unreadable
from engine.core.reading import fold
from engine.core.words import say
from engine.rulesets.log_horizon.model.notation import Notation
from engine.rulesets.log_horizon.model.vocabulary import (
    ABILITIES,
    ATTRIBUTES,
    HAPPENINGS,
    NUMBERS,
    OTHER_SPELLINGS,
    word_in,
)

RATED = ("Fatigue", "Weakness", "Decay", "Pursuit", "Regen", "Cancel", "Barrier")
# Any of these can follow "Target", to read the target's in place of the user's.
UNIT_NAMES = (*NUMBERS, *ATTRIBUTES, *RATED, "CR", "HP", "Hate", "Fate", "Bad Statuses", "Weapon Attack")
UNIT_NAMES += ("Combat Statuses",)
UNIT_NAMES += ("Shield Defense", "Shield Magic Defense", "Squares Moved", "Connections")
UNIT_NAMES += ("Off Hand Range",)
UNIT_NAMES += ("Off Hand Attack", "Weapon Magic", "Free Hands", "Encumbrance", "Harmony Hate", "Height", "Descent")
SCENE_NAMES: tuple[str, ...] = (
    "SR",
    "Spread",
    "Round",
    "Targets",
    "Distance",
    "Damage Dealt",
    "Event Amount",
    "Rolled",
    "Distance Before",
    "Spent",
    "Hate Cost",
)
SCENE_NAMES += ("Action Range", "Item Rank", "Highest Hate", "Pursuit Set Off")

_SPELLINGS = {fold(name): name for name in (*UNIT_NAMES, *SCENE_NAMES)}
_SPELLINGS |= {fold(other): name for other, name in OTHER_SPELLINGS.items() if name in UNIT_NAMES}
_SPELLINGS |= {fold(f"{ability} base"): f"base_{ability}" for ability in ABILITIES} | {"rank": "CR"}
_NAME = "|".join(sorted(_SPELLINGS, key=len, reverse=True))
_BETWEEN = re.compile(r"^times\(.*,(target|self)[,)]")
# The names that take words in brackets.
ABOUT_NAMES = ("powers", "cancel", "weakness", "tags", "items", "equipped", "sr", "used")
_OPENINGS = rf"times\((turn|round|lastround):|count\((scene|square|fallen|within\d\d?):|({'|'.join(ABOUT_NAMES)})\("
_TARGETS = r"^target('s|\.)?"

_GRAMMAR = rf"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product ("*" | "x" | "×") signed -> multiply | product ("/" | "÷") signed -> divide
?signed: rolled | "-" signed -> negate | "+" signed
?rolled: atom | atom _DIE -> dice | _DIE -> dice
?atom: NUMBER | NAME | ABOUT | "(" sum ")" | "[" sum "]" | "【" sum "】"
    | "min(" sum "," sum ")" -> least | "max(" sum "," sum ")" -> greatest
NAME.2: /(target('s|\.)?)?({_NAME})/
ABOUT.3: /(target('s|\.)?)?({_OPENINGS})[^()]{{1,80}}\)/
NUMBER: /[0-9]{{1,7}}/
_DIE: /d6?/
"""
_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr")

Node: TypeAlias = Tree[Token] | Token
# Gives the value of a name: the target's if the flag is set. One with brackets comes folded: "count(scene:orc)".
Lookup: TypeAlias = Callable[[str, bool], int]
# A number that is known once the text is read, or the way to work it out.
Term: TypeAlias = int | Callable[[Lookup], int]


def bounded(number: int) -> int:
    return number if -limits.NUMBER <= number <= limits.NUMBER else limits.NUMBER if number > 0 else -limits.NUMBER


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "add": lambda left, right: bounded(left + right),
    "subtract": lambda left, right: bounded(left - right),
    "multiply": lambda left, right: bounded(left * right),
    "divide": lambda left, right: left // right if right else 0,
    "least": min,
    "greatest": max,
}


class Name(NamedTuple):
    """What a formula asks its lookup for."""

    name: str
    of_target: bool


@frozen(slots=True)
class Amount(Notation):
    """Also a check's value: "3+2D", or with no dice a fixed result."""

    flat: int = 0
    dice: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        amount = _formula(re.sub(r"(?i)\(?(fixed|固定)\)?", "", text)).constant
        if amount is None:
            raise Unreadable(say("“{value}” should be a number and dice, such as 3+2D", value=text))
        return cls(amount.flat, amount.dice)

    def __add__(self, other: "Amount") -> "Amount":
        return amount_of(bounded(self.flat + other.flat), self.dice + other.dice)

    def __neg__(self) -> "Amount":
        return Amount(-self.flat, -self.dice)

    def __str__(self) -> str:
        return f"{self.flat}{self.dice:+}D" if self.dice else str(self.flat)

    def written(self) -> str | int:
        return str(self) if self.dice else self.flat

    @property
    def signed(self) -> str:
        """As a modifier: "+2", "-1D" or "+2+1D"."""
        return (f"{self.flat:+}" if self.flat or not self.dice else "") + (f"{self.dice:+}D" if self.dice else "")


# For the busiest places: finding an amount again is several times as fast as making it.
amount_of = lru_cache(4096)(Amount)
NOTHING = Amount()


@dataclass(frozen=True, slots=True)
class Formula(Notation):
    """All but its text is worked out from its syntax tree, once for each text."""

    text: str
    reads: frozenset[Name] = field(compare=False, repr=False)
    reads_target: bool = field(compare=False, repr=False)
    # Its amount, if it reads nothing.
    constant: Amount | None = field(compare=False, repr=False)
    amount: Callable[[Lookup], Amount] = field(compare=False, repr=False)
    # For a place that rolls nothing, where a die counts as 3.
    number: Callable[[Lookup], int] = field(compare=False, repr=False)
    # What working it out is charged to the budget. A name or two are in the price of whatever asks.
    work: int = field(default=0, compare=False, repr=False)

    @classmethod
    def parse(cls, text: str) -> "Formula":
        return _formula(text)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[object, ...]:
        """Closures cannot be pickled."""
        return _formula, (self.text,)

    def written(self) -> str | int:
        plain = self.constant is not None and self.text.removeprefix("-") == str(abs(self.constant.flat))
        return int(self.text) if plain else self.text


@lru_cache(maxsize=4096)
def _formula(text: str) -> Formula:
    tree = _tree(text)
    reads = frozenset(_names(tree))
    for name, _ in reads:
        if name.startswith("times("):
            counted(name)
    flat, dice = _terms(tree)
    flat_of, dice_of = _function(flat), _function(dice)
    if abs(dice_of(lambda name, of_target: 1)) > limits.DICE:
        raise Unreadable(say("A roll has at most {most} dice.", most=limits.DICE))
    number = _function(_combined(operator.add, flat, _combined(operator.mul, dice, 3)))
    if isinstance(flat, int) and isinstance(dice, int):
        constant = Amount(flat, dice)
        return Formula(text, reads, False, constant, lambda lookup: constant, number)
    reads_target = any(of_target or name.startswith("Distance") or _BETWEEN.search(name) for name, of_target in reads)

    def amount(lookup: Lookup) -> Amount:
        return Amount(flat_of(lookup), dice_of(lookup))

    return Formula(text, reads, reads_target, None, amount, number, 3 * max(0, len(_names(tree)) - 2))


def counted(name: str) -> str:
    """The happening that a name such as "times(round:damaged,flame)" counts."""
    return word_in(HAPPENINGS, name[:-1].partition(":")[2].partition(",")[0])


def _tree(text: str) -> Node:
    try:
        tree = _PARSER.parse(re.sub(r"[\s_]", "", text).casefold())
    except LarkError:
        raise Unreadable(say("“{value}” is not a formula such as Attack + (SR + 1)D", value=text)) from None
    for branch in tree.iter_subtrees() if isinstance(tree, Tree) else ():
        if branch.data not in ("add", "subtract", "negate") and any(map(_has_dice, branch.children)):
            raise Unreadable(say("in “{value}”, dice can only be added or subtracted", value=text))
    return tree


def _has_dice(node: Node) -> bool:
    return isinstance(node, Tree) and any(node.find_data("dice"))


def _names(node: Node) -> list[Name]:
    if isinstance(node, Tree):
        return [name for child in node.children for name in _names(child)]
    return [] if node.type == "NUMBER" else [_name(node)]


def _name(token: Token) -> Name:
    if token in _SPELLINGS:
        return Name(_SPELLINGS[token], False)
    bare = re.sub(_TARGETS, "", token.value)
    return Name(bare if token.type == "ABOUT" else _SPELLINGS[bare], token.startswith("target"))


def _terms(node: Node) -> tuple[Term, Term]:
    """The number, and how many dice."""
    if isinstance(node, Token):
        if node.type == "NUMBER":
            return int(node), 0
        name, of_target = _name(node)
        return lambda lookup: lookup(name, of_target), 0
    parts = list(map(_terms, node.children))
    if node.data == "dice":
        return 0, _combined(max, parts[0][0], 0) if parts else 1
    (flat, dice), (other_flat, other_dice) = ((0, 0), *parts) if node.data == "negate" else parts
    operation = _OPERATIONS["subtract" if node.data == "negate" else node.data]
    # Only sums hold dice, and every other operation makes 0 of two zeros.
    return _combined(operation, flat, other_flat), _combined(operation, dice, other_dice)


def _combined(operation: Callable[[int, int], int], left: Term, right: Term) -> Term:
    if isinstance(right, int):
        if isinstance(left, int):
            return operation(left, right)
        if right == 0 and operation in (operator.add, operator.sub):
            return left
        return lambda lookup: operation(left(lookup), right)
    if isinstance(left, int):
        return right if left == 0 and operation is operator.add else lambda lookup: operation(left, right(lookup))
    return lambda lookup: operation(left(lookup), right(lookup))


def _function(term: Term) -> Callable[[Lookup], int]:
    return (lambda lookup: term) if isinstance(term, int) else term


ZERO = Formula.parse("0")
ONE = Formula.parse("1")
