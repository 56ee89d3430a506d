"""A Ranks table: its characters, whose turn it is, and the attacks still to be rolled."""

from dataclasses import dataclass, field, replace
from typing import Self

from engine.core.flow import Flow
from engine.core.words import Phrase
from engine.rulesets.boardless.members import SIDES
from engine.rulesets.ranks.model.chart import CHART, Chart
from engine.rulesets.ranks.model.steps import Blow, Roll, Step
from engine.rulesets.ranks.model.units import Unit


@dataclass(frozen=True, slots=True)
class State:
    units: dict[str, Unit] = field(default_factory=dict)
    chart: Chart = CHART
    characters_each: int = 2
    round: int = 0
    active: str | None = None
    flow: Flow[Step] = field(default_factory=Flow)
    rolls: tuple[Roll, ...] = ()
    # What came of them, in words that the players may read.
    result: Phrase | None = None
    # Of the action under way, until they are summed up.
    blows: tuple[Blow, ...] = ()

    @property
    def fighting(self) -> bool:
        return self.round > 0

    @property
    def decided(self) -> bool:
        return self.fighting and any(not self.standing(side) for side in SIDES)

    def standing(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and not self.is_out(unit)]

    def max_hp(self, unit: Unit) -> int:
        if unit.health is not None:
            return unit.health
        return sum(self.chart[rank].value for rank in (unit.fighting, unit.agility, unit.strength, unit.endurance))

    def hp(self, unit: Unit) -> int:
        return max(0, self.max_hp(unit) - unit.wounds)

    def is_out(self, unit: Unit) -> bool:
        return self.hp(unit) == 0

    def put(self, *units: Unit) -> Self:
        return replace(self, units=self.units | {unit.id: unit for unit in units})
