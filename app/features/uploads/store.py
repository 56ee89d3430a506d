"""Uploads in the database. Ids are random, so knowing one is proof of having been shown it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from typing import IO, NamedTuple

from sqlalchemy import Connection, delete, func, insert, literal_column, select
from sqlmodel import col

from app.access import turns
from app.access.visits import Visit
from app.features.uploads.content import MEGABYTE, Content, checked
from app.rooms.room import Room
from app.storage.database import Database
from app.storage.models import Upload
from engine.core.errors import TooLarge
from engine.core.words import say
from engine.formats.uploads import Kind
from engine.table.state import Seat, Table, dump

TABLE_BYTES = 1024 * MEGABYTE
PLAYER_BYTES = 8 * MEGABYTE
PIECE_BYTES = MEGABYTE


class Stored(NamedTuple):
    id: str
    kind: str
    content_type: str
    width: int
    height: int
    size: int


async def keep(visit: Visit, file: bytes | IO[bytes], kind: Kind) -> Stored:
    await turns.take(visit.connection)
    content = await asyncio.to_thread(checked, file, kind)
    return await put(visit.site.hub.database, visit.room, secrets.token_hex(16), kind, content, visit.seat)


async def put(
    database: Database, room: Room, upload: str, kind: Kind, content: Content, seat: Seat | None = None
) -> Stored:
    stored = Stored(upload, kind, content.media_type, content.width, content.height, len(content.data))
    table = room.table

    def write() -> None:
        with database.engine.begin() as connection:
            _make_room(connection, table, room.id, seat.id if seat and not seat.gm else None, stored.size)
            row = {"table_id": room.id, "seat": seat.id if seat else "", "name": "", "data": content.data}
            connection.execute(insert(Upload), stored._asdict() | row)

    await database.write(write)
    return stored


def _make_room(connection: Connection, table: Table, table_id: str, player: str | None, size: int) -> None:
    """Uploads that nothing uses are kept for undo and replay, until their room is needed."""
    whole_table = col(Upload.table_id) == table_id
    quotas = [(whole_table & (col(Upload.seat) == player), PLAYER_BYTES)] if player else []
    for scope, most in (*quotas, (whole_table, TABLE_BYTES)):
        sizes = {row.id: row.size for row in connection.execute(select(col(Upload.id), col(Upload.size)).where(scope))}
        if sum(sizes.values()) + size <= most:
            continue
        in_use = "".join(dump(table).values())
        unused = [upload for upload in sizes if upload not in in_use]
        if sum(sizes.values()) - sum(sizes[upload] for upload in unused) + size > most:
            words = say(
                "Uploads may take {most} MB in all. Remove a picture or some music first.", most=most // MEGABYTE
            )
            raise TooLarge("too_large", words)
        connection.execute(delete(Upload).where(scope, col(Upload.id).in_(unused)))


def describe(database: Database, table_id: str, upload: str) -> Stored | None:
    query = select(*(getattr(Upload, name) for name in Stored._fields))
    with database.engine.connect() as connection:
        row = connection.execute(query.where(col(Upload.table_id) == table_id, col(Upload.id) == upload)).first()
    return None if row is None else Stored(*row)


def read_bytes(database: Database, table_id: str, upload: str, start: int, length: int) -> bytes:
    this = col(Upload.table_id) == table_id, col(Upload.id) == upload
    with database.snapshot() as connection:
        if database.shared:
            return bytes(connection.scalar(select(func.substr(Upload.data, start + 1, length)).where(*this)) or b"")
        # SQLite's own substr would load the whole upload first.
        if (row := connection.scalar(select(literal_column("rowid")).select_from(Upload).where(*this))) is None:
            return b""
        with connection.connection.blobopen("uploads", "data", row, readonly=True) as blob:
            return bytes(blob[start : start + length])


async def pieces(database: Database, table_id: str, upload: str, span: range) -> AsyncIterator[bytes]:
    """A whole table asks for a track at the same moment, and some of them slowly."""
    for start in span[::PIECE_BYTES]:
        yield await database.read(read_bytes, database, table_id, upload, start, min(PIECE_BYTES, span.stop - start))


def ids(database: Database, table_id: str) -> frozenset[str]:
    with database.engine.connect() as connection:
        return frozenset(connection.scalars(select(col(Upload.id)).where(col(Upload.table_id) == table_id)))
