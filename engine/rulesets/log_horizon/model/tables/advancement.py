"""How many skills a character has at each rank."""

from typing import NamedTuple

STARTING_GOLD = 350
STARTING_SKILLS = 3


class Picks(NamedTuple):
    combat: int
    general: int


def picks_on_reaching(rank: int) -> Picks:
    """New skills or Skill Ranks, besides a class's three automatic skills."""
    return Picks(3 if rank == 1 else 2 if rank <= 10 else 1, 1)


def picks_up_to(rank: int) -> Picks:
    steps = [picks_on_reaching(step) for step in range(1, rank + 1)]
    return Picks(sum(step.combat for step in steps), sum(step.general for step in steps))


def training_limit(rank: int) -> int:
    return 2 if rank <= 10 else 3 if rank <= 20 else 4
