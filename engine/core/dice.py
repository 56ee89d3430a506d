"""Dice are passed in, so that a test can script them and the GM can set them."""

from collections import deque
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.words import say

T = TypeVar("T")
_DRAW = "draw"


class Die(NamedTuple):
    sides: int
    face: int


class Cast(NamedTuple):
    """A die with its purpose: whose roll it is part of, and of what kind. Format 1 recorded none."""

    sides: int
    face: int
    purpose: str


class WrongDice(Exception):
    """A script's faces do not fit the dice that the rules rolled. The script is at fault, so it is no refusal."""


class Dice:
    """Rolls the faces that were set, as far as they fit, and then at random."""

    def __init__(self, source: Random, faces: Iterable[int] = ()) -> None:
        self._source = source
        self.waiting = deque(faces)
        # The GM's faces come before all others. One too high for its die shows that die's highest.
        self.set_by_gm: deque[int] = deque()
        # Those of a roll that the GM changed. Each waits for its own purpose, so a roll in between takes none.
        self.kept: list[Cast] = []
        # While that roll's command runs again, they come even before the faces that were set.
        self.amending = False
        self.rolled: list[Cast] = []
        self.drawn: list[Cast] = []

    def roll(self, count: int, sides: int = 6, purpose: str = "roll") -> tuple[int, ...]:
        if count > limits.DICE:
            raise Refusal("too_many_dice", say("A roll has at most {most} dice.", most=limits.DICE))
        return tuple([self.die(sides, purpose) for _ in range(count)])

    def die(self, sides: int = 6, purpose: str = "roll") -> int:
        kept = self._take_kept(sides, purpose) if self.kept else None
        if kept and (self.amending or not self.set_by_gm):
            face = kept.face
        else:
            face = min(self.set_by_gm.popleft(), sides) if self.set_by_gm else self._face(sides)
        self.rolled.append(Cast(sides, face, purpose))
        return face

    def _take_kept(self, sides: int, purpose: str) -> Cast | None:
        wanted = (purpose,) if purpose == _DRAW else (purpose, "")
        found = next((die for die in self.kept if die.sides == sides and die.purpose in wanted), None)
        if found:
            self.kept.remove(found)
        return found

    def draw(self, pile: Sequence[T]) -> T:
        """Chance that is no die, such as a card: it is never scripted or set."""
        kept = self._take_kept(len(pile), _DRAW) if self.kept else None
        place = kept.face if kept else self._source.choice(range(len(pile)))
        self.drawn.append(Cast(len(pile), place, _DRAW))
        return pile[place]

    def _face(self, sides: int) -> int:
        return min(self.waiting.popleft(), sides) if self.waiting else self._source.randint(1, sides)


class ScriptedDice(Dice):
    """Rolls exactly the given faces."""

    def _face(self, sides: int) -> int:
        if not self.waiting:
            raise WrongDice(f"too few dice: a d{sides} is rolled after the {len(self.rolled)} given")
        face = self.waiting.popleft()
        if not 1 <= face <= sides:
            raise WrongDice(f"{face} is an impossible face of a d{sides}")
        return face
