"""Running an exchange until it ends or asks."""

from dataclasses import replace

from engine.core.flow import Flow
from engine.core.ruleset import Context
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import (
    Blow,
    Defend,
    Exchange,
    Finish,
    FollowThrough,
    Land,
    Opening,
    Shift,
    Step,
    Walk,
)
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import attacks, openings, responses, strikes, turns
from engine.rulesets.fanwar.rules.bout import Bout


def begin(state: State, unit: Unit, context: Context, *last: Step) -> Bout:
    """An action of this unit. The perimeter attacks that it has coming land together with it."""
    unit, owed = openings.owed(state, unit)
    state = follow(state.with_unit(unit), unit, context)
    return Bout(state, Exchange(unit.id, Flow((*owed, Land(), *last))), context)


def follow(state: State, unit: Unit, context: Context) -> State:
    return replace(state, focus=state.focus | {context.actor.seat: unit.id})


def run(bout: Bout) -> State:
    while bout.exchange.flow.runnable:
        match step := bout.pop():
            case Walk():
                openings.walk(bout, step)
            case FollowThrough():
                strikes.follow_through(bout, step)
            case Opening():
                openings.offer(bout, step)
            case Shift():
                attacks.offer_shift(bout, step, None)
            case Defend():
                responses.defend(bout, step)
            case Blow():
                attacks.blow(bout, step)
            case Land():
                attacks.land(bout)
            case Finish():
                bout.state = turns.finished(bout.state, bout[bout.exchange.unit])
    exchanges = bout.state.exchanges | {bout.exchange.unit: bout.exchange}
    if not bout.exchange.flow.prompts:
        del exchanges[bout.exchange.unit]
    return replace(bout.state, exchanges=exchanges)
