"""The dialogs of Log Tickets."""

from engine.core.reading import Id, read
from engine.core.ruleset import Query
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign import sources
from engine.rulesets.log_horizon.campaign.characters import tickets
from engine.rulesets.log_horizon.campaign.characters.tickets import KINDS, objections
from engine.rulesets.log_horizon.campaign.goods import loot
from engine.rulesets.log_horizon.campaign.members import own_character
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.views.campaign import search, shop
from engine.rulesets.log_horizon.views.campaign.parts import confirm, sheet
from engine.ui.cards import Sheet


class TreasureQuery(search.Search):
    unit: Id


def treasure_dialog(state: State, query: Query) -> Sheet:
    asked = read(TreasureQuery, query.draft)
    unit = own_character(state, query.viewer, asked.unit)
    faults = list(objections(state, query.players, unit, "treasure"))
    stock = shop.stock(state, query, asked.search, "", unit.rank, magic=False)
    page = search.page_of(stock, asked.page, sources.shortage(state, query.library, "items"))
    command = {"do": "use_ticket", "unit": unit.id, "kind": "treasure"}

    def ware(item_id: str, item: Item) -> shop.Ware:
        label = say("Take two") if "Consumable" in item.tags else say("Take")
        return shop.Ware(item, confirm(label, command | {"item": item_id}, faults, query.viewer), entry=item_id)

    rolls = [confirm(term(table), command | {"table": table}, faults, query.viewer) for table in loot.TABLES]
    rolls = [roll._replace(submits=True) for roll in rolls]
    data = {"asked": asked, "page": page, "wares": [ware(*entry) for entry in page.entries], "rolls": rolls}
    warnings = [fault.reason for fault in faults]
    return sheet(KINDS["treasure"], "treasure_ticket", data | {"warnings": warnings})


def handout_dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    holders = tickets.holders(state, query.players).items()
    data = {
        "holders": [(holder, name, tickets.worded(tickets.wallet(state, holder))) for holder, name in holders],
        "own": tickets.worded(tickets.wallet(state, tickets.THE_GM)),
        "kinds": tickets.KINDS,
        "due": {"rank_up": 1, "other": state.session.events},
        "given": state.session.tickets_given,
    }
    return sheet(say("Hand out Log Tickets"), "tickets", data)
