"""Declaring an attack, and answering the questions that an exchange asks."""

from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.flow import Flow
from engine.core.reading import Document, Id, Json, Label, NoFields, Number, read, split_off
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.model.chart import BODY
from engine.rulesets.fanwar.model.orders import AttackOrder, Manner
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import Blow, Defend, Opening, Shift
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import attacks, exchanges, hands, openings, responses, targeting, turns
from engine.rulesets.fanwar.rules.bout import Bout
from engine.rulesets.fanwar.rules.sight import find, knowledge_of, lurking, own

MOST_THROWN = 200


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
    context.uphold(targeting.objections(state, knowledge, unit, target, order))
    planned = targeting.plan(state, knowledge, unit, target, order)
    if planned.card:
        state = hands.without_card(state, hands.holder_for(state, knowledge, unit), planned.card)
    unit = replace(_shot(unit, target, order.arrows), turn=turns.paid(unit.turn, order.cost, attack=True))

    bout = exchanges.begin(state, unit, context)
    attacks.declare(bout, planned.attack, "turn", [] if order.sure else planned.modifiers, planned.card)
    if order.sure:
        bout.add_to_card(planned.attack, Event("sure", say("The GM rules an automatic hit"), style="row"))
        attacks.offer_shift(bout, Shift(planned.attack, None, 0), order.pick)
    else:
        attacks.roll_to_hit(bout, planned.attack, "turn", planned.modifiers, order.pick)
    return exchanges.run(bout)


def _shot(unit: Unit, target: Unit, arrows: int) -> Unit:
    """Whether or not they hit, missiles end up where the target stands."""
    if not arrows or target.at is None:
        return unit
    left = None if unit.missiles is None else max(0, unit.missiles - arrows)
    return replace(unit, missiles=left, thrown=(*unit.thrown, *[target.at] * arrows)[-MOST_THROWN:])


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
