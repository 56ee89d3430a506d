"""The initiative queue and the Hate table."""

from dataclasses import dataclass, replace

from engine.looks import Look
from engine.memo import per_table
from engine.rulesets.log_horizon.campaign.career import Career
from engine.rulesets.log_horizon.combat.figures import Glance, glances
from engine.rulesets.log_horizon.combat.hate import hate_place
from engine.rulesets.log_horizon.combat.rounds import by_initiative
from engine.rulesets.log_horizon.combat.sight import public_units
from engine.rulesets.log_horizon.live.chips import chips_of
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.view import Chip, Face, Panel, Part
from engine.words import say, series, term

_SHORTEST_HATE_SCALE = 8
_ACTED = Part("queue_heading", say("Acted"), "the acted")
_FALLEN = Part("queue_heading", term("Incapacitated"), "the fallen")
_ABSENT = Part("queue_heading", say("Off the map"), "the absent")


@dataclass(frozen=True, slots=True)
class QueueRow:
    face: Face
    initiative: int
    hp: tuple[int, int] | None
    chips: tuple[Chip, ...]
    active: bool
    standby: bool
    dim: bool
    down: bool


@dataclass(frozen=True, slots=True)
class HateRow:
    face: Face
    hate: int
    place: str
    scale: int


@per_table
def _face(look: Look, unit_id: str, name: str, side: str, career: Career | None) -> Face:
    face = look.face(unit_id, name, side)
    if side != "party" or not (career and career.build):
        return face
    return replace(face, role=series(term(career.build.main_class), term(career.build.race), separator=" · "))


def face_of(unit: Unit) -> Face:
    return _face(unit.look, unit.id, unit.name, unit.side, unit.career)


def gauge_of(unit: Unit, now: Glance, gm: bool) -> tuple[int, int] | None:
    return (unit.hp, now.max_hp) if gm or unit.is_pc or unit.shown else None


@per_table
def _row(unit: Unit, now: Glance, gm: bool, active: bool, dim: bool) -> Part:
    standby = unit.stage == "Standby" and not active
    hp, chips = gauge_of(unit, now, gm), chips_of(unit, now)
    return Part(
        "queue_row", QueueRow(face_of(unit), now.initiative, hp, chips, active, standby, dim, unit.down), unit.id
    )


def _queue(state: State, gm: bool) -> Panel:
    public, now, active, fighting = public_units(state), glances(state), state.round.active, state.fighting
    waiting: list[Part] = []
    acted: list[Part] = []
    fallen: list[Part] = []
    for unit in by_initiative(state):
        if gm or unit.id in public:
            done = unit.down or (fighting and unit.stage == "Post-Action")
            rows = fallen if unit.down else acted if done else waiting
            rows.insert(0 if unit.id == active else len(rows), _row(unit, now[unit.id], gm, unit.id == active, done))
    away = [unit for unit in state.units.values() if not unit.present and (gm or unit.is_pc)]
    absent = [_row(unit, now[unit.id], gm, False, True) for unit in away]
    anyone = bool(waiting or acted or fallen)
    for heading, rows in ((_ACTED, acted), (_FALLEN, fallen), (_ABSENT, absent)):
        if rows:
            waiting += (heading, *rows)
    return Panel("initiative", say("Order"), Part("initiative", anyone), rows=tuple(waiting))


@per_table
def _hate_row(unit: Unit, place: str, scale: int) -> HateRow:
    return HateRow(face_of(unit), unit.hate, place, scale)


@per_table
def _hate(state: State) -> Panel:
    party = sorted((unit for unit in state.party if unit.present), key=lambda unit: (unit.down, -unit.hate))
    scale = max((_SHORTEST_HATE_SCALE, *(unit.hate for unit in party)))
    rows = (_hate_row(unit, hate_place(state, unit) if state.fighting else "", scale) for unit in party)
    return Panel("hate", say("Hate"), Part("hate", tuple(rows)))


def panels(state: State, gm: bool) -> tuple[Panel, ...]:
    return _queue(state, gm), _hate(state)
