"""Effects that answer something, or change who may act."""

from typing import Annotated, Literal, Self, get_args

from pydantic import model_validator

from engine.core.errors import Unreadable
from engine.core.reading import Count, one_of
from engine.core.words import say
from engine.rulesets.log_horizon.model.block import Limit
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects, Ongoing
from engine.rulesets.log_horizon.model.formulas import ONE, ZERO, Formula
from engine.rulesets.log_horizon.model.vocabulary import (
    ATTRIBUTES,
    DurationField,
    HappeningField,
    Tags,
    TimingField,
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


Due = Literal["Turn End", "Cleanup", "Round End", "Setup", "Initiative", "Next Turn", "Their Turn", "Scene End"]


class Later(Effect):
    """At that moment the user carries out the effects, on those who receive this one now."""

    later: Annotated[Due, among(*get_args(Due))]
    effects: Effects

    @model_validator(mode="after")
    def _asks_nothing_as_the_scene_ends(self) -> Self:
        if self.later == "Scene End" and any(one.kind != "status" or one.when or one.to for one in self.effects):
            raise Unreadable(say("The end of a scene can only give statuses, with no “when” or “to”."))
        return self


class Redirect(Effect):
    """Before Damage, the user takes the damage due to the target, as with Cover. Earlier, it takes its place."""

    redirect: Literal[True]
    # Before the dodges: the user becomes the only target.
    sole: bool = False


class Deflect(Effect):
    """The attack that it answers hits the recipient as well, with no dodge."""

    deflect: Literal[True]


Cancelled = Literal["action", "declaration", "move", "damage", "status"]


class Cancel(Effect):
    """Stops or undoes what it answers. With `by` it only lessens the squares, the damage or the rating."""

    cancel: Annotated[Cancelled, one_of(*get_args(Cancelled))]
    by: Formula = ZERO
    # Of the statuses of one group that are gained or lost together, so many.
    count: Formula = ONE


Result = Literal["reroll", "critical", "fumble", "best of two", "hit", "dodged", "exchange"]


class Outcome(Effect):
    """Changes the check that it answers, or in a skill that is no reaction its own."""

    outcome: Annotated[Result, one_of(*get_args(Result))]
    # A reroll is of only so many of the lowest dice.
    dice: Count = 0
    # Or of those that show 1.
    ones: bool = False


class CheckWith(Effect):
    """Before Check: the check that it answers is rolled with this attribute."""

    check_with: Annotated[str, among(*ATTRIBUTES)]


class ActAgain(Effect):
    """Re-action: back to Pre-Action, with this Initiative for the round."""

    act_again: Literal[True]
    initiative: Formula = ZERO


# fmt: off
Ruling = Literal[
    "acts first", "stands by", "no standby", "no turn", "unanswered", "all hate top", "giver hate top", "sure extra",
    "hit suffices", "giver covers", "gives no bad status",
]
# fmt: on


class Rule(Ongoing):
    """An exception to the order of turns, or to how the bearer's attacks are resolved."""

    rule: Annotated[Ruling, one_of(*get_args(Ruling))]


class Lock(Ongoing):
    """These statuses, or groups of them, cannot be removed or used up. With "Hate", that cannot fall."""

    lock: Tags
    # Only Fate cannot remove them.
    from_fate: bool = False
    # Only their bearer cannot, by any means.
    from_bearer: bool = False


class Suspend(Ongoing):
    """The bearer counts as not having these statuses or tags."""

    suspend: Tags


class ExtraAction(Effect):
    extra_action: Annotated[Literal["Move", "Minor", "Major", "Instant"], one_of("Move", "Minor", "Major", "Instant")]
    # With this, in every Main Process until then.
    until: DurationField | None = None


class UseAction(Effect):
    """The recipient may at once use an action with this name, tag, timing or learner. `effects` are added to it."""

    use: Tags
    count: Formula = ONE
    # `Action:` asks about each action that could be used.
    only: Condition = ALWAYS
    excluding: Tags = ()
    effects: Effects = ()
    # Its limit is neither needed nor spent.
    unlimited: bool = False
    # Its `requires` need not hold; its cost is not paid.
    unconditional: bool = False
    free: bool = False
    giver_pays: bool = False
    giver_chooses: bool = False
    # It is used on the target of the action that grants it.
    same_target: bool = False


class AlsoAt(Effect):
    """The skill can be used at this timing too, if `when` holds or is paid for."""

    also_at: TimingField


class RegainUse(Effect):
    """This use does not count towards the limit."""

    regain_use: Literal[True]
