"""Joining and leaving a scene, even in the middle of a fight."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.boardless.roster import newcomer
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import Unit
from engine.rulesets.ranks.rules import initiative, resolution


def join(state: State, unit: Unit, context: Context) -> tuple[State, Unit]:
    unit = newcomer(state.units, unit, context)
    context.log(Event("joins", say("{unit} joins the scene.", unit=unit.label), EVERYONE))
    state = state.put(unit)
    if state.fighting and unit.initiative is None:
        state = initiative.break_ties(initiative.roll_initiative(state, unit, context), context)
    if not context.actor.gm:
        context.claimed.append(unit.id)
    return state, state.units[unit.id]


def leave(state: State, leaving: Sequence[Unit], context: Context) -> State:
    context.log(*(Event("leaves", say("{unit} leaves the scene.", unit=unit.label), EVERYONE) for unit in leaving))
    gone = {unit.id for unit in leaving}
    units = {key: unit for key, unit in state.units.items() if key not in gone}
    kept = tuple(roll for roll in state.rolls if roll.unit not in gone)
    state = replace(state, units=units, rolls=kept, result=state.result if kept == state.rolls else None)
    return resolution.without(state, gone, context)
