"""Effects for the time between fights: goods, treasure, scouting and learning."""

from typing import Annotated, Literal

from engine.core.reading import Count, Label, one_of
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.effects.base import Effect, Ongoing
from engine.rulesets.log_horizon.model.formulas import ONE, ZERO, Formula
from engine.rulesets.log_horizon.model.vocabulary import Tags


class Voucher(Ongoing):
    """The bearer may take so many items with any of these tags or names from the shop for nothing."""

    voucher: Tags
    count: Formula = ONE
    rank: Formula = Formula.parse("CR")
    # Also of any higher rank that an `equip` lets the bearer use.
    any_usable: bool = False
    excluding: Tags = ()
    # It is good for magic items up to this grade, other than named ones.
    grade: Count = 0


class Treasure(Effect):
    """The recipient makes a Treasure Roll on that table, or yields what its Drops give for a roll of `by`."""

    treasure: Annotated[
        Literal["Money", "Materials", "Valuables", "Drops"], one_of("Money", "Materials", "Valuables", "Drops")
    ]
    by: Formula = ZERO
    # Nothing is found: the value is added to what the recipient's item of this name sells for.
    onto: Tags = ()


class ExtraPick(Ongoing):
    """Learning the skill brings one more pick: a rank of a Combat skill, or a General skill from anyone's list."""

    extra_pick: Annotated[Literal["Skill Rank", "Any List"], one_of("Skill Rank", "Any List")]


class Scout(Effect):
    """Tells the party of the enemies for whom `only` holds, or of the props that are not Concealed."""

    scout: Annotated[Literal["Ranks", "Names", "Identify", "Props"], one_of("Ranks", "Names", "Identify", "Props")]
    count: Formula = ZERO
    only: Condition = ALWAYS
    # Whose Identification Difficulty the action's check must beat.
    against: Annotated[Literal["", "lowest", "each"], one_of("", "lowest", "each")] = ""
    # Only enemies of this name. With `pick` the GM says which name the user has given, as it may be off the board.
    named: Label = ""
    pick: bool = False
