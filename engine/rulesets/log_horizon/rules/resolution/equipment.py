"""Equipment slots, the inventory, and what lies on the ground."""

from collections import Counter

from engine.core.copies import replace
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.rules.queries.equipment import on_the_ground, rearranged, room_left
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import settle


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
    names = series(*(term(game.state.items[item].name) for item in action.names)) if action.names else "—"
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
    receiver, name = game.unit(receiver_id), term(game.state.items[item].name)
    if room_left(game.state, receiver) > 0 or receiver.at is None:
        game.change(receiver_id, inventory=(*receiver.inventory, item))
        tell(game, "received", say("{unit} receives {item}.", unit=receiver.named, item=name), receiver)
    else:
        game.change_state(ground=(*game.state.ground, (receiver.at, item)))
        tell(game, "dropped", say("{unit} has no room, so {item} falls.", unit=receiver.named, item=name), receiver)


def swap_hands(game: Game, unit_id: str) -> None:
    unit = game.unit(unit_id)
    held = list(unit.equipment)
    places = [place for place, item in enumerate(held) if game.state.items[item].is_weapon]
    if len(places) > 1:
        held[places[0]], held[places[1]] = held[places[1]], held[places[0]]
        game.change(unit_id, equipment=tuple(held))
        tell(game, "equipped", say("main weapon"), unit, term(game.state.items[held[places[0]]].name))
