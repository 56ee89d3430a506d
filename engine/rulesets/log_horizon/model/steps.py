"""What remains to be done of a paused resolution, as plain data that survives a restart.

Saved games hold each step's `kind` and the values of these enums, so changing one needs an upgrade.
"""

from dataclasses import field
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.board import Square
from engine.core.copies import frozen
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import AnyEffect, Move, PlaceProp, Remove, SpendPower, Summon
from engine.rulesets.log_horizon.model.happenings import Occurrence
from engine.rulesets.log_horizon.model.orders import Orders


class ActionPhase(StrEnum):
    ACTION_SKILLS = "Action skills"
    APPROACH = "Approach"
    RANGE = "Range"
    CHECKS = "Checks"
    VERDICT = "Verdict"
    EXTRA_VERDICT = "Extra verdict"
    RIDER_DICE = "Rider dice"
    BEFORE_DAMAGE_ROLL = "Before Damage Roll"
    DAMAGE_ROLL = "Damage Roll"
    SURCHARGES = "Surcharges"
    TARGETS = "Targets"
    SECONDARY_EFFECTS = "Secondary effects"
    BASIC_RULES = "Basic rules"
    COSTS = "Costs"
    END = "End"


class BlowPhase(StrEnum):
    DODGE = "Dodge"
    ROLL = "Roll"
    BEFORE_DAMAGE = "Before Damage"
    DAMAGE = "Damage"
    STATUSES = "Attached statuses"
    AFTER_DAMAGE = "After Damage"
    HATE = "Hate"


class RoundPhase(StrEnum):
    SETUP = "Setup"
    INITIATIVE = "Initiative"
    MAIN = "Main"
    CLEANUP = "Cleanup"
    REGEN = "Regen"
    DECAY = "Decay"
    CLEANUP_EFFECTS = "Cleanup effects"
    LAST_EFFECTS = "Last effects"
    END = "End"


class Moment(StrEnum):
    """When a window opens. Those that are the book's timings are spelt as it spells them."""

    SETUP = "Setup"
    INITIATIVE = "Initiative"
    CLEANUP = "Cleanup"
    BEFORE_CHECK = "Before Check"
    # The roller alone is asked, after the others have had their Before Check.
    ROLL = "Roll"
    AFTER_CHECK = "After Check"
    DAMAGE_ROLL = "Damage Roll"
    BEFORE_DAMAGE = "Before Damage"
    AFTER_DAMAGE = "After Damage"
    ACTION = "Action"
    HINDER = "Hinder"
    CONSENT = "Consent"
    GRANTED = "Granted"
    SECONDARY = "Secondary"
    # The targets of an action that began with its move.
    TARGETS = "Targets"
    HAPPENING = "Happening"


@frozen(slots=True)
class Begin:
    action: Action
    kind: Literal["begin"] = "begin"


@frozen(slots=True)
class OfAction:
    """A phase of the innermost action."""

    phase: ActionPhase
    kind: Literal["action"] = "action"


@frozen(slots=True)
class OfBlow:
    """A phase of the innermost action for one of its targets, or with the slot -1 for its user."""

    phase: BlowPhase
    slot: int
    kind: Literal["blow"] = "blow"


@frozen(slots=True)
class OfRound:
    phase: RoundPhase
    kind: Literal["round"] = "round"


@frozen(slots=True)
class CloseTurn:
    unit: str
    kind: Literal["turn end"] = "turn end"


@frozen(slots=True)
class Accompany:
    """Use an Action skill that was declared with the action."""

    skill: str
    kind: Literal["action skill"] = "action skill"


@frozen(slots=True)
class ExhaustionRoll:
    unit: str
    rank: int
    faces: tuple[int, ...]
    added: int


@frozen(slots=True)
class Exhaustion:
    """The rolls are made, and everyone has had the chance to change them."""

    table: str
    rolls: tuple[ExhaustionRoll, ...]
    kind: Literal["exhaustion"] = "exhaustion"


@frozen(slots=True)
class TreasureRoll:
    """With no `faces` it is still to be rolled. See `Treasure` for `onto`."""

    unit: str
    table: str
    rank: int
    modifier: int
    onto: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    more_dice: int = 0
    kind: Literal["treasure"] = "treasure"


@frozen(slots=True)
class CarryOut:
    effect: AnyEffect
    units: tuple[str, ...] = ()
    # Props take damage, and nothing else.
    props: tuple[str, ...] = ()
    kind: Literal["effect"] = "effect"


@frozen()
class Stride:
    """The next square of a path. Until it is `cleared`, Hinder has not been offered."""

    unit: str
    type: str
    path: tuple[Square, ...]
    cleared: bool = False
    forced: bool = False
    # Those who wait for it to leave its square have had their say.
    announced: bool = False
    carried: tuple[str, ...] = ()
    kind: Literal["stride"] = "stride"


@frozen(slots=True)
class Lapse:
    """End the effects that last until this happens to the unit."""

    happening: str
    unit: str
    kind: Literal["lapse"] = "lapse"


