"""Any supported outside file, recognised by its content, as an encounter file."""

import json
from dataclasses import dataclass
from typing import Literal

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json, fold
from engine.core.ruleset import Library
from engine.core.words import Wording, plain, say, series
from engine.formats import records
from engine.formats.cells import read_cells
from engine.formats.encounter import read_encounter
from engine.formats.text import decode, is_json, parse_toml, unwrapped
from engine.formats.uvtt import convert_uvtt, is_uvtt
from engine.rulesets.log_horizon.importers import preview
from engine.rulesets.log_horizon.importers.haul import Haul
from engine.rulesets.log_horizon.importers.readers import recognition
from engine.rulesets.log_horizon.importers.readers.columns import column
from engine.rulesets.log_horizon.importers.readers.spreadsheets import read_spreadsheet

_ENCOUNTER_KEYS = {"ruleset", "units", "skills", "items", "board", "props", "steps"}


@dataclass(frozen=True, slots=True)
class Finding:
    """`document` is an encounter file; for records, the fields of the `import` command."""

    kind: Literal["records", "encounter", "map"]
    format: Wording
    document: Json
    notes: tuple[Wording, ...] = ()
    rejected: tuple[tuple[str, Wording], ...] = ()
    # A character that this table exported, which has a command of its own.
    exported: str = ""

    def command(self, place: bool) -> Json:
        """For records: what brings them in."""
        if self.exported:
            return {"do": "bring_character", "file": self.exported}
        return {"do": "import", "place": place} | self.document

    @property
    def is_one_character(self) -> bool:
        units = self.document["units"].values() if self.kind == "records" and "units" in self.document else ()
        return [unit.get("side") for unit in units] == ["party"]

    def preview(self, library: Library) -> preview.Preview:
        return preview.preview(self.document, library)


def convert(data: bytes, filename: str) -> Json:
    """Raises Refusal."""
    finding = examine(data, filename)
    if finding.kind == "encounter":
        return finding.document
    rejected = [say("{name} is left out: {cause}", name=name, cause=cause) for name, cause in finding.rejected]
    document = finding.document if finding.kind == "map" else preview.as_encounter(finding.document)
    notes = [*rejected, *finding.notes, *preview.left_manual(finding.document)]
    return document | {"notes": [plain(note) for note in notes]}


def examine(data: bytes, filename: str, most_unpacked: int = limits.FILE_BYTES) -> Finding:
    if records.is_zip(data):
        found = records.zipped_documents(data, most_unpacked)
        if len(found) == 1 and isinstance(lone := found[0], records.Member):
            return _from_documents(lone.documents, lone.path)
        return _from_documents(found, "")
    text = decode(data)
    bare = unwrapped(text)
    if not bare:
        raise Refusal("unreadable", say("The file is empty."))
    if is_json(bare):
        return _from_documents(records.json_documents(bare), filename)
    # Leading tabs are empty cells.
    if cells := read_cells(bare if text.lstrip().startswith("```") else text, column):
        haul = Haul(formats={say("Spreadsheet"): None})
        read_spreadsheet(haul, cells)
        return _from_haul(haul)
    try:
        document = parse_toml(bare)
    except Refusal:
        if filename.lower().endswith(".toml") or bare.startswith(("ruleset", "[units", "[skills", "[board")):
            raise
        raise _unknown() from None
    return _from_documents([document], filename)


def _from_documents(documents: list[object], filename: str) -> Finding:
    only = documents[0] if len(documents) == 1 and isinstance(documents[0], dict) else {}
    if is_uvtt(only):
        board = convert_uvtt(only)
        return Finding("map", say("Universal VTT map"), {"board": board["board"]}, tuple(board["notes"]))
    if own := recognition.own_character(only):
        return Finding("records", say("Entaku character"), own, exported=json.dumps(only, ensure_ascii=False))
    if recognition.recognises(documents):
        haul = Haul()
        recognition.read_records(haul, documents, filename)
        return _from_haul(haul)
    if any(fold(key) in _ENCOUNTER_KEYS and value != [] for key, value in only.items()):
        read_encounter(only)
        return Finding("encounter", say("Encounter file"), only)
    raise next((found.error for found in documents if isinstance(found, records.Broken)), _unknown())


def _from_haul(haul: Haul) -> Finding:
    document = {kind: found for kind, found in haul.records.items() if found}
    if not document:
        causes = (say("{place}: {cause}", place=name, cause=cause) for name, cause in haul.rejected[:3])
        raise Refusal(
            "nothing_to_import", series(say("There is nothing to import."), *causes, *haul.notes, separator=" ")
        )
    return Finding("records", series(*haul.formats), document, tuple(haul.notes), tuple(haul.rejected))


def _unknown() -> Refusal:
    reason = say(
        "This format is not known. Entaku reads the official database’s JSON, CCFOLIA characters, Foundry packs, "
        "spreadsheets with a header row, Universal VTT maps and encounter files."
    )
    return Refusal("unknown_format", reason)
