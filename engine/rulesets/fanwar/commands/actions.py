"""The lesser things that a unit does with its turn, and the rolls that the GM calls for."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.events import Event
from engine.core.reading import Count, Document, Id, Label, Number
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.rulesets.fanwar.model.chart import HIGHEST_SHIELDED, LOWEST, span
from engine.rulesets.fanwar.model.orders import MOST_BONUS, ForUnit
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import INTELLIGENCE, Unit
from engine.rulesets.fanwar.rules import actions, exchanges, log, responses, turns
from engine.rulesets.fanwar.rules.advantages import signed
from engine.rulesets.fanwar.rules.sight import own

PERCENT_PER_POINT = 5


class Use(Document):
    unit: Id
    action: Label = ""
    actions: Annotated[Count, Field(ge=1, le=20)] = 1


class Guard(Document):
    unit: Id
    first: Annotated[Count, Field(ge=LOWEST, le=HIGHEST_SHIELDED)]


class React(Document):
    unit: Id
    bonus: Annotated[Number, Field(ge=-MOST_BONUS, le=MOST_BONUS)] = 0


class Check(Document):
    unit: Id
    chance: Annotated[Count, Field(le=100)] = 50


def _act(state: State, unit: Unit, context: Context, text: Wording, cost: int = 1) -> State:
    log.note(state, context, unit, "action", text)
    return exchanges.run(exchanges.begin(state, replace(unit, turn=turns.paid(unit.turn, cost)), context))


def use(state: State, command: Use, context: Context) -> State:
    """A skill, spell or deed whose effect is the table's to rule on."""
    unit = own(state, context.actor, command.unit)
    log.uphold(state, context, unit, turns.action_objections(state, unit, command.actions))
    text = say("{unit} takes an action.", unit=unit.called)
    if command.action:
        text = say("{unit} takes an action: {action}", unit=unit.called, action=command.action)
    return _act(state, unit, context, text, command.actions)


def ready(state: State, command: ForUnit, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    log.uphold(state, context, unit, turns.action_objections(state, unit))
    unit = replace(unit, turn=replace(unit.turn, readied=unit.turn.readied + 1))
    text = say("{unit} gets ready: +{bonus} to reaction speed.", unit=unit.called, bonus=unit.turn.readied)
    return _act(state, unit, context, text)


def retrieve(state: State, command: ForUnit, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    log.uphold(state, context, unit, actions.retrieve_objections(state, unit))
    thrown = list(unit.thrown)
    thrown.remove((actions.within_grasp(state, unit) or thrown)[0])
    unit = replace(unit, thrown=tuple(thrown), missiles=None if unit.missiles is None else unit.missiles + 1)
    return _act(state, unit, context, say("{unit} picks up a missile.", unit=unit.called))


def guard(state: State, command: Guard, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    log.uphold(state, context, unit, actions.guard_objections(state, unit))
    gear = unit.gear.guarding_from(command.first)
    assert gear.shield is not None
    log.note(
        state, context, unit, "guard", say("{unit} now guards {numbers}.", unit=unit.called, numbers=span(*gear.shield))
    )
    return state.with_unit(replace(unit, gear=gear))


def react(state: State, command: React, context: Context) -> State:
    """A reaction speed roll for a response to something that is no attack."""
    unit = own(state, context.actor, command.unit)
    quick, rows = responses.roll_speed(context.dice, responses.speed_modifiers(unit, bonus=command.bonus))
    result = Event("reacted", say("In time") if quick else say("Too slow"), style="result")
    log.note_card(state, context, unit, say("{unit} tries to respond in time", unit=unit.called), *rows, result)
    return state


def check(state: State, command: Check, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    adjustment = unit.wits * PERCENT_PER_POINT
    roll = context.dice.die(100)
    rows = [Event("chance", say("Chance"), style="row", value=f"{command.chance}%")]
    if adjustment:
        rows.append(Event("modifier", INTELLIGENCE[unit.intelligence][1], style="row", value=f"{signed(adjustment)}%"))
    passed = roll <= command.chance + adjustment
    rows.append(Event("checked", say("Success") if passed else say("Failure"), style="result", dice=(roll,)))
    log.note_card(state, context, unit, say("{unit} makes a percentile check", unit=unit.called), *rows)
    return state
