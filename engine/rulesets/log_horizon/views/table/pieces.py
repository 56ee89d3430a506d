"""Each unit as the page draws it: its face, its token, and its row in the queue."""

from enum import IntEnum, auto
from typing import NamedTuple

from engine.core.looks import Face, Look
from engine.core.memo import each, kept_with
from engine.core.words import series, term
from engine.rulesets.log_horizon.model.career import Career
from engine.rulesets.log_horizon.model.kinds import glyph_for, grade_for, tint_for
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import Vitals, all_vitals
from engine.rulesets.log_horizon.rules.queries.hate import hate_top
from engine.rulesets.log_horizon.rules.queries.knowledge import public_units
from engine.rulesets.log_horizon.rules.queries.manual import kept_from_players
from engine.rulesets.log_horizon.views.table.chips import chips_of
from engine.ui.buttons import Chip
from engine.ui.panels import Part
from engine.ui.tokens import Token

_NONE = frozenset[str]()


class QueueRow(NamedTuple):
    face: Face
    initiative: int
    hp: tuple[int, int] | None
    chips: tuple[Chip, ...]
    active: bool
    standby: bool
    dim: bool
    down: bool


class Section(IntEnum):
    """The parts of the queue, from the top."""

    ACTIVE = auto()
    WAITING = auto()
    ACTED = auto()
    FALLEN = auto()
    ABSENT = auto()


class Piece(NamedTuple):
    face: Face
    # None for a unit that is off the map.
    token: Token | None
    row: Part
    section: Section


def _face(look: Look, unit_id: str, name: str, side: str, career: Career | None, tags: tuple[str, ...]) -> Face:
    face = look.face(unit_id, name, side)
    if side != "party":
        glyph = look.glyph or glyph_for(name, tags) or face.glyph
        return face._replace(glyph=glyph, grade=grade_for(tags), tint=tint_for(tags))
    if not (career and career.build):
        return face
    return face._replace(role=series(term(career.build.main_class), term(career.build.race), separator=" · "))


def face_of(unit: Unit) -> Face:
    return kept_with(unit, _face, (unit.look, unit.id, unit.name, unit.side, unit.career, unit.tags))


def _piece(
    unit: Unit,
    now: Vitals,
    gm: bool,
    fighting: bool,
    active: bool,
    crowned: bool,
    veiled: bool,
    secrets: frozenset[str],
) -> Piece:
    face, chips = face_of(unit), chips_of(unit, now, None if gm and unit.lasting else secrets)
    hp = (unit.hp, now.max_hp) if gm or unit.is_pc or unit.shown else None
    acted, standby = fighting and unit.stage == "Post-Action", unit.stage == "Standby" and not active
    dim = unit.down or acted or not unit.present
    row = Part("queue_row", QueueRow(face, now.initiative, hp, chips, active, standby, dim, unit.down), unit.id)
    if not unit.present:
        return Piece(face, None, row, Section.ABSENT)
    token = Token(face, str(unit.at), chips, hp, active=active, crowned=crowned, down=unit.down, veiled=veiled)
    standing = Section.ACTED if acted else Section.ACTIVE if active else Section.WAITING
    return Piece(face, token, row, Section.FALLEN if unit.down else standing)


def pieces_of(state: State, gm: bool) -> dict[str, Piece]:
    """Of the units that the GM, or else every player, may know of."""
    public, now, active, fighting = public_units(state), all_vitals(state), state.round.active, state.fighting
    top = hate_top(state.units) if fighting else ()
    rows = {
        name: (
            unit,
            now[name],
            gm,
            fighting,
            name == active,
            name in top,
            name not in public,
            kept_from_players(state, unit) if unit.lasting and not gm else _NONE,
        )
        for name, unit in state.units.items()
        if gm or name in public
    }
    return each(rows, lambda row: _piece(*row), _piece, gm)
