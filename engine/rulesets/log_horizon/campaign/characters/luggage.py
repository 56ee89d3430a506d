"""The skills and items that a unit brings from a file, and what becomes of them when nobody has them any more.

`State.brought` notes each with a checksum. One that the GM wrote, or has edited since, matches no note and so stays.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from engine.core import limits
from engine.core.looks import unused_id
from engine.core.reading import fold
from engine.core.ruleset import Context
from engine.rulesets.log_horizon.model.effects import Lend
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.encounter.files import merged, with_entries
from engine.rulesets.log_horizon.rules.queries.brought import as_brought, note, place_noted
from engine.rulesets.log_horizon.rules.queries.threads import open_prompts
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
        kind, entry_id = place_noted(noted)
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


def _beside(
    there: dict[str, E], arriving: Mapping[str, E], fixed: set[str] | None
) -> tuple[dict[str, E], dict[str, str], dict[str, str]]:
    """All the entries, and the ids of the arrivals and of those that were there. Only the `fixed` never make way."""
    known = there if fixed is None else {name: entry for name, entry in there.items() if name in fixed}
    entries, ids = merged(known, arriving)
    wanted = {fold(name) for name in entries.keys() - known.keys()}
    moved: dict[str, str] = {}
    for name in there:
        if name not in known and fold(name) in wanted and entries.get(name) != there[name]:
            moved[name] = unused_id(name, (*there, *entries, *moved.values()))
    return {moved.get(name, name): entry for name, entry in there.items()} | entries, ids, moved


def _made_way(state: State, skills: dict[str, str], items: dict[str, str]) -> State:
    """The scene's units know their own entries by new ids."""
    actions = skills | {f"item:{old}": f"item:{new}" for old, new in items.items()}
    skill_ids, item_ids = {name: name for name in state.skills} | skills, {name: name for name in state.items} | items
    units = {}
    for name, unit in state.units.items():
        renamed = with_entries(unit, skill_ids, item_ids)
        units[name] = unit
        if renamed != unit:
            units[name] = replace(
                renamed,
                habits=tuple((actions.get(action, action), habit) for action, habit in unit.habits),
                muted=tuple(actions.get(action, action) for action in unit.muted),
            )
    ground = tuple((square, item_ids[item]) for square, item in state.ground)
    moved = {"skills": skills, "items": items}
    notes = [note(kind, moved[kind][old], one) for (kind, old), one in as_brought(state).items() if old in moved[kind]]
    return replace(state, units=units, ground=ground, brought=(*state.brought, *notes))


def unpacked(state: State, own: State, unit: Unit, context: Context, old: Unit | None = None) -> tuple[State, Unit]:
    """The table with the entries that the unit has in its `own` state, and the unit, which knows them by their new ids.

    A player's entries keep their ids and the scene's make way, since a changed id would tell of a secret namesake.
    """
    if old:
        state = state.with_unit(replace(old, skills=(), style="", equipment=(), inventory=()))
    everyone = _everyone(state, context)
    state = _swept(state, everyone)
    party = [one for one in everyone if one.is_pc]
    # An enemy's paused action holds ids of its own, and so does a question that one is asked.
    busy = {*(action.user for action in state.under_way), *(prompt.unit for prompt in open_prompts(state))}
    stay = context.actor.gm or not busy <= {one.id for one in party}
    skills, skill_ids, skills_moved = _beside(
        state.skills,
        {name: own.skills[name] for name in _HELD["skills"](unit)},
        None if stay else _held("skills", party),
    )
    items, item_ids, items_moved = _beside(
        state.items, {name: own.items[name] for name in _HELD["items"](unit)}, None if stay else _held("items", party)
    )
    notes = (
        *(note("skills", name, skills[name]) for name in skill_ids.values() if state.skills.get(name) != skills[name]),
        *(note("items", name, items[name]) for name in item_ids.values() if state.items.get(name) != items[name]),
    )
    if skills_moved or items_moved:
        state = _made_way(state, skills_moved, items_moved)
    state = replace(state, skills=skills, items=items, brought=tuple(dict.fromkeys((*state.brought, *notes))))
    return state, with_entries(unit, skill_ids, item_ids)
