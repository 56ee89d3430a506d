"""What belongs to the party, and what to a scene."""

from dataclasses import dataclass, field, replace
from itertools import cycle

from engine.core.party import PartyRules
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules.placement import arrive
from engine.rulesets.fanwar.rules.turns import at_rest


@dataclass(frozen=True)
class Party:
    units: dict[str, Unit] = field(default_factory=dict)


def _leave(state: State) -> State:
    """The Goodies gather what they threw."""
    for unit in state.team("party"):
        state = state.with_unit(replace(unit, thrown=(), missiles=at_rest(unit).missiles))
    return state


def _muster(state: State, together: bool) -> State:
    """One to a space, so those for whom the entrance has no room stand next to it."""
    squares = sorted(state.board.entrance)
    members = list(state.team("party")) if squares else []
    for unit in members:
        state = state.with_unit(replace(unit, at=None))
    for unit, square in zip(members, cycle(squares), strict=False):
        state = arrive(state, replace(unit, at=square))
    return state


def _spare(past: State, now: State) -> State:
    """A player's hand for their Baddies changes holder as they come and go, and takes along what was drawn since."""
    for baddie in now.team("enemy"):
        holder, heir = baddie.cards_with, past.units[baddie.id].cards_with if baddie.id in past.units else None
        if holder and heir and holder in now.hands and (holder not in past.units or heir not in now.units):
            hands = {name: hand for name, hand in past.hands.items() if name != holder}
            past = replace(past, hands=hands | {heir: now.hands[holder]})
    return past


PARTY: PartyRules[State, Party] = PartyRules(
    Party,
    Unit,
    place=("at", "turn", "thrown", "cards_with"),
    settings=("look", "openings", "defends", "lets_allies_pass"),
    busy=lambda state: state.fight is not None or bool(state.exchanges),
    seat=lambda state, unit: arrive(state, state.units[unit]),
    leave=_leave,
    muster=_muster,
    spare=_spare,
)
