"""Opening a scenario. All of it is checked before anything is stored."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import Request

from app.access import admission, limits, turns
from app.access.site import Site
from app.features.map.scene_pictures import Unpacked
from app.features.uploads.content import checked, spilled
from app.rooms.room import Room
from engine.core.limits import SCENARIO_BYTES
from engine.formats.records import is_zip
from engine.formats.scenario import Scenario, read_zipped, within
from engine.table import chapters


async def received(request: Request, folder: Path, most: int) -> Path:
    with (folder / "upload").open("wb") as stream:
        async for chunk in limits.stream_body(request, most):
            stream.write(chunk)
    await turns.take(request)
    return folder / "upload"


def is_zipped(file: Path) -> bool:
    with file.open("rb") as stream:
        return is_zip(stream.read(4))


@asynccontextmanager
async def scenario_in(file: Path, language: str) -> AsyncIterator[Scenario]:
    if file.stat().st_size > SCENARIO_BYTES:
        raise limits.too_large(SCENARIO_BYTES)
    with file.open("rb") as stream:
        yield await asyncio.to_thread(read_zipped, stream, language)


def unpacked(scenario: Scenario, present: frozenset[str] = frozenset()) -> Unpacked:
    found = Unpacked()
    for upload, (kind, path, read) in scenario.media.items():
        if upload not in present:
            with within(path), spilled(read()) as file:
                found.add(upload, kind, checked(file, kind, shared=True))
    return found


async def as_table(site: Site, scenario: Scenario) -> tuple[Room, str]:
    """A new table, and the secret of its GM's seat."""
    table = await asyncio.to_thread(chapters.table_of, scenario, await site.hub.library(scenario.ruleset.id))
    media = await asyncio.to_thread(unpacked, scenario)
    room, secret = await admission.host_table(site, table)
    try:
        await media.keep(site.hub.database, room)
        await room.change(admission.GM_SEAT, chapters.begun, {"do": "open_scenario"}, slow=True)
    except Exception:
        await site.hub.delete(room)
        raise
    return room, secret
