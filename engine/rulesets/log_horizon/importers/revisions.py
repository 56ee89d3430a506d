"""The better readings on offer for a host's library and a table's scenes, and putting them in place."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.core.copies import replace
from engine.core.reading import Json
from engine.core.ruleset import Library
from engine.rulesets.log_horizon.importers.batch import MODELS
from engine.rulesets.log_horizon.importers.rereading import NOBODY, Owner, Rereading, is_dated, is_untouched, reread
from engine.rulesets.log_horizon.model.seals import digest
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Figures, Unit
from engine.rulesets.log_horizon.rules.queries.figures import bare_of_totals
from engine.rulesets.log_horizon.rules.queries.scope import Scope

_MARKS = ("manual", "partial", "full")


@dataclass(slots=True)
class Revision:
    """One reading, for every copy of an entry."""

    key: str
    rereading: Rereading
    shelved: bool = False
    holders: dict[str, None] = field(default_factory=dict)

    @property
    def untouched(self) -> bool:
        return is_untouched(self.rereading, self.shelved)

    @property
    def less_automatic(self) -> bool:
        return _MARKS.index(self.rereading.new.automated) < _MARKS.index(self.rereading.old.automated)

    @property
    def advised(self) -> bool:
        return self.untouched and not self.less_automatic


class _Copy(NamedTuple):
    kind: str
    id: str
    key: str
    rereading: Rereading


def _copies(kind: str, documents: Iterable[tuple[str, Json]], owner: Owner = NOBODY) -> Iterator[_Copy]:
    for entry_id, document in documents:
        if is_dated(document) and (found := reread(kind, document, owner)):
            yield _Copy(kind, entry_id, digest([kind, found.old.export(), owner]), found)


def _on_shelves(library: Library) -> Iterator[_Copy]:
    for kind in MODELS:
        yield from _copies(kind, library.get(kind, {}).items())


def _of_enemy(bundle: Json) -> Iterator[_Copy]:
    skills = bundle.get("skills", {})
    if any(map(is_dated, skills.values())):
        owner = Owner.enemy(bundle["unit"].get("tags", ()), (skill.get("text", "") for skill in skills.values()))
        yield from _copies("skills", skills.items(), owner)
    yield from _copies("items", bundle.get("items", {}).items())


def _holds(unit: Unit, kind: str, entry_id: str) -> bool:
    return entry_id in (dict(unit.skills) if kind == "skills" else (*unit.equipment, *unit.inventory))


def has_reading(entry: Entry) -> bool:
    """False, and cheaply, for most of what was never imported."""
    return bool(entry.source or getattr(entry, "prefix", ""))


def _in_scene(state: State) -> Iterator[tuple[_Copy, list[Unit]]]:
    shelves: dict[str, Mapping[str, Entry]] = {"skills": state.skills, "items": state.items}
    for kind, entries in shelves.items():
        for entry_id, entry in entries.items():
            if not has_reading(entry):
                continue
            holders, owner = [unit for unit in state.units.values() if _holds(unit, kind, entry_id)], NOBODY
            if entry.source.startswith("enemy:"):
                texts = [state.skills[skill].text for unit in holders[:1] for skill, _ in unit.skills] or [entry.text]
                owner = Owner.enemy(holders[0].tags if holders else (), texts)
            for copy in _copies(kind, [(entry_id, entry.export())], owner):
                # It may be of a character who is away, whose figures could not be kept.
                if holders or owner != NOBODY or not _is_passive(copy.rereading):
                    yield copy, holders


def _is_passive(rereading: Rereading) -> bool:
    new = rereading.new
    return rereading.differs and (new.timing == "Constant" if isinstance(new, Skill) else bool(new.effects))


def has_dated(library: Library) -> bool:
    bundled = (bundle.get("skills", {}) for bundle in library.get("enemies", {}).values())
    shelves = (*(library.get(kind, {}) for kind in MODELS), *bundled)
    return any(is_dated(document) for shelf in shelves for document in shelf.values())


def revisions(library: Library, scenes: Iterable[State]) -> dict[str, Revision]:
    """Also for entries whose reading has not changed: they only get their origin."""
    found: dict[str, Revision] = {}

    def note(copy: _Copy, shelved: bool, *holders: str) -> None:
        revision = found.setdefault(copy.key, Revision(copy.key, copy.rereading))
        revision.shelved |= shelved
        revision.holders |= dict.fromkeys(holders)

    for state in scenes:
        for copy, holders in _in_scene(state):
            note(copy, False, *(unit.name for unit in holders))
    for copy in _on_shelves(library):
        note(copy, True)
    for bundle in library.get("enemies", {}).values():
        for copy in _of_enemy(bundle):
            note(copy, True, bundle["unit"].get("name", ""))
    return found


def revised_library(library: Library, keys: set[str]) -> Iterator[tuple[tuple[str, str], Json]]:
    for copy in _on_shelves(library):
        if copy.key in keys:
            yield (copy.kind, copy.id), copy.rereading.new.export()
    for enemy_id, before in library.get("enemies", {}).items():
        bundle = before
        for copy in _of_enemy(before):
            if copy.key in keys:
                entries = bundle[copy.kind] | {copy.id: copy.rereading.new.export()}
                bundle = bundle | {copy.kind: entries, "unit": {**copy.rereading.bearer, **bundle["unit"]}}
        if bundle is not before:
            yield ("enemies", enemy_id), bundle


def revised_scene(state: State, keys: set[str]) -> State:
    after, changed = state, set()
    for copy, holders in _in_scene(state):
        if copy.key in keys:
            after = replace(after, **{copy.kind: getattr(after, copy.kind) | {copy.id: copy.rereading.new}})
            changed |= {unit.id for unit in holders}
            for unit in holders if copy.rereading.bearer else ():
                after = after.with_unit(_with_unset(after.units[unit.id], copy.rereading.bearer))
    for unit in state.party:
        if unit.id in changed and has_sheet_totals(state, unit):
            after = after.with_unit(replace(after.units[unit.id], figures=_same_totals(state, after, unit)))
    return after


def _with_unset(unit: Unit, fields: Mapping[str, Any]) -> Unit:
    blank = Unit(unit.id, unit.name)
    return replace(unit, **{name: one for name, one in fields.items() if getattr(unit, name) == getattr(blank, name)})


def has_sheet_totals(state: State, unit: Unit) -> bool:
    """It came from a character sheet, whose figures include what its skills give, whether or not that was read."""
    from_ccfolia = any(state.skills[skill].source.startswith("ccfolia:") for skill, _ in unit.skills)
    return unit.is_pc and (from_ccfolia or bool(re.match(r"pc_[0-9]", unit.id)))


def _same_totals(before: State, after: State, unit: Unit) -> Figures:
    rested = replace(unit, statuses=(), lasting=())
    scope, totals = Scope(replace(before, units={}, props={}), rested), {}
    for stat in Figures.model_fields.keys() - {"weapon_range"}:
        value = scope.value(stat)
        totals[stat] = value.flat if isinstance(getattr(unit.figures, stat), int) else value
    return bare_of_totals(after, replace(rested, figures=unit.figures.but(**totals)))
