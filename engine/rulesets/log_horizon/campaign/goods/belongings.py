"""What a character carries, and what it is worth."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.knowledge import Knowledge
from engine.core.looks import fresh_id
from engine.core.reading import fold, spelling, tidy
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.members import career_of
from engine.rulesets.log_horizon.model.items import SLOTS, Item
from engine.rulesets.log_horizon.model.session import Session
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.treasure import catalyst_price
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.encounter.files import merged
from engine.rulesets.log_horizon.rules.queries.equipment import highest_rank, leaves_for, room_left, suits
from engine.rulesets.log_horizon.rules.queries.figures import figure
from engine.rulesets.log_horizon.rules.queries.knowledge import WORKINGS

MOST_CARRIED = 200
_FULL_PRICE = keys(("Valuable", "Core Material", "Magic Catalyst", "換金", "コア素材"))
_CORE = keys(("Core Material", "コア素材"))
_NOT_SOLD = keys(("Not for Sale", "非売品"))
_ADDED_VALUE = re.compile(r"(?:addedvalue|付加価値)([0-9]{1,7})")
_CATALYST = re.compile(r"(?:magiccatalyst|魔触媒)([0-9]{1,3})")


def magic_grade(item: Item) -> int:
    grades = (re.fullmatch("m([1-7])", fold(tag)) for tag in item.tags)
    return max((int(grade[1]) for grade in grades if grade), default=0)


def grade_name(grade: int) -> Wording:
    return say("Magic Item") if grade <= 3 else say("Artifact") if grade <= 6 else say("Phantasmal")


def is_magic(item: Item) -> bool:
    return bool(magic_grade(item) or item.prefix)


def is_core_material(tags: tuple[str, ...]) -> bool:
    return not _CORE.isdisjoint(keys(tags))


def in_shops(item: Item) -> bool:
    return _NOT_SOLD.isdisjoint(keys(item.tags))


def catalyst_rank(*words: str) -> int:
    """The rank that an item's name or tags give it as a Magic Catalyst, or 0."""
    found = (_CATALYST.search(fold(word)) for word in words)
    return next((int(match[1]) for match in found if match), 0)


def catalyst(rank: int) -> Item:
    name = f"Magic Catalyst {rank}"
    return Item(name=name, glyph="crystal-cluster", tags=(name,), rank=rank, price=catalyst_price(rank) or 0)


def sale_price(item: Item) -> int:
    full = is_magic(item) or catalyst_rank(*item.tags) or not _FULL_PRICE.isdisjoint(keys(item.tags))
    added = sum(int(found[1]) for tag in item.tags if (found := _ADDED_VALUE.fullmatch(fold(tag))))
    return added + (item.price if full else item.price // 10)


def enriched(state: State, unit: Unit, item_id: str, value: int) -> State:
    """One of its copies of the item sells for so much more."""
    item, place = state.items[item_id], "inventory" if item_id in unit.inventory else "equipment"
    tags = [tag for tag in item.tags if not _ADDED_VALUE.fullmatch(fold(tag))][:63]
    value += sale_price(item) - sale_price(item.but(tags=tuple(tags)))
    items, ids = merged(state.items, {item_id: item.but(tags=(*tags, f"Added Value {capped(value)}"), source="")})
    held = list(getattr(unit, place))
    held[held.index(item_id)] = ids[item_id]
    unit = replace(unit, inventory=tuple(held)) if place == "inventory" else replace(unit, equipment=tuple(held))
    return replace(state, items=items).with_unit(unit)


def appraised(item: Item) -> bool:
    return item.analyze == "Auto"


def is_known(item: Item, known: Knowledge) -> bool:
    """Whether more than its name may be shown."""
    return appraised(item) or known.knows(WORKINGS)


def unappraised(item: Item) -> Iterator[Illegal]:
    if not appraised(item):
        yield Illegal("not_appraised", say("{item} has to be appraised first.", item=term(item.name)))


def carried(unit: Unit, item: str) -> str:
    known = spelling((*unit.inventory, *unit.equipment), item)
    if known is None:
        raise Refusal("not_carried", say("{unit} does not have that item.", unit=unit.named))
    return known


def without(unit: Unit, item: str) -> Unit:
    """Less one of the item: from the inventory if it is there."""
    place = "inventory" if item in unit.inventory else "equipment"
    held = list(getattr(unit, place))
    held.remove(item)
    return replace(unit, inventory=tuple(held)) if place == "inventory" else replace(unit, equipment=tuple(held))


def fits_a_slot(item: Item, equipped: list[Item]) -> bool:
    used = sum(other.size for other in equipped if other.slot == item.slot)
    return bool(item.slot) and used + item.size <= SLOTS[item.slot]


def receive(state: State, unit_id: str, item: Item, item_id: str = "", equip: bool = False) -> State:
    """Into the inventory; with `equip`, into a slot that is free for it."""
    unit, wanted = state.units[unit_id], item_id or fresh_id(tidy(item.name), ())
    if len(unit.inventory) >= MOST_CARRIED:
        raise Refusal("too_many_items", say("A character carries at most {most} items.", most=MOST_CARRIED))
    items, ids = merged(state.items, {wanted: item})
    wearing = replace(unit, equipment=(*unit.equipment, ids[wanted]))
    if (
        equip
        and suits(replace(state, items=items), wearing, item)
        and item.rank <= highest_rank(state, unit, item)
        and fits_a_slot(item, [items[held] for held in unit.equipment])
    ):
        unit = wearing
    else:
        unit = replace(unit, inventory=(*unit.inventory, ids[wanted]))
    return replace(state, items=items).with_unit(unit)


def overloaded(state: State, unit: Unit) -> Iterator[Illegal]:
    if room_left(state, unit) < 0:
        slots = figure(state, unit, "inventory_slots")
        yield Illegal("inventory_full", say("{unit} has only {slots} inventory slots.", unit=unit.named, slots=slots))


def above_rank(item: Item, rank: int) -> Iterator[Illegal]:
    if item.rank > max(rank, 1):
        yield Illegal("item_rank", say("{item} needs rank {rank}.", item=term(item.name), rank=item.rank))


def too_dear(price: int, purse: int) -> Iterator[Illegal]:
    if price > purse:
        yield Illegal("gold", say("That costs {price} G, and there is only {purse} G.", price=price, purse=purse))


def unsuited(session: Session, state: State, unit: Unit, main_class: str, item: Item) -> Wording | None:
    """A warning and never a refusal, as the rules that we follow lack the table of who can equip what."""
    table = session.equippable_tags
    governed = keys(item.tags) & keys(tag for tags in table.values() for tag in tags)
    if item.slot and main_class in table and governed and governed.isdisjoint(keys(table[main_class])):
        allowed = any(not leave.rank_only for leave, _ in leaves_for(state, unit, item))
        return None if allowed else say("Unusual gear for a {job}", job=term(main_class))
    return None


def class_of(unit: Unit) -> str:
    build = career_of(unit).build
    return build.main_class if build else ""
