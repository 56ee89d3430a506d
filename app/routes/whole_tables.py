"""A table as a file: exporting one, making one from a file, and deleting one."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, RedirectResponse, Response
from starlette.background import BackgroundTask

from app.access import admission, limits, turns
from app.access.bodies import attachment
from app.access.site import Site
from app.access.visits import GmSeat, Host
from app.features.map import scene_pictures
from app.features.sharing import opening
from app.rooms.hub import new_table_id
from app.rooms.room import Room
from app.storage import archives
from engine.core.limits import FILE_BYTES
from engine.core.ruleset import Context
from engine.formats.text import parse_document
from engine.table import own_library, seats
from engine.table.scenario_export import entries_in_use
from engine.table.state import Table

router = APIRouter(prefix="/tables", include_in_schema=False)


@router.get("/{table_id}/export")
async def export_table(visit: GmSeat) -> Response:
    visit.spend()
    await turns.take(visit.connection)
    database, folder = visit.site.hub.database, TemporaryDirectory()
    file = Path(folder.name, "table")
    entries = await asyncio.to_thread(entries_in_use, visit.table, await visit.room.library())
    await database.read(archives.export_table, database, visit.room.id, file, visit.table.ruleset.id, entries)
    headers = attachment(f"{visit.renderer.localised(visit.table.settings.name) or 'table'}.entaku")
    return FileResponse(
        file, headers=headers, media_type="application/octet-stream", background=BackgroundTask(folder.cleanup)
    )


@router.post("/from-file")
async def table_from_file(request: Request, site: Host) -> Response:
    """The body is a scenario, an exported table or an encounter file."""
    with TemporaryDirectory() as folder:
        file = await opening.received(request, Path(folder), limits.EXPORTED_TABLE_BYTES)
        if archives.is_archive(file):
            return admission.sign_in(request, *await _imported(site, file))
        if opening.is_zipped(file):
            async with opening.scenario_in(file, site.renderer(request).language) as scenario:
                return admission.sign_in(request, *await opening.as_table(site, scenario))
        if file.stat().st_size > FILE_BYTES:
            raise limits.too_large(FILE_BYTES)
        document = await site.hub.database.read(parse_document, file.read_bytes())
    unpacked = await scene_pictures.unpack(document)
    room, secret = await admission.create_table(site, document)
    await unpacked.keep(site.hub.database, room)
    return admission.sign_in(request, room, secret)


async def _imported(site: Site, file: Path) -> tuple[Room, str]:
    table_id, database = new_table_id(), site.hub.database
    carried = await database.read(archives.import_table, database, file, table_id)
    room = await site.hub.room(table_id)

    def settled(table: Table, context: Context) -> Table:
        return own_library.with_arrivals(seats.vacated(table), carried, context.library)

    await room.change(None, settled, {"do": "import_table"}, slow=True)
    return room, await admission.another_secret(room, admission.GM_SEAT)


@router.post("/{table_id}/delete")
async def delete_table(visit: GmSeat) -> Response:
    await visit.site.hub.delete(visit.room)
    return RedirectResponse(f"{visit.site.root}/", 303)
