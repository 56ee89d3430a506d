"""Declaring an attack on one's own turn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from engine.board import in_sight, known_board
from engine.core.errors import Illegal, Refusal
from engine.core.events import Event
from engine.core.reading import Count, Id, Many
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar import hands
from engine.rulesets.fanwar.advantages import GANG_LIMIT, Manner, Modifier, modifiers, range_penalty
from engine.rulesets.fanwar.cards import CombatCard
from engine.rulesets.fanwar.ground import FEET, beside, spaces
from engine.rulesets.fanwar.markers import CANT_ATTACK, DEAD
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.play import exchanges, strikes, turns
from engine.rulesets.fanwar.sight import find, own, seen_by
from engine.rulesets.fanwar.steps import Attack, Shift

MOST_ARROWS = 20
MOST_THROWN = 200


class AttackOrder(Manner):
    unit: Id
    targets: Annotated[Many[Id], Field(max_length=1)] = ()
    arrows: Annotated[Count, Field(le=MOST_ARROWS)] = 0
    # Extra actions, each of which takes 1 off a Convoke's penalty.
    steady: Annotated[Count, Field(le=2)] = 0
    # An ally next to the target is attacking it too, but has yet to roll.
    gang: bool = False
    card: Id | None = None
    # The GM rules that it hits with no roll.
    sure: bool = False

    @property
    def cost(self) -> int:
        return 1 + min(self.steady, self.convoke)


@dataclass(frozen=True, slots=True)
class Plan:
    attack: Attack
    modifiers: list[Modifier]
    card: CombatCard | None


def card_of(state: State, viewer: Viewer, unit: Unit, order: AttackOrder) -> CombatCard | None:
    if order.card is None:
        return None
    card = hands.held_card(state, hands.holder_for(state, viewer, unit), order.card, "attack")
    if not card.strikes:
        raise Refusal("no_strike", say("That card makes no attack. Play it by itself."))
    return card


def attacker_objections(state: State, viewer: Viewer, unit: Unit, order: AttackOrder) -> Iterator[Refusal]:
    yield from turns.action_objections(state, unit, order.cost, attack=True)
    if unit.at is None:
        yield Refusal("off_map", say("{unit} is not on the map.", unit=unit.called))
    if unit.has(CANT_ATTACK):
        yield Illegal("cannot_attack", say("{unit} cannot attack.", unit=unit.called))
    if unit.missiles is not None and order.arrows > unit.missiles:
        yield Illegal("no_missiles", say("Missiles in hand: {count}.", count=unit.missiles))
    if order.card is not None:
        yield from hands.over_limit(state, hands.holder_for(state, viewer, unit))


def has_partner(state: State, viewer: Viewer, unit: Unit, target: Unit) -> bool:
    """An ally stands next to the target and could still attack it this turn."""
    allies = (ally for ally in seen_by(state, viewer).values() if ally.side == unit.side and ally.id != unit.id)
    near = beside(known_board(state.board, viewer.gm), allies, target.at)
    return any(ally.turn.actions and ally.id != target.id for ally in near)


def target_objections(state: State, viewer: Viewer, unit: Unit, target: Unit, order: AttackOrder) -> Iterator[Refusal]:
    if target.id == unit.id:
        yield Refusal("own_target", say("A unit cannot attack itself."))
    if unit.at is None or target.at is None:
        yield Refusal("off_map", say("{unit} is not on the map.", unit=(target if unit.at else unit).called))
        return
    if target.has(DEAD):
        yield Illegal("dead", say("{unit} is dead.", unit=target.called))
    if not order.arrows and spaces(state.board, unit.at, target.at) > unit.gear.reach:
        yield Illegal("out_of_range", say("{unit} is out of reach.", unit=target.called))
    if not in_sight(known_board(state.board, viewer.gm), unit.at, target.at):
        yield Illegal("no_sight", say("Something stands between you and {unit}.", unit=target.called))
    if not order.arrows and unit.id not in target.turn.in_melee and len(target.turn.in_melee) >= GANG_LIMIT:
        yield Illegal("gang_full", say("Three are already fighting {unit}.", unit=target.called))
    if order.gang and not (target.turn.assailants or has_partner(state, viewer, unit, target)):
        yield Illegal("no_gang", say("No ally is in place to gang up on {unit}.", unit=target.called))


def plan(state: State, viewer: Viewer, unit: Unit, target: Unit, order: AttackOrder) -> Plan:
    card = card_of(state, viewer, unit, order)
    attack, feet = strikes.attack_of(state, unit, target, order, card), None
    if order.arrows and unit.at and target.at:
        feet = spaces(state.board, unit.at, target.at) * FEET
        damage = attack.damage if order.convoke else 1
        attack = replace(attack, arrows=order.arrows, range_penalty=range_penalty(feet), damage=damage)
    return Plan(
        attack, modifiers(unit, target, order, feet=feet, steady=order.steady, joined=order.gang, card=card), card
    )


def attack(state: State, order: AttackOrder, context: Context) -> State:
    actor = context.actor
    unit = own(state, actor, order.unit)
    if order.sure:
        actor.must_be_gm()
    if not order.targets:
        raise Refusal("no_target", say("Choose a target."))
    target = find(state, actor, order.targets[0])
    context.uphold(
        (*attacker_objections(state, actor, unit, order), *target_objections(state, actor, unit, target, order))
    )
    planned = plan(state, actor, unit, target, order)
    if planned.card:
        state = hands.without_card(state, hands.holder_for(state, actor, unit), planned.card)
    unit = replace(_shot(unit, target, order.arrows), turn=turns.paid(unit.turn, order.cost, attack=True))

    bout = exchanges.begin(state, unit, context)
    strikes.declare(bout, planned.attack, "turn", [] if order.sure else planned.modifiers, planned.card)
    if order.sure:
        bout.add_to_card(planned.attack, Event("sure", say("The GM rules an automatic hit"), style="row"))
        strikes.offer_shift(bout, Shift(planned.attack, None, 0), order.pick)
    else:
        strikes.roll_to_hit(bout, planned.attack, "turn", planned.modifiers, order.pick)
    return exchanges.run(bout)


def _shot(unit: Unit, target: Unit, arrows: int) -> Unit:
    """Whether or not they hit, missiles end up where the target stands."""
    if not arrows or target.at is None:
        return unit
    left = None if unit.missiles is None else max(0, unit.missiles - arrows)
    return replace(unit, missiles=left, thrown=(*unit.thrown, *[target.at] * arrows)[-MOST_THROWN:])
