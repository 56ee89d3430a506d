"""The GM's corrections, and changes to the roster, the sheets and the chart."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Forbidden
from engine.core.events import EVERYONE, Event
from engine.core.looks import Dress
from engine.core.reading import Count, Document, Id, Json, Number, read
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.boardless.roster import (
    Add,
    Edit,
    Several,
    controlled,
    edited_sheet,
    find,
    log_correction,
    may_bring,
    newcomer,
)
from engine.rulesets.boardless.spellings import EitherSpelling
from engine.rulesets.ranks import attacks, turns
from engine.rulesets.ranks.chart import CHART, Rank
from engine.rulesets.ranks.encounter import BandFields, UnitFields, amended, export_unit, presets
from engine.rulesets.ranks.model.state import State, Unit


class Correction(EitherSpelling):
    unit: Id
    hp: Count | None = None
    max_hp: Annotated[Count, Field(ge=1)] | None = None
    armour: Count | None = None
    initiative: Number | None = None
    fighting: Rank | None = None
    agility: Rank | None = None
    strength: Rank | None = None
    endurance: Rank | None = None
    reason: Rank | None = None
    intuition: Rank | None = None
    psyche: Rank | None = None
    distant: bool | None = None
    defenceless: bool | None = None
    knocked_down: bool | None = None
    auto_defend: bool | None = None


class Settings(Document):
    chart: dict[Id, BandFields] = Field(default_factory=dict)
    characters_each: Annotated[Count, Field(le=20)] | None = None
    reset: bool = False


def correct(state: State, command: Correction, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    changes = command.model_dump(exclude={"unit"}, exclude_none=True)
    if changes.keys() - {"auto_defend", "hp"}:
        context.actor.must_be_gm()
    if changes.keys() - {"auto_defend"}:
        log_correction(unit, context)
    hp = changes.pop("hp", state.hp(unit))
    unit = replace(unit, health=changes.pop("max_hp", unit.health), **changes)
    return state.put(replace(unit, wounds=max(0, state.max_hp(unit) - hp)))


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
    context.log(Event("edited", say("{unit}'s sheet is changed.", unit=edited.label), edited.confidants))
    return state.put(edited.in_place_of(unit))


def dress(state: State, command: Dress, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    return state.put(replace(unit, look=command.applied_to(unit.look)))


def join(state: State, unit: Unit, context: Context) -> tuple[State, Unit]:
    unit = newcomer(state.units, unit)
    context.log(Event("joins", say("{unit} joins the scene.", unit=unit.label), EVERYONE))
    state = state.put(unit)
    if state.fighting and unit.initiative is None:
        state = turns.break_ties(turns.roll_initiative(state, unit, context), context)
    if not context.actor.gm:
        context.claimed.append(unit.id)
    return state, state.units[unit.id]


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
    leaving = command.among(state.units)
    context.log(*(Event("leaves", say("{unit} leaves the scene.", unit=unit.label), EVERYONE) for unit in leaving))
    gone = {unit.id for unit in leaving}
    state = replace(state, units={key: unit for key, unit in state.units.items() if key not in gone})
    return attacks.without(state, gone, context)


def settings(state: State, command: Settings, context: Context) -> State:
    context.actor.must_be_gm()
    context.log(Event("settings", say("The GM changes the table's figures."), EVERYONE, "override"))
    each = state.characters_each if command.characters_each is None else command.characters_each
    return replace(state, chart=CHART if command.reset else amended(state.chart, command.chart), characters_each=each)
