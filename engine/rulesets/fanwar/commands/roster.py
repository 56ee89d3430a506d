"""Adding, copying and removing units."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core import absences, limits
from engine.core.absences import Absent
from engine.core.errors import Forbidden, Refusal, TooLarge
from engine.core.events import Event
from engine.core.knowledge import EVERYTHING
from engine.core.looks import fresh_name, named_as_seen
from engine.core.reading import Count, Document, Id, Json, Many, read, spelling, split_off
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.commands.corrections import GMS_FIELDS, respelt
from engine.rulesets.fanwar.content.shipped import presets
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.unit_fields import UnitFields
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import log
from engine.rulesets.fanwar.rules.placement import arrive
from engine.rulesets.fanwar.rules.removal import removed
from engine.rulesets.fanwar.rules.sight import common_knowledge, find, knowledge_of, seen_units
from engine.rulesets.fanwar.rules.turns import at_rest

CHARACTERS_EACH = 2


class Add(Document):
    preset: Id | None = None
    count: Annotated[Count, Field(ge=1, le=50)] = 1


class Selection(Document):
    units: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()
    props: Annotated[Many[Id], Field(max_length=0)] = ()


def add(state: State, fields: Json, context: Context) -> State:
    """A player adds a Goodie of their own, which arrives at their team's edge."""
    command, given = split_off(Add, fields)
    if command != Add() or not GMS_FIELDS.isdisjoint(respelt(given)):
        context.actor.must_be_gm()
    if not context.actor.gm and len(context.actor.units) >= CHARACTERS_EACH:
        enough = say("A player brings at most {most} characters to this table.", most=CHARACTERS_EACH)
        raise Forbidden("enough_characters", enough)
    preset: Json = {}
    if command.preset is not None:
        if (known := spelling(presets(), command.preset)) is None:
            raise Absent("no_such_preset", absences.PAGE, say("The tray has no “{name}”.", name=command.preset))
        preset = presets()[known]
    unit = read(UnitFields, preset | respelt(given)).build("Unit")
    if unit.at is not None and (reason := state.board.why_not_stand(unit.at)):
        raise Refusal("cannot_stand", reason)
    for _ in range(command.count):
        state = _enlist(state, unit, context)
    return state


def duplicate(state: State, command: Selection, context: Context) -> State:
    context.actor.must_be_gm()
    for name in command.units:
        state = _enlist(state, _copy(find(state, EVERYTHING, name)), context)
    return state


def _copy(unit: Unit) -> Unit:
    """A duel stays between its two."""
    return replace(at_rest(unit), markers=tuple(marker for marker in unit.markers if marker.rival is None))


def _enlist(state: State, unit: Unit, context: Context) -> State:
    if len(state.units) >= limits.UNITS:
        raise TooLarge("too_large", say("A scene holds at most {most} units.", most=limits.UNITS))
    known = {each.name for each in seen_units(state, knowledge_of(state, context.actor)).values()}
    usual, name = unit.name, fresh_name(unit.name, {each.name for each in state.units.values()})
    unit = replace(unit, id=context.new_unit_id(fresh_name(usual, known), state.units), name=name)
    after = arrive(state, unit)
    after = replace(after, units=named_as_seen(after.units, unit.id, usual, seen_units(after, common_knowledge(after))))
    unit = after.units[unit.id]
    text = say("{unit} joins the battle.", unit=unit.called)
    context.log(Event("added", text, log.audience_of(state, after, unit.id)))
    if not context.actor.gm:
        context.claimed.append(unit.id)
    return after


def remove(state: State, command: Selection, context: Context) -> State:
    context.actor.must_be_gm()
    gone = {unit.id: unit for unit in (find(state, EVERYTHING, name) for name in command.units)}
    for unit in gone.values():
        log.note(state, context, unit, "removed", say("{unit} leaves the battle.", unit=unit.called))
    return removed(state, gone, context)
