"""Everything else that a unit does with its turn, and the rolls that the GM calls for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.board import Square
from engine.core.errors import Illegal, Refusal
from engine.core.events import Event
from engine.core.reading import Count, Document, Id, Label, Number
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.rulesets.fanwar import hands
from engine.rulesets.fanwar.advantages import MOST_BONUS, signed
from engine.rulesets.fanwar.chart import HIGHEST_SHIELDED, LOWEST, span
from engine.rulesets.fanwar.ground import spaces
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import INTELLIGENCE, Unit
from engine.rulesets.fanwar.play import exchanges, responses, turns
from engine.rulesets.fanwar.play.strikes import card_line
from engine.rulesets.fanwar.play.turns import ForUnit
from engine.rulesets.fanwar.sight import audience_of, note, own
from engine.rulesets.fanwar.steps import Finish

PERCENT_PER_POINT = 5


class Use(Document):
    unit: Id
    action: Label = ""
    actions: Annotated[Count, Field(ge=1, le=20)] = 1


class Play(Document):
    unit: Id
    card: Id


class Guard(Document):
    unit: Id
    first: Annotated[Count, Field(ge=LOWEST, le=HIGHEST_SHIELDED)]


class EndTurn(Document):
    """With no unit, for every unit of the actor's that has yet to finish."""

    unit: Id | None = None


class React(Document):
    unit: Id
    bonus: Annotated[Number, Field(ge=-MOST_BONUS, le=MOST_BONUS)] = 0


class Check(Document):
    unit: Id
    chance: Annotated[Count, Field(le=100)] = 50


def _act(state: State, unit: Unit, context: Context, text: Wording, cost: int = 1) -> State:
    note(state, context, unit, "action", text)
    return exchanges.run(exchanges.begin(state, replace(unit, turn=turns.paid(unit.turn, cost)), context))


def select(state: State, command: ForUnit, context: Context) -> State:
    """Turn the actor's action bar to another of their units. It is no action, so undo passes over it."""
    context.personal = True
    return exchanges.follow(state, own(state, context.actor, command.unit), context)


def use(state: State, command: Use, context: Context) -> State:
    """A skill, spell or deed whose effect is the table's to rule on."""
    unit = own(state, context.actor, command.unit)
    context.uphold(turns.action_objections(state, unit, command.actions))
    text = say("{unit} takes an action.", unit=unit.called)
    if command.action:
        text = say("{unit} takes an action: {action}", unit=unit.called, action=command.action)
    return _act(state, unit, context, text, command.actions)


def ready(state: State, command: ForUnit, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    context.uphold(turns.action_objections(state, unit))
    unit = replace(unit, turn=replace(unit.turn, readied=unit.turn.readied + 1))
    text = say("{unit} gets ready: +{bonus} to reaction speed.", unit=unit.called, bonus=unit.turn.readied)
    return _act(state, unit, context, text)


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


def retrieve(state: State, command: ForUnit, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    context.uphold(retrieve_objections(state, unit))
    thrown = list(unit.thrown)
    thrown.remove((within_grasp(state, unit) or thrown)[0])
    unit = replace(unit, thrown=tuple(thrown), missiles=None if unit.missiles is None else unit.missiles + 1)
    return _act(state, unit, context, say("{unit} picks up a missile.", unit=unit.called))


def play_objections(state: State, unit: Unit, holder: str) -> Iterator[Refusal]:
    yield from turns.action_objections(state, unit)
    yield from hands.over_limit(state, holder)


def play(state: State, command: Play, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    holder = hands.holder_for(state, context.actor, unit)
    card = hands.held_card(state, holder, command.card, "attack")
    if card.strikes:
        raise Refusal("strikes", say("That card makes an attack, so it needs a target."))
    context.uphold(play_objections(state, unit, holder))
    _log_card(state, context, unit, say("{unit} plays a card", unit=unit.called), card_line(card))
    unit = replace(unit, turn=turns.paid(unit.turn, 1))
    return exchanges.run(exchanges.begin(hands.without_card(state, holder, card), unit, context))


def guard_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    if not unit.gear.shield_points:
        yield Refusal("no_shield", say("{unit} has no shield points.", unit=unit.called))
    if state.fight is not None:
        yield from turns.action_objections(state, unit, 0)


def guard(state: State, command: Guard, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    context.uphold(guard_objections(state, unit))
    gear = unit.gear.guarding_from(command.first)
    assert gear.shield is not None
    note(
        state, context, unit, "guard", say("{unit} now guards {numbers}.", unit=unit.called, numbers=span(*gear.shield))
    )
    return state.with_unit(replace(unit, gear=gear))


def end_turn(state: State, command: EndTurn, context: Context) -> State:
    if command.unit is not None:
        units = [own(state, context.actor, command.unit)]
        context.uphold(turns.turn_objections(state, units[0]))
    else:
        units = [unit for unit in turns.still_to_act(state) if context.actor.controls(unit.id)]
        context.uphold(team_objections(state, units))
        units = [unit for unit in units if unit.id not in state.exchanges]
    for unit in units:
        state = exchanges.run(exchanges.begin(state, state.units[unit.id], context, Finish()))
    return state


def team_objections(state: State, units: list[Unit]) -> Iterator[Refusal]:
    if state.fight is None:
        yield Refusal("no_fight", turns.NO_FIGHT)
    elif not units:
        yield Refusal("turn_over", say("None of your units has a turn to end."))
    elif all(unit.id in state.exchanges for unit in units):
        yield from turns.turn_objections(state, units[0])


def _log_card(state: State, context: Context, unit: Unit, title: Wording, *lines: Event) -> None:
    audience = audience_of(state, unit)
    context.log(Event("title", title, audience, "title"), *(replace(line, audience=audience) for line in lines))


def react(state: State, command: React, context: Context) -> State:
    """A reaction speed roll for a response to something that is no attack."""
    unit = own(state, context.actor, command.unit)
    quick, rows = responses.roll_speed(context.dice, responses.speed_modifiers(unit, bonus=command.bonus))
    result = Event("reacted", say("In time") if quick else say("Too slow"), style="result")
    _log_card(state, context, unit, say("{unit} tries to respond in time", unit=unit.called), *rows, result)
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
    _log_card(state, context, unit, say("{unit} makes a percentile check", unit=unit.called), *rows)
    return state
