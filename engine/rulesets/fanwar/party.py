"""What belongs to the party, and what to a scene."""

from dataclasses import replace

from engine.core import limits
from engine.core.party import PartyRules
from engine.rulesets.fanwar.editing.encounter import arrive
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.play.turns import at_rest


def carry(old: State, new: State) -> State:
    """The Goodies keep their wounds and gear. Where the new scene already has them, they stand where it says."""
    for unit in old.team("party"):
        twin = new.units.get(unit.id)
        if twin is None and len(new.units) < limits.UNITS:
            new = arrive(new, replace(at_rest(unit), at=None))
        elif twin is not None and twin.side == "party":
            new = new.with_unit(replace(at_rest(unit), at=twin.at, turn=twin.turn))
    return new


PARTY = PartyRules(carry)
