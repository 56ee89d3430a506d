"""The skills and items that a unit brings from a file, and what becomes of them when nobody has them any more.

`State.brought` notes each with a checksum. One that the GM wrote, or has edited since, matches no note and so stays.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from engine.core import limits
from engine.core.ruleset import Context
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.model.effects import Lend
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.encounter.files import OWN_MARK, merged, with_entries, within_limit
from engine.rulesets.log_horizon.rules.queries.brought import as_brought, note
from engine.rulesets.log_horizon.rules.queries.veils import may_pry

E = TypeVar("E", bound=Entry)
# For one more character at its largest.
_ROOM = 400
_HELD: dict[str, Callable[[Unit], Iterable[str]]] = {
    "skills": lambda unit: (skill for skill, _ in unit.skills),
    "items": lambda unit: (*unit.equipment, *unit.inventory),
}


def _held(kind: str, units: Iterable[Unit]) -> set[str]:
    return {entry_id for unit in units for entry_id in _HELD[kind](unit)}


def _swept(state: State, everyone: list[Unit]) -> State:
    entries: dict[str, Any] = {"skills": dict(state.skills), "items": dict(state.items)}
    used = {kind: _held(kind, everyone) for kind in _HELD}
    loans = (one.effect for unit in everyone for one in unit.lasting)
    if lent := keys(name for loan in loans if isinstance(loan, Lend) for name in loan.lend):
        used["skills"] |= {name for name, skill in state.skills.items() if key(skill.name) in lent}
    used["items"] |= {item for _, item in state.ground}
    # While an effect of theirs lasts, it must be known for a file's: see `queries/guesses.py`.
    lasting = {one.source for unit in everyone for one in unit.lasting}
    for (kind, entry_id), entry in as_brought(state).items():
        if entry.name in lasting and may_pry(entry):
            used[kind].add(entry_id)
    notes = []
    for noted in state.brought:
        kind, entry_id = noted.rpartition("/")[0].split("/", 1)
        if entry_id in used[kind]:
            notes.append(noted)
        elif entry_id in entries[kind] and note(kind, entry_id, entries[kind][entry_id]) == noted:
            del entries[kind][entry_id]
    return replace(state, brought=tuple(notes), **entries)


def _everyone(state: State, context: Context) -> list[Unit]:
    return [*state.units.values(), *(one for one in context.members.values() if one.id not in state.units)]


def with_room(state: State, context: Context, every_unused: bool = False) -> State:
    """A scene that is all but full, without the earlier copies of what the party has. Format 1 noted none of those."""
    for kind in _HELD:
        entries: dict[str, Entry] = getattr(state, kind)
        if len(entries) > limits.SKILLS - _ROOM:
            everyone = _everyone(state, context)
            used = _held(kind, everyone) | {item for _, item in state.ground if kind == "items"}
            ours = _held(kind, (one for one in everyone if one.is_pc))
            names = {one.name for name, one in entries.items() if every_unused or name in ours}
            kept = {name: one for name, one in entries.items() if name in used or one.edited or one.name not in names}
            state = replace(state, **{kind: kept}) if len(kept) < len(entries) else state  # type: ignore[arg-type]
    return state


def _own_id(entry_id: str, entry: E, there: Mapping[str, E]) -> str:
    """It rests only on what players have brought. It is spelt like the file's, so commands and formulas take either."""
    stem = entry_id.rstrip(OWN_MARK)[: limits.ID_LENGTH - 8]
    ids = (f"{stem}{OWN_MARK}" if number == 1 else f"{stem}_{number}{OWN_MARK}" for number in count(1))
    return next(one for one in ids if _is_free(one, entry, there))


def _is_free(entry_id: str, entry: E, there: Mapping[str, E]) -> bool:
    return there.get(entry_id, entry) == entry


def _apart(
    kind: str, there: dict[str, E], arriving: Mapping[str, E], ours: set[str]
) -> tuple[dict[str, E], dict[str, str]]:
    """As `merged`, for a player. Only what the party has, or the starter content does, keeps its id."""
    entries, ids, shipped = dict(there), {}, starter()[kind]
    for name, entry in arriving.items():
        public = name in ours or (name in shipped and shelves.parsed(type(entry), name, shipped[name]) == entry)
        ids[name] = name if public and _is_free(name, entry, entries) else _own_id(name, entry, entries)
        entries.setdefault(ids[name], entry)
    return within_limit(entries), ids


def _with_habits(unit: Unit, skill_ids: Mapping[str, str], item_ids: Mapping[str, str]) -> Unit:
    """Those that it kept from its earlier self follow its entries to their new ids."""
    ids = {**skill_ids, **{f"item:{old}": f"item:{new}" for old, new in item_ids.items()}}
    habits = tuple((ids.get(action, action), habit) for action, habit in unit.habits)
    return replace(unit, habits=habits, muted=tuple(ids.get(action, action) for action in unit.muted))


def unpacked(state: State, own: State, unit: Unit, context: Context, old: Unit | None = None) -> tuple[State, Unit]:
    """The table with the entries that the unit has in its `own` state, and the unit, which knows them by their new ids.

    A player's get ids of their own whether or not theirs are taken. So they learn of no secret namesake, and the GM's
    entries keep their ids in every scene.
    """
    if old:
        state = state.with_unit(replace(old, skills=(), style="", equipment=(), inventory=()))
    everyone = _everyone(state, context)
    state = _swept(state, everyone)
    entries: dict[str, Any] = {}
    ids, notes = {}, list(state.brought)
    for kind, held in _HELD.items():
        there, arriving = getattr(state, kind), {name: getattr(own, kind)[name] for name in held(unit)}
        ours = _held(kind, (one for one in everyone if one.is_pc))
        entries[kind], ids[kind] = merged(there, arriving) if context.actor.gm else _apart(kind, there, arriving, ours)
        notes += (note(kind, name, entries[kind][name]) for name in ids[kind].values() if name not in there)
    state = replace(state, brought=tuple(dict.fromkeys(notes)), **entries)
    return state, _with_habits(with_entries(unit, ids["skills"], ids["items"]), ids["skills"], ids["items"])
