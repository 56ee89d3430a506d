"""The worker processes. Python's own pools cannot end one job, and one worker's death breaks all of theirs."""

import asyncio
import logging
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context
from typing import TypeVar, TypeVarTuple

import psutil

from app.features.simulator.worker import Answer, serve
from engine.core.errors import Refusal
from engine.core.words import say

Args = TypeVarTuple("Args")
R = TypeVar("R")

_log = logging.getLogger(__name__)
# A job that nobody waits for any more may end by itself, which is quicker than starting another worker.
_GRACE_SECONDS = 3
_IDLE_SECONDS = 600


def _low_priority() -> int:
    """Not the lowest, which on a busy computer would get no time at all."""
    if sys.platform == "win32":
        return psutil.BELOW_NORMAL_PRIORITY_CLASS
    return min(19, psutil.Process().nice() + 10)


class _Worker:
    """Spawned, as it must be on Windows, so that it behaves alike everywhere and inherits nothing of the server."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, self._theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(self._theirs,), daemon=True)
        self._stopped = False

    @property
    def alive(self) -> bool:
        return not self._stopped and self._process.is_alive()

    def call(self, job: object, arguments: tuple[object, ...]) -> Answer | None:
        """None if the process has gone. Blocks."""
        try:
            if self._process.pid is None:
                self._process.start()
                self._theirs.close()
                psutil.Process(self._process.pid).nice(_low_priority())
            if not self._stopped:
                self._pipe.send((job, arguments))
                answer: Answer = self._pipe.recv()
                return answer
        except (EOFError, OSError, psutil.Error):
            pass
        self.stop()
        if self._process.pid is not None:
            self._process.join()
        return None

    def stop(self) -> None:
        self._stopped = True
        if self._process.pid is not None:
            self._process.kill()


class Pool:
    """Workers start when they are first needed, and stop after a while without work. Jobs take turns."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._turns = asyncio.Semaphore(size)
        self._threads = ThreadPoolExecutor(size, "simulator")
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._busy: set[_Worker] = set()

    async def call(self, job: Callable[[*Args], R], *arguments: *Args) -> R:
        """Raises Refusal if the job does, or fails."""
        await self._turns.acquire()
        loop, worker = asyncio.get_running_loop(), self._take()
        answering = loop.run_in_executor(self._threads, worker.call, job, arguments)
        answering.add_done_callback(lambda _: self._release(worker))
        try:
            answer = await asyncio.shield(answering)
        except asyncio.CancelledError:
            ending = loop.call_later(_GRACE_SECONDS, worker.stop)
            answering.add_done_callback(lambda _: ending.cancel())
            raise
        if answer is None:
            _log.warning("A worker of the simulator has died.")
            words = say("The simulator's process stopped, perhaps for lack of memory. The table is safe. Try again.")
            raise Refusal("worker_lost", words)
        if answer.fault:
            _log.error("A simulated fight failed.\n%s", answer.fault)
            words = say("The simulator met a fault of ours in this scene. The server's log has the details.")
            raise Refusal("worker_fault", words)
        if answer.refusal:
            raise answer.refusal
        value: R = answer.value
        return value

    @property
    def cold(self) -> bool:
        return not self._busy and not any(worker.alive for worker in self._idle)

    def _take(self) -> _Worker:
        while self._idle:
            worker, retirement = self._idle.popitem()
            retirement.cancel()
            if worker.alive:
                break
        else:
            worker = _Worker()
        self._busy.add(worker)
        return worker

    def _release(self, worker: _Worker) -> None:
        self._busy.discard(worker)
        self._idle[worker] = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._retire, worker)
        self._turns.release()

    def _retire(self, worker: _Worker) -> None:
        del self._idle[worker]
        worker.stop()

    async def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()
        await asyncio.to_thread(self._threads.shutdown)
