"""What a fight lets the rules between fights know. It does not know who listens."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.steps import Exhaustion, TreasureRoll


@dataclass(frozen=True, slots=True)
class FightEnded:
    pass


@dataclass(frozen=True, slots=True)
class SceneEnded:
    pass


@dataclass(frozen=True, slots=True)
class CheckMade:
    """An action with a `purpose` has ended."""

    action: Action


@dataclass(frozen=True, slots=True)
class Exhausted:
    step: Exhaustion


@dataclass(frozen=True, slots=True)
class TreasureEarned:
    roll: TreasureRoll


@dataclass(frozen=True, slots=True)
class DropTaken:
    """From a unit that need not have fallen, as if its drops had been rolled so."""

    unit: str
    roll: int


class Wounded(NamedTuple):
    unit: str
    by: str
    hp: int


class FateSpent(NamedTuple):
    unit: str
    points: int
