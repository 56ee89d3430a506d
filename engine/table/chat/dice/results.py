"""What a dice command gives."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice rolled together. `dropped` holds the places of those that do not count."""

    faces: tuple[int, ...]
    dropped: frozenset[int] = frozenset()

    @property
    def total(self) -> int:
        return sum(face for place, face in enumerate(self.faces) if place not in self.dropped)


# The formula with each die's face in its place: (Pool((5, 3)), "+", "2").
Working: TypeAlias = tuple[str | Pool, ...]


@dataclass(frozen=True, slots=True)
class Roll:
    """`success` is None with no target number. With `counted`, the total is a number of successes."""

    working: Working = ()
    total: int | None = None
    success: bool | None = None
    critical: bool = False
    fumble: bool = False
    counted: bool = False
    chosen: tuple[str, ...] = ()
    # Of dice that each add up their own rerolls.
    highest: int | None = None


@dataclass(frozen=True, slots=True)
class Rolled:
    """One typed line: a single roll, or one for each repeat."""

    rolls: tuple[Roll, ...]
    secret: bool = False
