"""Finding what a command names, and searching the library."""

from collections.abc import Iterable, Mapping

from engine.core.errors import Refusal
from engine.core.reading import fold, spelling
from engine.core.words import say


def known_id(entries: Mapping[str, object], name: str) -> str:
    found = spelling(entries, name)
    if found is None:
        raise Refusal("not_found", say("There is no “{name}” here.", name=name))
    return found


def matches(search: str, words: Iterable[object]) -> bool:
    """Whether every word of the search is part of one of these."""
    text = "\n".join(fold(str(word)) for word in words)
    return all(fold(wanted) in text for wanted in search.split())
