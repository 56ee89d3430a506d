"""What came from a character's file. Its author may have guessed the names of secrets, so it cannot call on them."""

import json
import zlib
from collections.abc import Iterator

from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.effects import Lend, PlaceProp, Summon
from engine.rulesets.log_horizon.model.items import Item, all_effects
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.vocabulary import key

# Stands for the name of a summons that lets its user pick.
_ANY = ""


@per_record
def _checksum(entry: Entry) -> int:
    return zlib.crc32(json.dumps(entry.export(), sort_keys=True).encode())


def note(kind: str, entry_id: str, entry: Entry) -> str:
    """For `State.brought`. An entry that the GM wrote, or has edited since, matches none."""
    return f"{kind}/{entry_id}/{_checksum(entry):x}"


def place_noted(noted: str) -> tuple[str, str]:
    """The kind and the id that a note is about."""
    kind, entry_id = noted.rpartition("/")[0].split("/", 1)
    return kind, entry_id


@per_table
def _as_brought(
    notes: tuple[str, ...], skills: dict[str, Skill], items: dict[str, Item]
) -> dict[tuple[str, str], Entry]:
    found: dict[tuple[str, str], Entry] = {}
    for noted in notes:
        kind, entry_id = place_noted(noted)
        entry = skills.get(entry_id) if kind == "skills" else items.get(entry_id)
        if entry and note(kind, entry_id, entry) == noted:
            found[kind, entry_id] = entry
    return found


def as_brought(state: State) -> dict[tuple[str, str], Entry]:
    """The entries that are just as a file gave them, by their kinds and ids."""
    return _as_brought(state.brought, state.skills, state.items) if state.brought else {}


def _calls(entry: Entry) -> Iterator[tuple[str, str]]:
    for effect in all_effects(entry):
        if isinstance(effect, Summon):
            names = (_ANY,) if effect.pick else filter(None, (effect.summon, effect.instead))
            yield from (("enemies", key(name)) for name in names)
        elif isinstance(effect, PlaceProp):
            yield "props", key(effect.place_prop)
        elif isinstance(effect, Lend):
            yield from (("skills", key(name)) for name in effect.lend)


@per_table
def _called(brought: dict[tuple[str, str], Entry]) -> frozenset[tuple[str, str]]:
    return frozenset(call for entry in brought.values() for call in _calls(entry))


def calls_from_a_file(state: State, user: str, kind: str, name: str) -> bool:
    """Whether a file may be why this entry is asked for. It can pass its effects on, to an ally or a prop."""
    unit = state.units.get(user)
    if not state.brought or (unit and not unit.is_pc):
        return False
    called = _called(as_brought(state))
    return (kind, key(name)) in called or (unit is not None and kind == "enemies" and (kind, _ANY) in called)


def is_for_players(skill: Skill) -> bool:
    """Of the library's: one that the builder offers, or an EX Power."""
    return bool(skill.category) or "EX Power" in skill.tags


def withheld_skills(state: State, user: str) -> frozenset[str]:
    """Those that a character cannot lend: what only enemies have, and from a file whatever else is the GM's."""
    ours = {skill for unit in state.party for skill, _ in unit.skills}
    found = {skill for unit in state.units.values() for skill, _ in unit.skills}
    if (brought := as_brought(state)) and any(kind == "skills" for kind, _ in _called(brought)):
        spare = (one for one in state.skills.items() if ("skills", one[0]) not in brought)
        found |= {
            name
            for name, skill in spare
            if "EX Power" not in skill.tags and calls_from_a_file(state, user, "skills", skill.name)
        }
    return frozenset(found - ours)
