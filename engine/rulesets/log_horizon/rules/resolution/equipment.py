"""Equipment slots, the inventory, and what lies on the ground."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.reading import spelling
from engine.core.words import say, series
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.items import SLOTS
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import figure
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import settle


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


def change_equipment(game: Game, action: Action) -> None:
    unit, ground = game.unit(action.user), list(game.state.ground)
    assert unit.at
    held = Counter((*unit.inventory, *unit.equipment, *action.picked_up))
    # Somebody may have taken an item while the action waited for an answer.
    if Counter(action.picked_up) - Counter(on_the_ground(game.state, unit)) or Counter(action.names) - held:
        return
    for item in action.picked_up:
        ground.remove((unit.at, item))
    ground += [(unit.at, item) for item in action.dropped]
    game.state = replace(game.state, ground=tuple(ground)).with_unit(rearranged(unit, action))
    names = series(*(game.state.items[item].name for item in action.names)) if action.names else "—"
    tell(game, "equipped", say("Equipped"), unit, names)
    settle(game, unit.id)


def lose_item(game: Game, unit_id: str, item: str) -> bool:
    unit = game.unit(unit_id)
    for place in ("inventory", "equipment"):
        if item in (items := list(getattr(unit, place))):
            items.remove(item)
            game.change(unit_id, **{place: tuple(items)})
            return True
    return False


def hand_over(game: Game, giver_id: str, receiver_id: str, item: str) -> None:
    if not lose_item(game, giver_id, item):
        return
    receiver, name = game.unit(receiver_id), game.state.items[item].name
    if room_left(game.state, receiver) > 0 or receiver.at is None:
        game.change(receiver_id, inventory=(*receiver.inventory, item))
        tell(game, "received", say("{unit} receives {item}.", unit=receiver.named, item=name), receiver)
    else:
        game.state = replace(game.state, ground=(*game.state.ground, (receiver.at, item)))
        tell(game, "dropped", say("{unit} has no room, so {item} falls.", unit=receiver.named, item=name), receiver)
