"""Rolls, and the steps of an attack that are still to run."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.core.words import Name
from engine.rulesets.ranks.model.chart import BOTCH, Colour
from engine.rulesets.ranks.model.units import Attack

Purpose = Literal["attack", "stray", "defence", "check"]


@dataclass(frozen=True, slots=True)
class Roll:
    who: Name
    purpose: Purpose
    rank: int
    number: int
    colour: Colour
    # Whose rank it is. Empty for a roll that a seat made as nobody.
    unit: str = ""

    @property
    def botched(self) -> bool:
        """An attack that has strayed cannot botch again."""
        return self.number <= BOTCH and self.purpose != "stray"


@dataclass(frozen=True, slots=True)
class Strike:
    """An attack that is yet to be rolled: the `nth` of `count`."""

    attacker: str
    target: str
    attack: Attack
    rank: int
    cause: Literal["turn", "counter", "stray"] = "turn"
    nth: int = 1
    count: int = 1
    kind: Literal["strike"] = "strike"


@dataclass(frozen=True, slots=True)
class Defence:
    """An attack that has been rolled, and waits for its target to defend."""

    strike: Strike
    roll: Roll
    kind: Literal["defence"] = "defence"


@dataclass(frozen=True, slots=True)
class Counter:
    """The free attack of a red defence, which its maker has yet to accept."""

    attacker: str
    target: str
    kind: Literal["counter"] = "counter"


@dataclass(frozen=True, slots=True)
class Blow:
    """What came of one of an action's several attacks."""

    attacker: str
    target: str
    hit: bool
    critical: bool
    lost: int


Step: TypeAlias = Annotated[Strike | Defence | Counter, Field(discriminator="kind")]


def combatants(step: Step) -> tuple[str, str]:
    """The attacker and the target."""
    attack = step.strike if isinstance(step, Defence) else step
    return attack.attacker, attack.target
