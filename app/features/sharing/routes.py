"""The GM's side of sharing: exporting the table's scenes as a scenario, and taking one as the next chapter."""

import asyncio
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, JSONResponse, Response
from starlette.background import BackgroundTask

from app.access import turns
from app.access.bodies import attachment, read_form
from app.access.visits import AppDialog, GmSeat, Visit
from app.features.sharing import opening
from app.features.uploads import store
from app.storage.database import Database
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.limits import SCENARIO_BYTES
from engine.core.reading import Document, Json, Label, Text, read
from engine.core.ruleset import Context
from engine.core.words import say
from engine.formats.scenario import Scenario
from engine.formats.scenario_writer import write_scenario
from engine.table import chapters, prepared_scenes
from engine.table.scenario_export import Wanted, at_hand, scenario_of
from engine.table.state import Table
from engine.ui.cards import Sheet

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

_MOST_NAMED = 8
_TICKS = ("scene-", "now-", "entry-")


async def _export_dialog(visit: Visit, _: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    table, library = visit.table, await visit.room.library()
    wanted = Wanted(table.settings.name, table.blurb.summary, table.scenes)
    scenario = await asyncio.to_thread(scenario_of, table, library, wanted)
    official = list(dict.fromkeys(need.name for need in scenario.needs))
    data = {
        "wanted": wanted,
        "scenes": [(key, scene.name) for key, scene in table.scenes.items()],
        "changed": await asyncio.to_thread(_changed, table),
        "ready": bool(table.ready.file),
        "entries": [
            (f"{kind}/{entry}", document.get("name") or entry)
            for kind, entry, document in at_hand(table, library)
            if entry not in scenario.library.get(kind, {})
        ],
        "official": official[:_MOST_NAMED],
        "more": len(official[_MOST_NAMED:]),
    }
    return Sheet(say("Export as a scenario"), "sharing/export.html", data)


def _changed(table: Table) -> list[tuple[str, str, bool]]:
    """Each scene that is no longer as prepared: its id, its name, and whether a fight or a question is under way."""
    return [
        (key, scene.name, table.ruleset.party.busy(table.stages[key].own))
        for key, scene in table.scenes.items()
        if prepared_scenes.changed_since(table, key)
    ]


DIALOGS: dict[str, AppDialog] = {"export_scenario": _export_dialog}


class _Asked(Document):
    name: Label = ""
    summary: Text = ""
    official: bool = False
    ready: bool = False
    # It comes from the dialog, where a scene may be unticked and the summary emptied.
    ticked: bool = False


@router.post("/scenario")
async def export_scenario(request: Request, visit: GmSeat) -> Response:
    """The body is a form: `scene-ID` for each ticked scene, `now-ID` to take it as it is now, and `entry-KIND/ID`."""
    visit.spend()
    form, table, database = await read_form(request), visit.table, visit.site.hub.database
    asked = read(_Asked, {name: value for name, value in form.items() if not name.startswith(_TICKS)})
    scenes = [scene for scene in table.scenes if not asked.ticked or f"scene-{scene}" in form]
    if not scenes:
        raise Refusal("no_scenes", say("Tick at least one scene."))
    summary = asked.summary.replace("\r\n", "\n") or ("" if asked.ticked else table.blurb.summary)
    entries = {name.removeprefix("entry-") for name in form}
    now = [key for key in scenes if f"now-{key}" in form and not table.ruleset.party.busy(table.stages[key].own)]
    wanted = Wanted(asked.name or table.settings.name, summary, scenes, asked.official, entries, now, asked.ready)
    await turns.take(request)
    scenario = await asyncio.to_thread(scenario_of, table, await visit.room.library(), wanted)
    folder, word = TemporaryDirectory(), visit.renderer.localised
    with (file := Path(folder.name, "scenario")).open("wb") as stream:
        await database.read(write_scenario, stream, scenario, partial(_upload, database, visit.room.id), word)
    headers = attachment(f"{word(wanted.name) or 'scenario'}.zip")
    return FileResponse(file, headers=headers, media_type="application/zip", background=BackgroundTask(folder.cleanup))


def _upload(database: Database, table_id: str, upload: str) -> tuple[str, bytes] | None:
    stored = store.describe(database, table_id, upload)
    return stored and (stored.content_type, store.read_bytes(database, table_id, upload, 0, stored.size))


@router.post("/chapter")
async def next_chapter(request: Request, visit: GmSeat) -> Response:
    """The body is a scenario."""
    visit.spend()
    with TemporaryDirectory() as folder:
        file = await opening.received(request, Path(folder), SCENARIO_BYTES)
        if not opening.is_zipped(file):
            raise Refusal("not_a_scenario", say("That file is not a scenario. A scenario is a zip."))
        async with opening.scenario_in(file, visit.renderer.language) as scenario:
            return await _add_chapter(visit, scenario)


async def _add_chapter(visit: Visit, scenario: Scenario) -> Response:
    room, database = visit.room, visit.site.hub.database

    def add(table: Table, context: Context) -> Table:
        return chapters.with_chapter(table, scenario, context)

    # Its uploads go first, since the GM's page asks for them at once, so it is tried before they are stored.
    trial = Context(visit.seat.viewer, Dice(Random(0)), room.seq + 1, library=await room.library())
    await asyncio.to_thread(add, room.table, trial)
    media = await asyncio.to_thread(opening.unpacked, scenario, await database.read(store.ids, database, room.id))
    await media.keep(database, room)
    seq = await room.change(visit.seat.id, add, {"do": "add_chapter", "name": scenario.name}, slow=True)
    note = say("“{name}” is added after your scenes. Undo takes it back.", name=scenario.name)
    answer = {"seq": seq, "notes": [visit.renderer.plain(note)]}
    return JSONResponse(answer, headers=visit.turning({"do": "add_scene"}, seq))
