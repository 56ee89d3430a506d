"""Every place where a scene's file names an upload. Whatever packs, unpacks or renames them goes through here."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.core.looks import UPLOAD_ID
from engine.core.reading import Json, spelling

Kind = Literal["map", "token", "portrait", "backdrop", "handout", "music"]


class Use(NamedTuple):
    """`holder[key]` is the upload's id, or for a map a table with the id as its `upload`."""

    holder: Json
    key: str
    upload: str
    kind: Kind

    def rename(self, upload: str) -> None:
        value = self.holder[self.key]
        if isinstance(value, dict):
            self.holder[self.key] = value | {spelling(value, "upload"): upload}
        else:
            self.holder[self.key] = upload


def _table(holder: object, name: str) -> Json:
    found = holder.get(spelling(holder, name)) if isinstance(holder, dict) else None
    return found if isinstance(found, dict) else {}


def _use(holder: object, name: str, kind: Kind) -> Iterator[Use]:
    if isinstance(holder, dict) and (key := spelling(holder, name)) is not None:
        value = holder[key]
        upload = value.get(spelling(value, "upload")) if isinstance(value, dict) else value
        if isinstance(upload, str) and upload:
            yield Use(holder, key, upload, kind)


def _uses(document: Json) -> Iterator[Use]:
    yield from _use(_table(document, "board"), "picture", "map")
    yield from _use(_table(document, "story"), "picture", "backdrop")
    yield from _use(_table(document, "story"), "music", "music")
    for person in (*_table(document, "units").values(), *_table(document, "extras").values()):
        yield from _of_person(person)
    yield from _of_handouts(document, "cues")


def _of_person(person: object) -> Iterator[Use]:
    yield from _use(person, "portrait", "portrait")
    expressions = _table(person, "expressions")
    for name in expressions:
        yield from _use(expressions, name, "portrait")
    yield from _use(person, "picture", "token")


def _of_handouts(document: Json, name: str) -> Iterator[Use]:
    listed = document.get(spelling(document, name) or name)
    for handout in listed if isinstance(listed, list) else ():
        yield from _use(handout, "picture", "handout")


def uploads_in(document: Json, named: re.Pattern[str] = UPLOAD_ID) -> list[Use]:
    """For a file as it was parsed, which may yet prove unreadable."""
    return [use for use in _uses(document) if named.fullmatch(use.upload)]


def uploads_of_scenario(index: Json, named: re.Pattern[str] = UPLOAD_ID) -> list[Use]:
    """Those of `scenario.toml` itself."""
    uses = [*_use(index, "cover", "backdrop"), *_of_handouts(index, "handouts")]
    for shelf in _table(index, "library").values():
        for entry in shelf.values() if isinstance(shelf, dict) else ():
            uses += _of_person(_table(entry, "unit"))
    return [use for use in uses if named.fullmatch(use.upload)]
