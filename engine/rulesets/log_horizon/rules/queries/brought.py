"""What came from a character's file. Its author may have guessed the names of secrets, so it cannot call on them."""

import json
import zlib

from engine.rulesets.log_horizon.model.effects import Summon, every_effect
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.state import State


def note(kind: str, entry_id: str, entry: Entry) -> str:
    """For `State.brought`. An entry that the GM wrote, or has edited since, matches none."""
    return f"{kind}/{entry_id}/{zlib.crc32(json.dumps(entry.export(), sort_keys=True).encode()):x}"


def calls_from_a_file(state: State, user: str, name: str) -> bool:
    """Whether a character has a summons of that name, or one that picks, just as a file gave it."""
    unit = state.units.get(user)
    if not (unit and unit.is_pc and state.brought):
        return False
    held: list[tuple[str, str, Entry]] = [("skills", one, state.skills[one]) for one, _ in unit.skills]
    # A consumable is gone from the pack by the time that it works.
    held += (("items", one, item) for one, item in state.items.items())
    return any(_calls(entry, name) and note(kind, one, entry) in state.brought for kind, one, entry in held)


def _calls(entry: Entry, name: str) -> bool:
    effects = every_effect(
        (*entry.effects, *(entry.action.effects if isinstance(entry, Item) and entry.action else ()))
    )
    return any(isinstance(one, Summon) and (one.pick or name in (one.summon, one.instead)) for one in effects)


def foes_skills(state: State) -> frozenset[str]:
    """Those that only enemies have."""
    ours = {skill for unit in state.party for skill, _ in unit.skills}
    return frozenset(skill for unit in state.units.values() for skill, _ in unit.skills) - ours
