"""Running an exchange until it ends or asks, and taking the answers."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.flow import Flow
from engine.core.reading import Document, Id, Json, Label, read, split_off
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.advantages import Manner
from engine.rulesets.fanwar.chart import BODY
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.play import openings, responses, strikes, turns
from engine.rulesets.fanwar.play.bout import Bout
from engine.rulesets.fanwar.steps import Blow, Defend, Exchange, Finish, Land, Opening, Shift, Step, Walk


class Answer(Document):
    prompt: Id
    choose: Label | None = None


def begin(state: State, unit: Unit, context: Context, *last: Step) -> Bout:
    """An action of this unit. The perimeter attacks that it has coming land together with it."""
    unit, attacks = openings.owed(state, unit)
    state = follow(state.with_unit(unit), unit, context)
    return Bout(state, Exchange(unit.id, Flow((*attacks, Land(), *last))), context)


def follow(state: State, unit: Unit, context: Context) -> State:
    return replace(state, focus=state.focus | {context.actor.seat: unit.id})


def run(bout: Bout) -> State:
    while bout.exchange.flow.runnable:
        match step := bout.pop():
            case Walk():
                openings.walk(bout, step)
            case Opening():
                openings.offer(bout, step)
            case Shift():
                strikes.offer_shift(bout, step, None)
            case Defend():
                responses.defend(bout, step)
            case Blow():
                strikes.blow(bout, step)
            case Land():
                strikes.land(bout)
            case Finish():
                bout.state = turns.finished(bout.state, bout[bout.exchange.unit])
    exchanges = bout.state.exchanges | {bout.exchange.unit: bout.exchange}
    return replace(bout.state, exchanges={unit: each for unit, each in exchanges.items() if each.flow.prompts})


def answer(state: State, fields: Json, context: Context) -> State:
    command, details = split_off(Answer, fields)
    prompt, choice = Flow(prompts=tuple(state.prompts())).answer(context.actor, command.prompt, command.choose)
    exchange = next(each for each in state.exchanges.values() if prompt in each.flow.prompts)
    bout = Bout(state, replace(exchange, flow=exchange.flow.close(prompt)), context)
    match step := bout.pop():
        case Opening():
            openings.answer(bout, step, choice, read(Manner, details))
        case Shift():
            strikes.shift(bout, step, read(strikes.ShiftAnswer, details).pick)
        case Defend():
            responses.answer(bout, step, choice, read(responses.DefendAnswer, details))
        case Blow():
            read(turns.NoFields, details)
            strikes.blow(bout, step, next(spot for spot in BODY if spot == choice))
    return run(bout)


def abandon(state: State, _: turns.NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    if not state.exchanges:
        raise Refusal("nothing_to_abandon", say("Nothing is being resolved."))
    context.log(Event("abandoned", say("The GM abandons the actions being resolved."), EVERYONE, "override"))
    return replace(state, exchanges={})


def involved(exchange: Exchange) -> Iterator[str]:
    yield exchange.unit
    yield from (wound.target for wound in exchange.wounds)
    for step in exchange.flow.steps:
        if isinstance(step, Opening):
            yield from (*step.attackers, step.target)
        elif isinstance(step, Shift | Defend | Blow):
            yield from (step.attack.attacker, step.attack.target)
