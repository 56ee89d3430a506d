"""What belongs to the party, and what to a scene."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace

from engine.core.party import PartyRules
from engine.rulesets.speedy.model.questions import Finding, Lead
from engine.rulesets.speedy.model.research import Goal, Library, Research, Spent
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import SETTINGS, Unit


@dataclass(frozen=True)
class Party:
    """With the ideas that it has used, and all of its research but the library that it is in, which a scene says."""

    units: dict[str, Unit] = field(default_factory=dict)
    ideas: tuple[str, ...] = ()
    libraries: dict[str, Library] = field(default_factory=dict)
    goals: dict[str, Goal] = field(default_factory=dict)
    day: int = 1
    round: int = 1
    spent: tuple[Spent, ...] = ()
    searched: tuple[str, ...] = ()
    delayed: tuple[str, ...] = ()
    asked: tuple[tuple[str, str, str], ...] = ()


_RESEARCH = [field.name for field in fields(Research) if field.name != "at"]


def _divide(party: Party, state: State) -> tuple[Party, State]:
    after = Party(party.units, state.ideas, **{name: getattr(state.research, name) for name in _RESEARCH})
    return party if after == party else after, replace(state, ideas=(), research=Research(at=state.research.at))


def _unite(own: State, party: Party) -> State:
    # The library, or the goal that a question is about, may have been removed in another scene.
    at = own.research.at if own.research.at in party.libraries else None
    research = Research(at=at, **{name: getattr(party, name) for name in _RESEARCH})
    questions = (one for one in own.questions if not isinstance(one, Lead | Finding) or one.goal in party.goals)
    return replace(own, ideas=party.ideas, research=research, questions=tuple(questions))


def _admit(party: Party, file: State, units: Sequence[Unit]) -> Party:
    found = file.research
    # A party with no library has yet to start its clock.
    clock = found if found.day > party.day or (not party.libraries and found.day == party.day) else party
    return Party(
        party.units | {unit.id: unit for unit in units},
        tuple(dict.fromkeys((*party.ideas, *file.ideas))),
        party.libraries | found.libraries | party.libraries,
        party.goals | found.goals | party.goals,
        spent=(*party.spent, *(die for die in found.spent if die.goal not in party.goals)),
        **{name: getattr(clock, name) for name in ("day", "round", "searched", "delayed", "asked")},
    )


def _unplayed(party: Party) -> Party:
    goals = {
        key: replace(goal, clues=tuple(replace(clue, found=False) for clue in goal.clues))
        for key, goal in party.goals.items()
    }
    return Party(libraries=party.libraries, goals=goals)


PARTY: PartyRules[State, Party] = PartyRules(
    Party,
    Unit,
    place=("place",),
    settings=SETTINGS,
    busy=lambda state: state.fighting or bool(state.questions),
    divide=_divide,
    unite=_unite,
    admit=_admit,
    unplayed=_unplayed,
    # A Hero Point must not play again a roll from the party's last visit.
    leave=lambda state: replace(state, moment=None),
    enter=lambda state, _: replace(state, moment=None),
)
