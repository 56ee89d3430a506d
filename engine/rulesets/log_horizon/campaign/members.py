"""The members of the party, and whose they are."""

from collections.abc import Iterable
from dataclasses import replace

from engine.core.absences import Absent
from engine.core.errors import Refusal
from engine.core.reading import spelling
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.log_horizon.model.career import Career
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.treasure import average_rank
from engine.rulesets.log_horizon.model.units import Unit


def career_of(unit: Unit) -> Career:
    return unit.career or Career()


def with_career(unit: Unit, **changes: object) -> Unit:
    return replace(unit, career=career_of(unit).but(**changes))


def party_member(state: State, unit: str) -> Unit:
    party = {member.id: member for member in state.party}
    known = spelling(party, unit)
    if known is None:
        raise Absent(
            "unknown_unit",
            say("That character is no longer in the party."),
            say("“{name}” is not one of the party.", name=unit),
        )
    return party[known]


def party_members(state: State, units: Iterable[str]) -> list[Unit]:
    chosen = {member.id: member for member in (party_member(state, unit) for unit in units)}
    if not chosen:
        raise Refusal("nobody_chosen", say("Choose at least one character."))
    return list(chosen.values())


def own_character(state: State, viewer: Viewer, unit: str) -> Unit:
    member = party_member(state, unit)
    viewer.must_control(member.id)
    return member


def own_characters(state: State, viewer: Viewer) -> list[Unit]:
    return [member for member in state.party if viewer.controls(member.id)]


def party_rank(state: State) -> int:
    return average_rank([member.rank for member in state.party])
