"""Effects that lend EX Powers, and that use them up."""

from engine.rulesets.log_horizon.model.effects.base import Effect, Effects, Ongoing
from engine.rulesets.log_horizon.model.formulas import ONE, Formula
from engine.rulesets.log_horizon.model.vocabulary import Tags


class Lend(Ongoing):
    """The bearer can use the skills of these names, from the table or the library."""

    lend: Tags


class SpendPower(Effect):
    """The recipient uses up limited skills that have all these tags. If it has too few, it suffers the effects."""

    spend_power: Tags
    # What the numbers of their first tag, as in "Troop 2", must add up to.
    strength: Formula = ONE
    effects: Effects = ()
