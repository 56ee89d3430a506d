"""Log Tickets. They belong to the player, who may spend them on any of their characters."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, Many, one_of, read, spelling
from engine.core.ruleset import Context, Query
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign import common, shelves
from engine.rulesets.log_horizon.campaign.common import announce, capped, own_character, with_session
from engine.rulesets.log_horizon.campaign.goods import belongings, finds, shop
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.session import PRE_PLAY, Tickets, Wallet
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.units import Unit
from engine.ui.cards import Sheet

THE_GM = "gm"
KINDS: dict[str, Wording] = {
    "rank_up": say("Rank Up"),
    "fate": say("Fate Point Get"),
    "treasure": say("Treasure Get"),
    "other": say("Other Get"),
}
Players = tuple[Viewer, ...]


class GiveTickets(Tickets):
    """With no `to`, to every player, and to each character that has none."""

    to: Annotated[Many[Annotated[str, Field(max_length=100)]], Field(max_length=1000)] | None = None
    gm_share: bool = False


class UseTicket(Document):
    """A Treasure Get ticket takes an `item` of the library; with none, it rolls on the `table`."""

    unit: Id
    kind: Annotated[str, one_of("fate", "treasure")]
    item: Id | None = None
    table: finds.TreasureTable = finds.MONEY


class TreasureQuery(shelves.Search):
    unit: Id


def of_seat(seat: str) -> str:
    return f"seat:{seat}"


def of_unit(unit: str) -> str:
    return f"unit:{unit}"


def holders(state: State, players: Players) -> dict[str, str]:
    """Those who earn a player's tickets, with their names."""
    party = {member.id: member.name for member in state.party}
    playing = {of_seat(player.seat): player.name for player in players if not player.units.isdisjoint(party)}
    played = {unit for player in players for unit in player.units}
    return playing | {of_unit(unit): name for unit, name in party.items() if unit not in played}


def _purses(state: State, players: Players, unit: Unit) -> list[str]:
    """A character that no player has is the GM's own."""
    seats = [of_seat(player.seat) for player in players if unit.id in player.units]
    seated = {of_seat(player.seat) for player in players}
    left = [found.holder for found in state.session.wallets if unit.id in found.heirs and found.holder not in seated]
    return [of_unit(unit.id), *left, *(seats or [THE_GM])]


def wallet(state: State, holder: str) -> Tickets:
    return next((found.tickets for found in state.session.wallets if found.holder == holder), Tickets())


def _added(first: Tickets, second: Tickets) -> Tickets:
    return first.but(**{kind: capped(getattr(first, kind) + getattr(second, kind)) for kind in KINDS})


def held_for(state: State, players: Players, unit: Unit) -> Tickets:
    total = Tickets()
    for holder in _purses(state, players, unit):
        total = _added(total, wallet(state, holder))
    return total


def given(state: State, holder: str, tickets: Tickets, heirs: Iterable[str] = ()) -> State:
    old = next((found for found in state.session.wallets if found.holder == holder), Wallet(holder=holder))
    new = old.but(tickets=_added(old.tickets, tickets), heirs=tuple(sorted(heirs)) or old.heirs)
    others = tuple(found for found in state.session.wallets if found is not old)
    return with_session(state, wallets=others if new.tickets == Tickets() else (*others, new))


def worded(tickets: Tickets) -> Wording:
    counts = ((label, getattr(tickets, kind)) for kind, label in KINDS.items())
    return series(*(series(label, f"×{count}", separator=" ") for label, count in counts if count))


def objections(state: State, players: Players, unit: Unit, kind: str) -> Iterator[Illegal]:
    if not getattr(held_for(state, players, unit), kind):
        yield Illegal("no_ticket", say("That takes a Log Ticket: {kind}.", kind=KINDS[kind]))
    yield from common.in_a_fight(state)
    if kind == "fate" and state.session.stage != PRE_PLAY:
        yield Illegal("not_pre_play", say("That can be done only in Pre-Play."))
    elif not state.session.between_games:
        yield Illegal("main_play", say("Log Tickets are used in Pre-Play or After Play."))


def spent(state: State, players: Players, unit: Unit, kind: str) -> State:
    """With no ticket to spend, which the GM may allow, nothing is taken."""
    holder = next((holder for holder in _purses(state, players, unit) if getattr(wallet(state, holder), kind)), None)
    return state if holder is None else given(state, holder, Tickets().but(**{kind: -1}))


