"""Demo tables of 6 seats in one process, each sending a command every two seconds.

python -m benchmarks.many_tables [TABLES ...]
"""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles

import psutil

from benchmarks import demo, harness
from benchmarks.harness import Audience
from engine.core.reading import Json

SEATS = 6
PERIOD = 2.0
ROUNDS = 20


async def keep_playing(table: Audience, commands: Iterator[Json], delay: float) -> list[float]:
    start, times = asyncio.get_running_loop().time() + delay, []
    for number in range(ROUNDS):
        await asyncio.sleep(start + number * PERIOD - asyncio.get_running_loop().time())
        times.append(await table.timed(next(commands)))
    return times


async def main(counts: list[int]) -> None:
    random, tables = Random(1), list[tuple[Audience, Iterator[Json]]]()
    with harness.entaku() as server:
        async with AsyncExitStack() as stack:
            for count in sorted(counts):
                while len(tables) < count:
                    gm = server.create(demo.DEMO)
                    table = await stack.enter_async_context(harness.at_table(gm, server.port, SEATS))
                    tables.append((table, demo.drags(gm.view())))
                first, commands = tables[0]
                idle = median([await first.timed(next(commands)) for _ in range(200)])
                played = await asyncio.gather(*(keep_playing(*table, random.uniform(0, PERIOD)) for table in tables))
                times = [time for table in played for time in table]
                p99, memory = quantiles(times, n=100)[-1], psutil.Process(server.process.pid).memory_info().rss / 2**20
                print(
                    f"{count} tables: idle median {idle * 1000:.2f} ms, loaded {median(times) * 1000:.2f} ms;", end=" "
                )
                print(f"p99 {p99 * 1000:.2f} ms, {p99 / idle:.1f}x the idle median; {memory:.0f} MB resident")


if __name__ == "__main__":
    asyncio.run(main([int(count) for count in sys.argv[1:]] or [200]))
