"""Every way in which some dice can fall."""

from collections import Counter
from functools import lru_cache

from engine.rulesets.log_horizon.model.actions import Roll
from engine.rulesets.log_horizon.model.formulas import Amount

# Past this many dice in one roll the odds are left out, rather than keep the table waiting.
_MOST_DICE = 40


class TooManyDice(Exception):
    pass


@lru_cache(maxsize=64)
def throws(dice: int) -> Counter[tuple[int, int, bool]]:
    """How many throws give each sum, number of sixes (2 standing for more), and with or without a 1."""
    if dice > _MOST_DICE:
        raise TooManyDice
    if not dice:
        return Counter({(0, 0, False): 1})
    found: Counter[tuple[int, int, bool]] = Counter()
    for (total, sixes, one), ways in throws(dice - 1).items():
        for face in range(1, 7):
            found[total + face, min(2, sixes + (face == 6)), one or face == 1] += ways
    return found


@lru_cache(maxsize=256)
def outcomes(amount: Amount, overconfident: bool) -> Counter[Roll]:
    """In how many ways a check comes to each distinct result."""
    found = Counter[Roll]()
    for (total, sixes, one), ways in throws(amount.dice).items():
        fumble = one and (overconfident or total == amount.dice)
        found[Roll((), total + amount.flat, sixes > 1 and not fumble, fumble)] += ways
    return found
