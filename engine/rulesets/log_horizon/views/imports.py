"""What an import holds, for its dialog, and the spreadsheets to start from."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from engine.core.imports import Arrival, Intake
from engine.core.reading import Document, Json, one_of, read
from engine.core.ruleset import Library, Query
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign.characters.newcomers import import_objections
from engine.rulesets.log_horizon.campaign.characters.reimports import earlier_import, losses
from engine.rulesets.log_horizon.commands.imports import objections, read_alone
from engine.rulesets.log_horizon.importers.encounter import entries_of
from engine.rulesets.log_horizon.importers.library import AS_IMPORTED, bundle, changes, loose
from engine.rulesets.log_horizon.importers.readers import columns
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording.lines import word
from engine.rulesets.log_horizon.views.blocks import AUTOMATION
from engine.ui.buttons import Chip
from engine.ui.cards import Download

# Characters of rules text in one preview, shared among its entries. Drawing the page copies it several times over.
MOST_QUOTED = 2_000_000


class _Template(Document):
    kind: Annotated[str, one_of(*columns.COLUMNS)]
    language: Annotated[Literal["en", "ja"], one_of("en", "ja")] = "en"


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


def template(state: State, query: Query) -> Download:
    wanted = read(_Template, query.draft)
    return Download(f"{wanted.kind}.csv", columns.template(wanted.kind, wanted.language))


def preview(records: Json, library: Library) -> Preview:
    shelved = (change for change in changes(records, library) if change.kind != AS_IMPORTED)
    outcomes = {(change.kind, change.arriving_as): change.outcome for change in shelved}
    marks = Counter(entry["automation"] for entry in entries_of(records))
    share = MOST_QUOTED // max(1, marks.total())
    sides: dict[bool, list[Line]] = {True: [], False: []}
    for unit_id, unit in records.get("units", {}).items():
        sides[unit.get("side") == "party"].append(_unit(records, unit, share, outcomes.get(("enemies", unit_id), "")))
    sections = [(say("Characters"), sides[True]), (say("Enemies"), sides[False])]
    for title, kind in ((say("Skills"), "skills"), (say("Items"), "items"), (say("Prefixes"), "prefixes")):
        entries = loose(records, kind).items()
        sections.append((title, [_entry(entry, share, outcomes[kind, entry_id]) for entry_id, entry in entries]))
    return Preview(
        tuple((title, tuple(lines)) for title, lines in sections if lines),
        tuple((chip, marks[mark]) for mark, chip in AUTOMATION.items() if marks[mark]),
        Counter(outcomes.values()),
        len(sides[True]),
        len(sides[False]),
    )


def arrivals(intake: Intake, state: State, viewer: Viewer) -> tuple[Arrival, ...]:
    characters = (one for one in intake.records.get("units", {}).items() if one[1].get("side") == "party")
    read_out = (read_alone(unit_id, bundle(intake.records, fields)) for unit_id, fields in characters)
    return tuple(_arrival(state, viewer, own, unit, intake.alone) for own, unit in read_out)


def _arrival(state: State, viewer: Viewer, own: State, unit: Unit, exported: bool) -> Arrival:
    """An `exported` character always joins as a new one, and may do so in a fight."""
    old = earlier_import(state, unit, viewer)
    faults = import_objections(state, viewer, own, unit) if exported else objections(state, viewer, own, unit, None)
    arrival = Arrival(unit.name, old.name if old else "", asks_as_new=tuple(fault.reason for fault in faults))
    if old is None or exported or not viewer.controls(old.id):
        return arrival
    asks = tuple(fault.reason for fault in objections(state, viewer, own, unit, old))
    return replace(arrival, may_replace=True, losses=tuple(losses(state, old, own, unit)), asks_to_replace=asks)


def _unit(records: Json, unit: Json, share: int, outcome: str) -> Line:
    carried = bundle(records, unit)
    figures = say("Rank {rank}, {hp} HP", rank=unit.get("rank", 0), hp=unit.get("hp", 0))
    parts = tuple(_entry(entry, share) for kind in ("skills", "items") for entry in carried[kind].values())
    return Line(unit["name"], series(figures, *map(word, unit.get("tags", ())[:4])), outcome=outcome, parts=parts)


def _entry(entry: Json, share: int, outcome: str = "") -> Line:
    effects = (*entry.get("effects", ()), *entry.get("action", {}).get("effects", ()))
    manual = tuple(effect["manual"] for effect in effects if "manual" in effect)
    if sum(map(len, manual)) > share:
        manual = (" ".join(manual)[:share] + "…",)
    detail = word(entry["timing"]) if "timing" in entry else series(*map(word, entry.get("tags", ())[:3]))
    return Line(entry["name"], detail, AUTOMATION[entry["automation"]], outcome, manual)
