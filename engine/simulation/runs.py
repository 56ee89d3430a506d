"""Many fights of one trial, in this process or shared among workers."""

import atexit
import gc
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from random import Random

from engine.core.autopilot import FightRecord
from engine.core.memo import table_memo
from engine.simulation.trials import Trial

# Few enough that results come soon and the workers finish together.
_BATCH = 5
# Nearly all that a fight makes is freed by its reference count, so looking for cycles is mostly wasted.
_SELDOM = 200_000
_MOST_WARM = 4
_warm: deque[Trial] = deque(maxlen=_MOST_WARM)


def seeds(seed: int, fights: int) -> list[int]:
    """One for each fight. A longer run begins with the fights of a shorter one."""
    source = Random(seed)
    return [source.getrandbits(48) for _ in range(fights)]


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(_SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def play(trial: Trial, some: Sequence[int]) -> list[FightRecord]:
    """A worker's job. A trial that it has had lately is still warm: its state is read, and its skills worked out."""
    if trial in _warm:
        trial = _warm[_warm.index(trial)]
    else:
        _warm.append(trial)
    with _seldom_collecting():
        records = [trial.record(seed) for seed in some]
    table_memo.get().age()
    return records


def _become_a_worker() -> None:
    # Interrupts are left to the parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Searching its modules for cycles would slow its start and its end.
    gc.set_threshold(_SELDOM)
    atexit.register(gc.freeze)


def workers(count: int) -> ProcessPoolExecutor:
    """Spawned, as they must be on Windows, so that they behave alike everywhere and inherit no server."""
    return ProcessPoolExecutor(count, get_context("spawn"), _become_a_worker)


def run(trial: Trial, fights: int, seed: int, jobs: int = 1) -> Iterator[FightRecord]:
    """The same records in the same order, with any number of jobs. Closing the iterator cancels the rest."""
    every = seeds(seed, fights)
    batches = [every[start : start + _BATCH] for start in range(0, fights, _BATCH)]
    if min(jobs, len(batches)) <= 1:
        for batch in batches:
            yield from play(trial, batch)
        return
    pool = workers(min(jobs, len(batches)))
    try:
        for records in pool.map(play, [trial] * len(batches), batches):
            yield from records
    finally:
        pool.shutdown(cancel_futures=True)
