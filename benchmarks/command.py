"""A command, from its POST until the last viewer has it, against the floor: python -m benchmarks.command"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from statistics import median

from benchmarks import harness
from engine.core.reading import Json
from tests.kit.server import Seat

COMMANDS = 300
WARM_UP = 40


def corrections() -> Iterator[Json]:
    return ({"do": "set", "unit": f"u{number % 5}", "hp": 90_000 - number} for number in count(1))


def fighting(gm: Seat) -> Iterator[Json]:
    """Every command of a real fight: each unit in turn attacks, its prompts are answered, and it ends its turn."""
    attacked = None
    while True:
        view = gm.view()
        active = view["active"]
        if view["prompts"]:
            yield {"do": "answer", "prompt": view["prompts"][0]["id"]}
        elif attacked != (attacked := (view["round"], active)):
            target = "u39" if view["units"][active]["side"] == "party" else "u0"
            yield {"do": "use", "unit": active, "action": "strike", "targets": [target]}
        else:
            yield {"do": "end_turn", "unit": active}


async def measure(viewers: int) -> dict[str, tuple[float, float]]:
    """The median seconds of each kind of command, and of the floor, taken turn about."""
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    with harness.entaku() as server, harness.floor(server.data_dir) as floor_port:
        gm = server.create(harness.encounter())
        async with harness.at_floor(floor_port, viewers) as floor, harness.at_table(gm, server.port, viewers) as table:
            for kind, commands in {
                "move": map(harness.move, count()),
                "set HP": corrections(),
                "fight": fighting(gm),
            }.items():
                for number, command in zip(range(WARM_UP + COMMANDS), commands, strict=False):
                    pair = await table.timed(command), await floor.timed({"number": number})
                    if number >= WARM_UP:
                        times[kind].append(pair)
    return {kind: (median(own for own, _ in pairs), median(bare for _, bare in pairs)) for kind, pairs in times.items()}


async def main() -> None:
    for viewers in (6, 30):
        for kind, (own, floor) in (await measure(viewers)).items():
            print(
                f"{viewers:2} viewers, {kind:6}: {own * 1000:5.2f} ms, floor {floor * 1000:.2f} ms, {own / floor:.1f}x"
            )


if __name__ == "__main__":
    asyncio.run(main())
