"""Effects that move, pick or place something on the board."""

from typing import Annotated, Literal

from engine.core.reading import Count, Id, Label, one_of
from engine.rulesets.log_horizon.model.block import Range, Target
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects
from engine.rulesets.log_horizon.model.formulas import ONE, Formula
from engine.rulesets.log_horizon.model.vocabulary import (
    MoveTypeField,
)


class Move(Effect):
    """The user steers a `forced` move. With `toward`, it goes to that unit's square. `before` precedes the check."""

    move: Formula
    type: MoveTypeField = "normal"
    forced: bool = False
    toward: Annotated[Literal["", "target", "self"], one_of("", "target", "self")] = ""
    before: bool = False
    stay_hidden: bool = False
    # Where the move is asked about: it goes as far as it can, and cannot be declined.
    must: bool = False


class Secondary(Effect):
    """The user picks secondary targets, among those for whom `only` holds."""

    secondary: Target
    range: Range = Range()
    only: Condition = ALWAYS
    effects: Effects


class Summon(Effect):
    """Copies of a unit of the table, or of an enemy of the library, by its id or name."""

    summon: Id
    count: Formula = ONE
    acted: bool = True
    # The bounds of its distance from the user.
    nearest: Count = 0
    farthest: Count | None = None
    extra_hp: Count = 0
    # The user may place so many of this other enemy in the stead of each copy.
    instead: Label = ""
    instead_count: Count = 1


class PlaceProp(Effect):
    """A copy of a prop of the table or of the library, by its id or name."""

    place_prop: Id
