"""Effects that hold others, and leave it to a choice, a payment or a roll which of those take place."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from engine.core.errors import Unreadable
from engine.core.reading import one_of
from engine.core.words import say
from engine.rulesets.log_horizon.model.block import Cost
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects
from engine.rulesets.log_horizon.model.formulas import ONE, Formula


class Choose(Effect):
    """For each recipient, the user, that one or the GM picks among the `Choice:` riders, or else the effects."""

    ask: Annotated[Literal["user", "target", "gm"], one_of("user", "target", "gm")]
    effects: Effects
    count: Formula = ONE
    # Fewer may be picked, or none.
    may: bool = False
    # The user picks once for all the recipients.
    together: bool = False


def _payable(cost: Cost) -> Cost:
    if not cost.prices or any(one.resource not in ("Fate", "Hate") or one.most or one.payer for one in cost.prices):
        raise Unreadable(say("must be an amount of Fate or Hate, such as Fate 1"))
    return cost


class Avoid(Effect):
    """Each recipient suffers the effects unless it pays this."""

    avoid: Annotated[Cost, AfterValidator(_payable)]
    effects: Effects


class RollEach(Effect):
    """Each recipient rolls this, and the effects read the result as `Rolled`."""

    roll_each: Formula
    effects: Effects


class Repeat(Effect):
    repeat: Formula
    effects: Effects


Branching = Choose | Avoid | RollEach | Repeat
