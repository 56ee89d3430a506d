"""Equipment slots, the inventory, and what lies on the ground."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal
from engine.core.reading import spelling
from engine.core.words import say, series
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.items import SLOTS
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import figure


def on_the_ground(state: State, unit: Unit) -> list[str]:
    return [item for square, item in state.ground if square == unit.at]


def among(known: Iterable[str], names: Iterable[str]) -> tuple[str, ...]:
    """The ids that the names spell, each no more often than it is there."""
    left, found = list(known), []
    for name in names:
        if (item := spelling(left, name)) is None:
            raise Refusal("no_such_item", say("There is no “{name}” to hand.", name=name))
        left.remove(item)
        found.append(item)
    return tuple(found)


def rearranged(unit: Unit, action: Action) -> Unit:
    """Whatever is neither equipped nor dropped is in the inventory."""
    stowed = Counter((*unit.inventory, *unit.equipment, *action.picked_up)) - Counter((*action.names, *action.dropped))
    return replace(unit, equipment=action.names, inventory=tuple(stowed.elements()))


def room_left(state: State, unit: Unit) -> int:
    return figure(state, unit, "inventory_slots") - len(unit.inventory)


def objections_to_outfit(state: State, before: Unit, after: Unit) -> Iterator[Refusal]:
    items = [state.items[item] for item in after.equipment]
    for item in (state.items[item] for item in after.equipment if item not in before.equipment):
        if not item.slot:
            yield Refusal("not_equipment", say("{item} cannot be equipped.", item=item.name))
        elif item.rank > max(1, after.rank):
            yield Illegal("item_rank", say("{item} needs rank {rank}.", item=item.name, rank=item.rank))
    for slot, room in SLOTS.items():
        if sum(item.size for item in items if item.slot == slot) > room:
            names = series(*(item.name for item in items if item.slot == slot))
            yield Refusal("slots", say("These cannot all be equipped at once: {items}.", items=names))
    if room_left(state, after) < min(0, room_left(state, before)):
        yield Illegal("inventory", say("The inventory is full."))
