"""A scenario: `scenario.toml`, the scenes that it lists, and the pictures and music that they name by path."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import Annotated, Any, BinaryIO, NamedTuple

from pydantic import Field, StringConstraints

from engine.core import limits
from engine.core.errors import Refusal, TooLarge
from engine.core.reading import Count, Document, Id, Json, Label, Many, Text, invalid, read, spelling, split_off
from engine.core.registry import DEFAULT, find
from engine.core.ruleset import AnyRuleset
from engine.core.shelving import Library, Need
from engine.core.words import say
from engine.formats import folders
from engine.formats.folders import Folder
from engine.formats.notebook import GiveHandout
from engine.formats.text import parse_document
from engine.formats.uploads import Kind, Use, uploads_in, uploads_of_scenario

FORMAT = 1
INDEX = "scenario.toml"
_ANY_PATH = re.compile(r".+", re.DOTALL)

FilePath = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class _Version(Document):
    format: Count = FORMAT


class _NeedFields(Document):
    kind: Id
    id: Id
    name: Label = ""


class Billing(Document):
    """Enough to list a scenario."""

    name: Label = ""
    summary: Text = ""
    cover: FilePath = ""


class _Index(_Version, Billing):
    ruleset: Label = DEFAULT
    scenes: Annotated[Many[FilePath], Field(max_length=limits.SCENES)]
    party: FilePath = ""
    handouts: Annotated[tuple[GiveHandout, ...], Field(max_length=limits.HANDOUTS)] = ()
    library: dict[Id, Annotated[dict[Id, Json], Field(max_length=limits.SKILLS)]] = Field(default_factory=dict)
    needs: Annotated[tuple[_NeedFields, ...], Field(max_length=limits.SKILLS)] = ()


class Medium(NamedTuple):
    kind: Kind
    path: str
    # From the folder, which has to stay open: together they are too large to hold.
    read: Callable[[], bytes]


class Part(NamedTuple):
    """An encounter file, which names each upload by its id."""

    path: str
    document: Json


@dataclass(frozen=True)
class Scenario:
    ruleset: AnyRuleset
    name: str
    summary: str
    cover: str
    scenes: tuple[Part, ...]
    # Its ready characters.
    party: Part | None = None
    handouts: tuple[GiveHandout, ...] = ()
    library: Library = field(default_factory=dict)
    needs: tuple[Need, ...] = ()
    # By upload id. Nobody has yet checked that they are pictures or music.
    media: dict[str, Medium] = field(default_factory=dict)


@contextmanager
def within(path: str) -> Iterator[None]:
    """A fault names the file that it is in."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(refusal.code, invalid(path, refusal.reason).reason) from None


def overlaid(original: Any, words: Any) -> Any:
    """Tables are merged by key, and lists by position."""
    if isinstance(original, dict) and isinstance(words, dict):
        keys = {key: spelling(original, key) or key for key in words}
        return original | {known: overlaid(original.get(known), words[key]) for key, known in keys.items()}
    if isinstance(original, list) and isinstance(words, list):
        return [overlaid(*pair) for pair in zip_longest(original, words)]
    return original if words is None else words


class _Reader:
    def __init__(self, folder: Folder, language: str, lay: Callable[[Json, Json], Json] = overlaid) -> None:
        self.folder, self.language, self._lay = folder, language, lay
        self.media: dict[str, Medium] = {}
        self._ids: dict[tuple[str, Kind], str] = {}
        self._text = 0

    def document(self, path: str) -> Json:
        stem, _, suffix = path.rpartition(".")
        document, overlay = self._parsed(path), f"{stem}.{self.language}.{suffix}"
        return self._lay(document, self._parsed(overlay)) if overlay in self.folder else document

    def _parsed(self, path: str) -> Json:
        data = self.folder.read(path)
        self._text += len(data)
        if self._text > limits.SCENARIO_TEXT_BYTES:
            raise too_much_text()
        with within(path):
            return parse_document(data)

    def take(self, uses: list[Use]) -> None:
        """Each path gives way to an id. It comes from the content, so a second chapter does not store it again."""
        for use in uses:
            if (key := (use.upload, use.kind)) not in self._ids:
                data = self.folder.read(use.upload)
                self._ids[key] = hashlib.sha256(use.kind.encode() + data).hexdigest()[:32]
                self.media[self._ids[key]] = Medium(use.kind, use.upload, partial(self.folder.read, use.upload))
            use.rename(self._ids[key])

    def part(self, path: str, ruleset: AnyRuleset) -> Part:
        document = self.document(path)
        with within(path):
            self.take(uploads_in(document, _ANY_PATH))
        return Part(path, document if spelling(document, "ruleset") else {"ruleset": ruleset.id} | document)


def too_much_text() -> TooLarge:
    words = say("A scenario holds at most {most} MB of text.", most=limits.SCENARIO_TEXT_BYTES >> 20)
    return TooLarge("too_large", words)


def read_billing(folder: Folder, language: str = "") -> Billing:
    return split_off(Billing, _Reader(folder, language).document(INDEX))[0]


def read_scenario(folder: Folder, language: str = "", lay: Callable[[Json, Json], Json] = overlaid) -> Scenario:
    """The scenes are parsed, and are read as encounters only once the table's library is known."""
    reader = _Reader(folder, language, lay)
    document = reader.document(INDEX)
    with within(INDEX):
        if split_off(_Version, document)[0].format > FORMAT:
            raise Refusal("newer_format", say("The file was saved by a newer Entaku. Upgrade Entaku to open it."))
        reader.take(uploads_of_scenario(document, _ANY_PATH))
        index = read(_Index, document)
        if not index.scenes:
            raise invalid("scenes", say("is missing"))
        ruleset = find(index.ruleset)
        library = _library(ruleset, index.library)
    return Scenario(
        ruleset,
        index.name,
        index.summary,
        index.cover,
        tuple(reader.part(path, ruleset) for path in index.scenes),
        reader.part(index.party, ruleset) if index.party else None,
        index.handouts,
        library,
        tuple(Need(need.kind, need.id, need.name or need.id) for need in index.needs),
        reader.media,
    )


def _library(ruleset: AnyRuleset, written: Library) -> Library:
    library, shelving = dict[str, dict[str, Json]](), ruleset.shelving
    for name, entries in written.items():
        if (kind := spelling(shelving.kinds, name)) is None:
            raise invalid(f"library.{name}", say("is not a known field"))
        for entry, document in entries.items():
            library.setdefault(kind, {})[entry] = shelving.checked(kind, document, f"library.{kind}.{entry}")
    return library


def read_zipped(stream: BinaryIO, language: str = "") -> Scenario:
    folder = folders.unzipped(stream, limits.SCENARIO_FILES, limits.SCENARIO_BYTES).around(INDEX)
    if folder is None:
        raise Refusal("not_a_scenario", say("That zip is not a scenario of Entaku’s: it has no scenario.toml."))
    return read_scenario(folder, language)
