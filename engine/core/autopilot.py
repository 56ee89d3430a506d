"""What an autopilot gives: its plan for a turn, and the record of a fight that it played to the end."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from engine.core.choices import Outcome
from engine.core.words import Wording

# How well the party is played. A simple one only closes in and uses its first attack.
Play: TypeAlias = Literal["skilled", "simple"]


@dataclass(frozen=True, slots=True)
class Mark:
    """A target. It has no chance to hit if nothing is rolled, or if its numbers are secret."""

    unit: str
    chance: float | None


@dataclass(frozen=True, slots=True)
class Plan:
    """What `auto` will do with the rest of a turn, unless somebody interferes."""

    unit: str
    reason: Wording
    actions: tuple[Wording, ...]
    # The names of the squares that it enters.
    path: tuple[str, ...]
    # Of its chief action.
    targets: tuple[Mark, ...]
    area: tuple[str, ...]
    # The skills that it leaves to be played by hand.
    manual: tuple[Wording, ...]


@dataclass(frozen=True, slots=True)
class Fighter:
    id: str
    name: str
    side: str
    # The ids and names of its skills that have an effect which only a person can carry out.
    unplayed: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class FightRecord:
    # It plays this very fight again.
    seed: int
    # None if it was still undecided at the limit of rounds.
    outcome: Outcome | None
    rounds: int
    # The party's, as a share of its maximum.
    hp_left: float
    # Whoever was down at any time.
    fell: tuple[str, ...]
    fate_spent: Mapping[str, int]
    # The HP that the party lost, by who took it. Under "" is what statuses and props took.
    harm: Mapping[str, int]
    # It stopped making progress within a round. That is a fault of ours, and counts as undecided.
    stuck: bool = False


@dataclass(frozen=True, slots=True)
class Lesson:
    """A hint for solo play. It comes up with an event of this code, or when a player is offered it as a choice."""

    id: str
    event: str
    glyph: str
    title: Wording
    text: Wording
    # The choices that are the same thing by another name, in that state.
    also: Callable[[Any], Iterable[str]] = lambda state: ()
