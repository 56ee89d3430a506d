"""Drop Item Rolls and Treasure Rolls. What they give lies in the party's loot until it is shared out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, Id, Label, Many, Number, fold, one_of
from engine.core.ruleset import Context
from engine.core.words import Name, Wording, say, series, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.common import (
    announce,
    capped,
    gold,
    own_character,
    party_member,
    party_rank,
    with_session,
)
from engine.rulesets.log_horizon.campaign.goods import belongings, recipes
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.items import Drop, Item, Prefix
from engine.rulesets.log_horizon.model.session import MOST_LOOT, Fallen
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.drops import unlooted
from engine.rulesets.log_horizon.rules.queries.scope import Scope

MONEY, MATERIALS, VALUABLES = TABLES = ("Money", "Materials", "Valuables")
TreasureTable = Annotated[str, one_of(*TABLES)]
# fmt: off
CURIOS = (
    "Tarnished Locket", "Bolt of Dyed Silk", "Jar of Rare Spice", "Carved Game Piece", "Old Survey Map",
    "Silver Hairpin", "Amber Bead String", "Lacquered Flute", "Clockwork Songbird", "Gilded Prayer Book",
)
# fmt: on
_MOST_OF_A_DROP = 50


class RollDrops(Document):
    """`unit` rolls, with its bonuses. With no `enemies`, it rolls for all of the fallen."""

    unit: Id | None = None
    enemies: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()
    as_gold: bool = False


class RollTreasure(Document):
    table: TreasureTable = MONEY
    unit: Id | None = None
    rank: Count | None = None
    modifier: Number = 0
    average: bool = False
    # The GM's own figure, in place of the table's.
    value: Count | None = None


class AddPrize(Document):
    """An item of the library, and with `prefix` a prefixed item made from it."""

    item: Id
    prefix: Label = ""
    name: Label = ""


def roll_bonus(state: State, unit: Unit | None, stat: str) -> Amount:
    return Scope(state, unit).bonus(stat) if unit else Amount()


def with_loot(state: State, items: Sequence[Item], coins: int = 0) -> State:
    if len(state.session.loot) + len(items) > MOST_LOOT:
        raise Refusal("too_much_loot", say("Share out or sell some of the loot first."))
    return with_session(state, loot=(*state.session.loot, *items), gold=capped(state.session.gold + coins))


def listed(items: Sequence[Item], coins: int = 0) -> Wording:
    names = [item.name for item in items]
    parts = [
        series(term(name), f"×{names.count(name)}", separator=" ") if names.count(name) > 1 else term(name)
        for name in dict.fromkeys(names)
    ]
    return series(*parts, gold(coins) if coins else None) if parts or coins else say("Nothing")


def _dropped(drop: Drop, context: Context) -> list[Item]:
    """A drop that is named as an item of the library is that item."""
    known = shelves.readable(Item, shelves.matching(shelves.shelf(context.library, "items"), drop.name)[:5])
    tags = drop.tags or ("Valuable",)
    material = belongings.is_core_material(tags) or belongings.catalyst_rank(*tags)
    glyph = "crystal-cluster" if material else "open-treasure-chest"
    price = min(limits.NUMBER, drop.price + drop.per_pip * sum(context.dice.roll(drop.dice)))
    plain = Item(name=drop.name or "Spoils", glyph=glyph, text=drop.text, price=price, tags=tags)
    item = next((item for item in known.values() if item.name == drop.name), plain)
    return [item] * min(drop.count, _MOST_OF_A_DROP)


def _rows_for(drops: Sequence[Drop], total: int) -> list[Drop]:
    """A roll past either end of the table reads its nearest row."""
    total = max(total, min(drop.least for drop in drops))
    if all(drop.most for drop in drops):
        total = min(total, max(drop.most for drop in drops))
    return [drop for drop in drops if drop.least <= total <= (drop.most or total)]


def roll_drops(state: State, command: RollDrops, context: Context) -> State:
    if command.unit is None or command.as_gold:
        context.actor.must_be_gm()
    roller = own_character(state, context.actor, command.unit) if command.unit else None
    fallen, wanted = unlooted(state, context.actor), {fold(enemy) for enemy in command.enemies}
    chosen = [enemy for enemy in fallen if not wanted or fold(enemy.id) in wanted]
    if not chosen or not wanted <= {fold(enemy.id) for enemy in chosen}:
        raise Refusal("no_drops", say("There are no drops to roll for."))
    bonus = roll_bonus(state, roller, "drop_roll")
    title = say("{unit} rolls for drops", unit=roller.named) if roller else say("Drops")
    context.log(Event("drops", title, EVERYONE, "title"))
    for enemy in chosen:
        by_chance = [drop for drop in enemy.drops if not drop.fixed]
        faces = context.dice.roll(max(1, 1 + bonus.dice)) if by_chance else ()
        rows = _rows_for(by_chance, sum(faces) + bonus.flat) if by_chance else []
        items = [item for drop in enemy.drops if drop.fixed or drop in rows for item in _dropped(drop, context)]
        coins = sum(item.price for item in items) if command.as_gold else 0
        items = [] if command.as_gold else items
        name = say("An unseen enemy") if enemy.unseen else Name(enemy.name, "enemy")
        aside = f"{bonus.flat:+}" if bonus.flat and faces else ""
        context.log(Event("drop", name, EVERYONE, "row", faces, listed(items, coins), aside))
        state = with_loot(_picked_clean(state, enemy), items, coins)
    return state


def _picked_clean(state: State, enemy: Fallen) -> State:
    others = tuple(other for other in state.session.fallen if other is not enemy)
    if len(others) < len(state.session.fallen):
        return with_session(state, fallen=others)
    return state.with_unit(replace(state.units[enemy.id], drops=()))


def treasure_value(row: int) -> int:
    """A roll that penalties take under the table reads its first row."""
    value = treasure.gold(max(row, treasure.FIRST_ROW))
    if value is None:
        raise Refusal(
            "off_the_table",
            say("The Treasure Table ends at {last}. Past it, the GM names the value.", last=treasure.LAST_ROW),
        )
    return value


def treasure_worth(table: str, value: int, rank: int) -> tuple[list[Item], int]:
    """Items and coins of about this value."""
    if table == MATERIALS:
        grade, count = treasure.catalysts_worth(value, rank)
        found = [belongings.catalyst(grade)] * count
        return found, max(0, value - sum(item.price for item in found))
    if table == VALUABLES:
        name = CURIOS[value % len(CURIOS)]
        return [Item(name=name, glyph="open-treasure-chest", tags=("Valuable",), price=value)], 0
    return [], value


def table_title(table: str) -> Wording:
    return {
        MONEY: say("Treasure: money"),
        MATERIALS: say("Treasure: materials"),
        VALUABLES: say("Treasure: valuables"),
    }[table]


def roll_treasure(state: State, command: RollTreasure, context: Context) -> State:
    context.actor.must_be_gm()
    roller = party_member(state, command.unit) if command.unit else None
    rank, value = party_rank(state) if command.rank is None else command.rank, command.value
    context.log(Event("treasure", table_title(command.table), EVERYONE, "title"))
    if value is None:
        bonus = Amount() if command.average else roll_bonus(state, roller, "treasure_roll")
        faces = () if command.average else context.dice.roll(max(1, 2 + bonus.dice))
        row = treasure.index(sum(faces) or treasure.AVERAGE_ROLL, rank, command.modifier + bonus.flat)
        value = treasure_value(row)
        who = say("Average roll") if command.average else roller.named if roller else say("Treasure Roll")
        context.log(Event("treasure_roll", who, EVERYONE, "row", faces, row))
    items, coins = treasure_worth(command.table, value, rank)
    context.log(Event("found", listed(items, coins), EVERYONE, "result", aside=gold(value) if items else ""))
    return with_session(with_loot(state, items, coins), prizes=capped(state.session.prizes + 1))


def prizes_in(state: State, item: Item) -> int:
    """How many Prizes an item stands in for. A magic item counts at three quarters of its price."""
    usual = treasure.gold(treasure.index(treasure.AVERAGE_ROLL, party_rank(state))) or treasure_value(treasure.LAST_ROW)
    worth = treasure.as_reward(item.price) if belongings.is_magic(item) else item.price
    return max(1, round(worth / usual))


def add_prize(state: State, command: AddPrize, context: Context) -> State:
    context.actor.must_be_gm()
    _, item = shelves.take(Item, context.library, "items", command.item)
    if command.prefix:
        item = recipes.prefixed(
            item, shelves.take(Prefix, context.library, "prefixes", command.prefix)[1], command.name
        )
    announce(context, "prize", say("The party finds {item}.", item=term(item.name)))
    return with_session(with_loot(state, [item]), prizes=capped(state.session.prizes + prizes_in(state, item)))
