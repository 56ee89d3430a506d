"""The search for the smallest changes that give a scene a named difficulty."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from engine.core.matchups import Change, Foe
from engine.core.words import Wording, say
from engine.simulation.statistics import margin_of

# Ever larger changes of one kind.
Ladder: TypeAlias = Sequence[Change]

_MOST_STEPS = 12
_MOST_KINDS = 2
# Fights: between two looks at an estimate, to place a change that lies near the edge, and behind each suggestion.
_LOOK, _ROUGH, SURE = 8, 40, 120


@dataclass(frozen=True, slots=True)
class Difficulty:
    name: Wording
    # The party's chance to win, in percent.
    least: int
    most: int

    def miss(self, chance: float) -> int:
        """By how many points that is too easy, or below 0 too hard."""
        percent = round(chance * 100)
        return max(0, percent - self.most) + min(0, percent - self.least)


# The encounter budget's labels, with the odds that each was measured to stand for.
DIFFICULTIES = {
    "trivial": Difficulty(say("Trivial fight"), 98, 100),
    "easy": Difficulty(say("Easy fight"), 80, 97),
    "even": Difficulty(say("Even fight"), 40, 79),
    "hard": Difficulty(say("Hard fight"), 10, 39),
    "deadly": Difficulty(say("Deadly fight"), 0, 9),
}


def difficulty_of(chance: float) -> str:
    return next(name for name, difficulty in DIFFICULTIES.items() if not difficulty.miss(chance))


@dataclass(slots=True)
class Estimate:
    change: Change
    wins: int = 0
    fights: int = 0

    @property
    def chance(self) -> float:
        return self.wins / max(1, self.fights)

    @property
    def margin(self) -> float:
        return margin_of(self.wins, self.fights)


def _by_number(foes: Sequence[Foe], harder: bool) -> Iterator[Ladder]:
    minions = sorted((foe for foe in reversed(foes) if not foe.boss), key=lambda foe: foe.max_hp)
    if harder:
        kinds = {foe.kind: foe.face.id for foe in minions}
        for unit in list(kinds.values())[:_MOST_KINDS]:
            yield [Change(more=(unit,) * count) for count in range(1, _MOST_STEPS + 1)]
    else:
        weakest = tuple(foe.face.id for foe in minions[: len(foes) - 1])
        yield [Change(fewer=weakest[:count]) for count in range(1, len(weakest) + 1)]


def _by_rank(foes: Sequence[Foe], harder: bool, highest_rank: int) -> Ladder:
    def moved(steps: int) -> Change:
        reached = ((foe, min(highest_rank, max(1, foe.rank + steps))) for foe in foes if foe.rank <= highest_rank)
        return Change(tuple((foe.face.id, rank - foe.rank) for foe, rank in reached if rank != foe.rank))

    changes = (moved(steps if harder else -steps) for steps in range(1, _MOST_STEPS + 1))
    return [change for change in dict.fromkeys(changes) if change.size]


@dataclass
class Search:
    """It takes it that each step of a ladder moves the chance the same way, and so tries only a few of them."""

    foes: tuple[Foe, ...]
    highest_rank: int
    wanted: Difficulty
    # Plays the scene with a change. It is given which fights, by number, and gives how many the party won.
    wins: Callable[[Change, range], Awaitable[int]]
    # What is known already of the scene as it is.
    present: Estimate
    _harder: bool = False
    _tried: dict[Change, Estimate] = field(default_factory=dict)
    _found: dict[Change, Estimate] = field(default_factory=dict)

    @property
    def tried(self) -> int:
        return len(self._tried)

    @property
    def fights(self) -> int:
        return sum(one.fights for one in self._tried.values())

    @property
    def needless(self) -> bool:
        return self.present.fights >= _ROUGH and not self.wanted.miss(self.present.chance)

    @property
    def suggestions(self) -> list[Estimate]:
        """Those so far, the smallest first."""
        fitting = (one for one in self._found.values() if not self.wanted.miss(one.chance))
        return sorted(fitting, key=lambda one: one.change.size)

    @property
    def nearest(self) -> Estimate | None:
        """For when nothing fits: the change that misses by the least, if it is any better than none."""
        best = min((self.present, *self._found.values()), key=lambda one: abs(self.wanted.miss(one.chance)))
        return best if best.change.size else None

    async def run(self) -> None:
        await self._sharpen(self.present, _ROUGH)
        # Near an edge of the band, a few fights are too few to tell the GM that no change is needed.
        for edge in (self.wanted.least, self.wanted.most):
            if self.needless and 0 < edge < 100:
                await self._sharpen(self.present, SURE, edge / 100)
        if self.needless:
            return
        harder = self._harder = self.wanted.miss(self.present.chance) > 0
        numbers = [ladder for ladder in _by_number(self.foes, harder) if ladder]
        chief = max(self.foes, key=lambda foe: (foe.boss, foe.max_hp))
        ranks = [_by_rank(some, harder, self.highest_rank) for some in ([chief], self.foes)]
        for ladder in (*numbers[:1], *ranks, *numbers[1:]):
            short = await self._climb(self._worth_trying(ladder)) if ladder else None
            # A rank is a coarse step, and minions make up the rest.
            if short and numbers and ladder in ranks:
                await self._climb(self._worth_trying([short + step for step in numbers[0]]))

    async def _sharpen(self, estimate: Estimate, fights: int, edge: float | None = None) -> None:
        """With an edge, it stops as soon as it is plain on which side of that the chance lies."""
        while estimate.fights < fights and (edge is None or abs(estimate.chance - edge) <= estimate.margin):
            won = await self.wins(estimate.change, range(estimate.fights, estimate.fights + _LOOK))
            estimate.wins, estimate.fights = estimate.wins + won, estimate.fights + _LOOK

    def _falls_short(self, estimate: Estimate) -> bool:
        miss = self.wanted.miss(estimate.chance)
        return miss > 0 if self._harder else miss < 0

    async def _first_enough(self, ladder: Ladder) -> int:
        """The first step that goes far enough, or else the last. It doubles its stride, and then halves."""
        edge = (self.wanted.most if self._harder else self.wanted.least) / 100
        low, high, step = 0, len(ladder) - 1, 0
        while low < high:
            estimate = self._tried.setdefault(ladder[step], Estimate(ladder[step]))
            await self._sharpen(estimate, _ROUGH, edge)
            low, high = (step + 1, high) if self._falls_short(estimate) else (low, step)
            step = min(2 * low - 1, (low + high) // 2)
        return low

    def _worth_trying(self, ladder: Ladder) -> Ladder:
        """Past its first step, nothing that is far larger than a change which is known to fit."""
        fitting = self.suggestions
        return [*ladder[:1], *(one for one in ladder[1:] if not fitting or one.size <= 2 * fitting[0].change.size + 1)]

    async def _climb(self, ladder: Ladder) -> Change | None:
        """If no step fits, it gives the largest that falls short."""
        step = await self._first_enough(ladder)
        while True:
            estimate = self._tried.setdefault(ladder[step], Estimate(ladder[step]))
            await self._sharpen(estimate, _ROUGH)
            # It is shown from now on, while it sharpens.
            self._found[estimate.change] = estimate
            while estimate.fights < SURE and abs(self.wanted.miss(estimate.chance)) <= 100 * estimate.margin:
                await self._sharpen(estimate, estimate.fights + _LOOK)
            # It may have been picked for its luck, so the choice is made again now that more is known.
            if (again := await self._first_enough(ladder)) == step:
                break
            step = again
        if not self.wanted.miss(estimate.chance):
            return None
        return estimate.change if self._falls_short(estimate) else ladder[step - 1] if step else None
