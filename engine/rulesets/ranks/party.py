"""What belongs to the party, and what to a scene."""

from engine.core.party import PartyRules
from engine.rulesets.ranks.model.state import State


def carry(old: State, new: State) -> State:
    party = (unit.in_place_of(new.units.get(unit.id)) for unit in old.units.values() if not unit.secret)
    return new.put(*party)


PARTY = PartyRules(carry)
