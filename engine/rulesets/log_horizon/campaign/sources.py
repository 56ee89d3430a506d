"""Where an entry comes from, and which entries an official-only table leaves out."""

from collections.abc import Iterator, Mapping

from engine.core.errors import Illegal
from engine.core.reading import Json
from engine.core.ruleset import Library
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.state import State

# An imported enemy has no `source`. Its id begins so.
IMPORTED_ENEMY = "imported_"
STARTER, IMPORTED = say("Starter"), say("From an import")
# By how an import's key begins.
_IMPORTS = {"official": say("Official database"), "foundry": say("Foundry pack"), "sheet": say("Spreadsheet")}


def is_starter(kind: str, entry_id: str, source: object = "") -> bool:
    """An edited copy of ours is still ours."""
    return not source and entry_id in starter().get(kind, {})


def source_of(kind: str, entry_id: str, source: object = "") -> Wording:
    if source:
        return _IMPORTS.get(str(source).partition(":")[0], IMPORTED)
    if is_starter(kind, entry_id):
        return STARTER
    return IMPORTED if kind == "enemies" and entry_id.startswith(IMPORTED_ENEMY) else say("Home-made")


def offered(state: State, library: Library, kind: str) -> Mapping[str, Json]:
    """What this table's lists hold."""
    if not state.session.official_only:
        return shelves.shelf(library, kind)
    own = library.get(kind, {}).items()
    return {entry_id: entry for entry_id, entry in own if not is_starter(kind, entry_id, entry.get("source"))}


def shortage(state: State, library: Library, *kinds: str) -> Wording | None:
    """Why a list is empty, if it is for want of an import."""
    if all(offered(state, library, kind) or kind not in starter() for kind in kinds):
        return None
    return say(
        "This table is official-only, and nothing for this list has been imported yet. The GM can add the official "
        "data under Import, or allow starter content under The game."
    )


def left_out(state: State, kind: str, entry_id: str, entry: Entry) -> Iterator[Illegal]:
    if state.session.official_only and is_starter(kind, entry_id, entry.source):
        reason = say("{name} is starter content, and this table is official-only.", name=term(entry.name))
        yield Illegal("official_only", reason)
