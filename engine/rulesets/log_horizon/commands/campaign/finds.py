"""Drop Item Rolls, Treasure Rolls and Prizes."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.reading import Count, Document, Id, Label, Many, fold
from engine.core.ruleset import Context
from engine.core.words import Name, say, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.goods import recipes
from engine.rulesets.log_horizon.campaign.goods.loot import (
    MONEY,
    TreasureTable,
    drop_dice,
    dropped,
    listed,
    picked_clean,
    prizes_in,
    roll_bonus,
    rows_for,
    table_title,
    treasure_value,
    with_loot,
    with_treasure,
)
from engine.rulesets.log_horizon.campaign.members import own_character, party_member, party_rank
from engine.rulesets.log_horizon.campaign.session import announce, tell_adjustment, with_session
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import TreasureRoll
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.rules.queries.drops import unlooted
from engine.rulesets.log_horizon.rules.queries.threads import with_none_in_view
from engine.rulesets.log_horizon.rules.resolution.expeditions import rolled_for, seek_treasure
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game


class RollDrops(Document):
    """`unit` rolls, with its bonuses. With no `enemies`, it rolls for all of the fallen."""

    unit: Id | None = None
    enemies: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()
    as_gold: bool = False
    modifier: Amount = Amount()


class RollTreasure(Document):
    table: TreasureTable = MONEY
    unit: Id | None = None
    rank: Count | None = None
    modifier: Amount = Amount()
    average: bool = False
    # The GM's own figure, in place of the table's.
    value: Count | None = None


class AddPrize(Document):
    """An item of the library, and with `prefix` a prefixed item made from it."""

    item: Id
    prefix: Label = ""
    name: Label = ""


def roll_drops(state: State, command: RollDrops, context: Context) -> State:
    if command.unit is None or command.as_gold:
        context.actor.must_be_gm()
    roller = own_character(state, context.actor, command.unit) if command.unit else None
    fallen, wanted = unlooted(state, context.actor), {fold(enemy) for enemy in command.enemies}
    chosen = [enemy for enemy in fallen if not wanted or fold(enemy.id) in wanted]
    if not chosen or not wanted <= {fold(enemy.id) for enemy in chosen}:
        raise Refusal("no_drops", say("There are no drops to roll for."))
    bonus = roll_bonus(state, roller, "drop_roll") + command.modifier
    title = say("{unit} rolls for drops", unit=roller.named) if roller else say("Drops")
    context.log(Event("drops", title, EVERYONE, "title"))
    tell_adjustment(context, command.modifier)
    for enemy in chosen:
        by_chance = [drop for drop in enemy.drops if not drop.fixed]
        faces = drop_dice(state, roller, bonus.dice, context) if by_chance else ()
        rows = rows_for(by_chance, sum(faces) + bonus.flat) if by_chance else []
        items = [item for drop in enemy.drops if drop.fixed or drop in rows for item in dropped(drop, context)]
        coins = sum(item.price for item in items) if command.as_gold else 0
        items = [] if command.as_gold else items
        name = say("An unseen enemy") if enemy.unseen else Name(enemy.name, "enemy")
        aside = f"{bonus.flat:+}" if bonus.flat and faces else ""
        line = Event("drop", name, EVERYONE, "row", faces, listed(items, coins), aside)
        if context.offstage and enemy not in state.session.fallen:
            line = replace(line, audience=GM_ONLY, otherwise=replace(line, text=say("An unseen enemy")))
        context.log(line)
        state = with_loot(picked_clean(state, enemy), items, coins)
    return state


def roll_treasure(state: State, command: RollTreasure, context: Context) -> State:
    context.actor.must_be_gm()
    roller = party_member(state, command.unit) if command.unit else None
    rank, value = party_rank(state) if command.rank is None else command.rank, command.value
    context.log(Event("treasure", table_title(command.table), EVERYONE, "title"))
    tell_adjustment(context, command.modifier if value is None else Amount())
    points, dice = command.modifier.flat, command.modifier.dice
    state = with_none_in_view(state)
    game = Game(with_session(state, prizes=capped(state.session.prizes + 1)), context)
    answerable = game.awaits("Seeks Treasure") or game.awaits("Rolls Treasure")
    if roller and value is None and answerable and not (command.average or state.flow.steps):
        # Once the players are asked nothing can be refused, so a roll that is off the table anyway is refused now.
        treasure_value(treasure.index(2, rank, points))
        seek_treasure(game, TreasureRoll(roller.id, command.table, rank, points, more_dice=dice))
        return finish(game)
    if value is None:
        faces, bonus = ((), 3 * dice) if command.average else rolled_for(game, roller, "treasure", command.table, dice)
        row = treasure.index(sum(faces) or treasure.AVERAGE_ROLL, rank, points + bonus)
        value = treasure_value(row)
        who = say("Average roll") if command.average else roller.named if roller else say("Treasure Roll")
        context.log(Event("treasure_roll", who, EVERYONE, "row", faces, row))
    return with_treasure(game.state, context, command.table, value, rank)


def add_prize(state: State, command: AddPrize, context: Context) -> State:
    context.actor.must_be_gm()
    _, item = shelves.take(Item, context.library, "items", command.item)
    if command.prefix:
        item = recipes.prefixed(
            item, shelves.take(Prefix, context.library, "prefixes", command.prefix)[1], command.name
        )
    announce(context, "prize", say("The party finds {item}.", item=term(item.name)))
    return with_session(with_loot(state, [item]), prizes=capped(state.session.prizes + prizes_in(state, item)))
