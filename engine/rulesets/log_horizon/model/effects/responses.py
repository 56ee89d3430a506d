"""Effects that answer something, or change who may act."""

from typing import Annotated, Literal

from engine.core.reading import one_of
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects, Ongoing
from engine.rulesets.log_horizon.model.vocabulary import (
    HappeningField,
    Tags,
)


class Trigger(Ongoing):
    """Whenever that happens to the bearer. The other party, if there is one, is the Target of `only` and `effects`."""

    on: HappeningField
    effects: Effects


class Redirect(Effect):
    """Before Damage: the user takes the damage due to the target, as with Cover."""

    redirect: Literal[True]


class Outcome(Effect):
    """After Check: changes the check that it answers."""

    outcome: Annotated[Literal["reroll", "critical", "fumble"], one_of("reroll", "critical", "fumble")]


class ActAgain(Effect):
    """Re-action: back to Pre-Action, with Initiative 0 for the round."""

    act_again: Literal[True]


class ExtraAction(Effect):
    extra_action: Annotated[Literal["Move", "Minor", "Major", "Instant"], one_of("Move", "Minor", "Major", "Instant")]


class UseAction(Effect):
    """The recipient may at once use one action with this name, tag or timing."""

    use: Tags


class RegainUse(Effect):
    """This use does not count towards the limit."""

    regain_use: Literal[True]
