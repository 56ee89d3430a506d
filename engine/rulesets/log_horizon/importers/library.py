"""Imported records go into the host's library: a record that is there already is updated, unless it was corrected."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from engine.core.looks import fresh_id
from engine.core.reading import Json
from engine.core.ruleset import Library
from engine.rulesets.log_horizon.campaign.sources import IMPORTED_ENEMY
from engine.rulesets.log_horizon.content.shelves import catalogue
from engine.rulesets.log_horizon.importers.batch import MODELS
from engine.rulesets.log_horizon.rules.encounter import files

# Each enemy's unit as it was last imported. Where the library's differs from it, someone has corrected it.
AS_IMPORTED = "imported_enemies"
Outcome = Literal["new", "updated", "same", "kept"]


class Change(NamedTuple):
    kind: str
    # Its id in the import, and in the library.
    arriving_as: str
    shelved_as: str
    document: Json
    outcome: Outcome


def carried_by(unit: Json) -> dict[str, list[str]]:
    return {"skills": unit.get("skills", []), "items": [*unit.get("equipment", ()), *unit.get("inventory", ())]}


def loose(records: Mapping[str, Mapping[str, Json]], kind: str) -> dict[str, Json]:
    """Those that belong to no unit."""
    owned = {entry for unit in records.get("units", {}).values() for entry in carried_by(unit).get(kind, ())}
    return {entry_id: entry for entry_id, entry in records.get(kind, {}).items() if entry_id not in owned}


def bundle(records: Mapping[str, Mapping[str, Json]], unit: Json) -> Json:
    return {"unit": unit} | {kind: {i: records[kind][i] for i in ids} for kind, ids in carried_by(unit).items()}


def with_corrections(arriving: Mapping[str, Json], *known: Mapping[str, Json]) -> dict[str, Json]:
    """Each arrival, or in its place the corrected record of the same source. A later shelf wins."""
    corrected = {entry.get("source"): entry for shelf in known for entry in shelf.values() if entry.get("edited")}
    return {entry_id: corrected.get(entry.get("source") or "", entry) for entry_id, entry in arriving.items()}


def changes(records: Mapping[str, Mapping[str, Json]], library: Library) -> Iterator[Change]:
    taken = catalogue(library)
    for kind in MODELS:
        shelf, ids = library.get(kind, {}), set(taken[kind])
        by_source = {entry["source"]: entry_id for entry_id, entry in shelf.items() if entry.get("source")}
        for entry_id, entry in loose(records, kind).items():
            if (old_id := by_source.get(entry.get("source"))) is None:
                ids.add(new_id := fresh_id(entry_id, ids))
                yield Change(kind, entry_id, new_id, entry, "new")
            elif shelf[old_id].get("edited"):
                yield Change(kind, entry_id, old_id, shelf[old_id], "kept")
            else:
                yield Change(kind, entry_id, old_id, entry, "same" if shelf[old_id] == entry else "updated")
    for unit_id, unit in records.get("units", {}).items():
        if unit.get("side") != "party":
            yield from _enemy(unit_id, bundle(records, unit), library)


def shelved(records: Json, library: Library) -> Library:
    after = {kind: dict(entries) for kind, entries in library.items()}
    for change in changes(records, library):
        after.setdefault(change.kind, {})[change.shelved_as] = change.document
    return after


def _enemy(unit_id: str, arriving: Json, library: Library) -> Iterator[Change]:
    # Its own prefix keeps it apart from the starter content and from what the GM wrote.
    shelved_as = f"{IMPORTED_ENEMY}{unit_id}"[:80]
    yield Change(AS_IMPORTED, unit_id, shelved_as, arriving["unit"], "same")
    old, before = (library.get(kind, {}).get(shelved_as) for kind in ("enemies", AS_IMPORTED))
    if old is None:
        yield Change("enemies", unit_id, shelved_as, arriving, "new")
        return
    merged = {
        kind: {**old.get(kind, {}), **with_corrections(arriving[kind], old.get(kind, {}))}
        for kind in ("skills", "items")
    }
    unit = _three_way(before or old["unit"], old["unit"], arriving["unit"], merged)
    document = bundle(merged, unit)
    outcome: Outcome = "kept" if document != arriving else "same" if document == old else "updated"
    yield Change("enemies", unit_id, shelved_as, document, outcome)


def _three_way(before: Json, corrected: Json, arriving: Json, entries: Json) -> Json:
    """The arriving unit, but for the fields that were corrected since the import before."""
    if before == corrected:
        return arriving
    before, corrected, arriving = (_as_written(unit, entries) for unit in (before, corrected, arriving))
    fields = {
        name: (corrected if corrected.get(name) != before.get(name) else arriving).get(name)
        for name in arriving | corrected
    }
    return {name: value for name, value in fields.items() if value is not None}


def _as_written(unit: Json, entries: Json) -> Json:
    """In the one spelling that the editor saves."""
    known = {kind: {entry: entries[kind].get(entry, {}) for entry in ids} for kind, ids in carried_by(unit).items()}
    state = files.start({"units": {"unit": unit}, **known})
    return files.write_unit(state, state.units["unit"])
