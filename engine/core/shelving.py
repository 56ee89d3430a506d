"""What a game with a library tells the table, so that a file can carry the entries that it needs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from engine.core.reading import Json

# What the host's tables of one ruleset share, outside any state: kind ("skills") -> id -> document.
Library: TypeAlias = Mapping[str, Mapping[str, Json]]


class Need(NamedTuple):
    """An entry that a file names and does not hold."""

    kind: str
    id: str
    name: str


@dataclass(frozen=True, eq=False)
class Shelving:
    kinds: tuple[str, ...] = ()
    # The kinds that a GM uses by hand, with no scene naming them, such as random tables.
    at_hand: tuple[str, ...] = ()
    # The fields of a cue that hold an entry's id, with its kind.
    cue_fields: Mapping[str, str] = field(default_factory=dict)
    # Those of an effect, folded.
    effect_fields: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    # An entry of a file as the library keeps it, from its kind, its document and its place. Raises Refusal.
    checked: Callable[[str, Json, str], Json] = lambda kind, document, place: document
    # The entries that these scenes' files or entries may call for in play, and those that they call for in turn.
    needed: Callable[[Iterable[Json], Library], Library] = lambda documents, library: {}
    # Whether an entry was imported from the publisher's data.
    is_official: Callable[[Json], bool] = lambda document: False
    # A scene's file that names the publisher's entries where it had them written out, and what it names.
    citing: Callable[[Json, Library], tuple[Json, list[Need]]] = lambda document, library: (document, [])


def stacked(below: Library, above: Library) -> Library:
    return {kind: {**below.get(kind, {}), **above.get(kind, {})} for kind in (*below, *above)} if above else below
