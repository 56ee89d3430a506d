"""Declaring an attack, and answering the questions that an exchange asks."""

from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.flow import Flow
from engine.core.reading import Document, Id, Json, Label, NoFields, Number, read, split_off
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.commands.movement import set_off
from engine.rulesets.fanwar.model.chart import BODY
from engine.rulesets.fanwar.model.orders import AttackOrder, Manner, MoveOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import Blow, Defend, Exchange, FollowThrough, Opening, Shift
from engine.rulesets.fanwar.rules import attacks, exchanges, log, movement, openings, responses, strikes, targeting
from engine.rulesets.fanwar.rules.approaches import arrived
from engine.rulesets.fanwar.rules.bout import Bout
from engine.rulesets.fanwar.rules.sight import find, knowledge_of, lurking, own


class Answer(Document):
    prompt: Id
    choose: Label | None = None


class ShiftAnswer(Document):
    pick: Number | None = None


class DefendAnswer(Document):
    card: Id | None = None


def attack(state: State, order: AttackOrder, context: Context) -> State:
    actor, knowledge = context.actor, knowledge_of(state, context.actor)
    unit = own(state, actor, order.unit)
    if order.sure:
        actor.must_be_gm()
    if not order.targets:
        raise Refusal("no_target", say("Choose a target."))
    target = find(state, knowledge, order.targets[0])
    if order.after_move and unit.at:
        going = MoveOrder(unit=unit.id, square=order.after_move)
        path = movement.route(movement.Survey.of(state, knowledge, unit), unit.at, going)
        log.uphold(state, context, unit, movement.mover_objections(state, unit, len(path)))
        there = arrived(state, unit, path)
        context.uphold(targeting.objections(there, knowledge, there.units[unit.id], target, order))
        return set_off(state, unit, path, context, FollowThrough(order.after_move, order, actor.gm))
    context.uphold(targeting.objections(state, knowledge, unit, target, order))
    bout = Bout(exchanges.follow(state, unit, context), Exchange(unit.id, Flow()), context)
    strikes.strike(bout, knowledge, target, order)
    return exchanges.run(bout)


def answer(state: State, fields: Json, context: Context) -> State:
    command, details = split_off(Answer, fields)
    prompt, choice = Flow(prompts=tuple(state.prompts())).answer(context.actor, command.prompt, command.choose)
    exchange = next(each for each in state.exchanges.values() if prompt in each.flow.prompts)
    bout = Bout(state, replace(exchange, flow=exchange.flow.close(prompt)), context)
    match step := bout.pop():
        case Opening():
            openings.answer(bout, step, choice, read(Manner, details))
        case Shift():
            attacks.shift(bout, step, read(ShiftAnswer, details).pick)
        case Defend():
            responses.answer(bout, step, choice, read(DefendAnswer, details).card or "")
        case Blow():
            read(NoFields, details)
            attacks.blow(bout, step, next(spot for spot in BODY if spot == choice))
    return exchanges.run(bout)


def abandon(state: State, _: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    if not state.exchanges:
        raise Refusal("nothing_to_abandon", say("Nothing is being resolved."))
    audience = GM_ONLY if all(lurking(state, exchange) for exchange in state.exchanges.values()) else EVERYONE
    context.log(Event("abandoned", say("The GM abandons the actions being resolved."), audience, "override"))
    return replace(state, exchanges={})
