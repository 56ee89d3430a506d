"""Effects on HP, Hate, Fate and statuses."""

from typing import Annotated, Literal

from engine.core.reading import one_of
from engine.rulesets.log_horizon.model.effects.base import Effect, Ongoing
from engine.rulesets.log_horizon.model.formulas import ONE, ZERO, Formula
from engine.rulesets.log_horizon.model.statuses import StatusFormula
from engine.rulesets.log_horizon.model.vocabulary import (
    DamageTypeField,
    Tags,
)


class Damage(Effect):
    """With `weakness` or `pursuit` it sets that off as a failed dodge would, or with "all" every stack of Pursuit."""

    damage: Formula
    type: DamageTypeField = "physical"
    weakness: bool = False
    pursuit: Annotated[Literal["", "one", "all", "none"], one_of("", "one", "all", "none")] = ""
    # The stacks of Pursuit that it sets off are not used up.
    keeps_pursuit: bool = False
    # The bonuses of skills whose names begin so count as they would for an attack with the main weapon.
    as_weapon: Tags = ()


class Heal(Effect):
    heal: Formula


class GiveStatus(Ongoing):
    status: StatusFormula
    count: Formula = ONE
    # Its rating is added to that of the one that is there.
    adds: bool = False


class Remove(Effect):
    """Statuses, groups of them ("Bad Status") or given tags. With a `count`, the user chooses that many."""

    remove: Tags
    count: Formula = ZERO
    # Only what the attack under way has given.
    just_given: bool = False


class ChangeHate(Effect):
    hate: Formula
    set: bool = False


class ChangeFate(Effect):
    fate: Formula
