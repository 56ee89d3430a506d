"""Equipment slots, the inventory, and what lies on the ground."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.core import absences
from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal
from engine.core.reading import spelling
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import Equip, Pouch
from engine.rulesets.log_horizon.model.items import SLOTS, Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.model.wording.riders import condition
from engine.rulesets.log_horizon.rules.queries.figures import figure
from engine.rulesets.log_horizon.rules.queries.hands import THIS_ITEM, words_of
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.veils import as_offered

_ANY = key("Any")


def on_the_ground(state: State, unit: Unit) -> list[str]:
    return [item for square, item in state.ground if square == unit.at]


def among(known: Iterable[str], names: Iterable[str]) -> tuple[str, ...]:
    """The ids that the names spell, each no more often than it is there."""
    left, found = list(known), []
    for name in names:
        if (item := spelling(left, name)) is None:
            raise absences.no_item(name)
        left.remove(item)
        found.append(item)
    return tuple(found)


def rearranged(unit: Unit, action: Action) -> Unit:
    """Whatever is neither equipped nor dropped is in the inventory."""
    stowed = Counter((*unit.inventory, *unit.equipment, *action.picked_up)) - Counter((*action.names, *action.dropped))
    return replace(unit, equipment=action.names, inventory=tuple(stowed.elements()))


def _pouches(state: State, unit: Unit) -> list[tuple[Pouch, Scope, Lasting]]:
    """Those for anything come last, so as to hold what no other can."""
    return sorted(Scope(state, unit).held(Pouch), key=lambda held: _ANY in keys(held[0].pouch))


def room_left(state: State, unit: Unit) -> int:
    """Of the slots that hold anything."""
    state, loose = as_offered(state, unit), [state.items[item] for item in unit.inventory]
    for pouch, giver, _ in _pouches(state, unit):
        for item in [item for item in loose if _is_one_of(item, pouch.pouch)][: max(0, giver.number(pouch.slots))]:
            loose.remove(item)
    return figure(state, unit, "inventory_slots") - len(loose)


def exposed_items(state: State, unit: Unit) -> list[str]:
    """Its inventory, without what safe pouches hold. They hold the dearest."""
    loose = sorted(unit.inventory, key=lambda item: state.items[item].price)
    for pouch, giver, _ in _pouches(state, unit):
        fitting = [item for item in reversed(loose) if pouch.safe and _is_one_of(state.items[item], pouch.pouch)]
        for item in fitting[: max(0, giver.number(pouch.slots))]:
            loose.remove(item)
    return loose


def _is_one_of(item: Item, words: tuple[str, ...]) -> bool:
    return not keys(words).isdisjoint((_ANY, *words_of(item)))


def leaves_for(state: State, unit: Unit, item: Item) -> list[tuple[Equip, int]]:
    """The effects that let it equip the item, each with how many ranks above its own."""
    scope = Scope(as_offered(state, unit), unit)
    own = (one for one in item.effects if isinstance(one, Equip) and THIS_ITEM in keys(one.equip))
    found = [(leave, scope.number(leave.above)) for leave in own if scope.holds(leave.when)]
    held = scope.held(Equip)
    return found + [(leave, giver.number(leave.above)) for leave, giver, _ in held if _is_one_of(item, leave.equip)]


def ranks_above(state: State, unit: Unit) -> int:
    """The most by which any item that it may equip can pass its rank."""
    return max([0, *(giver.number(leave.above) for leave, giver, _ in Scope(state, unit).held(Equip))])


def highest_rank(state: State, unit: Unit, item: Item) -> int:
    return max(1, unit.rank + max((above for _, above in leaves_for(state, unit, item)), default=0))


def _slots_taken(state: State, unit: Unit, items: list[Item]) -> list[str]:
    """One that may be held takes a hand once its own slots are full."""
    taken: list[str] = []
    holdable = [any(leave.in_hand for leave, _ in leaves_for(state, unit, item)) for item in items]
    for may_hold, item in sorted(zip(holdable, items, strict=True), key=lambda pair: pair[0]):
        full = taken.count(item.slot) >= SLOTS.get(item.slot, 0)
        taken += ["hand" if may_hold and full else item.slot] * item.size
    return taken


def suits(state: State, unit: Unit, item: Item) -> bool:
    """Whether the unit, which has it on, meets what it requires."""
    scope = Scope(as_offered(state, unit), unit)
    scope.source = item.name
    return scope.holds(item.requires)


def objections_to_outfit(state: State, before: Unit, after: Unit) -> Iterator[Refusal]:
    items = [state.items[item] for item in after.equipment]
    for item in (state.items[item] for item in after.equipment if item not in before.equipment):
        if not item.slot:
            yield Refusal("not_equipment", say("{item} cannot be equipped.", item=term(item.name)))
        elif item.rank > highest_rank(state, after, item):
            yield Illegal("item_rank", say("{item} needs rank {rank}.", item=term(item.name), rank=item.rank))
    for item_id in dict.fromkeys(after.equipment):
        item = state.items[item_id]
        # What the GM has let it wear is not questioned again.
        if not suits(state, after, item) and (item_id not in before.equipment or suits(state, before, item)):
            words = say("{item} requires: {condition}", item=term(item.name), condition=condition(item.requires))
            yield Illegal("requires", words)
    taken = _slots_taken(state, after, items)
    for slot, room in SLOTS.items():
        if taken.count(slot) > room:
            names = series(*(term(item.name) for item in items if item.slot == slot))
            yield Refusal("slots", say("These cannot all be equipped at once: {items}.", items=names))
    if room_left(state, after) < min(0, room_left(state, before)):
        yield Illegal("inventory", say("The inventory is full."))
