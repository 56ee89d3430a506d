"""How soon "Try this fight" shows a result, and what it costs a live table: python -m benchmarks.trials"""

import asyncio
import re
import sys
from collections import defaultdict
from statistics import median, quantiles
from time import perf_counter, sleep

from app.access import limits
from benchmarks import demo, harness
from tests.kit.server import Seat

VIEWERS, COMMANDS = 5, 60
# A table is not played flat out, and a worker that is never interrupted would prove less.
PAUSE = 0.02
# As often as the page asks: for the first result, and after it.
FIRST_PACE, PACE = 0.15, 0.7


def ask(gm: Seat, action: str, **fields: object) -> None:
    gm.request("POST", f"trial/{action}", json=fields).raise_for_status()


def dialog(gm: Seat) -> str:
    page: str = gm.request("POST", "dialog", json={"open": "trial"}).raise_for_status().text
    assert "trial-error" not in page, page
    return page


def first_result(gm: Seat, **fields: object) -> float:
    """From the click until the page has odds for both parties. The run goes on."""
    start = perf_counter()
    dialog(gm)
    ask(gm, "start", fights=limits.TRIAL_FIGHTS, **fields)
    while "trial-odds" not in dialog(gm):
        sleep(FIRST_PACE)
    return perf_counter() - start


def first_results(rounds: int) -> None:
    """Each round has a new server, and so a new worker."""
    seconds = defaultdict(list)
    for _ in range(rounds):
        with harness.entaku() as server:
            gm = server.create(demo.DEMO)
            gm.request("GET", "").raise_for_status()
            seconds["with no worker yet"].append(first_result(gm))
            seconds["with a worker, as after the menu was opened"].append(first_result(gm, who="rested"))
            seconds["with a worker, and ready characters"].append(first_result(gm, who="ready", rank=3))
    for case, times in seconds.items():
        print(f"the first result {case}: {median(times):.2f} s, at worst {max(times):.2f} s (target 2 s)")


async def latency(rounds: int) -> None:
    """The GM of the timed table tries its fight, with the dialog open. Idle spells and runs take turns."""
    times: dict[str, list[float]] = {"idle": [], "during a run": []}
    with harness.entaku() as server:
        gm = server.create(demo.DEMO)

        async def watch() -> None:
            while True:
                await asyncio.to_thread(dialog, gm)
                await asyncio.sleep(PACE)

        async with harness.at_table(gm, server.port, VIEWERS) as audience:
            drags = demo.drags(gm.view())

            async def play(into: list[float]) -> None:
                for _ in range(COMMANDS):
                    into.append(await audience.timed(next(drags)))
                    await asyncio.sleep(PAUSE)

            await play([])
            for _ in range(rounds):
                await play(times["idle"])
                await asyncio.to_thread(first_result, gm)
                watching = asyncio.create_task(watch())
                await play(times["during a run"])
                watching.cancel()
                assert "data-going" in (page := dialog(gm)) and re.search(r"\d+ of \d+ fights", page)
                ask(gm, "stop")
                await asyncio.sleep(1)
    figures = {case: (median(some), quantiles(some, n=20)[-1]) for case, some in times.items()}
    for case, (middle, p95) in figures.items():
        print(f"a command to {VIEWERS} viewers, {case}: {middle * 1000:.1f} ms, p95 {p95 * 1000:.1f} ms")
    print("during a run / idle: {:.2f}x, p95 {:.2f}x".format(*(b / a for a, b in zip(*figures.values(), strict=True))))


def main(rounds: int = 5) -> None:
    first_results(rounds)
    asyncio.run(latency(rounds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
