"""Let the autopilot fight both sides of seeded battles, and list each that raises or gets stuck.

    python scripts/autopilot_fights.py [FILE...] [--fights 20000] [--first 0] [--jobs 1] [--small]

The enemies are starter and generated ones, and those of the files, which may be anything that Entaku imports. The
files' loose skills are dealt out to the party. With --small, two heroes meet one or two enemies. A line of totals
follows each chunk, and says where to resume. `--first N --fights 1 --log` tells the story of one fight.
"""

import argparse
import sys
import traceback
from collections import Counter
from functools import cache, partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from engine.core.reading import Json
from engine.core.words import plain
from engine.formats.convert import convert
from engine.simulation.runs import play, workers
from engine.simulation.trials import Trial
from tests.kit import encounters

# Of the fights, so many in a row share one encounter. Reading it costs as much as fighting it.
REPEATS = 8
CHUNK = 400
SKILLS_A_HERO = 6
ENDS = ("party", "enemy", "draw", "undecided", "stuck", "raised")


@cache
def content(files: tuple[Path, ...]) -> tuple[list[Json], Json]:
    """The files' enemies as bundles, and the skills that no enemy has."""
    bundles, loose = [], {}
    for path in files:
        document = convert(path.read_bytes(), path.name)
        skills, foes = document.get("skills", {}), document.get("units", {}).values()
        for unit in (unit for unit in foes if unit.get("side") != "party"):
            bundles.append({"unit": unit, "skills": {name: skills[name] for name in unit.get("skills", ())}})
        loose |= {} if foes else {f"{path.stem}_{name}"[-80:]: skill for name, skill in skills.items()}
    return bundles, loose


def taught(random: Random, hero: Json, skills: Json, rank: int) -> Json:
    unit = hero["unit"]
    build = unit["build"] if isinstance(unit["build"], dict) else unit["build"].model_dump(by_alias=True)
    learnt = {name: skills[name] for name in random.sample(list(skills), min(len(skills), SKILLS_A_HERO))}
    ranks = unit.get("skill_ranks", {}) | {name: random.randint(1, 3) for name in learnt}
    grown = {"build": build | {"rank": rank, "allow": True}, "skill_ranks": ranks}
    return hero | {"unit": unit | grown, "skills": hero["skills"] | learnt}


def trial(files: tuple[Path, ...], small: bool, number: int) -> Trial:
    random, (imported, skills) = Random(number), content(files)
    rank, heroes = encounters.party(random)
    foes = [encounters.enemy(random, rank) for _ in range(random.randint(1, 5))]
    if imported and number % 4:
        # Each has its turn to lead, with others of about its rank.
        leader = imported[(number - number // 4) % len(imported)]
        rank = max(1, leader["unit"].get("rank", 1))
        peers = [one for one in imported if abs(one["unit"].get("rank", 1) - rank) <= 1]
        foes = [leader, *random.choices(peers, k=random.randint(0, 3))]
    if small:
        heroes, foes = random.sample(heroes, 2), foes[: random.randint(1, 2)]
    heroes = [taught(random, hero, skills if number % 3 else {}, rank) for hero in heroes]
    document, library = encounters.arena(random, heroes, foes, props=random.randrange(6))
    for unit in document["units"].values():
        unit["tactic"] = random.choice(["hate"] * 9 + ["weakest", "nearest", "hold"])
    library["enemies"] |= {f"imported_{place}": bundle for place, bundle in enumerate(imported)}
    return encounters.trial(document, "simple" if number % 7 == 0 else "skilled", library)


def fight(files: tuple[Path, ...], small: bool, seeds: range) -> list[str]:
    """How each ended."""
    ends, one = [], None
    for seed in seeds:
        try:
            one = one or trial(files, small, seed // REPEATS)
            (record,) = play(one, [seed])
            ends.append("stuck" if record.stuck else record.outcome or "undecided")
        except Exception:
            ends.append("raised")
            print(traceback.format_exc())
        if ends[-1] in ("stuck", "raised"):
            print(f"Fight {seed}: {ends[-1]}", flush=True)
    return ends


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    for name, default in (("--fights", 20_000), ("--first", 0), ("--jobs", 1)):
        parser.add_argument(name, type=int, default=default)
    for name in ("--small", "--log"):
        parser.add_argument(name, action="store_true")
    given = parser.parse_args()
    files, first, last = tuple(given.files), given.first, given.first + given.fights
    if given.log:
        for _, events in trial(files, given.small, first // REPEATS).replay(first):
            print(*(f"{plain(event.text)} {plain(event.value)}\n" for event in events), sep="", end="")
    batches = [range(max(first, at), min(last, at + REPEATS)) for at in range(first - first % REPEATS, last, REPEATS)]
    ends = Counter[str]()
    with workers(given.jobs) as pool:
        work = partial(fight, files, given.small)
        for batch, some in zip(batches, (pool.map if given.jobs > 1 else map)(work, batches), strict=True):
            ends.update(some)
            if batch.stop % CHUNK == 0 or batch.stop == last:
                totals = ", ".join(f"{end}: {ends[end]}" for end in ENDS)
                print(f"From {first} up to --first {batch.stop}: {totals}", flush=True)
    return int(ends["stuck"] + ends["raised"] > 0)


if __name__ == "__main__":
    sys.exit(main())
