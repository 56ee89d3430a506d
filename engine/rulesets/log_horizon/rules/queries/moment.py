"""What formulas and conditions may ask of a scope. `Values`, `Conditions`, `Modifiers` and `Scope` build on it."""

from abc import ABC, abstractmethod
from typing import Self

from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Unit


class Moment(ABC):
    """`unit` is Self. `own` is the action whose riders are read, and `action` the one that `Action:` asks about."""

    __slots__ = ("action", "blow", "check", "moving", "own", "paid", "rank", "source", "state", "target", "unit")

    state: State
    unit: Unit | None
    target: Unit | Prop | None
    rank: int
    own: Action | None
    action: Action | None
    blow: Blow | None
    check: tuple[str, ...]
    # Such as "Safe Move", while Self enters a square.
    moving: str
    paid: tuple[str, ...]
    # The name of the skill or item whose ongoing effect is being read.
    source: str

    @abstractmethod
    def of(self, unit: Unit) -> Self: ...

    @abstractmethod
    def at_rank(self, rank: int, formula: Formula) -> int: ...

    @abstractmethod
    def statuses(self) -> tuple[Status, ...]: ...

    @abstractmethod
    def rating(self, status: str) -> int: ...

    @abstractmethod
    def ignores(self, *rules: str) -> bool: ...

    @abstractmethod
    def tags(self) -> tuple[str, ...]: ...

    @abstractmethod
    def figure(self, stat: str) -> int: ...

    @abstractmethod
    def tag_count(self, tag: str) -> int: ...

    @abstractmethod
    def gear(self) -> list[Item]: ...

    @abstractmethod
    def skill_rank(self, wanted: frozenset[str]) -> int: ...