def give(state: State, command: GiveTickets, context: Context) -> State:
    context.actor.must_be_gm()
    everyone, tickets = holders(state, context.players), _added(Tickets(), command)
    chosen = list(everyone) if command.to is None else [spelling(everyone, holder) or "" for holder in command.to]
    if "" in chosen or not (chosen or command.gm_share) or tickets == Tickets():
        raise Refusal("no_tickets", say("Choose some tickets, and the players who get them."))
    context.log(Event("tickets", say("Log Tickets"), EVERYONE, "title"))
    played = {of_seat(player.seat): player.units for player in context.players}
    for holder in dict.fromkeys(chosen):
        state = given(state, holder, tickets, played.get(holder, ()))
        context.log(Event("tickets", everyone[holder], EVERYONE, "row", value=worded(tickets)))
    if command.gm_share:
        share = Tickets(rank_up=1, treasure=len(state.party), other=capped(2 * state.session.events))
        state = given(state, THE_GM, share)
        context.log(Event("tickets", say("The GM"), EVERYONE, "row", value=worded(share)))
    return with_session(state, tickets_given=True)


def _treasure(state: State, unit: Unit, command: UseTicket, context: Context) -> State:
    if command.item is None:
        faces, rank = context.dice.roll(2), max(unit.rank, 1)
        row = treasure.index(sum(faces), rank, treasure.TICKET_BONUS)
        items, coins = finds.treasure_worth(command.table, finds.treasure_value(row), rank)
        context.log(Event("treasure_roll", say("Treasure Roll"), EVERYONE, "row", faces, row))
    else:
        _, item = shelves.take(Item, context.library, "items", command.item)
        if belongings.is_magic(item) or not (belongings.in_shops(item) and belongings.appraised(item)):
            context.uphold([Illegal("not_normal", say("A ticket gives only normal items."))])
        context.uphold(belongings.above_rank(item, unit.rank))
        items, coins = [item] * (2 if "Consumable" in item.tags else 1), 0
    context.log(Event("found", finds.listed(items, coins), EVERYONE, "result"))
    state = state.with_unit(replace(unit, gold=capped(unit.gold + coins)))
    for item in items:
        fits = belongings.room(state, state.units[unit.id]) > 0
        state = belongings.receive(state, unit.id, item) if fits else finds.with_loot(state, [item])
        if not fits:
            announce(context, "no_room", say("{item} is left with the party’s loot.", item=term(item.name)))
    return state


def use(state: State, command: UseTicket, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    context.uphold(objections(state, context.players, unit, command.kind))
    state = spent(state, context.players, unit, command.kind)
    title = say("{unit} uses a Log Ticket: {kind}", unit=unit.named, kind=KINDS[command.kind])
    context.log(Event("ticket", title, EVERYONE, "title"))
    if command.kind == "treasure":
        return _treasure(state, unit, command, context)
    context.log(Event("fate", say("Fate"), EVERYONE, "row", value=f"{unit.fate} → {unit.fate + 1}"))
    return state.with_unit(replace(unit, fate=capped(unit.fate + 1)))


def treasure_dialog(state: State, query: Query) -> Sheet:
    asked = read(TreasureQuery, query.draft)
    unit = own_character(state, query.viewer, asked.unit)
    faults = list(objections(state, query.players, unit, "treasure"))
    page = shelves.page_of(shop.stock(query, asked.search, "", unit.rank, magic=False), asked.page)
    command = {"do": "use_ticket", "unit": unit.id, "kind": "treasure"}

    def ware(item_id: str, item: Item) -> shop.Ware:
        label = say("Take two") if "Consumable" in item.tags else say("Take")
        return shop.Ware(item, common.confirm(label, command | {"item": item_id}, faults, query.viewer))

    rolls = [common.confirm(term(table), command | {"table": table}, faults, query.viewer) for table in finds.TABLES]
    data = {"asked": asked, "page": page, "wares": [ware(*entry) for entry in page.entries], "rolls": rolls}
    warnings = [fault.reason for fault in faults]
    return common.sheet(KINDS["treasure"], "treasure_ticket", data | {"warnings": warnings})
