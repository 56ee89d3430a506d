"""Units come and go. An id is never used again, and a removal reaches the seats and the other scenes."""

from collections.abc import Collection
from random import Random

from engine.core.copies import replace
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.ruleset import Context
from engine.core.viewer import GM
from engine.core.words import say
from engine.table.state import Table


def question_open() -> Refusal:
    return Refusal("prompt_open", say("A question is still open. Answer or abandon it first."))


def released(table: Table, units: Collection[str]) -> Table:
    """The table with no seat controlling these units."""
    for seat in table.seats.values():
        if any(unit in units for unit in seat.units):
            table = table.with_seat(replace(seat, units=tuple(unit for unit in seat.units if unit not in units)))
    return table


def settled(before: Table, after: Table, scene: str) -> Table:
    """After a change in one scene."""
    was, now = before.stages.get(scene), after.stages.get(scene)
    if was and now and was.places.order == now.places.order and before.party.units.keys() == after.party.units.keys():
        return after
    if gone := before.party.units.keys() - after.party.units.keys():
        after = _struck_out(before, after, gone, scene)
    return reconciled(after)


def reconciled(table: Table) -> Table:
    """Every id is noted as used, and each seat holds only units that there are."""
    ids = (*table.unit_ids, *table.party.units, *(unit for stage in table.stages.values() for unit in stage.own.units))
    away = tuple(unit for unit in table.away if unit in table.party.units)
    table = replace(table, unit_ids=tuple(dict.fromkeys(ids)), away=away)
    return released(table, {unit for seat in table.seats.values() for unit in seat.units} - playable(table))


def playable(table: Table) -> set[str]:
    """The units that a seat may hold: the party's, and those of the scene that it is in."""
    return {*table.party.units} - {*table.away} | {*table.stages[table.live].own.units}


def _struck_out(before: Table, after: Table, gone: set[str], done: str) -> Table:
    """Remove members from the other scenes by the rules, since a fight there may be waiting for them."""
    for scene, stage in after.stages.items():
        if scene == done or stage is not before.stages.get(scene) or gone.isdisjoint(stage.places.units):
            continue
        state = before.state_in(scene)
        if scene == before.live and before.ruleset.prompts(state):
            raise question_open()
        if leaving := [unit for unit in state.units if unit in gone and unit in stage.places.units]:
            # Nobody hears of it, and the dice of whatever goes on there are not this command's.
            state = before.ruleset.apply(state, {"do": "remove", "units": leaving}, Context(GM, Dice(Random(0))))
        after = replace(after, stages=after.stages | {scene: before.with_state(scene, state).stages[scene]})
    return after
