"""What follows when the GM has changed a unit or an entry."""

from dataclasses import replace

from engine.core.ruleset import Context
from engine.rulesets.log_horizon.model.items import SLOTS
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.guesses import most_hp
from engine.rulesets.log_horizon.rules.resolution import statuses
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game


def settled(state: State, context: Context) -> State:
    """After figures have changed, nobody has more HP than their maximum."""
    game = Game(state, context)
    for unit in state.units.values():
        if unit.hp > most_hp(state, unit):
            statuses.settle(game, unit.id)
    return finish(game)


def refitted(state: State) -> State:
    """After an item has changed, what no longer fits a slot goes to the inventory."""
    for unit in state.units.values():
        room, worn, stowed = dict(SLOTS), [], []
        for item_id in unit.equipment:
            item = state.items[item_id]
            if room.get(item.slot, 0) >= item.size:
                room[item.slot] -= item.size
                worn.append(item_id)
            else:
                stowed.append(item_id)
        if stowed:
            state = state.with_unit(replace(unit, equipment=tuple(worn), inventory=(*unit.inventory, *stowed)))
    return state
