"""Initiative, and the turns that follow from it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.flow import Flow
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.boardless.roster import Bare, OneUnit, controlled, guarded
from engine.rulesets.ranks.model.state import State, Unit

_MOST_ROLL_OFFS = 8


def order(state: State) -> list[Unit]:
    """Highest first, then by Agility, then by roll-off. Those who have not rolled come last, as listed."""
    rolled = [unit for unit in state.units.values() if unit.initiative is not None]
    rolled.sort(key=_standing, reverse=True)
    return rolled + [unit for unit in state.units.values() if unit.initiative is None]


def _standing(unit: Unit) -> tuple[int, ...]:
    return unit.initiative or 0, unit.agility, *unit.roll_offs


def _die(state: State, unit: Unit, context: Context) -> int:
    sides = state.chart[unit.agility].value
    return context.dice.die(sides) if sides else 0


def roll_initiative(state: State, unit: Unit, context: Context, style_row: bool = False) -> State:
    number = _die(state, unit, context)
    text = unit.label if style_row else say("{unit} rolls initiative.", unit=unit.label)
    line = Event("initiative", text, style="row" if style_row else "note", dice=(number,))
    context.log(*guarded(unit, replace(line, aside=f"d{state.chart[unit.agility].value}"), line))
    return state.put(replace(unit, initiative=number, roll_offs=()))


def break_ties(state: State, context: Context) -> State:
    # A latecomer to a settled tie makes all of them roll again.
    fresh = {_standing(unit) for unit in state.units.values() if unit.initiative is not None and not unit.roll_offs}
    state = state.put(
        *(
            replace(unit, roll_offs=())
            for unit in state.units.values()
            if unit.roll_offs and _standing(unit)[:2] in fresh
        )
    )
    for _ in range(_MOST_ROLL_OFFS):
        level: dict[tuple[int, ...], list[Unit]] = defaultdict(list)
        for unit in state.units.values():
            if unit.initiative is not None and state.chart[unit.agility].value > 1:
                level[_standing(unit)].append(unit)
        tied = [unit for units in level.values() if len(units) > 1 for unit in units]
        if not tied:
            break
        context.log(Event("roll_off", say("Tied, so rolled again"), EVERYONE, "title"))
        for unit in tied:
            number = _die(state, unit, context)
            context.log(Event("roll_off", unit.label, EVERYONE, "row", (number,)))
            state = state.put(replace(unit, roll_offs=(*unit.roll_offs, number)))
    return state


def initiative(state: State, command: OneUnit, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    context.uphold(initiative_objections(unit))
    return break_ties(roll_initiative(state, unit, context), context)


def initiative_objections(unit: Unit) -> Iterator[Refusal]:
    if unit.initiative is not None:
        yield Illegal("initiative_rolled", say("{unit} is on the list already.", unit=unit.label))


def start_objections(state: State) -> Iterator[Refusal]:
    if state.fighting:
        yield Refusal("already_fighting", say("The fight has already begun."))
    if all(state.is_out(unit) for unit in state.units.values()):
        yield Refusal("nobody_to_fight", say("Add someone who can fight first."))


def start(state: State, _: Bare, context: Context) -> State:
    context.actor.must_be_gm()
    context.uphold(start_objections(state))
    context.uphold(pause_objections(state))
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


def end_turn(state: State, command: OneUnit, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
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


def end_fight(state: State, _: Bare, context: Context) -> State:
    context.actor.must_be_gm()
    context.log(Event("fight_ends", say("The fight is over."), EVERYONE, "heading"))
    return replace(
        state.put(*(unit.in_place_of(None) for unit in state.units.values())), round=0, active=None, flow=Flow()
    )
