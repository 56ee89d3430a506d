"""One try of a scene: its fights as they come in, its search for changes, and its replays."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Literal

from app.access import limits
from app.features.simulator.film import Film, film_of
from app.features.simulator.pool import Pool
from engine.core.autopilot import FightRecord, Play
from engine.core.errors import Refusal
from engine.core.matchups import Change, Foe
from engine.core.words import Wording, say
from engine.simulation import matchups, runs
from engine.simulation.matchups import UNCHANGED, Cast, Matchup
from engine.simulation.statistics import Statistics
from engine.simulation.suggestions import DIFFICULTIES, Estimate, Search

PLAYS: tuple[Play, ...] = ("skilled", "simple")
# Every try has the same dice, so that an unchanged scene gives the same result.
_SEEDS = runs.seeds(0, limits.TRIAL_FIGHTS + 1000)
# Long enough that the server hardly notices a job, and short enough that a replay need not wait for a worker.
_JOB_SECONDS = 0.3
_MOST_FILMS = 4


@dataclass
class Work:
    """Something that goes on in the background, and how it ended."""

    task: "asyncio.Task[None] | None" = None
    error: Wording = ""

    @property
    def going(self) -> bool:
        return self.task is not None and not self.task.done() and not self.task.cancelling()

    @property
    def stopped(self) -> bool:
        return self.task is not None and self.task.cancelling() > 0

    def start(self, work: Callable[[], Awaitable[None]]) -> None:
        self.stop()
        self.task, self.error = asyncio.create_task(self._within_limits(work)), ""

    def stop(self) -> None:
        if self.task:
            self.task.cancel()

    async def _within_limits(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            async with asyncio.timeout(60 * limits.TRIAL_MINUTES):
                await work()
        except Refusal as refusal:
            self.error = refusal.reason
        except TimeoutError:
            self.error = say("It was stopped at the limit of {minutes} minutes.", minutes=limits.TRIAL_MINUTES)


async def _together(*works: Awaitable[None]) -> None:
    """The first failure ends them all, and is raised as it is."""
    tasks = [asyncio.ensure_future(work) for work in works]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


@dataclass
class Try:
    pool: Pool
    matchup: Matchup
    # The scene as it was, and its enemies.
    state: object
    foes: tuple[Foe, ...]
    # For each way of playing.
    fights: int
    # False once its table has been deleted.
    wanted: Callable[[], bool]
    # The one to compare it with.
    earlier: "Try | None" = None

    cast: Cast | None = None
    results: dict[Play, Statistics] = field(default_factory=dict)
    fighting: Work = field(default_factory=Work)
    search: Search | None = None
    search_for: tuple[str, Play] | None = None
    searching: Work = field(default_factory=Work)
    _films: dict[tuple[Play, int], Film] = field(default_factory=dict)

    @property
    def going(self) -> bool:
        return self.fighting.going or self.searching.going

    @property
    def fought(self) -> int:
        return min((one.fights for one in self.results.values()), default=0)

    def start(self) -> None:
        self.fighting.start(self._fight)

    def stop(self, what: Literal["all", "search"] = "all") -> None:
        self.searching.stop()
        if what == "all":
            self.fighting.stop()

    async def _records(self, play: Play, change: Change, numbers: range) -> list[FightRecord]:
        if not self.wanted():
            self.stop()
        return await self.pool.call(matchups.fight, self.matchup, play, change, [_SEEDS[one] for one in numbers])

    async def _fight(self) -> None:
        self.cast = await self.pool.call(matchups.cast_of, self.matchup)
        self.results = {play: Statistics(self.cast.fighters) for play in PLAYS}
        given = dict.fromkeys(PLAYS, 0)

        async def keep_a_worker_busy() -> None:
            count = 1
            while given[play := min(PLAYS, key=given.__getitem__)] < self.fights:
                # The GM is waiting for the search.
                if self.searching.going and self.searching.task:
                    await asyncio.wait([self.searching.task])
                    continue
                numbers = range(given[play], min(self.fights, given[play] + count))
                given[play], start = numbers.stop, monotonic()
                for record in await self._records(play, UNCHANGED, numbers):
                    self.results[play].add(record)
                if self.fought:
                    count = max(1, min(2 * count, int(_JOB_SECONDS * count / max(0.001, monotonic() - start))))

        await _together(*(keep_a_worker_busy() for _ in range(self.pool.size)))

    def suggest(self, difficulty: str, play: Play, highest_rank: int) -> None:
        known = self.results[play]
        present = Estimate(UNCHANGED, known.outcomes["party"], known.fights)
        self.search = Search(self.foes, highest_rank, DIFFICULTIES[difficulty], partial(self._wins, play), present)
        self.search_for = difficulty, play
        self.searching.start(self.search.run)

    async def _wins(self, play: Play, change: Change, numbers: range) -> int:
        records: list[FightRecord] = []

        async def share(part: range) -> None:
            records.extend(await self._records(play, change, part))

        shares = min(self.pool.size, len(numbers))
        await _together(*(share(numbers[first::shares]) for first in range(shares)))
        return sum(record.outcome == "party" for record in records)

    async def film(self, play: Play, seed: int) -> Film:
        if (play, seed) not in self._films:
            try:
                async with asyncio.timeout(60 * limits.TRIAL_MINUTES):
                    film = await self.pool.call(film_of, self.matchup, play, seed)
            except TimeoutError:
                raise Refusal("too_long", say("That fight is too long to replay.")) from None
            self._films = dict([*self._films.items(), ((play, seed), film)][-_MOST_FILMS:])
        return self._films[play, seed]

    def as_earlier(self) -> "Try":
        """With only what a comparison needs."""
        self.earlier, self._films = None, {}
        return self
