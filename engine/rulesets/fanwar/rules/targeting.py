"""Who may attack whom on their own turn, and with what modifiers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.board import in_sight
from engine.core.errors import Illegal, Refusal
from engine.core.knowledge import Knowledge
from engine.core.words import say
from engine.rulesets.fanwar.model.cards import CombatCard
from engine.rulesets.fanwar.model.markers import CANT_ATTACK, DEAD
from engine.rulesets.fanwar.model.orders import AttackOrder
from engine.rulesets.fanwar.model.state import State, other
from engine.rulesets.fanwar.model.steps import Attack
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import attacks, hands, turns
from engine.rulesets.fanwar.rules.advantages import GANG_LIMIT, Modifier, modifiers, range_penalty
from engine.rulesets.fanwar.rules.distance import FEET, beside, spaces
from engine.rulesets.fanwar.rules.sight import seen_board, seen_units


@dataclass(frozen=True, slots=True)
class Plan:
    attack: Attack
    modifiers: list[Modifier]
    card: CombatCard | None


def card_of(state: State, knowledge: Knowledge, unit: Unit, order: AttackOrder) -> CombatCard | None:
    if order.card is None:
        return None
    card = hands.held_card(state, hands.holder_for(state, knowledge, unit), order.card, "attack")
    if not card.strikes:
        raise Refusal("no_strike", say("That card makes no attack. Play it by itself."))
    return card


def attacker_objections(state: State, knowledge: Knowledge, unit: Unit, order: AttackOrder) -> Iterator[Refusal]:
    yield from turns.action_objections(state, unit, order.cost, attack=True)
    if unit.at is None:
        yield Refusal("off_map", say("{unit} is not on the map.", unit=unit.called))
    if unit.has(CANT_ATTACK):
        yield Illegal("cannot_attack", say("{unit} cannot attack.", unit=unit.called))
    if unit.missiles is not None and order.arrows > unit.missiles:
        yield Illegal("no_missiles", say("Missiles in hand: {count}.", count=unit.missiles))
    if order.card is not None:
        yield from hands.over_limit(state, hands.holder_for(state, knowledge, unit))


def has_partner(state: State, knowledge: Knowledge, unit: Unit, target: Unit) -> bool:
    """An ally stands next to the target and could still attack it this turn."""
    allies = (ally for ally in seen_units(state, knowledge).values() if ally.side == unit.side and ally.id != unit.id)
    near = beside(seen_board(state, knowledge), allies, target.at)
    return any(ally.turn.actions and ally.id != target.id for ally in near)


def may_promise_gang(state: State, knowledge: Knowledge, unit: Unit, target: Unit) -> bool:
    """Whether the bonus rests on the attacker's word: nobody else has attacked the target yet, but an ally could."""
    alone = not target.turn.ganged and set(target.turn.assailants) <= {unit.id}
    return alone and has_partner(state, knowledge, unit, target)


def in_reach(state: State, unit: Unit, target: Unit) -> bool:
    return bool(unit.at and target.at and spaces(state.board, unit.at, target.at) <= unit.gear.reach)


def target_objections(
    state: State, knowledge: Knowledge, unit: Unit, target: Unit, order: AttackOrder
) -> Iterator[Refusal]:
    if target.id == unit.id:
        yield Refusal("own_target", say("A unit cannot attack itself."))
    if unit.at is None or target.at is None:
        yield Refusal("off_map", say("{unit} is not on the map.", unit=(target if unit.at else unit).called))
        return
    if target.has(DEAD):
        yield Illegal("dead", say("{unit} is dead.", unit=target.called))
    if not order.arrows and not in_reach(state, unit, target):
        yield Illegal("out_of_range", say("{unit} is out of reach.", unit=target.called))
    if not in_sight(seen_board(state, knowledge), unit.at, target.at):
        yield Illegal("no_sight", say("Something stands between you and {unit}.", unit=target.called))
    if not order.arrows and unit.id not in target.turn.in_melee and len(target.turn.in_melee) >= GANG_LIMIT:
        yield Illegal("gang_full", say("Three are already fighting {unit}.", unit=target.called))
    if order.gang and not (set(target.turn.assailants) - {unit.id} or has_partner(state, knowledge, unit, target)):
        yield Illegal("no_gang", say("No ally is in place to gang up on {unit}.", unit=target.called))


def objections(state: State, knowledge: Knowledge, unit: Unit, target: Unit, order: AttackOrder) -> Iterator[Refusal]:
    yield from attacker_objections(state, knowledge, unit, order)
    yield from target_objections(state, knowledge, unit, target, order)


def targets(state: State, knowledge: Knowledge, unit: Unit, order: AttackOrder) -> Iterator[Unit]:
    """The enemies that it may attack in this way."""
    for enemy in state.team(other(unit.side)):
        if knowledge.sees(enemy.id) and not any(target_objections(state, knowledge, unit, enemy, order)):
            yield enemy


def melee_objections(state: State, knowledge: Knowledge, unit: Unit, order: AttackOrder) -> Iterator[Refusal]:
    """What stands against a melee attack on anyone at all, an ally included."""
    near = [each for each in seen_units(state, knowledge).values() if each is not unit and in_reach(state, unit, each)]
    found = [next(target_objections(state, knowledge, unit, each, order), None) for each in near]
    if not near:
        yield Illegal("out_of_range", say("Nobody is in reach."))
    elif all(found):
        yield from filter(None, found)


def plan(state: State, knowledge: Knowledge, unit: Unit, target: Unit, order: AttackOrder) -> Plan:
    card = card_of(state, knowledge, unit, order)
    attack, feet = attacks.attack_of(state, unit, target, order, card), None
    if order.arrows and unit.at and target.at:
        feet = spaces(state.board, unit.at, target.at) * FEET
        damage = attack.damage if order.convoke else 1
        attack = replace(attack, arrows=order.arrows, range_penalty=range_penalty(feet), damage=damage)
    joined = order.gang or (target.turn.ganged and has_partner(state, knowledge, unit, target))
    return Plan(attack, modifiers(unit, target, order, feet=feet, steady=order.steady, joined=joined, card=card), card)
