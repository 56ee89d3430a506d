"""The choices that both games have, and how a fight comes out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from engine.core.choices import Choice, Outcome
from engine.core.errors import Refusal
from engine.core.knowledge import Knowledge
from engine.core.looks import Side
from engine.core.reading import Json
from engine.core.words import Wording

S = TypeVar("S")


def why_not(objections: Iterable[Refusal]) -> Wording | None:
    return next((objection.reason for objection in objections), None)


def victor(standing: Iterable[Side]) -> Outcome:
    """Of a fight that is decided, from the sides that still stand."""
    sides = set(standing)
    return sides.pop() if len(sides) == 1 else "draw"


@dataclass(frozen=True, slots=True)
class StartFight(Choice[S]):
    def commands(self, state: S, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "start"}


@dataclass(frozen=True, slots=True)
class EndFight(Choice[S]):
    """A choice once the fight is decided. Before that, the same command is the GM's override."""

    def commands(self, state: S, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "end_fight"}


@dataclass(frozen=True, slots=True)
class EndTurn(Choice[S]):
    def commands(self, state: S, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "end_turn", "unit": self.unit}
