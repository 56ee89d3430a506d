"""When a unit may pick up a missile, play a card or move its shield."""

from collections.abc import Iterator

from engine.board import Square
from engine.core.errors import Illegal, Refusal
from engine.core.words import say
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import hands, turns
from engine.rulesets.fanwar.rules.distance import spaces


def within_grasp(state: State, unit: Unit) -> list[Square]:
    """The unit's missiles that lie within five feet of anywhere it has been this turn."""
    visited = (*unit.turn.passed, *([unit.at] if unit.at else []))
    return [lying for lying in unit.thrown if any(spaces(state.board, lying, square) <= 1 for square in visited)]


def retrieve_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    if not unit.thrown:
        yield Refusal("nothing_thrown", say("Nothing has been shot or thrown."))
    yield from turns.action_objections(state, unit)
    if not within_grasp(state, unit):
        places = ", ".join(dict.fromkeys(map(str, unit.thrown)))
        yield Illegal("too_far", say("Pass within 5 ft of {squares} first.", squares=places))


def play_objections(state: State, unit: Unit, holder: str) -> Iterator[Refusal]:
    yield from turns.action_objections(state, unit)
    yield from hands.over_limit(state, holder)


def guard_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    if not unit.gear.shield_points:
        yield Refusal("no_shield", say("{unit} has no shield points.", unit=unit.called))
    if state.fight is not None:
        yield from turns.action_objections(state, unit, 0)
