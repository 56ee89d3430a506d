"""Handing out Log Tickets, and using them."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, Many, one_of, spelling
from engine.core.ruleset import Context
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.characters.tickets import (
    KINDS,
    THE_GM,
    added,
    given,
    holders,
    objections,
    of_seat,
    spent,
    worded,
)
from engine.rulesets.log_horizon.campaign.goods import belongings, loot
from engine.rulesets.log_horizon.campaign.members import own_character
from engine.rulesets.log_horizon.campaign.session import announce, tell_adjustment, with_session
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.session import Tickets
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.equipment import highest_rank, room_left


class GiveTickets(Tickets):
    """With no `to`, to every player, and to each character that has none."""

    to: Annotated[Many[Annotated[str, Field(max_length=100)]], Field(max_length=1000)] | None = None
    gm_share: bool = False


class UseTicket(Document):
    """A Treasure Get ticket takes an `item` of the library; with none, it rolls on the `table`."""

    unit: Id
    kind: Annotated[str, one_of("fate", "treasure")]
    item: Id | None = None
    table: loot.TreasureTable = loot.MONEY
    modifier: Amount = Amount()


def give(state: State, command: GiveTickets, context: Context) -> State:
    context.actor.must_be_gm()
    everyone, tickets = holders(state, context.players), added(Tickets(), command)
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
        tell_adjustment(context, command.modifier)
        faces, rank = context.dice.roll(min(limits.DICE, max(1, 2 + command.modifier.dice))), max(unit.rank, 1)
        row = treasure.index(sum(faces), rank, treasure.TICKET_BONUS + command.modifier.flat)
        items, coins = loot.treasure_worth(command.table, loot.treasure_value(row), rank)
        context.log(Event("treasure_roll", say("Treasure Roll"), EVERYONE, "row", faces, row))
    else:
        item_id, item = shelves.take(Item, context.library, "items", command.item)
        context.uphold(sources.left_out(state, "items", item_id, item))
        if belongings.is_magic(item) or not (belongings.in_shops(item) and belongings.appraised(item)):
            context.uphold([Illegal("not_normal", say("A ticket gives only normal items."))])
        context.uphold(belongings.above_rank(item, highest_rank(state, unit, item)))
        items, coins = [item] * (2 if "Consumable" in item.tags else 1), 0
    context.log(Event("found", loot.listed(items, coins), EVERYONE, "result"))
    state = state.with_unit(replace(unit, gold=capped(unit.gold + coins)))
    for item in items:
        fits = room_left(state, state.units[unit.id]) > 0
        state = belongings.receive(state, unit.id, item) if fits else loot.with_loot(state, [item])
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
