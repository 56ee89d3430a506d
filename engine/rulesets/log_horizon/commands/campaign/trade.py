"""Buying, selling and crafting."""

from dataclasses import replace

from engine.core.reading import Document, Id
from engine.core.ruleset import Context
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.amounts import capped, gold
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.campaign.goods.crafting import Craft, plan, unlicensed
from engine.rulesets.log_horizon.campaign.goods.shop import price_for, purchase, sale_objections
from engine.rulesets.log_horizon.campaign.members import own_character
from engine.rulesets.log_horizon.campaign.session import announce
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.statuses import settle


class Trade(Document):
    unit: Id
    item: Id


def craft(state: State, order: Craft, context: Context) -> State:
    unit = own_character(state, context.actor, order.unit)
    job = plan(state, unit, order, context.library)
    context.uphold((*job.objections, *unlicensed(state, context.actor.gm)))
    words = say("{unit} has {item} made.", unit=unit.named, item=term(job.result.name))
    announce(context, "crafted", words, gold(-job.cost))
    return _settled(job.after, unit.id, context)


def buy(state: State, command: Trade, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    item_id, item = shelves.take(Item, context.library, "items", command.item)
    after, objections = purchase(state, unit, item_id, item)
    context.uphold(objections)
    price = price_for(state, unit, item)
    announce(context, "bought", say("{unit} buys {item}.", unit=unit.named, item=term(item.name)), gold(-price))
    return _settled(after, unit.id, context)


def _settled(state: State, unit: str, context: Context) -> State:
    """A change of equipment may lower the maximum HP."""
    game = Game(state, context)
    settle(game, unit)
    return finish(game)


def sell(state: State, command: Trade, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    item_id = belongings.carried(unit, command.item)
    context.uphold(sale_objections(state, unit, item_id))
    item = state.items[item_id]
    price = belongings.sale_price(item)
    announce(context, "sold", say("{unit} sells {item}.", unit=unit.named, item=term(item.name)), gold(price))
    unit = replace(belongings.without(unit, item_id), gold=capped(unit.gold + price))
    return _settled(state.with_unit(unit), unit.id, context)
