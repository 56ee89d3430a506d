"""How an attack or a move is declared."""

from typing import Annotated, Literal

from pydantic import Field

from engine.board import Square
from engine.core import limits
from engine.core.reading import Count, Document, Id, Many, Number, one_of
from engine.rulesets.fanwar.model.chart import BODY, Spot

MOST_BONUS = 99
MOST_ARROWS = 20

Approach = Annotated[Literal["front", "behind", "unaware"], one_of("front", "behind", "unaware")]
Location = Annotated[Spot, one_of(*BODY)]


class ForUnit(Document):
    unit: Id


class Manner(Document):
    """How an attack is made: what the map cannot show, so the attacker says it."""

    bonus: Annotated[Number, Field(ge=-MOST_BONUS, le=MOST_BONUS)] = 0
    pick: Number | None = None
    location: Location | None = None
    approach: Approach = "front"
    unblockable: bool = False
    limb: bool = False
    hack: bool = False
    invoke: bool = False
    # The number of hands.
    convoke: Annotated[Count, Field(le=2)] = 0


class AttackOrder(Manner):
    unit: Id
    targets: Annotated[Many[Id], Field(max_length=1)] = ()
    arrows: Annotated[Count, Field(le=MOST_ARROWS)] = 0
    # Extra actions, each of which takes 1 off a Convoke's penalty.
    steady: Annotated[Count, Field(le=2)] = 0
    # An ally next to the target is attacking it too, but has yet to roll.
    gang: bool = False
    card: Id | None = None
    # The GM rules that it hits with no roll.
    sure: bool = False
    # The space to move to first.
    after_move: Square | None = None

    @property
    def cost(self) -> int:
        return 1 + min(self.steady, self.convoke)


class MoveOrder(Document):
    unit: Id
    square: Square | None = None
    path: Annotated[Many[Square], Field(max_length=2 * limits.BOARD_SIDE)] = ()
