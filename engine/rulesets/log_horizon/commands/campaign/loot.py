"""Sharing out and selling the party's loot."""

from dataclasses import replace

from engine.core.errors import Forbidden, Refusal
from engine.core.reading import Count, Document, Id, Label, NoFields, fold
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign.amounts import capped, gold
from engine.rulesets.log_horizon.campaign.goods import belongings, loot
from engine.rulesets.log_horizon.campaign.goods.loot import only_for_selling
from engine.rulesets.log_horizon.campaign.members import own_character, own_characters, party_member
from engine.rulesets.log_horizon.campaign.session import announce, in_a_fight, with_session
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State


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


def _must_have_a_stake(state: State, viewer: Viewer) -> None:
    if not (viewer.gm or own_characters(state, viewer)):
        raise Forbidden("not_your_unit", say("You can only act for your own characters."))


def _picked(state: State, command: OfLoot) -> tuple[Item, State]:
    loot = state.session.loot
    for place, item in enumerate(loot):
        priced = command.price is None or (belongings.appraised(item) and command.price == item.price)
        if priced and fold(item.name) == fold(command.item):
            return item, with_session(state, loot=loot[:place] + loot[place + 1 :])
    raise Refusal("not_in_loot", say("That is no longer among the loot."))


def take_loot(state: State, command: TakeLoot, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    item, state = _picked(state, command)
    state = belongings.receive(state, unit.id, item)
    context.uphold((*in_a_fight(state), *belongings.overloaded(state, state.units[unit.id])))
    announce(context, "took", say("{unit} takes {item}.", unit=unit.named, item=term(item.name)))
    return state


def sell_loot(state: State, command: OfLoot, context: Context) -> State:
    """With no item named, it sells all that has no other use."""
    _must_have_a_stake(state, context.actor)
    if command.item:
        item, state = _picked(state, command)
        sold = [item]
    else:
        sold = [item for item in state.session.loot if only_for_selling(item)]
        state = with_session(state, loot=tuple(item for item in state.session.loot if not only_for_selling(item)))
    if not sold:
        raise Refusal("not_in_loot", say("There is nothing to sell."))
    context.uphold((*in_a_fight(state), *belongings.unappraised(sold[0])))
    price = sum(map(belongings.sale_price, sold))
    announce(context, "sold", say("The party sells {items}.", items=loot.listed(sold)), gold(price))
    return loot.with_loot(state, (), price)


def share_gold(state: State, command: NoFields, context: Context) -> State:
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
    payer = own_character(state, context.actor, command.unit) if command.unit else None
    purse = payer.gold if payer else state.session.gold
    for objection in belongings.too_dear(command.amount, purse):
        raise Refusal(objection.code, objection.reason)
    left = purse - command.amount
    state = state.with_unit(replace(payer, gold=left)) if payer else with_session(state, gold=left)
    payee = party_member(state, command.to) if command.to else None
    payer_name, payee_name = (unit.named if unit else say("the party") for unit in (payer, payee))
    announce(
        context,
        "paid",
        say("Gold passes from {payer} to {payee}.", payer=payer_name, payee=payee_name),
        gold(command.amount),
    )
    if payee is None:
        return loot.with_loot(state, (), command.amount)
    return state.with_unit(replace(payee, gold=capped(payee.gold + command.amount)))
