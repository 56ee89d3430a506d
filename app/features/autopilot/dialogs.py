"""The sheet that says whom the autopilot plays, and its offer in the action bar."""

from functools import partial
from typing import NamedTuple

from app.access.visits import AppDialog, Visit, is_host
from app.rendering.autopilot import on_turn
from app.rendering.screen import Screen
from engine.core.looks import Face
from engine.core.reading import Json
from engine.core.words import say
from engine.table import seats
from engine.table.autopilot import autopilot_of, has_player, mode_of
from engine.table.piloting import Mode
from engine.ui.buttons import Button, act
from engine.ui.cards import Sheet


class Row(NamedTuple):
    face: Face
    mode: Mode
    tactic: str
    has_player: bool


def offers(screen: Screen) -> list[Button]:
    """On the turn of one whom the viewer controls."""
    unit = on_turn(screen.table, screen.viewer)
    if unit is None or not screen.viewer.controls(unit):
        return []
    return [Button(say("Autopilot"), act(do="auto", unit=unit), say("It plays the rest of this turn"), "gears")]


async def _autopilot(visit: Visit, _: Json) -> Sheet:
    return await visit.drawn(partial(_settings, visit))


def _settings(visit: Visit, screen: Screen) -> Sheet:
    table, viewer = screen.table, screen.viewer
    autopilot, state, piloting = autopilot_of(table), table.state_of(viewer), table.piloting
    rows = [
        Row(face, mode_of(table, state, face.id), autopilot.tactic(state, face.id), has_player(table, face.id))
        for face in screen.view.faces
        if viewer.controls(face.id)
    ]
    enemies = [row for row in rows if row.face.side == "enemy" and not row.has_player]
    modes = {row.mode for row in enemies} or {piloting.enemies}
    data = {
        "gm": viewer.gm,
        "piloting": piloting,
        "enemies": enemies,
        "all_enemies": modes.pop() if len(modes) == 1 else None,
        "others": [row for row in rows if row not in enemies],
        "tactics": autopilot.tactics,
        "offers": offers(screen),
        "host": is_host(visit.connection),
    }
    return Sheet(say("Autopilot"), "autopilot/settings.html", data)


async def _play_again(visit: Visit, _: Json) -> Sheet:
    unclaimed = await visit.room.worked(partial(seats.unclaimed, visit.table))
    free = {face.id for face in unclaimed} | {*visit.seat.units}
    heroes = [] if visit.seat.gm else [face for face in (await visit.view()).faces if face.id in free]
    return Sheet(say("Play again"), "autopilot/again.html", heroes)


DIALOGS: dict[str, AppDialog] = {"autopilot": _autopilot, "play_again": _play_again}
