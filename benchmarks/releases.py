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
from engine.formats.encounter import read_encounter
from engine.simulation.fight import Fight
from engine.table.script import Rehearsal
from engine.table.state import new_table
from tests.kit.server import ROOT, Server

FIGHTS = 8
SEATS = 5
# Both releases have this, behind `entaku play`. It makes no view. Reading the file is timed apart, and taken off.
_PLAY = """
import json, random, time
from engine.table.script import play
def timed(document, seed):
    start = time.process_time()
    refused = play(document, random.Random(seed))["refused"]
    return time.process_time() - start, refused
scripts = json.load(sys.stdin)
timed(scripts[0], 0)
runs = [(timed(script, seed), timed(script | {"steps": []}, seed)[0]) for seed, script in enumerate(scripts)]
print(json.dumps([None if refused else whole - reading for (whole, refused), reading in runs]))
"""


def script(seed: int) -> Json:
    """A fight of random legal choices, as an encounter file's steps. Every PC Covers or Hinders when it can."""
    encounter, random = read_encounter(demo.DEMO), Random(seed)
    rehearsal, steps = Rehearsal([(new_table(encounter), ())], Random(seed)), []
    answers = [{"unit": unit, "choose": choice} for unit in demo.PARTY for choice in ("cover", "hinder")]
    while len(steps) < 120 and not (fight := Fight(encounter.ruleset, rehearsal.state, random)).outcome():
        steps.append(fight.random_command(random) | {"answers": answers})
        rehearsal.step(steps[-1])
    return demo.DEMO | {"steps": steps}


def without_views(old: Path) -> None:
    scripts, best = json.dumps([script(seed) for seed in range(FIGHTS)]), {}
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
