"""The pictures and music of a scene's file. It names them by id, and may hold them too, under `pictures` in Base64."""

import asyncio
import base64
import json
import weakref
from dataclasses import replace
from typing import IO, NamedTuple

from app.access import turns
from app.access.visits import Visit
from app.features.uploads import store
from app.features.uploads.content import Content, checked, spilled
from app.rooms.room import Room
from app.storage.database import Database
from engine.core.errors import Refusal, TooLarge
from engine.core.limits import FILE_BYTES
from engine.core.reading import Json
from engine.core.words import Wording, say
from engine.formats.uploads import Kind, uploads_in


def packed(database: Database, table_id: str, document: Json) -> dict[str, str]:
    named = dict.fromkeys(use.upload for use in uploads_in(document))
    found = [stored for upload in named if (stored := store.describe(database, table_id, upload))]
    # Base64 takes four bytes for three.
    if sum(stored.size for stored in found) * 4 // 3 + len(json.dumps(document, indent=2)) > FILE_BYTES:
        words = say(
            "With its pictures and music the file would be larger than {most} MB. Export it as a scenario instead.",
            most=FILE_BYTES >> 20,
        )
        raise TooLarge("too_large", words)
    return {
        stored.id: base64.b64encode(store.read_bytes(database, table_id, stored.id, 0, stored.size)).decode()
        for stored in found
    }


class Unpacked:
    """Uploads that have been checked, and wait on disk for the rest of their file to be."""

    def __init__(self) -> None:
        self.notes: list[Wording] = []
        self._waiting: dict[str, tuple[Kind, Content, int]] = {}
        self._file = spilled(b"")
        weakref.finalize(self, self._file.close)

    def __contains__(self, upload: str) -> bool:
        return upload in self._waiting

    def add(self, upload: str, kind: Kind, content: Content) -> None:
        self._waiting[upload] = kind, replace(content, data=b""), self._file.write(content.data)

    async def keep(self, database: Database, room: Room) -> None:
        self._file.seek(0)
        for upload, (kind, content, size) in self._waiting.items():
            await store.put(database, room, upload, kind, replace(content, data=self._file.read(size)))


async def unpack(document: Json, present: frozenset[str] = frozenset()) -> Unpacked:
    """Takes the pictures out of the document, and every mention of one that neither it nor the table has."""
    held = document.pop("pictures", None)
    unpacked, left_out = Unpacked(), set[str]()
    for holder, key, upload, kind in uploads_in(document):
        if upload in present or upload in unpacked:
            continue
        if upload in left_out:
            del holder[key]
            continue
        try:
            with _decoded(held.pop(upload, None) if isinstance(held, dict) else None) as file:
                unpacked.add(upload, kind, await asyncio.to_thread(checked, file, kind))
        except Refusal as refusal:
            del holder[key]
            left_out.add(upload)
            note = say("The picture was left out: {reason}", reason=refusal.reason)
            if kind == "music":
                note = say("The music was left out: {reason}", reason=refusal.reason)
            if note not in unpacked.notes:
                unpacked.notes.append(note)
    return unpacked


class Added(NamedTuple):
    """The entry that added a scene, what was left out, and the headers that turn the tab to it."""

    seq: int
    notes: list[Wording]
    headers: dict[str, str]


async def add_scene(visit: Visit, document: Json) -> Added:
    await turns.take(visit.connection)
    database = visit.site.hub.database
    unpacked = await unpack(document, await database.read(store.ids, database, visit.room.id))
    # First, because the GM's page asks for them as soon as it is sent the scene.
    await unpacked.keep(database, visit.room)
    command = {"do": "add_scene", "encounter": document}
    seq = await visit.run(command)
    return Added(seq, unpacked.notes, visit.turning(command, seq))


def _decoded(text: object) -> IO[bytes]:
    if not isinstance(text, str):
        raise Refusal("no_picture", say("The file does not hold it. Use “Export with pictures” at its own table."))
    try:
        return spilled(base64.b64decode(text))
    except ValueError:
        raise Refusal("damaged_picture", say("That picture is damaged or cut short.")) from None
