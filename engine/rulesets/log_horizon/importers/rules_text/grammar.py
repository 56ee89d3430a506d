"""A memoised parser for ambiguous grammars, whose rules build tree nodes and may refuse a phrase for its meaning.

A rule's pattern is a run of regular expressions and symbols: `<party>(?:に|へ)<amount?>`. A symbol may end in `?`, `*`
or `+`. The rule's meaning is called with the value of each symbol and of each capturing group, in order: None for a
missing `?`, a tuple for `*` and `+`. A stretch of regular expression matches once, as `re.match` would, so it puts its
longer alternatives first and no bracket of it spans a symbol. No rule may begin with its own symbol, even indirectly.

Of two readings, the one with the longer first phrase wins, and then the earlier rule's.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar

Meaning = TypeVar("Meaning", bound=Callable[..., Any])
Found = list[tuple[Any, int]]

LONGEST_SENTENCE = 400
# Partial readings that one sentence may build. The longest official one needs a tenth of it.
_EFFORT = 60_000
_MOST_REPEATS = 12
_DEEPEST = 100
_SYMBOL = re.compile(r"<([a-z_]+[?*+]?)>")


class Misfit(Exception):
    """The words match a rule, but not in any sense that it knows."""


class _Exhausted(Exception):
    pass


def ensure(fits: object) -> None:
    if not fits:
        raise Misfit


@dataclass
class _Rule:
    pattern: str
    meaning: Callable[..., Any]

    @cached_property
    def parts(self) -> list[str | re.Pattern[str]]:
        pieces = enumerate(_SYMBOL.split(self.pattern))
        return [piece if index % 2 else re.compile(piece) for index, piece in pieces if piece]


class _Openings:
    """A symbol's rules by how they begin, so that most are passed over together."""

    def __init__(self, rules: list[_Rule]) -> None:
        self.rules = [(rule.parts[0], rule) for rule in rules]
        patterns = [f"(?:{first.pattern})" for rule in rules if not isinstance(first := rule.parts[0], str)]
        self.any_text = re.compile("|".join(patterns) if patterns else "(?!)")
        self.by_symbol = [(first, rule) for first, rule in self.rules if isinstance(first, str)]


@dataclass
class Grammar:
    rules: dict[str, list[_Rule]] = field(default_factory=dict)
    # For each symbol, its fixed words by their first character.
    lexicon: dict[str, dict[str, list[tuple[str, Hashable]]]] = field(default_factory=dict)
    # Symbols of which only the longest phrase counts, such as a formula.
    greedy: set[str] = field(default_factory=set)
    _openings: dict[str, _Openings] = field(default_factory=dict)
    _unlearnt: list[tuple[str, Iterable[tuple[str, Hashable]]]] = field(default_factory=list)
    _learning: Lock = field(default_factory=Lock)

    def openings(self, symbol: str) -> _Openings:
        if symbol not in self._openings:
            self._openings[symbol] = _Openings(
                self.rules.get(symbol, []) if symbol in self.lexicon else self.rules[symbol]
            )
        return self._openings[symbol]

    def rule(self, symbol: str, pattern: str, meaning: Callable[..., Any] | Hashable = lambda value: value) -> None:
        """A meaning that cannot be called is the value itself."""
        called = meaning if callable(meaning) else lambda *_: meaning
        self._openings.pop(symbol, None)
        self.rules.setdefault(symbol, []).append(_Rule(pattern, called))

    def __call__(self, symbol: str, *patterns: str) -> Callable[[Meaning], Meaning]:
        def register(meaning: Meaning) -> Meaning:
            for pattern in patterns:
                self.rule(symbol, pattern, meaning)
            return meaning

        return register

    def words(self, symbol: str, meanings: Mapping[str, Hashable]) -> None:
        self.later(symbol, list(meanings.items()))

    def later(self, symbol: str, meanings: Iterable[tuple[str, Hashable]]) -> None:
        """Words that are listed only at the first parse. Inflecting every verb would slow each process's start."""
        self._unlearnt.append((symbol, meanings))

    def _learn(self) -> None:
        with self._learning:
            for symbol, meanings in self._unlearnt:
                for word, value in meanings:
                    self.lexicon.setdefault(symbol, {}).setdefault(word[0], []).append((word, value))
            self._unlearnt.clear()

    def parse(self, symbol: str, text: str) -> Any:
        """The first reading that covers every character, or None."""
        if len(text) > LONGEST_SENTENCE:
            return None
        self._learn()
        try:
            return next((value for value, end in _Chart(self, text).found(symbol, 0) if end == len(text)), None)
        except _Exhausted:
            return None


class _Chart:
    def __init__(self, grammar: Grammar, text: str) -> None:
        self.grammar, self.text, self.effort, self.depth = grammar, text, _EFFORT, 0
        self.known: list[dict[str, Found]] = [{} for _ in range(len(text) + 1)]

    def found(self, symbol: str, at: int) -> Found:
        if (found := self.known[at].get(symbol)) is None:
            self.depth += 1
            if self.depth > _DEEPEST:
                raise _Exhausted
            found = self._repeated(symbol, at) if symbol[-1] in "?*+" else self._read(symbol, at)
            self.depth -= 1
            if len(found) > 1:
                found = sorted(found if symbol[-1] in "?*+" else dict.fromkeys(found), key=lambda one: -one[1])
                if symbol in self.grammar.greedy:
                    found = found[:1]
            self.known[at][symbol] = found
        return found

    def _spend(self, readings: int) -> None:
        self.effort -= readings
        if self.effort < 0:
            raise _Exhausted

    def _repeated(self, symbol: str, at: int) -> Found:
        if symbol[-1] == "?":
            return [*self.found(symbol[:-1], at), (None, at)]
        runs: Found = [((), at)]
        found = list(runs) if symbol[-1] == "*" else []
        for _ in range(_MOST_REPEATS):
            runs = [((*run, one), end) for run, start in runs for one, end in self.found(symbol[:-1], start)]
            if not runs:
                break
            self._spend(len(runs))
            found += runs
        return found

    def _read(self, symbol: str, at: int) -> Found:
        text, known, found = self.text, self.known[at], []
        if words := self.grammar.lexicon.get(symbol):
            listed = words.get(text[at : at + 1], ())
            found += [(value, at + len(word)) for word, value in listed if text.startswith(word, at)]
        openings = self.grammar.openings(symbol)
        for first, rule in openings.rules if openings.any_text.match(text, at) else openings.by_symbol:
            # Most rules fail at their first part, and a call costs more than that does.
            begun = known.get(first) if isinstance(first, str) else first.match(text, at) or ()
            if not (self.found(str(first), at) if begun is None else begun):
                continue
            for values, end in self._matches(rule, at):
                try:
                    found.append((rule.meaning(*values), end))
                except Misfit:
                    continue
        return found

    def _matches(self, rule: _Rule, at: int) -> Found:
        runs: Found = [((), at)]
        for part in rule.parts:
            if isinstance(part, str):
                runs = [((*run, one), end) for run, start in runs for one, end in self.found(part, start)]
            else:
                runs = [(run + one.groups(), one.end()) for run, start in runs if (one := part.match(self.text, start))]
            if not runs:
                break
            self.effort -= len(runs)
        if self.effort < 0:
            raise _Exhausted
        return runs
