"""What a player says in declaring an action."""

from typing import Annotated

from pydantic import Field

from engine.board import DirectionField, Square
from engine.core import limits
from engine.core.reading import Count, Document, Id, Label, Many
from engine.rulesets.log_horizon.model.adjustments import Adjustment

Names = Annotated[Many[Id], Field(max_length=limits.UNITS)]


class Orders(Document):
    targets: Names | None = None
    square: Square | None = None
    direction: DirectionField | None = None
    path: Annotated[Many[Square], Field(max_length=limits.UNITS)] | None = None
    # The optional riders taken, and the Action skills used with it.
    pay: Annotated[Many[Label], Field(max_length=40)] = ()
    along: Annotated[Many[Id], Field(max_length=20)] | None = None
    # The riders taken of those Action skills.
    along_pay: Annotated[Many[Label], Field(max_length=40)] = ()
    # How much of a variable cost is spent: by default the least.
    spend: Count | None = None
    # It forgoes the optional reductions of its Hate cost.
    full_hate: bool = False
    # Which of several tags it inherits.
    element: Label = ""
    weapon: Label = ""
    # Items to have equipped, to hand over, to appraise or to pay with; the Style to change to; the Harmony to end.
    items: Names | None = None
    drop: Names = ()
    pick_up: Names = ()
    style: Label = ""
    ending: Label = ""
    fate_dice: Annotated[Count, Field(le=20)] = 0
    adjust: Adjustment | None = None
    # Sent by a button that also rolls: see `Action.one_click`.
    brisk: bool = False


NO_ORDERS = Orders()
