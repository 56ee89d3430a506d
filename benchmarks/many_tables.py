"""200 tables of 6 seats in one process, each sending a command every two seconds: python -m benchmarks.many_tables"""

import asyncio
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles

import psutil

from benchmarks import harness
from benchmarks.harness import Audience

TABLES = 200
SEATS = 6
PERIOD = 2.0
ROUNDS = 20


async def keep_playing(table: Audience, delay: float) -> list[float]:
    start, times = asyncio.get_running_loop().time() + delay, []
    for number in range(ROUNDS):
        await asyncio.sleep(start + number * PERIOD - asyncio.get_running_loop().time())
        times.append(await table.timed(harness.move(number)))
    return times


async def main() -> None:
    random = Random(1)
    with harness.entaku() as server:
        async with AsyncExitStack() as stack:
            tables = [
                await stack.enter_async_context(
                    harness.at_table(server.create(harness.encounter()), server.port, SEATS)
                )
                for _ in range(TABLES)
            ]
            idle = median([await tables[0].timed(harness.move(number)) for number in range(ROUNDS, ROUNDS + 200)])
            played = await asyncio.gather(*(keep_playing(table, random.uniform(0, PERIOD)) for table in tables))
            memory = psutil.Process(server.process.pid).memory_info().rss / 2**20
    times = [time for table in played for time in table]
    p99 = quantiles(times, n=100)[-1]
    print(f"idle median {idle * 1000:.2f} ms; loaded median {median(times) * 1000:.2f} ms")
    print(f"loaded p99 {p99 * 1000:.2f} ms, {p99 / idle:.1f}x the idle median; {memory:.0f} MB resident")


if __name__ == "__main__":
    asyncio.run(main())
