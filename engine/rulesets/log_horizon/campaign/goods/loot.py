"""Drops and treasure. What is found lies in the party's loot until it is shared out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import one_of
from engine.core.ruleset import Context
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.amounts import capped, gold
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.campaign.members import party_rank
from engine.rulesets.log_horizon.campaign.session import with_session
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.items import Drop, Item
from engine.rulesets.log_horizon.model.session import MOST_LOOT, Fallen
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.units import Unit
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


def roll_bonus(state: State, unit: Unit | None, stat: str) -> Amount:
    return Scope(state, unit).bonus(stat) if unit else Amount()


def drop_dice(state: State, unit: Unit | None, more: int, context: Context) -> tuple[int, ...]:
    faces = context.dice.roll(min(limits.DICE, max(1, 1 + more)))
    if 1 in faces and roll_bonus(state, unit, "drop_rerolls").flat > 0:
        context.log(Event("drop", say("Reroll"), EVERYONE, "row", faces))
        return context.dice.roll(len(faces))
    return faces


def with_treasure(state: State, context: Context, table: str, value: int, rank: int) -> State:
    items, coins = treasure_worth(table, value, rank)
    context.log(Event("found", listed(items, coins), EVERYONE, "result", aside=gold(value) if items else ""))
    return with_loot(state, items, coins)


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


def dropped(drop: Drop, context: Context) -> list[Item]:
    """A drop that is named as an item of the library is that item."""
    known = shelves.readable(Item, shelves.matching(shelves.shelf(context.library, "items"), drop.name)[:5])
    tags = drop.tags or ("Valuable",)
    material = belongings.is_core_material(tags) or belongings.catalyst_rank(*tags)
    glyph = "crystal-cluster" if material else "open-treasure-chest"
    price = min(limits.NUMBER, drop.price + drop.per_pip * sum(context.dice.roll(drop.dice)))
    plain = Item(name=drop.name or "Spoils", glyph=glyph, text=drop.text, price=price, tags=tags)
    item = next((item for item in known.values() if item.name == drop.name), plain)
    return [item] * min(drop.count, _MOST_OF_A_DROP)


def rows_for(drops: Sequence[Drop], total: int) -> list[Drop]:
    """A roll past either end of the table reads its nearest row."""
    total = max(total, min(drop.least for drop in drops))
    if all(drop.most for drop in drops):
        total = min(total, max(drop.most for drop in drops))
    return [drop for drop in drops if drop.least <= total <= (drop.most or total)]


def picked_clean(state: State, enemy: Fallen) -> State:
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


def prizes_in(state: State, item: Item) -> int:
    """How many Prizes an item stands in for. A magic item counts at three quarters of its price."""
    usual = treasure.gold(treasure.index(treasure.AVERAGE_ROLL, party_rank(state))) or treasure_value(treasure.LAST_ROW)
    worth = treasure.as_reward(item.price) if belongings.is_magic(item) else item.price
    return max(1, round(worth / usual))


def only_for_selling(item: Item) -> bool:
    useful = item.slot or item.action or belongings.is_core_material(item.tags)
    return belongings.appraised(item) and not (useful or belongings.catalyst_rank(item.name, *item.tags))
