"""The Treasure Table, the price of Magic Catalysts and the Prize budget."""

from collections.abc import Sequence

FIRST_ROW, LAST_ROW = 7, 87
AVERAGE_ROLL = 7
ROWS_PER_RANK = 5
TICKET_BONUS = 10
PRIZES_PER_PC = 3

# fmt: off
_GOLD = (
    39, 40, 42, 43, 45, 46, 48, 50, 52, 54, 57, 59, 61, 64,
    67, 70, 72, 75, 79, 82, 85, 89, 92, 96, 100, 104, 108, 112,
    117, 121, 126, 130, 135, 140, 145, 150, 155, 161, 166, 172, 178, 183,
    189, 195, 201, 208, 214, 221, 227, 234, 241, 248, 255, 262, 269, 277,
)
CATALYST_PRICES = (15, 20, 25, 30, 40, 50, 60, 70, 90, 110, 120, 150, 170, 190, 220, 250, 280, 310, 340, 370, 410)
# fmt: on

# Up to this row: use the row so much lower, and add so much gold.
_REUSED = ((62, 0, 0), (72, 10, 80), (82, 20, 160), (LAST_ROW, 30, 260))


def index(roll: int, rank: int, modifier: int = 0) -> int:
    return roll + ROWS_PER_RANK * rank + modifier


def gold(row: int) -> int | None:
    """None off either end of the table, where the GM supplies the number."""
    if not FIRST_ROW <= row <= LAST_ROW:
        return None
    lower, extra = next((lower, extra) for last, lower, extra in _REUSED if row <= last)
    return _GOLD[row - lower - FIRST_ROW] + extra


def catalyst_price(rank: int) -> int | None:
    return CATALYST_PRICES[rank - 1] if 1 <= rank <= len(CATALYST_PRICES) else None


def catalysts_worth(value: int, party_rank: int) -> tuple[int, int]:
    """The rank and number of catalysts, near the party's rank, that come closest to a value."""
    top = min(party_rank + 2, len(CATALYST_PRICES))
    lots = ((rank, count) for count in (1, 2, 3, 4) for rank in range(top, max(top - 4, 0), -1))
    return min(lots, key=lambda lot: abs(CATALYST_PRICES[lot[0] - 1] * lot[1] - value))


def average_rank(ranks: Sequence[int]) -> int:
    return max(1, sum(ranks) // len(ranks)) if ranks else 1


def prize_budget(pcs: int, events: int) -> int:
    return PRIZES_PER_PC * pcs + events


def as_reward(magic_item_price: int) -> int:
    """The gold reward that a magic item stands in for."""
    return magic_item_price * 3 // 4
