"""The odds behind the encounter budget's labels: python -m benchmarks.budget [ENCOUNTERS [FIGHTS [RANK...]]]"""

import sys
from fractions import Fraction
from functools import cache
from random import Random

from engine.core.autopilot import FightRecord, Play
from engine.core.reading import Json
from engine.rulesets.log_horizon.campaign.characters.drafts import make
from engine.rulesets.log_horizon.campaign.characters.veterans import veteran
from engine.rulesets.log_horizon.campaign.prep import enemies as builder
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.budget import weight
from engine.rulesets.log_horizon.model.tables.classes import CLASSES
from engine.rulesets.log_horizon.model.tables.enemies import BOSS, MOB, NORMAL, TYPES
from engine.simulation.runs import run
from engine.simulation.trials import Trial
from tests.kit.encounters import arena, trial

PCS = 4
# What the enemies weigh, in PCs.
TOTALS = (1, 2, 3, 4, 5)
PLAYS: tuple[Play, ...] = ("skilled", "simple")


@cache
def hero(main_class: str, rank: int) -> Json:
    return make(State(), veteran(main_class, rank), {}).bundle


def foes(random: Random, rank: int, total: int, led: bool) -> list[Json]:
    """The enemy builder's, of any type and of the party's rank."""
    grades, left = [BOSS] * led, Fraction(total) - led * weight([BOSS], rank, rank, has_minions=True)
    while left > 0:
        grades += [MOB, MOB] if random.random() < 0.25 else [NORMAL]
        left -= 1
    kinds = list(TYPES)
    return [
        builder.bundle(builder.Design(type=random.choice(kinds), rank=rank, grade=grade, minions=True))
        for grade in grades
    ]


def encounter(rank: int, total: int, number: int, party: Play) -> Trial:
    """One ready character of each archetype. Every third has a Boss."""
    random = Random(f"{rank} {total} {number}")
    archetypes = dict.fromkeys(one.archetype for one in CLASSES.values())
    classes = [[name for name, one in CLASSES.items() if one.archetype == archetype] for archetype in archetypes]
    heroes = [hero(random.choice(names), rank) for names in classes]
    document, library = arena(random, heroes, foes(random, rank, total, number % 3 == 2 and total > 2), props=0)
    found: Trial = trial(document, party, library)
    return found


def summary(records: list[FightRecord]) -> str:
    won = sum(record.outcome == "party" for record in records)
    fell = sum(any(unit.startswith("party") for unit in record.fell) for record in records)
    return f"{won / len(records):8.0%} {fell / len(records):5.0%}"


def main(encounters: int = 9, fights: int = 3, *ranks: int) -> None:
    print("Fights won, and fights in which a PC fell\nrank  budget    skilled         simple")
    for total in TOTALS:
        every: dict[Play, list[FightRecord]] = {party: [] for party in PLAYS}
        for rank in ranks or (1, 3, 6, 10):
            rows = {
                party: [one for n in range(encounters) for one in run(encounter(rank, total, n, party), fights, n)]
                for party in PLAYS
            }
            every = {party: every[party] + rows[party] for party in PLAYS}
            print(f"{rank:4} {total / PCS:6.0%}", *map(summary, rows.values()), flush=True)
        print(f" all {total / PCS:6.0%}", *map(summary, every.values()), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
