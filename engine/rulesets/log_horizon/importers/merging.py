"""The records of several files as one import, with the outcome of importing them one after another."""

from collections import Counter
from collections.abc import Sequence

from engine.core import limits
from engine.core.imports import Intake
from engine.core.reading import Json, fold
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.importers import library
from engine.rulesets.log_horizon.importers.batch import MODELS, Batch
from engine.rulesets.log_horizon.importers.importer import intake_of
from engine.rulesets.log_horizon.importers.readers.foundry import drop_spare_kinds

# The fields of a unit that name its skills and its items.
_NAMED_IN = {"skills": ("skills", "skill_ranks", "style"), "items": ("equipment", "inventory")}


def merged(files: Sequence[tuple[str, Intake]]) -> Intake:
    """Of a record that is given twice, the later is used. What a unit carries stays apart from the lists' copy."""
    batch, counts = Batch(), Counter[str]()
    loose: dict[tuple[str, str], tuple[str, Json]] = {}
    bundles: dict[str, Json] = {}
    for name, intake in files:
        more = counts + Counter({kind: len(found) for kind, found in intake.records.items()})
        if reason := _too_many(more):
            batch.rejected.append((name, reason))
            continue
        counts, batch.formats[intake.format] = more, None
        for kind in MODELS:
            for entry_id, entry in library.loose(intake.records, kind).items():
                _note_twice(batch, loose.get((kind, entry["source"]), ("", entry))[1], entry, entry["name"])
                loose[kind, entry["source"]] = entry_id, entry
        for unit_id, unit in intake.records.get("units", {}).items():
            bundle = library.bundle(intake.records, unit)
            _note_twice(batch, bundles.get(unit_id, bundle), bundle, unit["name"])
            bundles[unit_id] = bundle
    taken: set[tuple[str, str]] = set()

    def put(kind: str, entry_id: str, entry: Json) -> str:
        new_id, number = entry_id, 1
        while (kind, fold(new_id)) in taken:
            number += 1
            new_id = f"{entry_id[: limits.ID_LENGTH - 8]}_{number}"
        taken.add((kind, fold(new_id)))
        batch.records[kind][new_id] = entry
        return new_id

    for (kind, _), (entry_id, entry) in loose.items():
        put(kind, entry_id, entry)
    drop_spare_kinds(batch)
    for unit_id, bundle in bundles.items():
        unit = dict(bundle["unit"])
        for kind, fields in _NAMED_IN.items():
            ids = {entry_id: put(kind, entry_id, entry) for entry_id, entry in bundle[kind].items()}
            unit |= {field: _renamed(unit[field], ids) for field in fields if field in unit}
        put("units", unit_id, unit)
    return intake_of(batch)


def _too_many(counts: Counter[str]) -> Wording | None:
    if counts["units"] > limits.UNITS or max(counts.values()) > limits.SKILLS:
        return say("Together with the others it is too much for one import. Import it by itself.")
    return None


def _note_twice(batch: Batch, earlier: Json, later: Json, name: str) -> None:
    if earlier != later:
        batch.note(say("Given twice; the later one is used."), name)


def _renamed(named: str | list[str] | Json, ids: dict[str, str]) -> object:
    if isinstance(named, dict):
        return {ids.get(name, name): rank for name, rank in named.items()}
    return ids.get(named, named) if isinstance(named, str) else [ids.get(name, name) for name in named]
