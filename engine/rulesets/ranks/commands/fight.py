"""Initiative, turns, attacks and answers."""

from typing import Annotated

from pydantic import Field

from engine.core.reading import Count, Document, Id, Label, Many, NoFields, one_of
from engine.core.ruleset import Context
from engine.rulesets.boardless.commands import OneUnit
from engine.rulesets.boardless.roster import controlled, find
from engine.rulesets.ranks.model.chart import RANKS
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import KINDS, Kind
from engine.rulesets.ranks.rules import attacks, initiative, resolution, turns


class Declaration(Document):
    """Each target takes one attack, in order, and the last takes any that remain."""

    unit: Id
    targets: Annotated[Many[Id], Field(max_length=len(RANKS))] = ()
    kind: Annotated[Kind, one_of(*KINDS)] | None = None
    attack: Label = ""
    count: Annotated[Count, Field(ge=1, le=len(RANKS))] | None = None


class Reply(Document):
    prompt: Id
    choose: Id | None = None
    unit: Id | None = None
    attack: Label = ""


def start(state: State, _: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    return turns.start(state, context)


def end_fight(state: State, _: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    return turns.end_fight(state, context)


def roll_initiative(state: State, command: OneUnit, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    context.uphold(initiative.initiative_objections(unit))
    return initiative.break_ties(initiative.roll_initiative(state, unit, context), context)


def end_turn(state: State, command: OneUnit, context: Context) -> State:
    return turns.end_turn(state, controlled(state.units, command.unit, context.actor), context)


def attack(state: State, command: Declaration, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    chosen = attacks.chosen_attack(unit, command.kind, command.attack)
    targets = [find(state.units, target) for target in command.targets]
    return resolution.declare(state, unit, chosen, targets, command.count or max(1, len(targets)), context)


def answer(state: State, command: Reply, context: Context) -> State:
    prompt, choice = state.flow.answer(context.actor, command.prompt, command.choose)
    return resolution.answer(state, prompt, choice, command.attack, context)
