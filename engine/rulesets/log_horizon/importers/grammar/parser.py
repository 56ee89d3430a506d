"""A sentence is read only if a run of clauses covers every character of it."""

import re
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from engine.core.errors import Unreadable
from engine.rulesets.log_horizon.importers.grammar.draft import Draft, Misfit

Meaning = TypeVar("Meaning", bound=Callable[..., None])
LONGEST_SENTENCE = 400
# Clauses tried for one sentence. A real one needs a few dozen.
_EFFORT = 400


@dataclass
class Clause:
    pattern: str
    flags: int
    meaning: Callable[..., None]
    # "lead" opens a clause that something must complete; "link" only joins; "" completes.
    role: str

    @cached_property
    def expression(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self.flags)


@dataclass
class Clauses:
    """Each meaning is called with the draft and the pattern's named groups, and may raise Misfit."""

    flags: int = 0
    known: list[Clause] = field(default_factory=list)

    def __call__(self, *patterns: str, role: str = "") -> Callable[[Meaning], Meaning]:
        def register(meaning: Meaning) -> Meaning:
            self.known += (Clause(pattern, self.flags, meaning, role) for pattern in patterns)
            return meaning

        return register

    def lead(self, *patterns: str) -> Callable[[Meaning], Meaning]:
        return self(*patterns, role="lead")

    def link(self, *patterns: str) -> Callable[[Meaning], Meaning]:
        return self(*patterns, role="link")


def parse(clauses: list[Clause], draft: Draft, sentence: str) -> Draft | None:
    if len(sentence) > LONGEST_SENTENCE:
        return None
    return _rest(clauses, draft, sentence, 0, False, iter(range(_EFFORT)))


def _rest(clauses: list[Clause], draft: Draft, text: str, at: int, said: bool, effort: Iterator[int]) -> Draft | None:
    if at == len(text):
        return draft if said and not (draft.pending or draft.objects) else None
    for clause in clauses:
        match = clause.expression.match(text, at)
        if match is None or match.end() == at:
            continue
        if next(effort, None) is None:
            return None
        trial = copy(draft)
        try:
            clause.meaning(trial, **{name: value for name, value in match.groupdict().items() if value is not None})
        except (Misfit, Unreadable):
            continue
        if clause.role == "lead":
            trial.pending, trial.opening = True, False
        elif not clause.role:
            if trial.objects:
                continue
            trial.settle()
            trial.opening = False
        end = match.end() + text.startswith(" ", match.end())
        if found := _rest(clauses, trial, text, end, said or not clause.role, effort):
            return found
    return None
