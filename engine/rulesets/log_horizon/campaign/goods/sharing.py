"""Sharing out and selling the party's loot."""

from dataclasses import dataclass, replace

from engine.core.errors import Forbidden, Refusal
from engine.core.reading import Count, Document, Id, Label, fold, read
from engine.core.ruleset import Context, Query
from engine.core.viewer import Viewer
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign import common
from engine.rulesets.log_horizon.campaign.common import Nothing, announce, capped, gold, with_session
from engine.rulesets.log_horizon.campaign.goods import belongings, finds
from engine.rulesets.log_horizon.campaign.goods.shop import Ware
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.rules.queries.drops import unlooted
from engine.ui.buttons import Act, act
from engine.ui.cards import Sheet


class OfLoot(Document):
    """Loot is named, not numbered, so that two players who click at once each get what they saw."""

    item: Label = ""
    price: Count | None = None


class TakeLoot(OfLoot):
    unit: Id


class Pay(Document):
    """From a character, or with no `unit` from the party's gold; to a character, or with no `to` to the party's."""

    unit: Id | None = None
    to: Id | None = None
    amount: Count


class LootQuery(Document):
    unit: Label = ""


@dataclass(frozen=True, slots=True)
class Pile:
    ware: Ware
    take: Act | None
    sell: Act | None
    sale_price: int


def _must_have_a_stake(state: State, viewer: Viewer) -> None:
    if not (viewer.gm or common.own_characters(state, viewer)):
        raise Forbidden("not_your_unit", say("You can only act for your own characters."))


def _picked(state: State, command: OfLoot) -> tuple[Item, State]:
    loot = state.session.loot
    for place, item in enumerate(loot):
        priced = command.price is None or (belongings.appraised(item) and command.price == item.price)
        if priced and fold(item.name) == fold(command.item):
            return item, with_session(state, loot=loot[:place] + loot[place + 1 :])
    raise Refusal("not_in_loot", say("That is no longer among the loot."))


def take_loot(state: State, command: TakeLoot, context: Context) -> State:
    unit = common.own_character(state, context.actor, command.unit)
    item, state = _picked(state, command)
    state = belongings.receive(state, unit.id, item)
    context.uphold((*common.in_a_fight(state), *belongings.overloaded(state, state.units[unit.id])))
    announce(context, "took", say("{unit} takes {item}.", unit=unit.named, item=term(item.name)))
    return state


def _only_for_selling(item: Item) -> bool:
    useful = item.slot or item.action or belongings.is_core_material(item.tags)
    return belongings.appraised(item) and not (useful or belongings.catalyst_rank(item.name, *item.tags))


def sell_loot(state: State, command: OfLoot, context: Context) -> State:
    """With no item named, it sells all that has no other use."""
    _must_have_a_stake(state, context.actor)
    if command.item:
        item, state = _picked(state, command)
        sold = [item]
    else:
        sold = [item for item in state.session.loot if _only_for_selling(item)]
        state = with_session(state, loot=tuple(item for item in state.session.loot if not _only_for_selling(item)))
    if not sold:
        raise Refusal("not_in_loot", say("There is nothing to sell."))
    context.uphold((*common.in_a_fight(state), *belongings.unappraised(sold[0])))
    price = sum(map(belongings.sale_price, sold))
    announce(context, "sold", say("The party sells {items}.", items=finds.listed(sold)), gold(price))
    return finds.with_loot(state, (), price)


def share_gold(state: State, command: Nothing, context: Context) -> State:
    """What does not divide evenly stays with the party."""
    _must_have_a_stake(state, context.actor)
    share, rest = divmod(state.session.gold, len(state.party) or 1)
    if not (share and state.party):
        raise Refusal("no_gold", say("There is too little gold to share out."))
    for member in state.party:
        state = state.with_unit(replace(member, gold=capped(member.gold + share)))
    announce(context, "shared", say("The gold is shared out: {share} G each.", share=share))
    return with_session(state, gold=rest)


def pay(state: State, command: Pay, context: Context) -> State:
    _must_have_a_stake(state, context.actor)
    payer = common.own_character(state, context.actor, command.unit) if command.unit else None
    purse = payer.gold if payer else state.session.gold
    for objection in belongings.too_dear(command.amount, purse):
        raise Refusal(objection.code, objection.reason)
    left = purse - command.amount
    state = state.with_unit(replace(payer, gold=left)) if payer else with_session(state, gold=left)
    payee = common.party_member(state, command.to) if command.to else None
    payer_name, payee_name = (unit.named if unit else say("the party") for unit in (payer, payee))
    announce(
        context,
        "paid",
        say("Gold passes from {payer} to {payee}.", payer=payer_name, payee=payee_name),
        gold(command.amount),
    )
    if payee is None:
        return finds.with_loot(state, (), command.amount)
    return state.with_unit(replace(payee, gold=capped(payee.gold + command.amount)))


def _piles(state: State, taker: str, viewer: Viewer) -> list[Pile]:
    alike: dict[tuple[str, int | None], list[Item]] = {}
    for item in state.session.loot:
        alike.setdefault((item.name, item.price if belongings.appraised(item) else None), []).append(item)
    piles = []
    for (name, price), items in alike.items():
        shown = items[0] if price is not None or viewer.gm else Item(name=name)
        take = act(do="take_loot", unit=taker, item=name, price=price) if taker else None
        sell = act(do="sell_loot", item=name, price=price) if price is not None and (taker or viewer.gm) else None
        piles.append(Pile(Ware(shown, count=len(items)), take, sell, belongings.sale_price(shown)))
    return piles


def dialog(state: State, query: Query) -> Sheet:
    asked, viewer, session = read(LootQuery, query.draft), query.viewer, state.session
    mine = common.own_characters(state, viewer)
    taker = next((unit for unit in mine if unit.id == asked.unit), mine[0] if mine else None)
    rank = common.party_rank(state)
    data = {
        "gm": viewer.gm,
        "fallen": [unit.name for unit in unlooted(state, viewer)],
        "piles": _piles(state, taker.id if taker else "", viewer),
        "junk": sum(belongings.sale_price(item) for item in session.loot if _only_for_selling(item)),
        "gold": session.gold,
        "share": session.gold // max(len(state.party), 1),
        "party": [common.face_of(unit) for unit in state.party],
        "mine": [common.face_of(unit) for unit in mine],
        "taker": common.face_of(taker) if taker else None,
        "room": belongings.room(state, taker) if taker else 0,
        "purse": taker.gold if taker else 0,
    }
    if viewer.gm:
        usual = treasure.gold(treasure.index(treasure.AVERAGE_ROLL, rank))
        budget = treasure.prize_budget(len(state.party), session.events)
        data |= {"prizes": session.prizes, "budget": budget, "rank": rank, "usual": usual, "tables": finds.TABLES}
        fallen = (unit for unit in state.units.values() if not unit.is_pc and unit.present and unit.down)
        data["picked_clean"] = [unit.id for unit in fallen if unit.summoned or not unit.drops]
    return common.sheet(say("Loot"), "loot", data)
