"""The plan of the unit whose turn it is. The GM's page asks once it has the push, so no command waits for one."""

import asyncio
from functools import partial
from typing import NamedTuple

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from app.access.visits import GmSeat
from app.rendering.autopilot import planner
from engine.core.looks import Face
from engine.table.autopilot import autopilot_of, is_flying

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


class Target(NamedTuple):
    face: Face
    percent: int | None


def _percent(chance: float | None) -> int | None:
    """Never 0 or 100 for what is only nearly so."""
    if chance is None:
        return None
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


@router.post("/plan")
async def show_plan(visit: GmSeat) -> Response:
    visit.spend_on_dialog()
    library = await visit.room.library()
    screen, unit = await visit.drawn(lambda screen: (screen, planner(screen.table, screen.viewer)))
    table, viewer = screen.table, screen.viewer
    if unit is None:
        return Response(status_code=204)
    autopilot, state = autopilot_of(table), table.state_of(viewer)
    faces = {face.id: face for face in screen.view.faces}
    # On a large map it takes long enough for other tables to notice.
    plan = await asyncio.to_thread(lambda: autopilot.plan(state, unit, autopilot.knowledge(state, unit), library))
    if plan is None:
        return Response(status_code=204)
    targets = [Target(faces[mark.unit], _percent(mark.chance)) for mark in plan.targets if mark.unit in faces]
    drawing = {"unit": unit, "path": plan.path, "area": plan.area, "targets": [(t.face.id, t.percent) for t in targets]}
    flying = table.scene_of(viewer) == table.live and await visit.room.worked(partial(is_flying, table, unit))
    page = visit.renderer.render(
        "autopilot/plan.html",
        plan=plan,
        face=faces[unit],
        targets=targets,
        drawing=drawing,
        flying=flying,
        tactics=autopilot.tactics,
        tactic=autopilot.tactic(state, unit),
    )
    return HTMLResponse(page)
