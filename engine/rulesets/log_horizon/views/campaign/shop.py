"""The shop, and the wares that other dialogs list."""

from dataclasses import dataclass
from typing import Annotated

from engine.core.knowledge import Knowledge
from engine.core.reading import Id, Json, one_of, read
from engine.core.ruleset import Query
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.campaign.goods.shop import purchase, sale_objections, voucher_for
from engine.rulesets.log_horizon.campaign.members import own_character
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.equipment import ranks_above, room_left
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge
from engine.rulesets.log_horizon.views.campaign import search
from engine.rulesets.log_horizon.views.campaign.parts import sheet
from engine.ui.buttons import Button, act
from engine.ui.cards import Sheet

AISLES = ("hand", "armor", "accessory", "bag", "other")
Aisle = Annotated[str, one_of("", *AISLES)]


class ShopQuery(search.Search):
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
    # For an item of the library.
    entry: str = ""

    @property
    def source(self) -> Wording:
        return sources.source_of("items", self.entry, self.item.source) if self.entry else ""

    @property
    def grade(self) -> Wording:
        grade = belongings.magic_grade(self.item)
        return belongings.grade_name(grade) if grade else ""


def stock(state: State, query: Query, search: str, aisle: str, rank: int, magic: bool) -> list[tuple[str, Item]]:
    """What a character of this rank can buy: aisle by aisle with weapons first, or as a search ranks it."""
    items = sources.offered(state, query.library, "items")
    found = shelves.readable(Item, shelves.matching(items, search, query.translate))
    wares = [
        (item_id, item)
        for item_id, item in found.items()
        if item.rank <= max(rank, 1) and aisle in ("", item.slot or "other") and belongings.appraised(item)
        if belongings.in_shops(item) and (magic or not belongings.is_magic(item))
    ]
    if not search:
        wares.sort(key=lambda ware: (AISLES.index(ware[1].slot or "other"), not ware[1].is_weapon))
    return wares


def _to_buy(state: State, unit: Unit, item_id: str, item: Item) -> Ware:
    command: Json = {"do": "buy", "unit": unit.id, "item": item_id}
    _, objections = purchase(state, unit, item_id, item)
    why_not = next((say("Too dear") if fault.code == "gold" else fault.reason for fault in objections), None)
    button = Button(
        say("Take for free") if voucher_for(state, unit, item) else say("Buy"), act(**command), why_not=why_not
    )
    owned = sum(state.items[held].name == item.name for held in (*unit.equipment, *unit.inventory))
    return Ware(
        item,
        button,
        count=owned,
        warning=belongings.unsuited(state.session, state, unit, belongings.class_of(unit), item),
        entry=item_id,
    )


def _to_sell(state: State, unit: Unit, item_id: str, known: Knowledge) -> Ware:
    item, objection = state.items[item_id], next(sale_objections(state, unit, item_id), None)
    shown = item if belongings.is_known(item, known) else Item(name=item.name)
    label = say("Sell for {price} G", price=belongings.sale_price(item)) if shown is item else say("Sell")
    button = Button(label, act(do="sell", unit=unit.id, item=item_id), why_not=objection.reason if objection else None)
    count = (*unit.equipment, *unit.inventory).count(item_id)
    return Ware(shown, button, count=count, warning=say("In use") if item_id not in unit.inventory else None)


def dialog(state: State, query: Query) -> Sheet:
    asked = read(ShopQuery, query.draft)
    unit = own_character(state, query.viewer, asked.unit)
    for_sale = stock(
        state, query, asked.search, asked.aisle, unit.rank + ranks_above(state, unit), state.session.magic_for_sale
    )
    page = search.page_of(for_sale, asked.page, sources.shortage(state, query.library, "items"))
    if asked.tab == "buy":
        wares = [_to_buy(state, unit, item_id, item) for item_id, item in page.entries]
    else:
        known = knowledge(state, query.viewer)
        wares = [_to_sell(state, unit, item_id, known) for item_id in dict.fromkeys((*unit.inventory, *unit.equipment))]
    data = {
        "asked": asked,
        "unit": unit.id,
        "gold": unit.gold,
        "room": room_left(state, unit),
        "wares": wares,
        "page": page,
    }
    return sheet(say("{unit} goes shopping", unit=unit.name), "shop", data)
