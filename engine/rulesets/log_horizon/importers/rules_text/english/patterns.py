"""The English grammar, and the shorthand for its patterns.

`lexer.tokens` ends every token with a space, so a pattern is written as plain words. `the?` may be left out, `take~`
may end in -s, `(a | b)` groups, and `{a | b}` also captures. `<symbol>` is as in `grammar.py`.
Other marks are literal.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.rulesets.log_horizon.importers.rules_text.grammar import Grammar, Meaning, ensure

Item = TypeVar("Item")

ENGLISH = Grammar()
_PIECE = re.compile(r"(<[a-z_]+[?*+]?>|[|?])|([(){}])|([a-z0-9'-]+|\S)(~?)(\??)")
_BRACKETS = {"(": "(?:", "{": "(", ")": ")", "}": ")"}


def _piece(found: re.Match[str]) -> str:
    kept, bracket, word, plural, optional = found.groups()
    if kept or bracket:
        return kept or _BRACKETS[bracket]
    token = re.escape(word) + "(?:e?s)?" * bool(plural) + " "
    return f"(?:{token})?" if optional else token


def expression(pattern: str) -> str:
    return "".join(map(_piece, _PIECE.finditer(pattern)))


def rule(symbol: str, pattern: str, meaning: Callable[..., Any] | Hashable = lambda value: value) -> None:
    ENGLISH.rule(symbol, expression(pattern), meaning)


def phrase(symbol: str, *patterns: str) -> Callable[[Meaning], Meaning]:
    return ENGLISH(symbol, *map(expression, patterns))


def words(symbol: str, meanings: Mapping[str, Hashable]) -> None:
    ENGLISH.words(symbol, {f"{word.lower()} ": value for word, value in meanings.items()})


@dataclass(frozen=True)
class Series(Generic[Item]):
    items: tuple[Item, ...]
    # "and", "or", or nothing if only commas and spaces part them.
    word: str = ""

    def all_of(self) -> tuple[Item, ...]:
        ensure(self.word != "or")
        return self.items

    def any_of(self) -> tuple[Item, ...]:
        ensure(self.word != "and")
        return self.items


def series(symbol: str, item: str, gap: str = ",?") -> None:
    """`symbol` is one `item` or a list of them."""

    def listed(first: object, others: tuple[tuple[str, object], ...]) -> Series[object]:
        joints = {word for word, _ in others} - {""}
        ensure(len(joints) <= 1)
        return Series((first, *(one for _, one in others)), next(iter(joints), ""))

    rule(f"next_{symbol}", f",? {{and | or}} <{item}>", lambda word, one: (word.strip(), one))
    rule(f"next_{symbol}", f"{gap} <{item}>", lambda one: ("", one))
    rule(symbol, f"<{item}> <next_{symbol}*>", listed)
