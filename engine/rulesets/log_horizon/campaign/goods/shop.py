"""What can be bought and sold."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.campaign.session import in_a_fight
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.equipment import highest_rank


def off_the_market(state: State, item: Item) -> Iterator[Illegal]:
    if not belongings.in_shops(item) or not belongings.appraised(item):
        yield Illegal("not_for_sale", say("{item} is not for sale.", item=term(item.name)))
    elif belongings.is_magic(item) and not state.session.magic_for_sale:
        yield Illegal("magic_item", say("Magic items are for sale only if the GM says so."))


def purchase(state: State, unit: Unit, item_id: str, item: Item) -> tuple[State, list[Refusal]]:
    paid = state.with_unit(replace(unit, gold=capped(unit.gold - item.price)))
    after = belongings.receive(paid, unit.id, item, item_id, equip=True)
    stowed = len(after.units[unit.id].inventory) > len(unit.inventory)
    return after, [
        *in_a_fight(state),
        *off_the_market(state, item),
        *belongings.above_rank(item, highest_rank(state, unit, item)),
        *belongings.too_dear(item.price, unit.gold),
        *(belongings.overloaded(after, after.units[unit.id]) if stowed else ()),
    ]


def sale_objections(state: State, unit: Unit, item_id: str) -> Iterator[Refusal]:
    yield from in_a_fight(state)
    yield from belongings.unappraised(state.items[item_id])
    if item_id not in unit.inventory and state.items[item_id].inventory_slots:
        yield from belongings.overloaded(state, belongings.without(unit, item_id))
