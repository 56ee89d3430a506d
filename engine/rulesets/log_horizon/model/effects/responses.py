"""Effects that answer something, or change who may act."""

from typing import Annotated, Literal, get_args

from engine.core.reading import one_of
from engine.rulesets.log_horizon.model.block import Limit
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects, Ongoing
from engine.rulesets.log_horizon.model.vocabulary import (
    HappeningField,
    Tags,
    among,
)


class Trigger(Ongoing):
    """Whenever that happens to the bearer. The other party, if there is one, is the Target of `only` and `effects`."""

    on: HappeningField
    effects: Effects
    # With this it waits for that to happen to anyone of whom it holds, as Target. That one is then the Target, or with
    # `culprit` the other party.
    watch: Condition = ALWAYS
    culprit: bool = False
    limit: Limit = Limit()


Due = Literal["Turn End", "Cleanup", "Round End", "Setup", "Initiative", "Next Turn", "Their Turn"]


class Later(Effect):
    """At that moment the user carries out the effects, on those who receive this one now."""

    later: Annotated[Due, among(*get_args(Due))]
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
