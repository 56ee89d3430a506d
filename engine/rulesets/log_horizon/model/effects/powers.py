"""Effects that lend EX Powers, and that use them up."""

from engine.rulesets.log_horizon.model.block import Check, Cost, Limit, Range, Target
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects, Ongoing
from engine.rulesets.log_horizon.model.formulas import ONE, Formula
from engine.rulesets.log_horizon.model.vocabulary import Tags, TimingField

# The fields of a skill with which `Lend` describes one.
LENT_LINES = ("timing", "check", "target", "range", "cost", "limit", "tags", "requires", "effects")


class Lend(Ongoing):
    """The bearer can use the skills of these names, from the table or the library.

    With `effects` it describes the skill, for a table that has none of that name. An equipped item lends only what it
    describes.
    """

    lend: Tags
    timing: TimingField = "Major"
    check: Check = Check()
    target: Target = Target()
    range: Range = Range()
    cost: Cost = Cost()
    limit: Limit = Limit()
    tags: Tags = ()
    requires: Condition = ALWAYS
    effects: Effects = ()


class SpendPower(Effect):
    """The recipient uses up limited skills that have all these tags. If it has too few, it suffers the effects."""

    spend_power: Tags
    # What the numbers of their first tag, as in "Troop 2", must add up to.
    strength: Formula = ONE
    effects: Effects = ()
