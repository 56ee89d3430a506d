"""Imported records as an encounter file, for `entaku convert`."""

from collections import Counter
from collections.abc import Iterator

from engine.core.reading import Json
from engine.core.words import Wording, say


def entries_of(records: Json) -> Iterator[Json]:
    return (entry for kind in ("skills", "items", "prefixes") for entry in records.get(kind, {}).values())


def _left_manual(records: Json) -> list[Wording]:
    counts = Counter(entry["automation"] for entry in entries_of(records))
    note = say(
        "{partial} are partly automatic and {manual} are manual: their unread sentences are “manual” effects.",
        partial=counts["partial"],
        manual=counts["manual"],
    )
    return [note] if counts["partial"] or counts["manual"] else []


def as_encounter(records: Json) -> tuple[Json, list[Wording]]:
    """A lone unit stands on the board. An encounter has no prefixes, so each is written as an item."""
    document: Json = {"ruleset": "log-horizon"}
    document |= {kind: found for kind, found in records.items() if kind != "prefixes"}
    if len(units := records.get("units", {})) == 1:
        document["units"] = {unit_id: unit | {"at": "A1"} for unit_id, unit in units.items()}
    for prefix_id, prefix in records.get("prefixes", {}).items():
        meta = {"type": "prefix", "fits": ", ".join(prefix.get("fits", ()))} | prefix.get("meta", {})
        item = {name: value for name, value in prefix.items() if name not in ("grade", "fits")}
        document["items"] = document.get("items", {}) | {
            f"p_{prefix_id}": item | {"rank": prefix["grade"], "meta": meta}
        }
    return document, _left_manual(records)
