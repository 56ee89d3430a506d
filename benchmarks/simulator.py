"""Demo fights a processor second, against the first release's random bot: python -m benchmarks.simulator"""

import subprocess
from collections import Counter
from pathlib import Path
from time import perf_counter, process_time

from benchmarks import demo, harness
from engine.core.autopilot import Play
from engine.formats.encounter import read_encounter
from engine.simulation.runs import run
from engine.simulation.trials import Trial

ROUNDS, FIGHTS = 12, 20
TARGETS: dict[Play, int] = {"simple": 30, "skilled": 15}
# Under the first release's names. It plays a fight for each seed that it is sent.
_RANDOM_BOT = """
import time
from engine.rulesets import find
from tests.kit.bot import moves, rehearse

document = find("log-horizon").demo()
for seed in map(int, sys.stdin):
    start = time.process_time()
    for _ in moves(rehearse(document, seed), seed):
        pass
    print(time.process_time() - start, flush=True)
"""


def trial(party: Play) -> Trial:
    encounter = read_encounter(demo.DEMO)
    return Trial.of(encounter.ruleset, encounter.state, party)


def against_the_random_bot(old: Path) -> None:
    """They take turns, so that a busy machine slows all alike."""
    trials, spent = {party: trial(party) for party in TARGETS}, Counter[str]()
    command, pipe = harness.python_in(old, f"exec({_RANDOM_BOT!r})"), subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=old) as bot:
        assert bot.stdin and bot.stdout
        for seed in range(ROUNDS):
            print(seed, file=bot.stdin, flush=True)
            spent["random"] += float(bot.stdout.readline()) / ROUNDS
            for party, one in trials.items():
                start = process_time()
                list(run(one, FIGHTS, seed))
                spent[party] += (process_time() - start) / ROUNDS / FIGHTS
        bot.stdin.close()
    print(f"the first release's random bot: {spent['random'] * 1000:.0f} ms a fight")
    for party, target in TARGETS.items():
        print(f"{party}: {spent[party] * 1000:.0f} ms, {spent['random'] / spent[party]:.0f}x (target {target}x)")


def two_jobs(fights: int = 1000) -> None:
    """On the clock, with the workers' start. It needs two idle cores."""
    seconds = []
    for jobs in (1, 2):
        start = perf_counter()
        list(run(trial("skilled"), fights, 0, jobs))
        seconds.append(perf_counter() - start)
    print(f"{fights} fights: {seconds[0]:.1f} s, with two jobs {seconds[1]:.1f} s, {seconds[0] / seconds[1]:.2f}x")


if __name__ == "__main__":
    with harness.first_release() as first_release:
        against_the_random_bot(first_release)
    two_jobs()
