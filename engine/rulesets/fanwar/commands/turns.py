"""Starting and ending the fight and its turns."""

from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.facts import END
from engine.core.reading import Document, Id, NoFields
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.model.orders import ForUnit
from engine.rulesets.fanwar.model.state import Fight, State, TeamName
from engine.rulesets.fanwar.model.steps import Finish
from engine.rulesets.fanwar.rules import exchanges, log, turns
from engine.rulesets.fanwar.rules.rounds import begin_team_turn
from engine.rulesets.fanwar.rules.sight import own


class Start(Document):
    first: TeamName = "party"


class EndTurn(Document):
    """With no unit, for every unit of the actor's that has yet to finish."""

    unit: Id | None = None


def start(state: State, command: Start, context: Context) -> State:
    context.actor.must_be_gm()
    context.uphold(turns.start_objections(state))
    units = {
        unit.id: replace(unit, responses=tuple(replace(response, used=0) for response in unit.responses))
        for unit in state.units.values()
    }
    return begin_team_turn(replace(state, units=units), Fight(command.first, command.first), context, tick=False)


def end_fight(state: State, _: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    context.uphold(turns.end_fight_objections(state))
    context.log(Event("fight_over", say("The fight is over."), EVERYONE, "heading", fact=END))
    return replace(
        state, units={unit.id: turns.at_rest(unit) for unit in state.units.values()}, fight=None, exchanges={}, hands={}
    )


def end_scene(state: State, command: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    return end_fight(state, command, context) if state.fight else state


def standby(state: State, command: ForUnit, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    log.uphold(state, context, unit, turns.standby_objections(state, unit))
    assert state.fight is not None
    log.note(state, context, unit, "standby", say("{unit} lets the rest of the team go first.", unit=unit.called))
    return replace(state, fight=replace(state.fight, waiting=(*state.fight.waiting, unit.id)))


def end_turn(state: State, command: EndTurn, context: Context) -> State:
    if command.unit is not None:
        units = [own(state, context.actor, command.unit)]
        log.uphold(state, context, units[0], turns.turn_objections(state, units[0]))
    else:
        units = [unit for unit in turns.still_to_act(state) if context.actor.controls(unit.id)]
        context.uphold(turns.team_objections(state, units))
        units = [unit for unit in units if unit.id not in state.exchanges]
    for unit in units:
        state = exchanges.run(exchanges.begin(state, state.units[unit.id], context, Finish()))
    return state


def select(state: State, command: ForUnit, context: Context) -> State:
    """Turn the actor's action bar to another of their units. It is no action, so undo passes over it."""
    context.personal = True
    return exchanges.follow(state, own(state, context.actor, command.unit), context)
