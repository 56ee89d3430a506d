"""What belongs to the party, and what to a scene."""

from dataclasses import dataclass, field, replace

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


PARTY: PartyRules[State, Party] = PartyRules(
    Party,
    Unit,
    place=("at", "turn", "thrown", "cards_with"),
    settings=("look", "openings", "defends", "lets_allies_pass"),
    busy=lambda state: state.fight is not None or bool(state.exchanges),
    seat=lambda state, unit: arrive(state, state.units[unit]),
    leave=_leave,
)
