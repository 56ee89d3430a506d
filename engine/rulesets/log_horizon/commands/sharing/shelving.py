"""The library entries that a file brings, and those that a scene needs."""

from collections.abc import Iterable, Iterator

from engine.core.reading import Json, fold, read, spelling
from engine.core.shelving import Library, Shelving
from engine.formats.scenario import within
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.play import random_tables
from engine.rulesets.log_horizon.commands.campaign.library import KINDS
from engine.rulesets.log_horizon.commands.sharing import citations
from engine.rulesets.log_horizon.importers.batch import MODELS
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.rules.encounter import files

# The fields that name an entry, with its kind: of a cue by its id, and of an effect by its id or its name.
_OF_CUES = {"item": "items", "prefix": "prefixes", "skill": "skills", "entry": "tables"}
_OF_EFFECTS = {"summon": "enemies", "instead": "enemies", "placeprop": "props", "lend": "skills"}


def _checked(kind: str, document: Json, place: str) -> Json:
    """In the one spelling that the rules look things up by."""
    if kind == "enemies":
        with within(place):
            return files.bundle_of(*files.add_bundle(files.start({}), document, None))
    if kind == "tables":
        table = read(random_tables.RandomTable, document, place)
        with within(place):
            random_tables.must_be_usable(table)
        return table.export()
    return read(Prop if kind == "props" else MODELS[kind], document, place).export()


def _fields(value: object) -> Iterator[tuple[str, object]]:
    """At any depth, with each item of a list on its own."""
    for name, inner in value.items() if isinstance(value, dict) else ():
        for one in inner if isinstance(inner, list | tuple) else (inner,):
            yield fold(name), one
            yield from _fields(one)


def _called_for(document: Json) -> Iterator[tuple[str, str]]:
    for name, value in _fields(document):
        if name in _OF_EFFECTS and isinstance(value, str):
            yield _OF_EFFECTS[name], key(value)
        elif name == "drops" and isinstance(value, dict):
            yield "items", key(str(value.get("name", "")))


def _cued(document: Json, library: Library) -> Iterator[tuple[str, str]]:
    cues = document.get("cues", ())
    for cue in cues:
        for field, kind in _OF_CUES.items():
            if cue.get(field) and (entry := spelling(library.get(kind, {}), cue[field])):
                yield kind, entry
    # A random table is also rolled by hand where the notes say so, or in the place of an Exhaustion table.
    notes = "\n".join(str(value) for name, value in _fields(document) if name == "gmnotes").casefold()
    exhausting = {cue.get("table") for cue in cues if cue["do"] == "exhaust"}
    for entry, table in random_tables.of_library(library).items():
        if table.exhaustion in exhausting or table.name.casefold() in notes:
            yield "tables", entry


def _needed(documents: Iterable[Json], library: Library) -> Library:
    by_name: dict[tuple[str, str], list[str]] = {}
    for kind in KINDS:
        for entry, document in library.get(kind, {}).items():
            for name in {key(entry), key(str(shelves.face_fields(document).get("name") or entry))}:
                by_name.setdefault((kind, name), []).append(entry)
    found: dict[str, dict[str, Json]] = {}
    waiting = list(documents)
    while waiting:
        document = waiting.pop()
        named = [(called[0], entry) for called in _called_for(document) for entry in by_name.get(called, ())]
        for kind, entry in (*named, *_cued(document, library)):
            if entry not in found.setdefault(kind, {}):
                found[kind][entry] = library[kind][entry]
                waiting.append(library[kind][entry])
    return found


SHELVING = Shelving(
    tuple(KINDS),
    ("tables",),
    _OF_CUES,
    _checked,
    _needed,
    citations.is_official,
    citations.citing,
    effect_fields=_OF_EFFECTS,
)
