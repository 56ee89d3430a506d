"""Adding, editing and removing units."""

from dataclasses import replace

from engine.core.errors import Forbidden
from engine.core.looks import Dress
from engine.core.reading import Json, read
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.boardless.commands import Add, Edit, Several, edited_sheet, wounds_after
from engine.rulesets.boardless.roster import controlled, find, may_bring
from engine.rulesets.boardless.secrets import log_correction
from engine.rulesets.ranks.commands.readings import reading
from engine.rulesets.ranks.model.encounter import UnitFields, export_unit, presets
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import Unit
from engine.rulesets.ranks.rules.roster import join, leave


def _edited(unit: Unit, sheet: Json, context: Context) -> Unit:
    edited = read(UnitFields, edited_sheet(export_unit(unit), sheet)).unit(unit.id)
    if (edited.side, edited.wounds, edited.distant) != (unit.side, unit.wounds, unit.distant):
        context.actor.must_be_gm()
    return edited


def edit(state: State, command: Edit, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    if state.fighting and not context.actor.gm:
        raise Forbidden("gm_only", say("During a fight only the GM edits a sheet."))
    edited = _edited(unit, command.sheet, context)
    if edited.wounds == unit.wounds:
        edited = replace(edited, wounds=wounds_after(unit.wounds, state.max_hp(unit), state.max_hp(edited)))
    edited = edited.in_place_of(unit)
    log_correction(reading(state, unit), reading(state, edited), context)
    return state.put(edited)


def dress(state: State, command: Dress, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    return state.put(replace(unit, look=command.applied_to(unit.look)))


def add(state: State, command: Add, context: Context) -> State:
    if command.preset or command.side == "enemy":
        context.actor.must_be_gm()
    may_bring(context.actor, state.characters_each)
    unit = find(presets(), command.preset) if command.preset else Unit(id="Hero", name="Hero", side="party")
    unit = replace(unit, name=command.name or unit.name, side=command.side or unit.side)
    return join(state, _edited(unit, command.sheet, context), context)[0]


def duplicate(state: State, command: Several, context: Context) -> State:
    context.actor.must_be_gm()
    for unit in command.among(state.units):
        state, _ = join(state, replace(unit.in_place_of(None), wounds=0), context)
    return state


def remove(state: State, command: Several, context: Context) -> State:
    context.actor.must_be_gm()
    return leave(state, command.among(state.units), context)
