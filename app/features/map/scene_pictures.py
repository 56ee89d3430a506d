"""The pictures and music of a scene's file. It names them by id, and may hold them too, under `pictures` in Base64."""

import asyncio
import base64
from typing import NamedTuple

from app.access.visits import Visit
from app.features.uploads import store
from app.features.uploads.content import Content, checked
from app.rooms.room import Room
from app.storage.database import Database
from engine.core.errors import Refusal
from engine.core.reading import Json
from engine.core.words import Wording, say
from engine.formats.uploads import Kind, uploads_in


def packed(database: Database, table_id: str, document: Json) -> dict[str, str]:
    named = dict.fromkeys(use.upload for use in uploads_in(document))
    found = (stored for upload in named if (stored := store.describe(database, table_id, upload)))
    return {
        stored.id: base64.b64encode(store.read_bytes(database, table_id, stored.id, 0, stored.size)).decode()
        for stored in found
    }


class Unpacked(NamedTuple):
    pictures: dict[str, tuple[Kind, Content]]
    notes: list[Wording]

    async def keep(self, database: Database, room: Room) -> None:
        for upload, (kind, content) in self.pictures.items():
            await store.put(database, room, upload, kind, content)


async def unpack(document: Json, present: frozenset[str] = frozenset()) -> Unpacked:
    """Takes the pictures out of the document, and every mention of one that neither it nor the table has."""
    held = document.pop("pictures", None)
    unpacked = Unpacked({}, [])
    for holder, key, upload, kind in uploads_in(document):
        if upload in present or upload in unpacked.pictures:
            continue
        try:
            text = held.get(upload) if isinstance(held, dict) else None
            unpacked.pictures[upload] = kind, await asyncio.to_thread(_decoded, text, kind)
        except Refusal as refusal:
            del holder[key]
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
    database = visit.site.hub.database
    unpacked = await unpack(document, await database.read(store.ids, database, visit.room.id))
    # First, because the GM's page asks for them as soon as it is sent the scene.
    await unpacked.keep(database, visit.room)
    command = {"do": "add_scene", "encounter": document}
    seq = await visit.run(command)
    return Added(seq, unpacked.notes, visit.turning(command, seq))


def _decoded(text: object, kind: Kind) -> Content:
    if not isinstance(text, str):
        raise Refusal("no_picture", say("The file does not hold it. Use “Export with pictures” at its own table."))
    try:
        data = base64.b64decode(text)
    except ValueError:
        raise Refusal("damaged_picture", say("That picture is damaged or cut short.")) from None
    return checked(data, kind)
