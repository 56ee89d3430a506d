"""Writing the zip that `scenario.py` reads. The same scenario always gives the same bytes."""

import json
from collections.abc import Callable
from typing import TypeAlias

import tomli_w

from engine.core import limits
from engine.core.errors import TooLarge
from engine.core.reading import Json
from engine.core.words import say
from engine.formats.folders import zipped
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
        self.paths: dict[bytes, str] = {}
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
        if data not in self.paths:
            self.paths[data] = f"media/{len(self.paths) + 1:03}-{use.kind}.{_SUFFIXES.get(subtype, subtype)}"
            self._size += len(data)
        if self._size > limits.SCENARIO_BYTES:
            raise TooLarge("too_large", _TOO_LARGE)
        return self.paths[data]


def _own_copy(document: Json) -> Json:
    """Its parts may be the library's, and uploads are about to be renamed in it."""
    copy: Json = without_nulls(json.loads(json.dumps(document)))
    return copy


def write_scenario(scenario: Scenario, fetch: Fetch) -> bytes:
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
    documents, media = {INDEX: _own_copy({name: value for name, value in index.items() if value})}, _Media(fetch)
    media.take(uploads_of_scenario(documents[INDEX]))
    for path, document in filter(None, (*scenario.scenes, scenario.party)):
        documents[path] = _own_copy(document)
        media.take(uploads_in(documents[path]))
    texts = {path: tomli_w.dumps(document, multiline_strings=True) for path, document in documents.items()}
    size = sum(len(text.encode()) for text in texts.values())
    if size > limits.SCENARIO_TEXT_BYTES:
        raise too_much_text()
    packed = zipped({**texts, **{path: data for data, path in media.paths.items()}})
    # What is exported has to open again.
    if len(packed) + size > limits.SCENARIO_BYTES or len(texts) + len(media.paths) > limits.SCENARIO_FILES:
        raise TooLarge("too_large", _TOO_LARGE)
    return packed
