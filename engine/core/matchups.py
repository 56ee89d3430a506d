"""Who is matched with whom when a scene is tried, and the changes that make it harder or easier."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

from engine.core.looks import Face
from engine.core.reading import Json
from engine.core.words import Name, Phrase, Wording, say, series

S = TypeVar("S")
# The table's party as it is, the same after a rest, or ready characters in its place.
Who: TypeAlias = Literal["party", "rested", "ready"]


@dataclass(frozen=True, slots=True)
class Lineup:
    who: Who = "party"
    # Of ready characters. There is one for each name.
    rank: int = 1
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Foe:
    face: Face
    rank: int
    max_hp: int
    # A Boss is never copied or taken away.
    boss: bool

    @property
    def named(self) -> Name:
        return Name(self.face.name, self.face.side)

    @property
    def kind(self) -> Name:
        """What its copies have in common."""
        return Name(self.face.name.removesuffix(f" {self.face.mark}"), self.face.side)


@dataclass(frozen=True, slots=True)
class Change:
    """Enemies to move by some ranks, then to copy (once for each mention), then to take away."""

    ranks: tuple[tuple[str, int], ...] = ()
    more: tuple[str, ...] = ()
    fewer: tuple[str, ...] = ()

    def __add__(self, other: "Change") -> "Change":
        return Change(self.ranks + other.ranks, self.more + other.more, self.fewer + other.fewer)

    @property
    def size(self) -> int:
        return sum(abs(by) for _, by in self.ranks) + len(self.more) + len(self.fewer)

    @property
    def command(self) -> Json:
        return {"do": "rebalance", "ranks": dict(self.ranks), "more": list(self.more), "fewer": list(self.fewer)}

    def words(self, foes: tuple[Foe, ...]) -> Wording:
        return series(*self._parts({foe.face.id: foe for foe in foes}))

    def _parts(self, foes: dict[str, Foe]) -> Iterator[Wording]:
        steps = {by for _, by in self.ranks}
        if len(self.ranks) == len(foes) > 1 and len(steps) == 1:
            yield say("Every enemy: rank {by}", by=f"{steps.pop():+}".replace("-", "−"))
        else:
            ranked = Counter((foes[unit].kind, foes[unit].rank, by) for unit, by in self.ranks)
            for (kind, rank, by), count in ranked.items():
                unit = kind if count == 1 else series(kind, f"×{count}", separator=" ")
                yield say("{unit}: rank {before} → {after}", unit=unit, before=rank, after=rank + by)
        for kind, count in Counter(foes[unit].kind for unit in self.more).items():
            yield say("Add {unit} ×{count}", unit=kind, count=count)
        if self.fewer:
            yield say("Take away {units}", units=series(*(foes[unit].named for unit in self.fewer)))


def rebalanced(change: Wording) -> Phrase:
    """The line that `rebalance` logs, and so the name that Undo has for it."""
    return say("The enemies are changed. {change}", change=change)


@dataclass(frozen=True, eq=False)
class Matchups(Generic[S]):
    """What "Try this fight" needs of a game besides its autopilot. Such a game also takes the command `rebalance`."""

    # The scene with that party on the board, and the ids of those whose squares it had to choose. Raises Refusal.
    cast: Callable[[S, Lineup], tuple[S, tuple[str, ...]]]
    # The enemies who stand on the board.
    foes: Callable[[S], tuple[Foe, ...]]
    # The table's party's, or 0 with no party.
    party_rank: Callable[[S], int]
    # The names of the ready characters, in the order in which they join.
    heroes: Callable[[], tuple[str, ...]]
    highest_rank: int
