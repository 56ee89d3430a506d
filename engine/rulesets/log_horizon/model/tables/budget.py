"""How much an enemy weighs against the party, counted in PCs of the party's rank."""

from collections.abc import Collection
from fractions import Fraction

from engine.rulesets.log_horizon.model.tables.enemies import BOSS, GIMMICK, MOB, RAID, Generate, hit_points
from engine.rulesets.log_horizon.model.tables.enemies import HIGHEST_RANK as HIGHEST

MOST_ACTIVE_PROPS = 3


def _size(rank: int) -> int:
    return hit_points(Generate(type="Fencer", rank=min(max(rank, 1), HIGHEST)))


def _pcs(tags: Collection[str], has_minions: bool) -> Fraction:
    # A Boss rivals three or four PCs, and is built with half the HP when it brings minions. A Raid follows its HP.
    if RAID in tags:
        return Fraction(10)
    if BOSS in tags:
        return Fraction(2 if has_minions else 4)
    return Fraction(1, 2) if MOB in tags or GIMMICK in tags else Fraction(1)


def weight(tags: Collection[str], rank: int, party_rank: int, has_minions: bool = False) -> Fraction:
    """The rules weigh equal ranks only. Across ranks we scale by how an enemy's HP grows."""
    return _pcs(tags, has_minions) * _size(rank) / _size(party_rank)
