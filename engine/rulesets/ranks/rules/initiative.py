"""The order of turns: a die as large as Agility's points, and roll-offs for ties."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.boardless.secrets import guarded
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import Unit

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
    context.log(guarded(unit, replace(line, aside=f"d{state.chart[unit.agility].value}"), line))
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


def initiative_objections(unit: Unit) -> Iterator[Refusal]:
    if unit.initiative is not None:
        yield Illegal("initiative_rolled", say("{unit} is on the list already.", unit=unit.label))
