"""The library entries that came with a table's files. They lie over the host's, which a file never changes."""

import json
from collections.abc import Mapping
from contextlib import suppress

from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.memo import by_identity
from engine.core.reading import Json, spelling
from engine.core.shelving import Library, Shelving
from engine.formats.notebook import Cue, Notebook
from engine.table.state import Table

# An entry that was removed keeps its key, so that undo puts it back here and not into the host's library.
_REMOVED = ""


def with_entries(table: Table, library: Library) -> Table:
    added = {
        f"{kind}/{entry}": json.dumps(document, ensure_ascii=False)
        for kind, entries in library.items()
        for entry, document in entries.items()
    }
    return replace(table, library=table.library | added) if added else table


@by_identity(64)
def _over(host: Library, own: dict[str, str]) -> Library:
    # The table's own come first, since an effect takes the first entry that has a name.
    library: dict[str, dict[str, Json]] = {}
    for key, text in own.items():
        kind, _, entry = key.partition("/")
        if text != _REMOVED:
            library.setdefault(kind, {})[entry] = json.loads(text)
    for kind, entries in host.items():
        library.setdefault(kind, {}).update(
            (entry, one) for entry, one in entries.items() if f"{kind}/{entry}" not in own
        )
    return library


def library_at(table: Table, host: Library) -> Library:
    return _over(host, table.library) if table.library else host


def own_entries(table: Table) -> Library:
    return library_at(table, {})


def with_arrivals(table: Table, carried: Library, host: Library) -> Table:
    """With the entries that its export carried, but for those that this host has just so."""
    shelving = table.ruleset.shelving
    for kind in shelving.kinds:
        for entry, document in carried.get(kind, {}).items():
            if host.get(kind, {}).get(entry) != document:
                # One that no longer reads was of no use where it came from either.
                with suppress(Refusal):
                    table = with_entries(table, {kind: {entry: shelving.checked(kind, document, entry)}})
    return table


def labelled(notebook: Notebook, shelving: Shelving, library: Library) -> Notebook:
    """The list of cues is drawn without the library, so one that names an entry of it is given that entry's name."""

    def label(cue: Cue) -> str:
        command = cue.command
        for field, kind in shelving.cue_fields.items():
            if not command.get("name") and (entry := spelling(library.get(kind, {}), str(command.get(field, "")))):
                return str(library[kind][entry].get("name", ""))
        return ""

    return replace(notebook, cues=tuple(replace(cue, label=cue.label or label(cue)) for cue in notebook.cues))


def kept_apart(
    table: Table, shelved: Mapping[tuple[str, str], Json | None]
) -> tuple[Table, Mapping[tuple[str, str], Json | None]]:
    """The table with a command's changes to its own entries, and the changes that are left for the host's."""
    if not (shelved and table.library):
        return table, shelved
    own = {
        "/".join(key): _REMOVED if document is None else json.dumps(document, ensure_ascii=False)
        for key, document in shelved.items()
        if "/".join(key) in table.library
    }
    rest = {key: document for key, document in shelved.items() if "/".join(key) not in own}
    return replace(table, library=table.library | own) if own else table, rest
