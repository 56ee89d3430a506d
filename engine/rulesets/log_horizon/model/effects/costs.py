"""Effects on what an action costs, and on the counted tags that it may be paid with."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine.core.reading import Label
from engine.rulesets.log_horizon.model.effects.base import Effect, Ongoing
from engine.rulesets.log_horizon.model.formulas import ONE, Formula
from engine.rulesets.log_horizon.model.vocabulary import tag_spelt


class Refund(Effect):
    """Takes so much off the Hate that the recipient owes for the actions under way."""

    refund: Formula


class ItemEffects(Effect):
    """Stands for the effects of using the item that was paid as a cost."""

    item_effects: Literal[True]
    # Only those that give a Bad Status.
    bad_statuses: bool = False


class CountedTag(Ongoing):
    """Changes how many of the tag the bearer has. In a Constant skill, it has so many to begin with."""

    counted_tag: Annotated[Label, Field(min_length=1), AfterValidator(tag_spelt)]
    by: Formula = ONE
    set: bool = False
    most: Formula | None = None
