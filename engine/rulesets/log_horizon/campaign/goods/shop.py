"""What can be bought and sold."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign import sources
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.campaign.session import in_a_fight
from engine.rulesets.log_horizon.model.effects import Voucher
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.equipment import highest_rank
from engine.rulesets.log_horizon.rules.queries.hands import words_of
from engine.rulesets.log_horizon.rules.queries.scope import Scope


def off_the_market(state: State, item: Item) -> Iterator[Illegal]:
    if not belongings.in_shops(item) or not belongings.appraised(item):
        yield Illegal("not_for_sale", say("{item} is not for sale.", item=term(item.name)))
    elif belongings.is_magic(item) and not state.session.magic_for_sale:
        yield Illegal("magic_item", say("Magic items are for sale only if the GM says so."))


def voucher_for(state: State, unit: Unit, item: Item) -> Lasting | None:
    """The one that would pay for the item."""
    for voucher, giver, lasting in Scope(state, unit).held(Voucher):
        good = lasting in unit.lasting and giver.number(voucher.count) > 0
        rank = max(giver.number(voucher.rank), highest_rank(state, unit, item) if voucher.any_usable else 1)
        graded = not belongings.is_magic(item) or (
            0 < belongings.magic_grade(item) <= voucher.grade and not item.recipe
        )
        named = keys(voucher.voucher) & words_of(item) and keys(voucher.excluding).isdisjoint(words_of(item))
        if good and graded and named and item.rank <= rank:
            return lasting
    return None


def _redeemed(state: State, unit: Unit, voucher: Lasting) -> Unit:
    assert isinstance(voucher.effect, Voucher)
    held, left = list(unit.lasting), Scope(state, unit).number(voucher.effect.count) - 1
    held.remove(voucher)
    rest = [replace(voucher, effect=voucher.effect.but(count=Formula.of(left)))] if left else []
    return replace(unit, lasting=(*held, *rest))


def price_for(state: State, unit: Unit, item: Item) -> int:
    return 0 if voucher_for(state, unit, item) else item.price


def purchase(state: State, unit: Unit, item_id: str, item: Item) -> tuple[State, list[Refusal]]:
    voucher = voucher_for(state, unit, item)
    paid = state.with_unit(
        _redeemed(state, unit, voucher) if voucher else replace(unit, gold=capped(unit.gold - item.price))
    )
    after = belongings.receive(paid, unit.id, item, item_id, equip=True)
    stowed = len(after.units[unit.id].inventory) > len(unit.inventory)
    return after, [
        *in_a_fight(state),
        *sources.left_out(state, "items", item_id, item),
        *(one for one in off_the_market(state, item) if not (voucher and one.code == "magic_item")),
        *belongings.above_rank(item, highest_rank(state, unit, item)),
        *belongings.too_dear(0 if voucher else item.price, unit.gold),
        *(belongings.overloaded(after, after.units[unit.id]) if stowed else ()),
    ]


def sale_objections(state: State, unit: Unit, item_id: str) -> Iterator[Refusal]:
    yield from in_a_fight(state)
    yield from belongings.unappraised(state.items[item_id])
    if item_id not in unit.inventory and state.items[item_id].inventory_slots:
        yield from belongings.overloaded(state, belongings.without(unit, item_id))
