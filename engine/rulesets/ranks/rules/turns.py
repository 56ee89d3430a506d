"""The start and end of a fight, and its turns."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.facts import END
from engine.core.flow import Flow
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import Unit
from engine.rulesets.ranks.rules.initiative import break_ties, order, roll_initiative


def start_objections(state: State) -> Iterator[Refusal]:
    if state.fighting:
        yield Refusal("already_fighting", say("The fight has already begun."))
    if all(state.is_out(unit) for unit in state.units.values()):
        yield Refusal("nobody_to_fight", say("Add someone who can fight first."))
    yield from pause_objections(state)


def start(state: State, context: Context) -> State:
    context.uphold(start_objections(state))
    if unrolled := [unit for unit in state.units.values() if unit.initiative is None]:
        context.log(Event("initiative", say("Initiative"), EVERYONE, "title"))
    for unit in unrolled:
        state = roll_initiative(state, unit, context, style_row=True)
    return _next_round(break_ties(state, context), context)


def pause_objections(state: State) -> Iterator[Refusal]:
    if state.flow.prompts:
        yield Refusal("waiting", say("An open question must be answered first."))


def turn_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    yield from pause_objections(state)
    if not state.fighting:
        yield Illegal("not_fighting", say("The fight has not begun."))
    elif state.active != unit.id:
        yield Illegal("not_your_turn", say("It is not {unit}'s turn.", unit=unit.label))


def end_turn(state: State, unit: Unit, context: Context) -> State:
    context.uphold(turn_objections(state, unit))
    if not state.fighting:
        return state
    state = state.put(replace(unit, acted=True))
    return next_turn(state, context) if state.active == unit.id else state


def next_turn(state: State, context: Context) -> State:
    able = [unit for unit in order(state) if not state.is_out(unit)]
    if not able:
        return replace(state, active=None)
    unit = next((unit for unit in able if not unit.acted), None)
    if unit is None:
        return _next_round(state, context)
    if unit.knocked_down:
        context.log(Event("stands", say("{unit} gets up.", unit=unit.label), EVERYONE))
    return replace(state.put(replace(unit, attacked=False, defenceless=False, knocked_down=False)), active=unit.id)


def _next_round(state: State, context: Context) -> State:
    context.log(Event("round", say("Round {round}", round=state.round + 1), EVERYONE, "heading"))
    state = state.put(*(replace(unit, acted=False) for unit in state.units.values() if unit.acted))
    return next_turn(replace(state, round=state.round + 1), context)


def keep_going(state: State, context: Context) -> State:
    """Pass the turn on when its owner has fallen or left."""
    unit = state.units.get(state.active or "")
    over = unit is None or (state.is_out(unit) and not state.flow.prompts)
    return next_turn(state, context) if state.fighting and over else state


def end_fight(state: State, context: Context) -> State:
    context.log(Event("fight_ends", say("The fight is over."), EVERYONE, "heading", fact=END))
    return replace(
        state.put(*(unit.in_place_of(None) for unit in state.units.values())), round=0, active=None, flow=Flow()
    )
