"""Any supported outside file, recognised by its content, as an encounter file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from engine.core import limits, registry
from engine.core.errors import Refusal
from engine.core.imports import Importer, Intake
from engine.core.reading import Json, fold
from engine.core.ruleset import Library
from engine.core.words import Wording, plain, say
from engine.formats import leveldb, records
from engine.formats.encounter import read_encounter
from engine.formats.text import decode, is_json, parse_document, parse_toml, unwrapped
from engine.formats.uvtt import convert_uvtt, is_uvtt

_ENCOUNTER_KEYS = {"ruleset", "units", "skills", "items", "board", "props", "steps"}


@dataclass(frozen=True, slots=True)
class Finding:
    """`document` is an encounter file; for records, the fields of the `import` command."""

    kind: Literal["records", "encounter", "map"]
    format: Wording
    document: Json
    notes: tuple[Wording, ...] = ()
    rejected: tuple[tuple[str, Wording], ...] = ()
    # For records: who read them, and what it made of them.
    source: tuple[Importer, Intake] | None = None
    # Notes that hold for the encounter file, and not at a table.
    printed: tuple[Wording, ...] = ()

    def command(self, place: bool, as_new: bool = False) -> Json:
        """For records: what brings them in."""
        assert self.source
        return self.source[1].command(place, as_new)

    @property
    def is_one_character(self) -> bool:
        return self.source is not None and self.source[1].is_one_character

    @property
    def open_portals(self) -> int:
        """Of a map: the edges that are either open doors or windows."""
        return len(self.document["board"].get("open_doors", ())) if self.kind == "map" else 0

    @property
    def for_its_player(self) -> "Finding":
        own = self.source and self.source[1].for_its_player
        if not (self.source and own):
            return self
        return replace(self, document=own.records, notes=own.notes, source=(self.source[0], own))

    def preview(self, library: Library) -> object:
        assert self.source
        return self.source[0].preview(self.document, library)


def convert(data: bytes, filename: str) -> Json:
    """Raises Refusal."""
    finding = examine(data, filename)
    if finding.kind == "encounter":
        return finding.document
    rejected = [say("{name} is left out: {cause}", name=name, cause=cause) for name, cause in finding.rejected]
    document, manual = finding.source[0].as_encounter(finding.document) if finding.source else (finding.document, [])
    notes = [*rejected, *finding.notes, *finding.printed, *manual]
    return document | {"notes": [plain(note) for note in notes]}


def examine(
    data: bytes, filename: str, most_unpacked: int = limits.TEXT_BYTES, library: Library | None = None
) -> Finding:
    if leveldb.is_part(filename) and not records.is_zip(data):
        # Any other file of the folder may have later changes, and an enemy's skills.
        raise Refusal(
            "unreadable", say("That is one file of a Foundry pack. Drop the pack’s whole folder, or its zip.")
        )
    if records.is_zip(data):
        found = records.zipped_documents(data, most_unpacked)
        if len(found) == 1 and isinstance(lone := found[0], records.Member):
            return _from_documents(lone.documents, lone.path, library)
        return _from_documents(found, "", library)
    if len(data) > limits.TEXT_BYTES:
        return _from_documents([parse_document(data)], filename, library)
    text = decode(data)
    bare = unwrapped(text)
    if not bare:
        raise Refusal("unreadable", say("The file is empty."))
    if is_json(bare):
        return _from_documents(records.json_documents(bare), filename, library)
    # Leading tabs are empty cells.
    cells = bare if text.lstrip().startswith("```") else text
    # Each may take four times the file's size.
    del text, bare
    if finding := _records(lambda importer: importer.from_text(cells)):
        return finding
    bare = unwrapped(cells)
    try:
        document = parse_toml(bare)
    except Refusal:
        if filename.lower().endswith(".toml") or bare.startswith(("ruleset", "[units", "[skills", "[board")):
            raise
        raise _unknown() from None
    return _from_documents([document], filename, library)


def _from_documents(documents: list[object], filename: str, library: Library | None) -> Finding:
    only = documents[0] if len(documents) == 1 and isinstance(documents[0], dict) else {}
    if is_uvtt(only):
        board = convert_uvtt(only)
        return Finding(
            "map", say("Universal VTT map"), {"board": board["board"]}, board["notes"], printed=board["printed"]
        )
    if finding := _records(lambda importer: importer.from_documents(documents, filename)):
        return finding
    if any(fold(key) in _ENCOUNTER_KEYS and value != [] for key, value in only.items()):
        read_encounter(only, library)
        return Finding("encounter", say("Encounter file"), only)
    raise next((found.error for found in documents if isinstance(found, records.Broken)), _unknown())


def _records(attempt: Callable[[Importer], Intake | None]) -> Finding | None:
    """What the first ruleset that knows the format makes of it."""
    for ruleset in registry.every():
        if ruleset.importer and (intake := attempt(ruleset.importer)):
            source = (ruleset.importer, intake)
            return Finding("records", intake.format, intake.records, intake.notes, intake.rejected, source)
    return None


def _unknown() -> Refusal:
    reason = say(
        "This format is not known. Entaku reads the official database’s JSON, CCFOLIA characters, Foundry packs, "
        "spreadsheets with a header row, Universal VTT maps and encounter files."
    )
    return Refusal("unknown_format", reason)
