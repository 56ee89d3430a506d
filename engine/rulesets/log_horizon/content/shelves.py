"""The starter content, in the shape of a host's library."""

import tomllib
from functools import cache
from pathlib import Path

from engine.core.reading import Json
from engine.core.ruleset import Library
from engine.core.shipped import marked

KINDS = ("skills", "items", "prefixes", "enemies", "props")
_DATA = Path(__file__).with_name("data")


@cache
def starter() -> Library:
    """Kind -> id -> document. An enemy is a bundle: its unit with its own skills. The result is shared: do not edit."""
    shelves: dict[str, dict[str, Json]] = {kind: {} for kind in KINDS}
    for path in sorted(_DATA.rglob("*.toml")):
        for kind, entries in tomllib.loads(path.read_text("utf-8")).items():
            shelves[kind] |= marked(entries) if kind in ("enemies", "props") else entries
    return shelves


def catalogue(library: Library) -> Library:
    """The starter content under the host's own. An entry of the host's hides a starter entry with the same id."""
    return {kind: {**starter().get(kind, {}), **library.get(kind, {})} for kind in (*KINDS, *library)}
