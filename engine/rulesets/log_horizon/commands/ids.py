"""Finding what a command names."""

from collections.abc import Mapping

from engine.core.errors import Refusal
from engine.core.reading import spelling
from engine.core.words import say


def known_id(entries: Mapping[str, object], name: str) -> str:
    found = spelling(entries, name)
    if found is None:
        raise Refusal("not_found", say("There is no “{name}” here.", name=name))
    return found
