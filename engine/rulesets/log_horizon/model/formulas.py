"""Formulas such as "Attack + (SR + 1)D". Each comes to an amount: a number and some six-sided dice."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Self, TypeAlias

from lark import Lark, LarkError, Token, Tree

from engine.core import limits
from engine.core.errors import Unreadable
from engine.core.reading import fold
from engine.core.words import say
from engine.rulesets.log_horizon.model.notation import Notation
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, ATTRIBUTES, NUMBERS, OTHER_SPELLINGS

RATED = ("Fatigue", "Weakness", "Decay", "Pursuit", "Regen", "Cancel", "Barrier")
# Any of these can follow "Target", to read the target's in place of the user's.
UNIT_NAMES = (*NUMBERS, *ATTRIBUTES, *RATED, "CR", "HP", "Hate", "Fate", "Bad Statuses", "Weapon Attack")
UNIT_NAMES += ("Shield Defense", "Shield Magic Defense", "Squares Moved", "Connections")
SCENE_NAMES = ("SR", "Round", "Targets", "Distance", "Damage Dealt")

_SPELLINGS = {fold(name): name for name in (*UNIT_NAMES, *SCENE_NAMES)}
_SPELLINGS |= {fold(other): name for other, name in OTHER_SPELLINGS.items() if name in UNIT_NAMES}
_SPELLINGS |= {fold(f"{ability} base"): f"base_{ability}" for ability in ABILITIES} | {"rank": "CR"}
_NAME = "|".join(sorted(_SPELLINGS, key=len, reverse=True))
_TARGETS = r"^target('s|\.)?"

_GRAMMAR = rf"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product ("*" | "x" | "×") signed -> multiply | product ("/" | "÷") signed -> divide
?signed: rolled | "-" signed -> negate | "+" signed
?rolled: atom | atom _DIE -> dice | _DIE -> dice
?atom: NUMBER | NAME | ABOUT | "(" sum ")" | "[" sum "]" | "【" sum "】"
    | "min(" sum "," sum ")" -> least | "max(" sum "," sum ")" -> greatest
NAME.2: /(target('s|\.)?)?({_NAME})/
ABOUT.3: /(target('s|\.)?)?(count\((scene|square):|cancel\(|weakness\()[^()]{{1,80}}\)/
NUMBER: /[0-9]{{1,7}}/
_DIE: /d6?/
"""

Node: TypeAlias = Tree[Token] | Token
# Gives the value of a name: the target's if the flag is set. One with brackets comes folded: "count(scene:orc)".
Lookup: TypeAlias = Callable[[str, bool], int]


@dataclass(frozen=True, slots=True)
class Amount(Notation):
    """Also a check's value: "3+2D", or with no dice a fixed result."""

    flat: int = 0
    dice: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        def no_names(name: str, of_target: bool) -> int:
            raise Unreadable(say("“{value}” should be a number and dice, such as 3+2D", value=text))

        amount = Formula.parse(re.sub(r"(?i)\(?(fixed|固定)\)?", "", text)).amount(no_names)
        return cls(amount.flat, amount.dice)

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.flat + other.flat, self.dice + other.dice)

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


@dataclass(frozen=True, slots=True)
class Formula(Notation):
    text: str
    tree: Node = field(compare=False, repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(text, _tree(text))

    def __str__(self) -> str:
        return self.text

    def written(self) -> str | int:
        return int(self.text) if re.fullmatch(r"-?(0|[1-9][0-9]*)", self.text) else self.text

    def amount(self, lookup: Lookup) -> Amount:
        return _evaluate(self.tree, lookup)

    @property
    def reads_target(self) -> bool:
        return bool(re.search(r"target(?!s(?![a-z]))|distance", self.text.casefold()))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr")


@lru_cache(maxsize=4096)
def _tree(text: str) -> Node:
    try:
        tree = _parser().parse(re.sub(r"[\s_]", "", text).casefold())
    except LarkError:
        raise Unreadable(say("“{value}” is not a formula such as Attack + (SR + 1)D", value=text)) from None
    for branch in tree.iter_subtrees() if isinstance(tree, Tree) else ():
        if branch.data not in ("add", "subtract", "negate") and any(map(_has_dice, branch.children)):
            raise Unreadable(say("in “{value}”, dice can only be added or subtracted", value=text))
    if abs(_evaluate(tree, lambda name, of_target: 1).dice) > limits.DICE:
        raise Unreadable(say("A roll has at most {most} dice.", most=limits.DICE))
    return tree


def _has_dice(node: Node) -> bool:
    return isinstance(node, Tree) and any(node.find_data("dice"))


def _evaluate(node: Node, lookup: Lookup) -> Amount:
    if isinstance(node, Token):
        if node.type == "NUMBER":
            return Amount(int(node))
        if node.type == "ABOUT":
            return Amount(lookup(re.sub(_TARGETS, "", node), node.startswith("target")))
        if node in _SPELLINGS:
            return Amount(lookup(_SPELLINGS[node], False))
        return Amount(lookup(_SPELLINGS[re.sub(_TARGETS, "", node)], True))
    parts = [_evaluate(child, lookup) for child in node.children]
    numbers = [part.flat for part in parts]
    match node.data:
        case "add":
            return parts[0] + parts[1]
        case "subtract":
            return parts[0] + -parts[1]
        case "negate":
            return -parts[0]
        case "dice":
            return Amount(dice=max(0, numbers[0]) if numbers else 1)
        case "multiply":
            return Amount(max(-limits.NUMBER, min(limits.NUMBER, numbers[0] * numbers[1])))
        case "divide":
            return Amount(numbers[0] // numbers[1] if numbers[1] else 0)
        case "least":
            return Amount(min(numbers))
        case _:
            return Amount(max(numbers))


ZERO = Formula("0", Token("NUMBER", "0"))
ONE = Formula("1", Token("NUMBER", "1"))
