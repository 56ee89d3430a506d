"""Moving a unit by the rules or freely, and changing the map under it."""

from dataclasses import replace

from engine.board import BoardEdit, Square, edit_board, shelter
from engine.core.errors import Refusal
from engine.core.facts import walk
from engine.core.flow import Flow
from engine.core.reading import Document, Id
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.model.orders import MoveOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import Exchange, Step, Walk
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import exchanges, log, movement
from engine.rulesets.fanwar.rules.bout import Bout
from engine.rulesets.fanwar.rules.placement import arrive, placed
from engine.rulesets.fanwar.rules.sight import knowledge_of, own


class Place(Document):
    unit: Id
    at: Square


def move(state: State, order: MoveOrder, context: Context) -> State:
    unit = own(state, context.actor, order.unit)
    start, survey = unit.at, movement.Survey.of(state, knowledge_of(state, context.actor), unit)
    path = movement.route(survey, start, order) if start else ()
    log.uphold(state, context, unit, movement.mover_objections(state, unit, len(path)))
    return set_off(state, unit, path, context)


def set_off(state: State, unit: Unit, path: tuple[Square, ...], context: Context, *afterwards: Step) -> State:
    start = unit.at
    assert start is not None
    unit = movement.paid_for(unit, len(path))
    # For those who see it set off. It gives neither the end nor the length, since the way may lead under the fog.
    log.note(state, context, unit, "move", say("{unit} moves.", unit=unit.called))
    noted, state = len(context.events) - 1, exchanges.follow(state.with_unit(unit), unit, context)
    state = exchanges.run(Bout(state, Exchange(unit.id, Flow((Walk(start, path), *afterwards))), context))
    line = context.events[noted]
    fog = state.board.fog if unit.side == "enemy" and line.audience.players else ()
    fact = walk(unit.id, (start, *path), state.units[unit.id].at, fog)
    context.events[noted] = replace(line, fact=fact if fact.squares else None)
    return state


def place(state: State, command: Place, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    if not context.actor.gm:
        if state.fight is not None:
            raise Refusal("fighting", say("During a fight, move on your turn."))
        if state.board.fogged(command.at):
            raise Refusal("fog", say("Only the GM can place a unit under the fog."))
    return placed(state, unit, command.at)


def board(state: State, edit: BoardEdit, context: Context) -> State:
    before, edited = state.board, edit_board(state.board, edit, context.actor)
    state = replace(state, board=edited)
    for unit in state.units.values():
        if unit.at and unit.side == "enemy" and unit.at in before.fog and not edit.uncovers(edited, unit.at):
            taken = {other.at for other in state.units.values() if other.id != unit.id}
            if (square := shelter(before, edited, unit.at, taken)) is None:
                # No fog is left to stand in, so it is set to be unseen.
                state = arrive(state, replace(unit, at=edited.nearest(unit.at), hidden=True))
            elif square != unit.at:
                state = placed(state, unit, square)
        elif unit.at is not None and not state.board.standable(unit.at):
            inside = Square(min(unit.at.column, state.board.columns - 1), min(unit.at.row, state.board.rows - 1))
            state = arrive(state, replace(unit, at=inside))
    return state
