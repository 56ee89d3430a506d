"""The dialog of the party's loot."""

from dataclasses import dataclass

from engine.core.reading import Document, Label, read
from engine.core.ruleset import Query
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.goods import belongings, loot
from engine.rulesets.log_horizon.campaign.goods.loot import only_for_selling
from engine.rulesets.log_horizon.campaign.members import own_characters, party_rank
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.rules.queries.drops import unlooted
from engine.rulesets.log_horizon.rules.queries.equipment import room_left
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge
from engine.rulesets.log_horizon.views.campaign.cues import CueQuery, Saved
from engine.rulesets.log_horizon.views.campaign.parts import face_of, sheet
from engine.rulesets.log_horizon.views.campaign.shop import Ware
from engine.ui.buttons import Act, act
from engine.ui.cards import Sheet


class LootQuery(Document):
    unit: Label = ""


@dataclass(frozen=True, slots=True)
class Pile:
    ware: Ware
    take: Act | None
    sell: Act | None
    sale_price: int


def _piles(state: State, taker: str, viewer: Viewer) -> list[Pile]:
    alike: dict[tuple[str, int | None], list[Item]] = {}
    for item in state.session.loot:
        alike.setdefault((item.name, item.price if belongings.appraised(item) else None), []).append(item)
    piles, known = [], knowledge(state, viewer)
    for (name, price), items in alike.items():
        shown = items[0] if belongings.is_known(items[0], known) else Item(name=name)
        take = act(do="take_loot", unit=taker, item=name, price=price) if taker else None
        sell = act(do="sell_loot", item=name, price=price) if price is not None and (taker or viewer.gm) else None
        piles.append(Pile(Ware(shown, count=len(items)), take, sell, belongings.sale_price(shown)))
    return piles


def _prizes(state: State, saved: Saved) -> dict[str, object]:
    rank, session = party_rank(state), state.session
    return {
        "saved": saved,
        "prizes": session.prizes,
        "budget": treasure.prize_budget(len(state.party), session.events),
        "rank": rank,
        "usual": treasure.gold(treasure.index(treasure.AVERAGE_ROLL, rank)),
        "tables": loot.TABLES,
    }


def treasure_dialog(state: State, query: Query) -> Sheet:
    """The GM's part of the loot, alone, for a scene that is being prepared."""
    query.viewer.must_be_gm()
    saved = Saved.of(read(CueQuery, query.draft), "roll_treasure")
    return sheet(say("Treasure"), "prizes", _prizes(state, saved) | {"taker": None})


def dialog(state: State, query: Query) -> Sheet:
    asked, viewer, session = read(LootQuery, query.draft), query.viewer, state.session
    mine = own_characters(state, viewer)
    taker = next((unit for unit in mine if unit.id == asked.unit), mine[0] if mine else None)
    data: dict[str, object] = {
        "gm": viewer.gm,
        "fallen": [unit.name for unit in unlooted(state, viewer)],
        "piles": _piles(state, taker.id if taker else "", viewer),
        "junk": sum(belongings.sale_price(item) for item in session.loot if only_for_selling(item)),
        "gold": session.gold,
        "share": session.gold // max(len(state.party), 1),
        "party": [face_of(unit) for unit in state.party],
        "mine": [face_of(unit) for unit in mine],
        "taker": face_of(taker) if taker else None,
        "room": room_left(state, taker) if taker else 0,
        "purse": taker.gold if taker else 0,
    }
    if viewer.gm:
        data |= _prizes(state, Saved())
        fallen = (unit for unit in state.units.values() if not unit.is_pc and unit.present and unit.down)
        data["picked_clean"] = [unit.id for unit in fallen if unit.summoned or not unit.drops]
    return sheet(say("Loot"), "loot", data)
