"""Effects that move, pick or place something on the board."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from engine.core.errors import Unreadable
from engine.core.reading import one_of
from engine.core.words import say
from engine.rulesets.log_horizon.model.block import Range, Target
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects, Ongoing
from engine.rulesets.log_horizon.model.formulas import ZERO, Formula
from engine.rulesets.log_horizon.model.vocabulary import (
    MoveTypeField,
)


class Move(Effect):
    """The user steers a `forced` move. With `toward`, it goes there unasked. `before` precedes the check.

    Its other party is the user if somebody else moves, and otherwise the first target.
    """

    move: Formula
    type: MoveTypeField = "normal"
    forced: bool = False
    # "start" is where the mover stood as this process began.
    toward: Annotated[Literal["", "target", "self", "start"], one_of("", "target", "self", "start")] = ""
    before: bool = False
    stay_hidden: bool = False
    # Where the move is asked about: it goes as far as it can, and cannot be declined.
    must: bool = False
    # It ends at least so far from where it began, and cannot be declined.
    least: Formula = ZERO
    # Each step brings it nearer to the other party, or further away.
    direction: Annotated[Literal["", "closer", "away"], one_of("", "closer", "away")] = ""
    straight: bool = False
    # These hold for the mover, with the other party as Target: where it ends, and on every square that it enters.
    onto: Condition = ALWAYS
    over: Condition = ALWAYS
    steered_by: Annotated[Literal["", "user", "mover", "gm"], one_of("", "user", "mover", "gm")] = ""
    # The mover and the other party change places.
    change_places: bool = False
    # The targets in the mover's square come along, and cannot Hinder it.
    carry: bool = False
    # All who are moved go to one square.
    together: bool = False
    # The action is declared as this move, and its targets are picked where it ends.
    aim_after: bool = False

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.change_places and (self.toward or self.carry or self.together):
            raise Unreadable(say("A swap goes to the other's square, and takes nobody else along."))
        if self.aim_after and (self.forced or self.toward or self.change_places or self.to not in ("", "self")):
            raise Unreadable(say("Targets can be picked only after a move of the user's own choosing."))
        return self

    @property
    def early(self) -> bool:
        return self.before or self.aim_after


class ChangeMoveType(Ongoing):
    """The bearer's own Normal Moves become that."""

    move_type: MoveTypeField


class Secondary(Effect):
    """The user picks secondary targets, among those for whom `only` holds."""

    secondary: Target
    range: Range = Range()
    # Its range is measured from the first target, or from where the user's last move began.
    around: Annotated[Literal["", "target", "start"], one_of("", "target", "start")] = ""
    only: Condition = ALWAYS
    effects: Effects
