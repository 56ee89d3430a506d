"""The four Exhaustion tables. Above rank 10 the GM writes them."""

STAMINA, ENERGY, ITEM, MONEY = KINDS = ("Stamina", "Energy", "Item", "Money")
RANKS_PER_BAND = 5
LAST_ROW = 7

# Fatigue, Fate Points, consumables and gold, for rows 1 to 7 at ranks 1-5 and 6-10.
_LOSSES = {
    STAMINA: ((5, 8, 10, 13, 15, 18, 20), (10, 15, 20, 25, 30, 35, 40)),
    ENERGY: ((1, 1, 1, 1, 2, 2, 2), (1, 1, 1, 2, 2, 2, 3)),
    ITEM: ((1, 1, 1, 2, 2, 2, 2), (1, 1, 2, 2, 3, 3, 4)),
    MONEY: ((10, 15, 20, 25, 30, 35, 40), (25, 35, 50, 60, 75, 90, 100)),
}


def row(total: int) -> int:
    return min(max(total, 0), LAST_ROW)


def loss(kind: str, rank: int, total: int) -> int | None:
    """How much is lost, or None at a rank that the table does not cover."""
    band = (max(rank, 1) - 1) // RANKS_PER_BAND
    if row(total) == 0:
        return 0
    return _LOSSES[kind][band][row(total) - 1] if band < len(_LOSSES[kind]) else None
