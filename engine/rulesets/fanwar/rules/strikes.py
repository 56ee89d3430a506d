"""An attack on the attacker's own turn: made at once, or at the end of a move."""

from contextlib import suppress
from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.knowledge import Knowledge
from engine.core.viewer import GM, Viewer
from engine.core.words import say
from engine.rulesets.fanwar.model.orders import AttackOrder
from engine.rulesets.fanwar.model.steps import FollowThrough, Land, Shift
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import attacks, hands, log, openings, targeting, turns
from engine.rulesets.fanwar.rules.bout import Bout
from engine.rulesets.fanwar.rules.sight import find, knowledge_of

MOST_THROWN = 200


def _shot(unit: Unit, target: Unit, arrows: int) -> Unit:
    """Whether or not they hit, missiles end up where the target stands."""
    if not arrows or target.at is None:
        return unit
    left = None if unit.missiles is None else max(0, unit.missiles - arrows)
    return replace(unit, missiles=left, thrown=(*unit.thrown, *[target.at] * arrows)[-MOST_THROWN:])


def strike(bout: Bout, knowledge: Knowledge, target: Unit, order: AttackOrder) -> None:
    """The perimeter attacks that the attacker has coming land together with it."""
    state, unit = bout.state, bout[bout.exchange.unit]
    planned = targeting.plan(state, knowledge, unit, target, order)
    if planned.card:
        bout.state = hands.without_card(state, hands.holder_for(state, knowledge, unit), planned.card)
    unit = replace(_shot(unit, target, order.arrows), turn=turns.paid(unit.turn, order.cost, attack=True))
    unit, owed = openings.owed(bout.state, unit)
    bout.put(unit)
    if order.gang:
        bout.put(replace(bout[target.id], turn=replace(bout[target.id].turn, ganged=True)))
    bout.push(*owed, Land())
    attacks.declare(bout, planned.attack, "turn", [] if order.sure else planned.modifiers, planned.card)
    if order.sure:
        bout.add_to_card(planned.attack, Event("sure", say("The GM rules an automatic hit"), style="row"))
        attacks.offer_shift(bout, Shift(planned.attack, None, 0), order.pick)
    else:
        attacks.roll_to_hit(bout, planned.attack, "turn", planned.modifiers, order.pick)


def follow_through(bout: Bout, step: FollowThrough) -> None:
    """The attack is judged and paid for only now, so a move that went wrong has cost nothing else."""
    unit, target = bout[bout.exchange.unit], None
    # Its own move is no question that it must wait for.
    state = replace(bout.state, exchanges={key: one for key, one in bout.state.exchanges.items() if key != unit.id})
    knowledge = knowledge_of(state, GM if step.by_gm else Viewer(units=frozenset((unit.id,))))
    # Whoever answered the last question must not be refused for what became of the target or the card meanwhile.
    with suppress(Refusal):
        found = find(state, knowledge, step.order.targets[0])
        targeting.card_of(state, knowledge, unit, step.order)
        if unit.at == step.square and not any(targeting.objections(state, knowledge, unit, found, step.order)):
            target = found
    if target:
        strike(bout, knowledge, target, step.order)
    else:
        words = say("{unit} stops there, and does not go on to attack.", unit=unit.called)
        log.note(state, bout.context, unit, "stopped_short", words)
