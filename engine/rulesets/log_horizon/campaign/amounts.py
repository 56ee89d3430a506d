"""Gold and other counts."""

from engine.core import limits
from engine.core.words import Wording, say


def capped(amount: int) -> int:
    return max(0, min(amount, limits.NUMBER))


def gold(amount: int) -> Wording:
    return say("{amount} G", amount=amount)
