"""What belongs to the party, and what to a scene."""

from dataclasses import dataclass, field

from engine.core.party import PartyRules
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import PART_IN_FIGHT, Unit


@dataclass(frozen=True)
class Party:
    units: dict[str, Unit] = field(default_factory=dict)


PARTY: PartyRules[State, Party] = PartyRules(
    Party,
    Unit,
    place=(*PART_IN_FIGHT, "distant"),
    settings=("look", "auto_defend"),
    busy=lambda state: state.fighting or bool(state.flow.steps),
)
