"""A command, from its POST until the last viewer has it, against two floors: python -m benchmarks.command"""

import asyncio
from itertools import islice
from statistics import median

from benchmarks import demo, harness
from tests.kit.server import Server

FIGHTS = 4
DRAGS = 400


def report(what: str, pairs: list[tuple[float, float]]) -> None:
    own, floor = (median(column) for column in zip(*pairs, strict=True))
    print(f"{what}: {own * 1000:5.2f} ms, floor {floor * 1000:.2f} ms, {own / floor:.1f}x")


async def fights(server: Server, viewers: int) -> None:
    pairs = []
    with harness.floor(server.data_dir) as port:
        async with harness.at_floor(port, viewers) as floor:
            for seed in range(FIGHTS + 1):
                gm = server.create(demo.DEMO)
                async with harness.at_table(gm, server.port, viewers) as table:
                    times = []
                    for command in demo.fight(gm, seed):
                        times.append((await table.timed(command), await floor.timed({})))
                # The first fight warms the server up.
                pairs += times if seed else []
    report(f"{viewers:2} viewers, a fight's command", pairs)


async def drags(server: Server, viewers: int) -> None:
    gm = server.create(demo.DEMO)
    with harness.floor(server.data_dir, "bare_floor") as port:
        async with harness.at_bare_floor(port, viewers) as floor, harness.at_table(gm, server.port, viewers) as table:
            pairs = [(await table.timed(drag), await floor.timed()) for drag in islice(demo.drags(gm.view()), DRAGS)]
    report(f"{viewers:2} viewers, the GM's move, against the bare floor", pairs)


async def main() -> None:
    with harness.entaku() as server:
        for viewers in (6, 30):
            await fights(server, viewers)
            await drags(server, viewers)


if __name__ == "__main__":
    asyncio.run(main())
