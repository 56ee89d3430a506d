"""What belongs to the party, and what to a scene."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.core.party import PartyRules
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import Unit
from engine.rulesets.speedy.research.library import Goal, Library, Spent


@dataclass(frozen=True)
class Party:
    """With the ideas that it has used, and what it has found in libraries. A scene says which library it is in."""

    units: dict[str, Unit] = field(default_factory=dict)
    ideas: tuple[str, ...] = ()
    libraries: dict[str, Library] = field(default_factory=dict)
    goals: dict[str, Goal] = field(default_factory=dict)
    day: int = 1
    spent: tuple[Spent, ...] = ()


def _divide(party: Party, state: State) -> tuple[Party, State]:
    found = state.research
    after = Party(party.units, state.ideas, found.libraries, found.goals, found.day, found.spent)
    own = replace(state, ideas=(), research=replace(found, libraries={}, goals={}, day=1, spent=()))
    return party if after == party else after, own


def _unite(own: State, party: Party) -> State:
    research = replace(own.research, libraries=party.libraries, goals=party.goals, day=party.day, spent=party.spent)
    # The library may have been removed in another scene.
    research = research if research.at in party.libraries else replace(research, at=None)
    return replace(own, ideas=party.ideas, research=research)


def _admit(party: Party, file: State, units: Sequence[Unit]) -> Party:
    found = file.research
    return Party(
        party.units | {unit.id: unit for unit in units},
        tuple(dict.fromkeys((*party.ideas, *file.ideas))),
        party.libraries | found.libraries | party.libraries,
        party.goals | found.goals | party.goals,
        max(party.day, found.day),
        (*party.spent, *(die for die in found.spent if die.goal not in party.goals)),
    )


PARTY: PartyRules[State, Party] = PartyRules(
    Party,
    Unit,
    place=("place",),
    settings=("look",),
    busy=lambda state: state.fighting or bool(state.questions),
    divide=_divide,
    unite=_unite,
    admit=_admit,
    # A Hero Point must not play again a roll from the party's last visit.
    leave=lambda state: replace(state, moment=None),
    enter=lambda state, _: replace(state, moment=None),
)
