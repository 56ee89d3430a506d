"""Buying from the library, and selling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from engine.core.errors import Illegal, Refusal
from engine.core.reading import Document, Id, Json, one_of, read
from engine.core.ruleset import Context, Query
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.common import (
    announce,
    capped,
    gold,
    in_a_fight,
    own_character,
    sheet,
)
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.statuses import settle
from engine.ui.buttons import Button, act
from engine.ui.cards import Sheet

AISLES = ("hand", "armor", "accessory", "bag", "other")
Aisle = Annotated[str, one_of("", *AISLES)]


class Trade(Document):
    unit: Id
    item: Id


class ShopQuery(shelves.Search):
    unit: Id
    tab: Annotated[str, one_of("buy", "sell")] = "buy"
    aisle: Aisle = ""


@dataclass(frozen=True, slots=True)
class Ware:
    """An item in a list, with what can be done about it."""

    item: Item
    button: Button | None = None
    less: Button | None = None
    count: int = 0
    warning: Wording | None = None

    @property
    def grade(self) -> Wording:
        grade = belongings.magic_grade(self.item)
        return belongings.grade_name(grade) if grade else ""


def stock(query: Query, search: str, aisle: str, rank: int, magic: bool) -> list[tuple[str, Item]]:
    """What a character of this rank can buy: aisle by aisle with weapons first, or as a search ranks it."""
    found = shelves.readable(Item, shelves.matching(shelves.shelf(query.library, "items"), search, query.translate))
    wares = [
        (item_id, item)
        for item_id, item in found.items()
        if item.rank <= max(rank, 1) and aisle in ("", item.slot or "other") and belongings.appraised(item)
        if belongings.in_shops(item) and (magic or not belongings.is_magic(item))
    ]
    if not search:
        wares.sort(key=lambda ware: (AISLES.index(ware[1].slot or "other"), not ware[1].is_weapon))
    return wares


def off_the_market(state: State, item: Item) -> Iterator[Illegal]:
    if not belongings.in_shops(item) or not belongings.appraised(item):
        yield Illegal("not_for_sale", say("{item} is not for sale.", item=term(item.name)))
    elif belongings.is_magic(item) and not state.session.magic_for_sale:
        yield Illegal("magic_item", say("Magic items are for sale only if the GM says so."))


def _purchase(state: State, unit: Unit, item_id: str, item: Item) -> tuple[State, list[Refusal]]:
    paid = state.with_unit(replace(unit, gold=capped(unit.gold - item.price)))
    after = belongings.receive(paid, unit.id, item, item_id, equip=True)
    stowed = len(after.units[unit.id].inventory) > len(unit.inventory)
    return after, [
        *in_a_fight(state),
        *off_the_market(state, item),
        *belongings.above_rank(item, unit.rank),
        *belongings.too_dear(item.price, unit.gold),
        *(belongings.overloaded(after, after.units[unit.id]) if stowed else ()),
    ]


def buy(state: State, command: Trade, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    item_id, item = shelves.take(Item, context.library, "items", command.item)
    after, objections = _purchase(state, unit, item_id, item)
    context.uphold(objections)
    announce(context, "bought", say("{unit} buys {item}.", unit=unit.named, item=term(item.name)), gold(-item.price))
    return settled(after, unit.id, context)


def settled(state: State, unit: str, context: Context) -> State:
    """A change of equipment may lower the maximum HP."""
    game = Game(state, context)
    settle(game, unit)
    return finish(game)


def _sale_objections(state: State, unit: Unit, item_id: str) -> Iterator[Refusal]:
    yield from in_a_fight(state)
    yield from belongings.unappraised(state.items[item_id])
    if item_id not in unit.inventory and state.items[item_id].inventory_slots:
        yield from belongings.overloaded(state, belongings.without(unit, item_id))


def sell(state: State, command: Trade, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    item_id = belongings.carried(unit, command.item)
    context.uphold(_sale_objections(state, unit, item_id))
    item = state.items[item_id]
    price = belongings.sale_price(item)
    announce(context, "sold", say("{unit} sells {item}.", unit=unit.named, item=term(item.name)), gold(price))
    unit = replace(belongings.without(unit, item_id), gold=capped(unit.gold + price))
    return settled(state.with_unit(unit), unit.id, context)


def _to_buy(state: State, unit: Unit, item_id: str, item: Item) -> Ware:
    command: Json = {"do": "buy", "unit": unit.id, "item": item_id}
    _, objections = _purchase(state, unit, item_id, item)
    why_not = next((say("Too dear") if fault.code == "gold" else fault.reason for fault in objections), None)
    button = Button(say("Buy"), act(**command), why_not=why_not)
    owned = sum(state.items[held].name == item.name for held in (*unit.equipment, *unit.inventory))
    return Ware(item, button, count=owned, warning=belongings.unsuited(state, belongings.class_of(unit), item))


def _to_sell(state: State, unit: Unit, item_id: str) -> Ware:
    item, objection = state.items[item_id], next(_sale_objections(state, unit, item_id), None)
    shown = item if belongings.appraised(item) else Item(name=item.name)
    label = say("Sell for {price} G", price=belongings.sale_price(item)) if shown is item else say("Sell")
    button = Button(label, act(do="sell", unit=unit.id, item=item_id), why_not=objection.reason if objection else None)
    count = (*unit.equipment, *unit.inventory).count(item_id)
    return Ware(shown, button, count=count, warning=say("In use") if item_id not in unit.inventory else None)


def dialog(state: State, query: Query) -> Sheet:
    asked = read(ShopQuery, query.draft)
    unit = own_character(state, query.viewer, asked.unit)
    for_sale = stock(query, asked.search, asked.aisle, unit.rank, state.session.magic_for_sale)
    page = shelves.page_of(for_sale, asked.page)
    if asked.tab == "buy":
        wares = [_to_buy(state, unit, item_id, item) for item_id, item in page.entries]
    else:
        wares = [_to_sell(state, unit, item_id) for item_id in dict.fromkeys((*unit.inventory, *unit.equipment))]
    data = {
        "asked": asked,
        "unit": unit.id,
        "gold": unit.gold,
        "room": belongings.room(state, unit),
        "wares": wares,
        "page": page,
    }
    return sheet(say("{unit} goes shopping", unit=unit.name), "shop", data)
