"""The notation of one dice word, such as 2D6+3>=10."""

from functools import cache
from typing import TypeAlias

from lark import Lark, Token, Tree, UnexpectedInput

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import tidy
from engine.core.words import say

Node: TypeAlias = Tree[Token]

_GRAMMAR = r"""
?start: sum [COMPARISON (sum | unknown)]              -> added
      | term "LH" modifier [COMPARISON sum]           -> check
      | scatter [COMPARISON sum]                      -> scattered
      | "C" sum                                       -> calculation
      | ORDERED_D66                                   -> d66

modifier: (SIGN product)*
scatter: handful (SIGN handful)*
handful: term "B" term
unknown: "?"

?sum: product | sum SIGN product                      -> add
?product: signed
        | product "*" signed                          -> multiply
        | product "/" signed [ROUNDING]               -> divide
?signed: term
       | SIGN signed                                  -> sign
       | term "D" [term] [selection]                  -> dice
       | "D" term [selection]                         -> die
selection: KEEP [term] | EXTREME
?term: NUMBER                                         -> number
     | "(" sum ")"                                    -> bracket

ORDERED_D66.2: /D66[ADNS]$/
KEEP: "KH" | "KL" | "DH" | "DL"
EXTREME: "MAX" | "MIN"
ROUNDING: /[UCRF]/
COMPARISON: /<=|=<|>=|=>|<>|!=|=!|==|[<>=]/
SIGN: /[+-]/
NUMBER: /[0-9]+/
"""

# What a Japanese keyboard gives for the operators, beyond the full-width forms.
_OPERATORS = str.maketrans({"ー": "-", "×": "*", "÷": "/", "≧": ">=", "≥": ">=", "≦": "<=", "≤": "<=", "≠": "<>"})


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", maybe_placeholders=True)


def notation(word: str) -> str:
    return tidy(word).translate(_OPERATORS).upper()


def parse(word: str) -> Node | None:
    """The command that the word spells in `notation`, if any. One past a limit is refused."""
    try:
        command = _parser().parse(word)
    except UnexpectedInput:
        return None
    if not _is_command(command):
        return None
    if len(word) > limits.FORMULA_LENGTH:
        reason = say("A dice command has at most {most} characters.", most=limits.FORMULA_LENGTH)
        raise Refusal("formula_too_long", reason)
    if _nesting(word) > limits.NESTING:
        raise Refusal("formula_too_deep", say("Brackets nest at most {most} deep.", most=limits.NESTING))
    return command


def _is_command(command: Node) -> bool:
    """Dice stand only in the sum of an added roll, which needs some: "3+4" and "2LH+1D6" are talk."""
    first, *rest = command.children
    match command.data:
        case "added":
            dice = _dice_in(first)
            nested = any(_dice_in(part) for node in dice for part in node.children)
            return bool(dice) and not nested and not any(map(_dice_in, rest))
        case "check" if rest[1] not in (None, ">=", "=>"):
            return False
        case "scattered" if isinstance(first, Tree) and "-" in first.children:
            return False
        case _:
            return not _dice_in(command)


def _dice_in(node: object) -> list[Node]:
    if not isinstance(node, Tree):
        return []
    return [part for part in node.iter_subtrees() if part.data in ("dice", "die")]


def _nesting(word: str) -> int:
    depth = deepest = 0
    for character in word:
        depth += (character == "(") - (character == ")")
        deepest = max(deepest, depth)
    return deepest
