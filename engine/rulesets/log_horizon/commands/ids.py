"""Finding what a command names."""

from collections.abc import Mapping

from engine.core import absences
from engine.core.absences import Absent
from engine.core.reading import spelling
from engine.core.words import Wording, say


def known_id(entries: Mapping[str, object], name: str, reason: Wording = absences.UNIT) -> str:
    found = spelling(entries, name)
    if found is None:
        raise Absent("not_found", reason, say("There is no “{name}” here.", name=name))
    return found
