"""Thirty feet for free, and ten more for each action."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from engine.board import Board, Reached, Square, reach, shortest_path
from engine.core.errors import Illegal, Refusal
from engine.core.knowledge import Knowledge
from engine.core.words import say
from engine.rulesets.fanwar.model.markers import SNARED
from engine.rulesets.fanwar.model.orders import MoveOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import turns
from engine.rulesets.fanwar.rules.distance import FEET, adjacent
from engine.rulesets.fanwar.rules.placement import occupied
from engine.rulesets.fanwar.rules.sight import seen_board, seen_units

SPACES_PER_ACTION = 2


def bars_way(unit: Unit, mover: Unit) -> bool:
    return unit.standing and (unit.side != mover.side or not unit.lets_allies_pass)


@dataclass(frozen=True, slots=True)
class Survey:
    """The ground as it is known, for one mover."""

    board: Board
    taken: frozenset[Square]
    barred: frozenset[Square]
    # How many perimeter attacks each space draws.
    threats: Counter[Square]

    @classmethod
    def of(cls, state: State, knowledge: Knowledge, mover: Unit) -> Self:
        board = seen_board(state, knowledge)
        others = {unit.at: unit for unit in seen_units(state, knowledge).values() if unit.at and unit.id != mover.id}
        threats = Counter(
            square
            for at, unit in others.items()
            if unit.side != mover.side and unit.can_attack
            for square in board.neighbours(at, diagonals=True)
            if adjacent(board, at, square)
        )
        barred = frozenset(at for at, unit in others.items() if bars_way(unit, mover))
        return cls(board, frozenset(others), barred, threats)

    def blocked(self, start: Square, end: Square) -> bool:
        return end in self.barred

    def risk(self, start: Square, end: Square) -> int:
        # Perimeter attacks outweigh everything; among equally safe ways, the straightest is taken.
        return self.threats[end] * 1000 + self.board.distance(start, end)

    def reach(self, start: Square, steps: int) -> dict[Square, Reached]:
        return reach(self.board, start, steps, diagonals=True, blocked=self.blocked, risk=self.risk)

    def way(self, start: Square, end: Square) -> tuple[Square, ...] | None:
        return shortest_path(self.board, start, end, diagonals=True, blocked=self.blocked, risk=self.risk)


def actions_for(unit: Unit, steps: int) -> int:
    return -(-max(0, steps - unit.turn.spaces) // SPACES_PER_ACTION)


def paid_for(unit: Unit, steps: int) -> Unit:
    cost = actions_for(unit, steps)
    left = unit.turn.spaces + cost * SPACES_PER_ACTION - steps
    return replace(unit, turn=replace(turns.paid(unit.turn, cost), spaces=left))


def farthest(unit: Unit) -> int:
    return unit.turn.spaces + SPACES_PER_ACTION * (unit.turn.actions + unit.turn.non_attack)


def mover_objections(state: State, unit: Unit, steps: int = 1) -> Iterator[Refusal]:
    yield from turns.action_objections(state, unit, 0)
    if unit.at is None:
        yield Refusal("off_map", say("{unit} is not on the map.", unit=unit.called))
    if unit.has(SNARED):
        yield Illegal("snared", say("{unit} is snared.", unit=unit.called))
    if steps > farthest(unit):
        yield Illegal(
            "too_far", say("{unit} can move {feet} ft more this turn.", unit=unit.called, feet=farthest(unit) * FEET)
        )


def route(survey: Survey, start: Square, order: MoveOrder) -> tuple[Square, ...]:
    end = order.path[-1] if order.path else order.square
    if end is None or (end == start and not order.path):
        raise Refusal("no_square", say("Choose where to move."))
    if reason := survey.board.why_not_stand(end):
        raise Refusal("cannot_stand", reason)
    if end in survey.taken:
        raise occupied(end)
    path = order.path or survey.way(start, end)
    if path is None:
        raise Refusal("no_way", say("There is no way to {square}.", square=str(end)))
    for here, there in pairwise((start, *path)):
        if there in survey.barred or not survey.board.can_step(here, there, diagonals=True):
            raise Refusal("no_way", say("There is no step from {here} to {there}.", here=str(here), there=str(there)))
    return path
