"""Uploads in the database. Ids are random, so knowing one is proof of having been shown it."""

import asyncio
import secrets
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select
from sqlmodel import col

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


class Stored(NamedTuple):
    id: str
    kind: str
    content_type: str
    width: int
    height: int
    size: int


async def keep(visit: Visit, data: bytes, kind: Kind) -> Stored:
    content = await asyncio.to_thread(checked, data, kind)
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
    query = select(func.substr(Upload.data, start + 1, length))
    with database.engine.connect() as connection:
        found = connection.scalar(query.where(col(Upload.table_id) == table_id, col(Upload.id) == upload))
    return bytes(found or b"")


def ids(database: Database, table_id: str) -> frozenset[str]:
    with database.engine.connect() as connection:
        return frozenset(connection.scalars(select(col(Upload.id)).where(col(Upload.table_id) == table_id)))
