"""An action in progress, as plain data.

Each unit's action is an exchange with a flow of its own, so a whole team can act at once: one pair's question holds
up nobody else.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.board import Square
from engine.core.flow import Flow
from engine.rulesets.fanwar.model.chart import Spot
from engine.rulesets.fanwar.model.orders import AttackOrder
from engine.rulesets.fanwar.model.units import Hit

# The answers to prompts, besides a response's name and a part of the body.
ATTACK, PASS, PICK, CARD = "attack", "pass", "pick", "card"


@dataclass(frozen=True, slots=True)
class Attack:
    attacker: str
    target: str
    arrows: int = 0
    unblockable: bool = False
    limb: bool = False
    hack: bool = False
    # As a positive number: it is the defender's bonus to reaction speed.
    range_penalty: int = 0
    damage: int = 1
    # Chosen beforehand, in case the chart leaves it to the attacker.
    location: Spot | None = None


@dataclass(frozen=True, slots=True)
class Wound:
    target: str
    hit: Hit
    damage: int
    hack: bool


@dataclass(frozen=True, slots=True)
class Walk:
    """The rest of a move. While `at` is an ally's space, the unit's token waits on the last free one."""

    at: Square
    path: tuple[Square, ...]
    kind: Literal["walk"] = "walk"


@dataclass(frozen=True, slots=True)
class FollowThrough:
    """The attack that was ordered together with a move to this space."""

    square: Square
    order: AttackOrder
    by_gm: bool
    kind: Literal["follow through"] = "follow through"


@dataclass(frozen=True, slots=True)
class Opening:
    """One attack out of turn, for the first of these units that takes it."""

    attackers: tuple[str, ...]
    target: str
    cause: Literal["perimeter", "fumble", "perfect"]
    # Others have an opening on the same target at the same moment.
    crowded: bool = False
    kind: Literal["opening"] = "opening"


@dataclass(frozen=True, slots=True)
class Shift:
    """The attacker picks a number within the bonus. With no roll, the GM has ruled that the attack hits."""

    attack: Attack
    roll: int | None
    bonus: int
    kind: Literal["shift"] = "shift"


@dataclass(frozen=True, slots=True)
class Defend:
    attack: Attack
    number: int
    responded: bool = False
    carded: bool = False
    kind: Literal["defend"] = "defend"


@dataclass(frozen=True, slots=True)
class Blow:
    """One number of an attack meets the target."""

    attack: Attack
    number: int
    kind: Literal["blow"] = "blow"


@dataclass(frozen=True, slots=True)
class Land:
    """Every wound so far takes effect at once, so two units can drop each other."""

    kind: Literal["land"] = "land"


@dataclass(frozen=True, slots=True)
class Finish:
    kind: Literal["finish"] = "finish"


Step = Annotated[Walk | FollowThrough | Opening | Shift | Defend | Blow | Land | Finish, Field(discriminator="kind")]


@dataclass(frozen=True, slots=True)
class Exchange:
    """While a prompt is open, the step that asked it is first in the flow."""

    unit: str
    flow: Flow[Step]
    wounds: tuple[Wound, ...] = ()
