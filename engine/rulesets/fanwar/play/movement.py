"""Thirty feet for free, and ten more for each action."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field

from engine.board import Board, Reached, Square, known_board, reach, shortest_path
from engine.core import limits
from engine.core.errors import Illegal, Refusal
from engine.core.flow import Flow
from engine.core.reading import Document, Id, Many
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar.ground import FEET, adjacent
from engine.rulesets.fanwar.markers import SNARED
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.play import exchanges, turns
from engine.rulesets.fanwar.play.bout import Bout
from engine.rulesets.fanwar.play.openings import bars_way
from engine.rulesets.fanwar.sight import note, own, seen_by
from engine.rulesets.fanwar.steps import Exchange, Walk

SPACES_PER_ACTION = 2


class Move(Document):
    unit: Id
    square: Square | None = None
    path: Annotated[Many[Square], Field(max_length=2 * limits.BOARD_SIDE)] = ()


class Place(Document):
    unit: Id
    at: Square


@dataclass(frozen=True, slots=True)
class Survey:
    """The ground as one viewer knows it, for one mover."""

    board: Board
    taken: frozenset[Square]
    barred: frozenset[Square]
    # How many perimeter attacks each space draws.
    threats: Counter[Square]

    @classmethod
    def of(cls, state: State, viewer: Viewer, mover: Unit) -> Self:
        board = known_board(state.board, viewer.gm)
        others = {unit.at: unit for unit in seen_by(state, viewer).values() if unit.at and unit.id != mover.id}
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


def _occupied(square: Square) -> Refusal:
    return Refusal("occupied", say("Somebody is already at {square}.", square=str(square)))


def route(survey: Survey, start: Square, command: Move) -> tuple[Square, ...]:
    end = command.path[-1] if command.path else command.square
    if end is None or (end == start and not command.path):
        raise Refusal("no_square", say("Choose where to move."))
    if reason := survey.board.why_not_stand(end):
        raise Refusal("cannot_stand", reason)
    if end in survey.taken:
        raise _occupied(end)
    path = command.path or survey.way(start, end)
    if path is None:
        raise Refusal("no_way", say("There is no way to {square}.", square=str(end)))
    for here, there in pairwise((start, *path)):
        if there in survey.barred or not survey.board.can_step(here, there, diagonals=True):
            raise Refusal("no_way", say("There is no step from {here} to {there}.", here=str(here), there=str(there)))
    return path


def move(state: State, command: Move, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    if unit.at is None:
        raise Refusal("off_map", say("{unit} is not on the map.", unit=unit.called))
    start = unit.at
    path = route(Survey.of(state, context.actor, unit), start, command)
    context.uphold(mover_objections(state, unit, len(path)))
    cost = actions_for(unit, len(path))
    left = unit.turn.spaces + cost * SPACES_PER_ACTION - len(path)
    unit = replace(unit, turn=replace(turns.paid(unit.turn, cost), spaces=left))
    # The line gives neither the end nor the length, since the way may lead under the fog.
    note(state, context, unit, "move", say("{unit} moves.", unit=unit.called))
    state = exchanges.follow(state.with_unit(unit), unit, context)
    return exchanges.run(Bout(state, Exchange(unit.id, Flow((Walk(start, path),))), context))


def must_be_free(state: State, square: Square, unit: str | None = None) -> None:
    if reason := state.board.why_not_stand(square):
        raise Refusal("cannot_stand", reason)
    if any(each.at == square and each.id != unit for each in state.units.values()):
        raise _occupied(square)


def place(state: State, command: Place, context: Context) -> State:
    actor = context.actor
    unit = own(state, actor, command.unit)
    if not actor.gm:
        if state.fight is not None:
            raise Refusal("fighting", say("During a fight, move on your turn."))
        if state.board.fogged(command.at):
            raise Refusal("fog", say("Only the GM can place a unit under the fog."))
    must_be_free(state, command.at, unit.id)
    if (exchange := state.exchanges.get(unit.id)) is not None:
        # The rest of a paused move would start from where the unit no longer is.
        flow = replace(exchange.flow, steps=tuple(step for step in exchange.flow.steps if not isinstance(step, Walk)))
        state = replace(state, exchanges=state.exchanges | {unit.id: replace(exchange, flow=flow)})
    return state.with_unit(replace(unit, at=command.at, turn=replace(unit.turn, exposed_to=())))
