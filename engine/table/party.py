"""The party exists once. This joins it to a scene for the rules, and takes it out again afterwards."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.looks import unused_id
from engine.core.memo import per_table
from engine.core.party import PartyRules
from engine.core.reading import spelling
from engine.core.words import say

Rules: TypeAlias = PartyRules[Any, Any]


class Stage(NamedTuple):
    """A scene without the party: a state with its own units alone, and where each member stands."""

    own: Any
    places: Any


def id_taken(name: str) -> Refusal:
    words = say(
        "{name} in that scene has the same id as one of the party. Duplicate it and remove the original.", name=name
    )
    return Refusal("id_taken", words)


def present(rules: Rules, party: Any, stage: Stage, away: Collection[str]) -> list[str]:
    """The members who are in the scene. A fight keeps those that it has, and an enemy keeps an id that it had first."""
    if rules.busy(stage.own):
        return [unit for unit in party.units if unit in stage.places.units]
    return [unit for unit in party.units if unit not in away and unit not in stage.own.units]


@per_table
def _placed(member: Any, place: Any) -> Any:
    return replace(member, **{name: getattr(place, name) for name in place.__slots__})


def joined(rules: Rules, party: Any, stage: Stage, away: Collection[str]) -> Any:
    own, places = rules.unite(stage.own, party), stage.places.units
    members = present(rules, party, stage, away)
    units = own.units | {unit: _placed(party.units[unit], places[unit]) for unit in members if unit in places}
    state = replace(own, units={unit: units[unit] for unit in (*stage.places.order, *units) if unit in units})
    for unit in members:
        if unit not in places:
            state = rules.seat(replace(state, units=state.units | {unit: party.units[unit]}), unit)
    return state


def parted(rules: Rules, party: Any, stage: Stage, before: Any, after: Any) -> tuple[Any, Stage]:
    """The party and the scene once the joined state `before` has become `after`. What is unchanged stays the same."""
    own_units, places = stage.own.units, stage.places
    if after.units is not before.units or places.order != tuple(after.units):
        members, standing, own_units = dict(party.units), {}, {}
        for name, unit in after.units.items():
            if not rules.is_member(unit):
                own_units[name] = unit
            elif unit is before.units.get(name) and name in places.units:
                standing[name] = places.units[name]
            elif name in stage.own.units and name in members:
                raise id_taken(unit.name)
            else:
                members[name] = _kept(members.get(name), replace(unit, **rules.nowhere))
                standing[name] = _kept(places.units.get(name), place_of(rules, unit))
        for name in before.units.keys() - standing.keys() - stage.own.units.keys():
            members.pop(name, None)
        party = party if members == party.units else replace(party, units=members)
        places = _kept(places, rules.places_type(tuple(after.units), standing))
    party, own = rules.divide(party, replace(after, units=own_units))
    return party, Stage(own, places)


def _kept(old: Any, new: Any) -> Any:
    return old if old == new else new


def place_of(rules: Rules, unit: Any) -> Any:
    return rules.place_type(*[getattr(unit, name) for name in rules.place])


def admitted(rules: Rules, party: Any, state: Any, strangers: Collection[str] = ()) -> tuple[Any, Stage]:
    """A scene as a file has it. Its party's units join the table's, unless that has them already.

    One that has the id of any of these `strangers` gets another.
    """
    units = {}
    for name, unit in state.units.items():
        if rules.is_member(unit) and (known := spelling(party.units, name)):
            name = known
        elif rules.is_member(unit) and spelling(strangers, name):
            name = unused_id(name, (*strangers, *state.units, *party.units))
        units[name] = unit if name == unit.id else replace(unit, id=name)
    members = {name: unit for name, unit in units.items() if rules.is_member(unit)}
    new: Sequence[Any] = [replace(unit, **rules.nowhere) for name, unit in members.items() if name not in party.units]
    if rules.admit:
        party = rules.admit(party, state, new)
    else:
        party = replace(party, units=party.units | {unit.id: unit for unit in new})
    own = replace(state, units={name: unit for name, unit in units.items() if name not in members})
    places = rules.places_type(tuple(units), {name: place_of(rules, unit) for name, unit in members.items()})
    party, own = rules.divide(party, rules.unite(own, party))
    return party, Stage(own, places)
