"""What an import holds, for the dialog and for `entaku convert`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.reading import Json
from engine.core.ruleset import Library
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.importers import shelving
from engine.rulesets.log_horizon.model.wording.lines import word
from engine.rulesets.log_horizon.views.wording.blocks import AUTOMATION
from engine.ui.buttons import Chip


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    detail: Wording
    automation: Chip | None = None
    outcome: str = ""
    # The sentences that are left to the GM.
    manual: tuple[str, ...] = ()
    parts: tuple["Line", ...] = ()


@dataclass(frozen=True, slots=True)
class Preview:
    sections: tuple[tuple[Wording, tuple[Line, ...]], ...]
    # Each mark with how many skills and items have it.
    automation: tuple[tuple[Chip, int], ...]
    outcomes: Counter[str]
    characters: int
    enemies: int


def preview(records: Json, library: Library) -> Preview:
    changes = (change for change in shelving.changes(records, library) if change.kind != shelving.AS_IMPORTED)
    outcomes = {(change.kind, change.arriving_as): change.outcome for change in changes}
    sides: dict[bool, list[Line]] = {True: [], False: []}
    for unit_id, unit in records.get("units", {}).items():
        sides[unit.get("side") == "party"].append(_unit(records, unit, outcomes.get(("enemies", unit_id), "")))
    sections = [(say("Characters"), sides[True]), (say("Enemies"), sides[False])]
    for title, kind in ((say("Skills"), "skills"), (say("Items"), "items"), (say("Prefixes"), "prefixes")):
        entries = shelving.loose(records, kind).items()
        sections.append((title, [_entry(entry, outcomes[kind, entry_id]) for entry_id, entry in entries]))
    marks = Counter(entry["automation"] for entry in _entries(records))
    return Preview(
        tuple((title, tuple(lines)) for title, lines in sections if lines),
        tuple((chip, marks[mark]) for mark, chip in AUTOMATION.items() if marks[mark]),
        Counter(outcomes.values()),
        len(sides[True]),
        len(sides[False]),
    )


def _entries(records: Json) -> Iterator[Json]:
    return (entry for kind in ("skills", "items", "prefixes") for entry in records.get(kind, {}).values())


def _unit(records: Json, unit: Json, outcome: str) -> Line:
    carried = shelving.bundle(records, unit)
    figures = say("Rank {rank}, {hp} HP", rank=unit.get("rank", 0), hp=unit.get("hp", 0))
    parts = tuple(_entry(entry) for kind in ("skills", "items") for entry in carried[kind].values())
    return Line(unit["name"], series(figures, *map(word, unit.get("tags", ())[:4])), outcome=outcome, parts=parts)


def _entry(entry: Json, outcome: str = "") -> Line:
    effects = (*entry.get("effects", ()), *entry.get("action", {}).get("effects", ()))
    manual = tuple(effect["manual"] for effect in effects if "manual" in effect)
    detail = word(entry["timing"]) if "timing" in entry else series(*map(word, entry.get("tags", ())[:3]))
    return Line(entry["name"], detail, AUTOMATION[entry["automation"]], outcome, manual)


def left_manual(records: Json) -> list[Wording]:
    counts = Counter(entry["automation"] for entry in _entries(records))
    note = say(
        "{partial} are partly automatic and {manual} are manual: their unread sentences are “manual” effects.",
        partial=counts["partial"],
        manual=counts["manual"],
    )
    return [note] if counts["partial"] or counts["manual"] else []


def as_encounter(records: Json) -> Json:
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
    return document
