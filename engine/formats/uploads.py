"""Every place where a scene's file names an upload. Whatever packs, unpacks or renames them goes through here."""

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


def _table(holder: object, name: str) -> Json:
    found = holder.get(spelling(holder, name)) if isinstance(holder, dict) else None
    return found if isinstance(found, dict) else {}


def _use(holder: object, name: str, kind: Kind) -> Iterator[Use]:
    if isinstance(holder, dict) and (key := spelling(holder, name)) is not None:
        value = holder[key]
        upload = value.get(spelling(value, "upload")) if isinstance(value, dict) else value
        if isinstance(upload, str) and upload and UPLOAD_ID.fullmatch(upload):
            yield Use(holder, key, upload, kind)


def _uses(document: Json) -> Iterator[Use]:
    yield from _use(_table(document, "board"), "picture", "map")
    yield from _use(_table(document, "story"), "picture", "backdrop")
    yield from _use(_table(document, "story"), "music", "music")
    for person in (*_table(document, "units").values(), *_table(document, "extras").values()):
        yield from _use(person, "portrait", "portrait")
        expressions = _table(person, "expressions")
        for name in expressions:
            yield from _use(expressions, name, "portrait")
        yield from _use(person, "picture", "token")
    cues = document.get(spelling(document, "cues") or "cues")
    for cue in cues if isinstance(cues, list) else ():
        yield from _use(cue, "picture", "handout")


def uploads_in(document: Json) -> list[Use]:
    """For a file as it was parsed, which may yet prove unreadable."""
    return list(_uses(document))
