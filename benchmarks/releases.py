"""Processor time and bytes for a command of the demo fight, against the first release: python -m benchmarks.releases"""

import asyncio
import json
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import psutil

from benchmarks import demo, harness
from engine.core.reading import Json
from engine.simulation.fight import Fight
from tests.kit.server import ROOT, Server

FIGHTS = 8
SEATS = 5
# Under names that both releases have. It makes no view.
_PLAY = """
import gc, json, random, time
from engine.table.script import GM, Context, Dice, Refusal, read_encounter
def timed(document, commands, seed):
    encounter, source, start = read_encounter(document), random.Random(seed), time.process_time()
    state = encounter.state
    try:
        for seq, command in enumerate(commands, 1):
            state = encounter.ruleset.apply(state, command, Context(GM, Dice(source), seq))
    except Refusal:
        return None
    return time.process_time() - start
document, fights = json.load(sys.stdin)
timed(document, fights[0], 0)
# As both servers do. Otherwise a full collection of the imported modules falls into one fight or another.
gc.freeze()
print(json.dumps([timed(document, commands, seed) for seed, commands in enumerate(fights)]))
"""


def script(seed: int) -> list[Json]:
    """The first commands of a fight of random legal choices."""
    fight, random, commands = Fight.of(demo.DEMO, seed), Random(seed), []
    while len(commands) < 200 and not fight.outcome():
        commands.append(fight.random_command(random))
        fight.play(commands[-1])
    return commands


def without_views(old: Path) -> None:
    scripts, best = json.dumps([demo.DEMO, [script(seed) for seed in range(FIGHTS)]]), {}
    for tree in (old, ROOT) * 3:
        command = harness.python_in(tree, f"exec({_PLAY!r})")
        times = json.loads(subprocess.run(command, input=scripts, text=True, capture_output=True, check=True).stdout)
        best[tree] = [time and min(time, last) for time, last in zip(times, best.get(tree, times), strict=True)]
    # A fight that a corrected rule has changed cannot be played by both.
    pairs = [pair for pair in zip(best[ROOT], best[old], strict=True) if None not in pair]
    now, then = (sum(column) for column in zip(*pairs, strict=True))
    print(f"no views, {len(pairs)} fights: {now * 1000:.0f} ms, first release {then * 1000:.0f} ms, {now / then:.2f}")


async def served(server: Server, seed: int) -> Counter[str]:
    gm, process, spent = server.create(demo.DEMO), psutil.Process(server.process.pid), Counter[str]()
    async with harness.at_table(gm, server.port, SEATS) as table:
        for command in demo.fight(gm, seed):
            before = sum(process.cpu_times()[:2])
            await table.timed(command)
            spent["ms"] += round((sum(process.cpu_times()[:2]) - before) * 1000)
            spent.update(commands=1, bytes=len("".join(table.pushed).encode()))
    return spent


async def with_views(old: Path) -> None:
    now, then = Counter[str](), Counter[str]()
    with harness.entaku() as server, harness.entaku(old) as old_server:
        for seed in range(FIGHTS + 1):
            for one, total in ((server, now), (old_server, then)):
                spent = await served(one, seed)
                # The first fight warms the server up.
                total.update(spent if seed else {})
    for unit in ("ms", "bytes"):
        own, first = now[unit] / now["commands"], then[unit] / then["commands"]
        print(f"served to {SEATS} seats: {own:.1f} {unit} a command, first release {first:.1f}, {own / first:.2f}")


if __name__ == "__main__":
    with harness.first_release() as first_release:
        without_views(first_release)
        asyncio.run(with_views(first_release))
