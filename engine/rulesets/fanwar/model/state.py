"""The whole of a Fanwar scene."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator

from engine.board import Board
from engine.core.flow import Prompt
from engine.core.looks import Side
from engine.core.reading import fold
from engine.core.words import Phrase, say
from engine.rulesets.fanwar.model.cards import CombatCard, Hand
from engine.rulesets.fanwar.model.chart import Chart
from engine.rulesets.fanwar.model.steps import Exchange
from engine.rulesets.fanwar.model.units import Turn, Unit

TEAMS: dict[Side, Phrase] = {"party": say("Goodies"), "enemy": say("Baddies")}
_SIDES = {"goodie": "party", "goodies": "party", "baddie": "enemy", "baddy": "enemy", "baddies": "enemy"}
TeamName = Annotated[Side, BeforeValidator(lambda value: _SIDES.get(fold(str(value)), value))]
# From AV 1 up. The rules name only green and yellow.
AV_COLOURS = ("#3ecf6e", "#f2d43d", "#ff9a3d", "#f0483e", "#4f9dff", "#b07cff")


@dataclass(frozen=True, slots=True)
class Options:
    turns: Literal["together", "in order"] = "together"
    # "counted": a hit takes one from the counter, and a unit drops at 0. "manual": the table decides.
    damage: Literal["counted", "manual"] = "counted"
    # The variant with one action a turn, whose attack deals up to three hits.
    single_action: bool = False
    cards: bool = True
    av_colours: tuple[str, ...] = AV_COLOURS


@dataclass(frozen=True, slots=True)
class Fight:
    first: Side
    acting: Side
    round: int = 1
    # Units that chose to act after the rest of their team.
    waiting: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class State:
    chart: Chart
    board: Board = field(default_factory=Board)
    options: Options = field(default_factory=Options)
    units: dict[str, Unit] = field(default_factory=dict)
    cards: dict[str, CombatCard] = field(default_factory=dict)
    hands: dict[str, Hand] = field(default_factory=dict)
    fight: Fight | None = None
    # By the id of the unit whose action it is.
    exchanges: dict[str, Exchange] = field(default_factory=dict)
    # The unit that each seat's action bar follows.
    focus: dict[str, str] = field(default_factory=dict)

    def with_unit(self, unit: Unit) -> Self:
        return replace(self, units=self.units | {unit.id: unit})

    def with_turn(self, unit: Unit, turn: Turn) -> Self:
        return self.with_unit(replace(unit, turn=turn))

    def with_hand(self, holder: str, hand: Hand) -> Self:
        return replace(self, hands=self.hands | {holder: hand})

    def team(self, side: Side) -> Iterator[Unit]:
        return (unit for unit in self.units.values() if unit.side == side)

    def prompts(self) -> list[Prompt]:
        return [prompt for exchange in self.exchanges.values() for prompt in exchange.flow.prompts]


def other(side: Side) -> Side:
    return "enemy" if side == "party" else "party"
