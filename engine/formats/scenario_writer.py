"""Writing the zip that `scenario.py` reads. The same scenario always gives the same bytes."""

import hashlib
import json
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, TypeAlias

import tomli_w

from engine.core import bulk, limits
from engine.core.errors import TooLarge
from engine.core.reading import Json
from engine.core.shipped import reworded, unmarked
from engine.core.words import say
from engine.formats.folders import write_zip
from engine.formats.scenario import FORMAT, INDEX, Scenario, too_much_text
from engine.formats.text import without_nulls
from engine.formats.uploads import Use, uploads_in, uploads_of_scenario

# An upload's media type and its bytes, by its id. None if the table no longer has it.
Fetch: TypeAlias = Callable[[str], tuple[str, bytes] | None]

_SUFFIXES = {"jpeg": "jpg", "mpeg": "mp3", "mp4": "m4a"}
_TOO_LARGE = say(
    "A scenario holds at most {most} MB in {files} files. Export fewer scenes at a time.",
    most=limits.SCENARIO_BYTES >> 20,
    files=limits.SCENARIO_FILES,
)


class _Media:
    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        # By the digest of its content, each one's path and an upload that has it.
        self._files: dict[bytes, tuple[str, str]] = {}
        self._known: dict[str, str] = {}
        self._size = 0

    def take(self, uses: list[Use]) -> None:
        for use in uses:
            if use.upload not in self._known:
                self._known[use.upload] = self._path(use)
            if path := self._known[use.upload]:
                use.rename(path)
            else:
                del use.holder[use.key]

    def _path(self, use: Use) -> str:
        if (found := self._fetch(use.upload)) is None:
            return ""
        subtype, data = found[0].partition("/")[2], found[1]
        if (digest := hashlib.sha256(data).digest()) not in self._files:
            path = f"media/{len(self) + 1:03}-{use.kind}.{_SUFFIXES.get(subtype, subtype)}"
            self._files[digest] = path, use.upload
            self._size += len(data)
        if self._size > limits.SCENARIO_BYTES:
            raise TooLarge("too_large", _TOO_LARGE)
        return self._files[digest][0]

    def __len__(self) -> int:
        return len(self._files)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Fetched again one at a time, since together they are too large to hold."""
        return ((path, found[1]) for path, upload in self._files.values() if (found := self._fetch(upload)))


def _own_copy(document: Json, word: Callable[[str], str]) -> Json:
    """Its parts may be the library's, and uploads are about to be renamed in it."""
    copy: Json = without_nulls(reworded(json.loads(json.dumps(document)), word))
    return copy


def write_scenario(stream: IO[bytes], scenario: Scenario, fetch: Fetch, word: Callable[[str], str] = unmarked) -> None:
    """`word` puts shipped words into the language of the file."""
    index = {
        "format": FORMAT,
        "ruleset": scenario.ruleset.id,
        "name": scenario.name,
        "summary": scenario.summary,
        "cover": scenario.cover,
        "scenes": [part.path for part in scenario.scenes],
        "party": scenario.party and scenario.party.path,
        "handouts": [handout.model_dump(exclude_defaults=True) for handout in scenario.handouts],
        "needs": [need._asdict() for need in scenario.needs],
        "library": scenario.library,
    }
    documents = {INDEX: _own_copy({name: value for name, value in index.items() if value}, word)}
    media = _Media(fetch)
    media.take(uploads_of_scenario(documents[INDEX]))
    for path, document in filter(None, (*scenario.scenes, scenario.party)):
        documents[path] = _own_copy(document, word)
        media.take(uploads_in(documents[path]))
    texts = {path: tomli_w.dumps(document, multiline_strings=True) for path, document in documents.items()}
    size = sum(len(text.encode()) for text in texts.values())
    if size > limits.SCENARIO_TEXT_BYTES:
        raise too_much_text()
    for text in texts.values():
        bulk.check_toml(text)
    write_zip(stream, chain(texts.items(), media.files()))
    # What is exported has to open again.
    if stream.tell() + size > limits.SCENARIO_BYTES or len(texts) + len(media) > limits.SCENARIO_FILES:
        raise TooLarge("too_large", _TOO_LARGE)
