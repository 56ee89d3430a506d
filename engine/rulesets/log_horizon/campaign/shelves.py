"""Finding and reading the entries of the library. An entry is parsed only when it is needed, and then once."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from engine.core import absences
from engine.core.absences import Absent
from engine.core.errors import Refusal
from engine.core.memo import by_identity
from engine.core.reading import Json, fold, read, spelling
from engine.core.ruleset import Library
from engine.core.words import say
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.vocabulary import key

E = TypeVar("E", bound=Entry)
_REMEMBERED = 20_000


def shelf(library: Library, kind: str) -> Mapping[str, Json]:
    """The host's entries over the starter content."""
    return {**starter().get(kind, {}), **library.get(kind, {})}


def lookup(library: Library, kind: str, entry: str) -> tuple[str, Json]:
    for entries in (library.get(kind, {}), starter().get(kind, {})):
        if entry in entries:
            return entry, entries[entry]
    everything = shelf(library, kind)
    if (known := spelling(everything, entry)) is None:
        raise Absent("unknown_entry", absences.ENTRY, say("“{name}” is not in the library.", name=entry))
    return known, everything[known]


@by_identity(_REMEMBERED)
def _parsed(model: type[Entry], document: Json) -> Entry:
    return read(model, document)


def parsed(model: type[E], entry_id: str, document: Json) -> E:
    entry = _parsed(model, document)
    assert isinstance(entry, model)
    return entry if entry.name else entry.but(name=entry_id)


def take(model: type[E], library: Library, kind: str, entry: str) -> tuple[str, E]:
    entry_id, document = lookup(library, kind, entry)
    return entry_id, parsed(model, entry_id, document)


def readable(model: type[E], entries: Iterable[tuple[str, Json]]) -> dict[str, E]:
    """One entry that no longer reads must not take a whole list down with it."""
    found = {}
    for entry_id, document in entries:
        try:
            found[entry_id] = parsed(model, entry_id, document)
        except Refusal:
            continue
    return found


def face_fields(document: Json) -> Json:
    """An enemy's own fields lie inside its bundle."""
    unit = document.get("unit")
    return unit if isinstance(unit, dict) else document


def words_of(document: Json, field: str) -> list[str]:
    value = face_fields(document).get(field) or []
    return [str(word) for word in value] if isinstance(value, list | tuple) else [str(value)]


class _Index(NamedTuple):
    """An entry's words, its name first: as written, folded, and the keys of its tags and other labels."""

    words: tuple[str, ...]
    folded: str
    labels: frozenset[str]


@by_identity(_REMEMBERED)
def _index(document: Json) -> _Index:
    labels = [word for field in ("tags", "learners", "timing", "slot", "kind") for word in words_of(document, field)]
    words = ("".join(words_of(document, "name")), *labels, *words_of(document, "text"))
    return _Index(words, "\n".join(map(fold, words)), frozenset(map(key, labels)))


def matching(entries: Mapping[str, Json], search: str, translate: Callable[[str], str] = str) -> list[tuple[str, Json]]:
    """Those with every word somewhere, as written or as the viewer reads it. Matches in the name come first."""
    wanted = [(fold(word), key(word)) for word in search.split()]
    if not wanted:
        return list(entries.items())
    by_name: list[tuple[str, Json]] = []
    others: list[tuple[str, Json]] = []
    for entry_id, document in entries.items():
        index = _index(document)
        read_as = [fold(translated) if (translated := translate(word)) != word else "" for word in index.words]
        text, name = "\n".join((index.folded, *read_as)), index.folded.partition("\n")[0] + read_as[0]
        if all(word in text or label in index.labels for word, label in wanted):
            (by_name if all(word in name for word, _ in wanted) else others).append((entry_id, document))
    return by_name + others
