"""The work that one command or view may take. The engine has no clock, so it counts, in about microseconds.

Only what content can multiply is counted, and only when no cache has the answer.
"""

from collections.abc import Callable
from contextvars import ContextVar
from math import inf
from typing import NamedTuple, TypeVar, TypeVarTuple

from engine.core.errors import Refusal
from engine.core.words import Wording, say

Args = TypeVarTuple("Args")
R = TypeVar("R")


class Culprit(NamedTuple):
    name: Wording
    # Whether the players may know of it.
    public: bool


class Exhausted(Exception):
    """No `Refusal`, so that no rule takes it for an objection and remembers that.

    Whatever was being worked out when the budget ran out has most likely had most of it, and gives its name.
    """

    culprit: Culprit | None = None

    def blame(self, name: Wording, public: bool) -> None:
        """The innermost name stays."""
        self.culprit = self.culprit or Culprit(name, public)

    def refusal(self, gm: bool) -> Refusal:
        if self.culprit and (gm or self.culprit.public):
            reason = say("{name} takes too long to work out. Simplify or remove it.", name=self.culprit.name)
        elif gm:
            reason = say("This takes too long to work out. Try it with fewer units, skills or effects.")
        else:
            reason = say("Something in this scene takes too long to work out. Ask the GM.")
        return Refusal("too_much_work", reason)


# Its one item is what is left.
_budget: ContextVar[list[float]] = ContextVar("budget", default=[inf])  # noqa: B039  (it never runs out)


def spend(work: int) -> None:
    budget = _budget.get()
    budget[0] -= work
    if budget[0] < 0:
        raise Exhausted


def left() -> float:
    return _budget.get()[0]


def within(most: float, job: Callable[[*Args], R], *args: *Args) -> R:
    """Raises Exhausted. Inside another budget it spends that one too."""
    outer = _budget.get()
    whole = min(most, outer[0])
    token = _budget.set(budget := [whole])
    try:
        return job(*args)
    finally:
        _budget.reset(token)
        if whole < inf:
            outer[0] -= whole - budget[0]
