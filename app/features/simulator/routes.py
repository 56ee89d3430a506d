"""Starting and stopping a try, and its search for changes."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request

from app.access import limits
from app.access.bodies import read_json
from app.access.visits import GmSeat, Visit
from app.features.simulator.dialogs import DIALOGS, Choices, filled, lineup_of, scene_in_view
from app.features.simulator.simulator import simulator_of
from app.features.simulator.tries import Try
from engine.core.errors import Refusal
from engine.core.reading import read
from engine.core.words import say
from engine.simulation.matchups import Matchup, warm

__all__ = ["DIALOGS", "router"]

router = APIRouter(prefix="/tables/{table_id}/trial", include_in_schema=False)


async def _choices(request: Request, visit: Visit) -> Choices:
    visit.spend()
    return read(Choices, await read_json(request, limits.FORM_BYTES))


@router.post("/warm", status_code=204)
async def warm_up(request: Request, visit: GmSeat) -> None:
    """A worker takes a second to start, so the page asks for one as soon as it shows the button."""
    visit.spend_on_dialog()
    if visit.table.ruleset.matchups and (pool := simulator_of(request).pool).cold:
        await pool.call(warm, visit.table.ruleset.id)


@router.post("/start", status_code=204)
async def start(request: Request, visit: GmSeat) -> None:
    asked, ruleset = await _choices(request, visit), visit.table.ruleset
    scene, state, game, latest = scene_in_view(visit)
    choices, simulator = filled(asked, state, game, latest), simulator_of(request)
    library = await visit.room.library()
    # The party comes into a prepared scene by its entrance, wherever it stands there now.
    arrived = state if scene == visit.table.live or ruleset.party.busy(state) else ruleset.party.muster(state, False)
    matchup = await asyncio.to_thread(Matchup.of, ruleset, arrived, library, lineup_of(choices, game))
    room, foes = visit.room, game.foes(state)
    new = Try(simulator.pool, matchup, state, foes, choices.fights or 1, wanted=lambda: not room.deleted)
    simulator.start(room.id, scene, new)


@router.post("/suggest", status_code=204)
async def suggest(request: Request, visit: GmSeat) -> None:
    asked = await _choices(request, visit)
    _, state, game, latest = scene_in_view(visit)
    if latest is None or not latest.fought or latest.foes != game.foes(state):
        raise Refusal("not_tried", say("Try the fight as it is now first."))
    choices = filled(asked, state, game, latest)
    assert choices.difficulty and choices.party
    simulator_of(request).make_room(visit.room.id, keep=latest)
    latest.suggest(choices.difficulty, choices.party, game.highest_rank)


@router.post("/stop", status_code=204)
async def stop(visit: GmSeat, what: Literal["all", "search"] = "all") -> None:
    visit.spend()
    if latest := scene_in_view(visit)[-1]:
        latest.stop(what)
