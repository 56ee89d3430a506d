"""The chart drawn as a body, with the shield's numbers on it."""

from collections.abc import Container
from dataclasses import dataclass

from engine.core.words import Wording, say
from engine.rulesets.fanwar.content.shipped import worded
from engine.rulesets.fanwar.model.chart import FUMBLE, PERFECT, SPOTS, Chart, Spot, span
from engine.rulesets.fanwar.model.gear import Gear
from engine.rulesets.fanwar.model.steps import Attack
from engine.rulesets.fanwar.model.units import Hit
from engine.rulesets.fanwar.rules.to_hit import OUTCOMES, outcome
from engine.ui.panels import Part

_PLAIN = Attack("", "")


@dataclass(frozen=True, slots=True)
class Cell:
    number: int
    spot: Spot
    outcome: str
    shielded: bool
    lit: bool
    description: Wording


@dataclass(frozen=True, slots=True)
class Body:
    cells: tuple[Cell, ...]
    struck: frozenset[Spot]
    shield: str
    armed: tuple[bool, bool]

    def on(self, spot: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.spot == spot]


def body(
    chart: Chart, gear: Gear, attack: Attack = _PLAIN, lit: Container[int] = (), hits: tuple[Hit, ...] = ()
) -> Body:
    cells = []
    for number in range(FUMBLE, PERFECT + 1):
        row, result = chart[number], outcome(chart, gear, attack, number)
        description = say(
            "{number}: {row} ({location}). {result}",
            number=number,
            row=worded(row.name),
            location=SPOTS[row.lands],
            result=OUTCOMES[result],
        )
        cells.append(Cell(number, row.lands, result.replace(" ", "-"), gear.covers(number), number in lit, description))
    armed = not gear.bare("main hand"), gear.off_hand == "weapon"
    return Body(tuple(cells), frozenset(hit.spot for hit in hits), span(*gear.shield) if gear.shield else "", armed)


def figure(chart: Chart, gear: Gear, attack: Attack = _PLAIN, lit: Container[int] = ()) -> Part:
    return Part("body", body(chart, gear, attack, lit))
