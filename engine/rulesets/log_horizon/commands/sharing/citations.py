"""A scene's file without the publisher's words: it is `like` entries that whoever opens it has to import."""

from contextlib import suppress
from typing import Any

from engine.core.errors import Refusal
from engine.core.reading import Json
from engine.core.shelving import Library, Need
from engine.rulesets.log_horizon.campaign.shelves import face_fields
from engine.rulesets.log_horizon.content.references import resolved
from engine.rulesets.log_horizon.importers.library import carried_by
from engine.rulesets.log_horizon.rules.encounter import files

_CARRIED = ("skills", "items")
# A spreadsheet is how a GM brings in their own work.
_OWN_SOURCE = "sheet:"
_PRINTED = ("text", "origin", "meta", "source")


def is_official(document: Json) -> bool:
    if "unit" in document:
        return any(is_official(skill) for skill in document.get("skills", {}).values())
    source = document.get("source", "")
    return bool(source or document.get("origin")) and not source.startswith(_OWN_SOURCE)


def _need(library: Library, kind: str, entry: str) -> Need:
    return Need(kind, entry, str(face_fields(library[kind][entry]).get("name") or entry))


def _by_source(library: Library, kind: str) -> dict[str, tuple[str, Json, Need]]:
    """What to call each imported skill or item, its document, and the entry that it comes with."""
    found = {}
    for enemy, bundle in library.get("enemies", {}).items():
        for entry, document in bundle.get(kind, {}).items():
            # A GM's own enemy may have borrowed it, but only the imported one is there for others to import.
            if enemy.startswith("imported_"):
                found[document.get("source", "")] = f"{enemy}/{entry}", document, _need(library, "enemies", enemy)
    for entry, document in library.get(kind, {}).items():
        found[document.get("source", "")] = entry, document, _need(library, kind, entry)
    found.pop("", None)
    return found


def _differences(own: Json, original: Json) -> Json:
    """A field that only the original has is emptied, since a file leaves out those that are empty."""
    emptied = {name: type(value)() for name, value in original.items() if name not in own and value}
    return {name: value for name, value in own.items() if original.get(name) != value} | emptied


def _wordless(value: Any, name: str) -> Any:
    """For what nobody could import, such as an item crafted from an official one: its rules alone."""
    if isinstance(value, dict):
        kept = {field: inner for field, inner in value.items() if field not in _PRINTED}
        return {field: name if field == "manual" else _wordless(inner, name) for field, inner in kept.items()}
    return [_wordless(inner, name) for inner in value] if isinstance(value, list) else value


def _reads_alike(document: Json, cited: Json, library: Library) -> bool:
    with suppress(Refusal):
        theirs, ours = files.start(resolved(cited, library)), files.start(document)
        return theirs.units == ours.units
    return False


def _cited_unit(unit: Json, entries: Json, enemy: str, library: Library) -> Json:
    alone = {"unit": {name: value for name, value in unit.items() if name not in ("at", "gm_notes")}}
    own = {kind: {entry: entries[kind][entry] for entry in ids} for kind, ids in carried_by(unit).items()}
    state = files.start(resolved({"units": {"unit": {"like": enemy}}}, library))
    cited = {"like": enemy} | _differences(unit, files.write_unit(state, state.units["unit"]))
    # Its skills are cited one by one, under the ids that they have in this scene.
    cited |= {name: unit[name] for name in ("skills", "skill_ranks", "equipment", "inventory") if name in unit}
    tried = {"unit": {name: value for name, value in cited.items() if name not in ("at", "gm_notes")}}
    if _reads_alike(own | {"units": alone}, own | {"units": tried}, library):
        return cited
    return {name: value for name, value in unit.items() if name != "text"}


def citing(document: Json, library: Library) -> tuple[Json, list[Need]]:
    units, cited, needs = dict(document.get("units", {})), dict(document), dict[tuple[str, str], Need]()
    for kind in _CARRIED:
        used = {entry for unit in units.values() for entry in carried_by(unit)[kind]}
        used |= {item for items in document.get("ground", {}).values() for item in items}
        known, cited[kind] = _by_source(library, kind), {}
        for entry, own in document.get(kind, {}).items():
            if not is_official(own):
                cited[kind][entry] = own
            elif entry in used and own.get("source") in known:
                like, original, needs[kind, entry] = known[own["source"]]
                # Unless the GM has edited it, it differs only by being of another import.
                changes = {name: value for name, value in own.items() if original.get(name) != value}
                edits = {name: value for name, value in changes.items() if own.get("edited") and name not in _PRINTED}
                cited[kind][entry] = {"like": like} | edits
            elif entry in used:
                cited[kind][entry] = _wordless(own, own.get("name", entry))
    for name, unit in units.items():
        enemies = [need.id for skill in unit.get("skills", ()) if (need := needs.get(("skills", skill)))]
        if enemies := [enemy for enemy in enemies if enemy in library.get("enemies", {})]:
            units[name] = _cited_unit(unit, {"items": {}} | document, max(enemies, key=enemies.count), library)
        elif any(is_official(document["skills"][skill]) for skill in unit.get("skills", ())):
            units[name] = {field: value for field, value in unit.items() if field != "text"}
    return {name: value for name, value in (cited | {"units": units}).items() if value}, list(needs.values())
