"""How hard a check is at each rank, and what a scenario's difficulty gives each side."""

from typing import NamedTuple

CHECKS = {
    "Easy": (6, 6, 6, 7, 7, 7, 8, 8, 8, 9),
    "Average": (9, 9, 10, 10, 10, 12, 12, 12, 13, 13),
    "Hard": (11, 11, 13, 13, 13, 14, 15, 16, 16, 17),
}
RANKS = range(1, 11)


class FateGift(NamedTuple):
    """Fate Points for each PC: to that PC, and to the GM."""

    pc: int
    gm: int


SCENARIOS = {
    "Very Easy": FateGift(2, 0),
    "Easy": FateGift(1, 0),
    "Normal": FateGift(0, 0),
    "Hard": FateGift(0, 1),
    "Very Hard": FateGift(0, 2),
}