@frozen(slots=True)
class Hinder:
    """It takes the place of the stride that follows it."""

    unit: str
    hinderer: str
    kind: Literal["hinder"] = "hinder"


@frozen(slots=True)
class Halt:
    """The end of a move."""

    unit: str
    start: Square
    effect: Move
    # For the log: the squares that it meant to pass, and those of them where the players would not see it.
    way: tuple[Square, ...] = ()
    veiled: tuple[Square, ...] = ()
    kind: Literal["halt"] = "halt"


@frozen(slots=True)
class SetOff:
    prop: str
    units: tuple[str, ...]
    kind: Literal["prop"] = "prop"


@frozen()
class Question:
    """A step that may pause for an answer."""

    # The command in which it first asked, so that a question asked again keeps its id.
    asked: str = field(default="", kw_only=True)


@frozen()
class Window(Question):
    """Everyone who can do something is asked at once. It is about `unit`, and `other` is the other party."""

    moment: Moment
    unit: str = ""
    other: str = ""
    # The check or blow of the innermost action that it is about.
    slot: int = -1
    happening: str = ""
    # What grants an action, or has secondary targets.
    effect: AnyEffect | None = None
    done: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    cause: Occurrence | None = None
    # Who picks and aims a granted action, if not the one who uses it.
    chooser: str = ""
    kind: Literal["window"] = "window"

    @property
    def title(self) -> str:
        """The kind of its prompts."""
        return f"on {self.happening}" if self.happening else self.moment._value_


@frozen()
class ExtraCheck(Question):
    kind: Literal["extra"] = "extra"


@frozen()
class Steering(Question):
    unit: str
    effect: Move
    # Those who then go to the same square, and for each of them that square.
    followers: tuple[str, ...] = ()
    goal: Square | None = None
    kind: Literal["steering"] = "steering"


@frozen()
class Placement(Question):
    effect: Summon | PlaceProp
    # For a prop that is laid piece by piece: its id, how many more there may be, and one side of the next edge.
    prop: str = ""
    left: int = 0
    beside: Square | None = None
    kind: Literal["placement"] = "placement"


@frozen()
class Sacrifice(Question):
    """Which EX Power to use up."""

    unit: str
    effect: SpendPower
    # The strength that is still owed.
    owed: int
    kind: Literal["sacrifice"] = "sacrifice"


@frozen()
class Forfeit(Question):
    """Which item to lose, of those with any of these tags or names."""

    unit: str
    words: tuple[str, ...]
    kind: Literal["forfeit"] = "forfeit"


@frozen()
class Removal(Question):
    unit: str
    effect: Remove
    # How many are still to be removed; below 0, all.
    count: int
    kind: Literal["removal"] = "removal"


@frozen()
class Branch(Question):
    """One of the effects that hold others, for these recipients. `taken` is what has been picked so far."""

    effect: AnyEffect
    units: tuple[str, ...]
    taken: tuple[str, ...] = ()
    kind: Literal["branch"] = "branch"


@frozen()
class CalledCheck(Question):
    """The GM has asked these units for a check: against a difficulty, an opponent, or nothing."""

    # Each with its modifier.
    rollers: tuple[tuple[str, int], ...]
    attribute: str
    name: str = ""
    difficulty: int | None = None
    opponent: str = ""
    opponent_attribute: str = ""
    # The name of an opponent with no sheet, whose roll is in the difficulty.
    extra: str = ""
    kind: Literal["called check"] = "called check"


@frozen(slots=True)
class FollowThrough:
    """The action that was ordered together with a move to this square."""

    unit: str
    square: Square
    action: str
    orders: Orders
    kind: Literal["follow through"] = "follow through"


Step: TypeAlias = Annotated[
    Begin
    | OfAction
    | OfBlow
    | OfRound
    | CloseTurn
    | Accompany
    | Exhaustion
    | TreasureRoll
    | CarryOut
    | Stride
    | Lapse
    | Hinder
    | Halt
    | FollowThrough
    | SetOff
    | Window
    | ExtraCheck
    | Steering
    | Placement
    | Sacrifice
    | Forfeit
    | Removal
    | Branch
    | CalledCheck,
    Field(discriminator="kind"),
]


# These name no unit.
PHASES = frozenset((OfAction, OfBlow, OfRound))


def units_of(step: Step) -> tuple[str, ...]:
    """Those without whom the step cannot run, besides its action's."""
    match step:
        case Window(unit=unit, other=other) | Hinder(unit=unit, hinderer=other):
            return unit, other
        case CarryOut(units=units) | SetOff(units=units) | Branch(units=units):
            return units
        case CloseTurn(unit=unit) | Stride(unit=unit) | Halt(unit=unit) | Steering(unit=unit) | Removal(unit=unit):
            return (unit,)
        case Sacrifice(unit=unit) | Forfeit(unit=unit) | TreasureRoll(unit=unit) | FollowThrough(unit=unit):
            return (unit,)
        case Exhaustion(rolls=rolls):
            return tuple(roll.unit for roll in rolls)
        case CalledCheck(rollers=rollers, opponent=opponent):
            return *dict(rollers), opponent
    return ()
