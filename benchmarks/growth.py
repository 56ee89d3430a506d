"""What a long journal and a crowded board cost: python -m benchmarks.growth"""

import asyncio
import time
from statistics import median

from benchmarks import harness
from benchmarks.harness import Poster
from tests.kit.server import Seat, Server

ENTRIES = 50_000
OPENINGS = 15


async def fill(server: Server, gm: Seat, entries: int) -> None:
    poster = Poster(server.port, f"/api/tables/{gm.table}/commands", gm.token)
    for number in range(entries):
        await poster.post(harness.move(number) if number % 2 else {"do": "say", "text": f"Line {number}"})


def open_and_command(gm: Seat, number: int) -> float:
    start = time.perf_counter()
    gm.request("GET", "").raise_for_status()
    gm.do(**harness.move(number))
    return time.perf_counter() - start


async def long_journal() -> None:
    with harness.entaku() as server:
        old = server.create(harness.encounter())
        # The worst case: nearly all the entries that there can be since the last checkpoint.
        await fill(server, old, ENTRIES + 199 - OPENINGS)
        times = []
        for number in range(OPENINGS):
            new, warming = server.create(harness.encounter()), server.create(harness.encounter())
            await fill(server, warming, 2)
            server.restart()
            open_and_command(warming, number)
            times.append((open_and_command(old, number), open_and_command(new, number)))
    long, short = (median(column) for column in zip(*times, strict=True))
    print(f"{ENTRIES} entries: {long * 1000:.1f} ms, a new table {short * 1000:.1f} ms, {long / short:.2f}x")


async def crowded_board() -> None:
    with harness.entaku() as server:
        gms = [server.create(harness.encounter(units)) for units in (40, 400)]
        async with (
            harness.at_table(gms[0], server.port, 6) as usual,
            harness.at_table(gms[1], server.port, 6) as crowded,
        ):
            for kind in ("move", "set HP"):
                times = []
                for number in range(200):
                    command = (
                        harness.move(number) if kind == "move" else {"do": "set", "unit": "u0", "hp": 900 + number}
                    )
                    times.append((await crowded.timed(command), await usual.timed(command)))
                many, few = (median(column) for column in zip(*times, strict=True))
                print(f"400 units, {kind}: {many * 1000:.2f} ms, 40 units {few * 1000:.2f} ms, {many / few:.1f}x")


if __name__ == "__main__":
    asyncio.run(crowded_board())
    asyncio.run(long_journal())
