"""What follows when the GM has changed a unit or an entry."""

from dataclasses import replace

from engine.core.events import Event
from engine.core.knowledge import witnesses
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.model.items import SLOTS
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge
from engine.rulesets.log_horizon.rules.resolution import statuses
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game


def settled(state: State, context: Context) -> State:
    """After figures have changed, nobody has more HP than their maximum."""
    game = Game(state, context)
    for unit in state.units.values():
        if unit.hp > max_hp(state, unit):
            statuses.settle(game, unit.id)
    return finish(game)


def log_change(before: State, after: State, unit: Unit, context: Context) -> None:
    """In a fight, those who see someone are told that the GM has changed them, but not how."""
    if before.fighting:
        audience = witnesses(common_knowledge(before), common_knowledge(after), unit.id)
        context.log(Event("edited", say("The GM edits {unit}.", unit=unit.named), audience, "override"))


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
