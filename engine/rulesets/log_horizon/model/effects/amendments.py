"""Effects that change other actions, or lift a rule for the bearer's."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from engine.core.reading import one_of
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects, Ongoing
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS, Tags, TimingField, word_in

IGNORABLE = (
    *("Point Blank", "Required Equipment", "Hidden", "Darkness", "Penalties", "Hinder Limits", "Sub Class", "Cancel"),
    *(f"{element} Cancel" for element in ELEMENTS),
)


class Retime(Ongoing):
    """The bearer's actions with any of these names or tags may also be used at the timing."""

    retime: Tags
    timing: TimingField


class AddEffects(Ongoing):
    """The bearer's actions with any of these names, tags or timings also have these effects."""

    add_to: Tags
    effects: Effects


class Ignore(Ongoing):
    ignore: Annotated[Tags, AfterValidator(lambda words: tuple(word_in(IGNORABLE, word) for word in words))]


class RestoreUse(Effect):
    """The latest use of an action with that name, or with such a limit ("Per Scene"), no longer counts."""

    restore_use: Tags
    # The recipient picks which action's.
    pick: bool = False


class Swap(Effect):
    """The user and the recipient exchange theirs."""

    swap: Annotated[Literal["HP", "Hate"], one_of("HP", "Hate")]
