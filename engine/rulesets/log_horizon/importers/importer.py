"""A file's text or documents, read as Log Horizon's records."""

import json
from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.imports import Intake
from engine.core.reading import Json
from engine.core.words import say, series
from engine.formats.cells import read_cells
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readers import recognition
from engine.rulesets.log_horizon.importers.readers.columns import column
from engine.rulesets.log_horizon.importers.readers.spreadsheets import read_spreadsheet


def from_text(text: str) -> Intake | None:
    cells = read_cells(text, column)
    if not cells:
        return None
    batch = Batch(formats={say("Spreadsheet"): None})
    read_spreadsheet(batch, cells)
    return intake_of(batch)


def from_documents(documents: list[object], filename: str) -> Intake | None:
    only = documents[0] if len(documents) == 1 and isinstance(documents[0], dict) else {}
    if own := recognition.own_character(only):
        command = {"do": "bring_character", "ask": True, "file": json.dumps(only, ensure_ascii=False)}
        return Intake(say("Entaku character"), own, lambda *_: command, _is_one_character(own), alone=True)
    if not recognition.recognises(documents):
        return None
    batch = Batch()
    recognition.read_records(batch, documents, filename)
    if not (batch.withheld and len(batch.records["units"]) == 1):
        return intake_of(batch)
    players = Batch(by_its_player=True)
    recognition.read_records(players, documents, filename)
    return replace(intake_of(batch), for_its_player=intake_of(players))


def _is_one_character(records: Json) -> bool:
    return [unit.get("side") for unit in records.get("units", {}).values()] == ["party"]


def intake_of(batch: Batch) -> Intake:
    records: Json = {kind: found for kind, found in batch.records.items() if found}
    if not records:
        causes = (say("{place}: {cause}", place=name, cause=cause) for name, cause in batch.rejected[:3])
        raise Refusal(
            "nothing_to_import", series(say("There is nothing to import."), *causes, *batch.notes, separator=" ")
        )
    return Intake(
        series(*batch.formats),
        records,
        lambda place, as_new: {"do": "import", "place": place, "as_new": as_new, "ask": True} | records,
        _is_one_character(records),
        tuple(batch.notes),
        tuple(batch.rejected),
    )
