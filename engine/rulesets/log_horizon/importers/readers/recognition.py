"""Which tool a JSON record comes from, told by its keys."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from engine.core import limits
from engine.core.errors import Refusal, TooLarge
from engine.core.reading import Json, fold
from engine.core.words import Wording, say
from engine.formats.records import Broken, Member
from engine.rulesets.log_horizon.campaign.characters.files import FILE_KIND
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readers import official
from engine.rulesets.log_horizon.importers.readers.ccfolia import read_ccfolia
from engine.rulesets.log_horizon.importers.readers.characters import read_character
from engine.rulesets.log_horizon.importers.readers.enemies import read_enemy
from engine.rulesets.log_horizon.importers.readers.fields import name_of
from engine.rulesets.log_horizon.importers.readers.foundry import drop_spare_kinds
from engine.rulesets.log_horizon.importers.readers.foundry_systems import read_foundry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle, write_unit

Reader: TypeAlias = Callable[[Batch, Json], object]
_LISTS = ("skills", "items", "prefixedeffects", "enemies", "entries", "actors")
_MOST_RECORDS = 2 * limits.SKILLS


def _reader(record: object, filename: str = "") -> tuple[Wording, Reader] | None:
    if not isinstance(record, dict):
        return None
    keys = set(map(fold, record))
    if keys & {"maxhitpoint", "ablhit", "mainjob"}:
        return say("Official character"), read_character
    if keys & {"hitpoint", "indextype", "avoiddice"}:
        return say("Official enemies"), read_enemy
    if keys & {"skillmaxrank", "jobtype"}:
        return say("Official skills"), official.read_skill
    if "itemrank" in keys:
        return say("Official items"), official.read_item
    if "allowtags" in keys:
        return say("Official prefixes"), official.read_prefix
    if fold(str(record.get("kind"))) == "character" and "data" in record:
        return say("CCFOLIA character"), lambda batch, found: read_ccfolia(batch, found["data"])
    if "type" in keys and ("system" in keys or {"name", "data"} <= keys or "_id" in record):
        return say("Foundry pack"), lambda batch, found: read_foundry(batch, found, filename)
    return None


def _records(document: object, filename: str = "") -> Iterator[tuple[object, str]]:
    """Each with the name of the file that it was in."""
    if isinstance(document, Member):
        yield from _records(document.documents, document.path)
    elif isinstance(document, list):
        for part in document:
            yield from _records(part, filename)
    elif isinstance(document, dict) and not _reader(document) and (lists := _lists(document)):
        yield from _records(lists, filename)
    else:
        yield document, filename


def _lists(document: Json) -> list[object]:
    return [value for key, value in document.items() if fold(key) in _LISTS and isinstance(value, list)]


def recognises(documents: list[object]) -> bool:
    return any(_reader(record) for record, _ in _records(documents))


def _current(records: list[tuple[object, str]]) -> list[tuple[object, str]]:
    """A `.db` pack is a log: the last line about an id says what it is, or that it is deleted. Some are of indexes."""
    latest: dict[object, tuple[object, str]] = {}
    for place, (record, path) in enumerate(records):
        fields = record if isinstance(record, dict) else {}
        key = (path, str(fields["_id"])) if fields.get("_id") else place
        if fields.get("$$deleted"):
            latest.pop(key, None)
        elif not fields.keys() & {"$$indexCreated", "$$indexRemoved"}:
            latest[key] = record, path
    return list(latest.values())


def read_records(batch: Batch, documents: list[object], filename: str) -> None:
    records = _current(list(_records(documents, filename)))
    if len(records) > _MOST_RECORDS:
        raise TooLarge(
            "too_large", say("One import holds at most {most} of these. Split the file.", most=_MOST_RECORDS)
        )
    for number, (record, path) in enumerate(records, 1):
        inner = record.get("data") if isinstance(record, dict) else None
        label = record.place if isinstance(record, Broken) else name_of(record, name_of(inner, f"#{number}"))
        with batch.reading(label):
            if isinstance(record, Broken):
                raise record.error
            if not isinstance(record, dict) or (found := _reader(record, path)) is None:
                raise Refusal("unreadable", say("This is not a character, an enemy, a skill or an item."))
            batch.formats[found[0]] = None
            found[1](batch, record)
    drop_spare_kinds(batch)


def own_character(document: Json) -> Json | None:
    """The records of a character that this table exported."""
    if document.get("entaku") != FILE_KIND:
        return None
    bundle = {key: document[key] for key in ("unit", "skills", "items") if key in document}
    state, unit = add_bundle(State(), bundle, None)
    records: Json = {"units": {unit.id: write_unit(state, unit)}}
    for kind, entries in (("skills", state.skills), ("items", state.items)):
        records[kind] = {name: entry.export() | {"automation": entry.automated} for name, entry in entries.items()}
    return records
