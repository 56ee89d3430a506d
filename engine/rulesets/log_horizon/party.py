"""What belongs to the party, and what to a scene."""

from dataclasses import replace

from engine.board import Square
from engine.core.looks import fresh_id
from engine.core.party import PartyRules
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter.files import with_newcomer


def carry(source: State, destination: State) -> State:
    """The destination, with the source's party in place of its own. Each keeps the square that it had there."""
    state = replace(destination, session=source.session, gm_fate=source.gm_fate, options=source.options)
    for unit in source.party:
        there = destination.units.get(unit.id)
        if there and not there.is_pc:
            moved = replace(there, id=fresh_id(there.id, state.units.keys() | source.units.keys()))
            state, there = state.with_unit(moved), None
        at = there.at if there else destination.board.nearest(unit.at or Square(0, 0))
        state = with_newcomer(state, replace(unit, at=at), source.skills, source.items)
    return state


PARTY = PartyRules(carry)
