"""The initiative queue and the Hate table."""

from math import ceil
from typing import NamedTuple

from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.initiative import by_initiative
from engine.rulesets.log_horizon.views.table.pieces import Piece, face_of
from engine.ui.panels import Panel, Part

# The scale grows in steps, so that a point of Hate moves one bar and not all of them.
_HATE_SCALE_STEP = 8
_HEADINGS = {
    "active": (),
    "waiting": (),
    "acted": (Part("queue_heading", say("Acted"), "the acted"),),
    "fallen": (Part("queue_heading", term("Incapacitated"), "the fallen"),),
    "absent": (Part("queue_heading", say("Off the map"), "the absent"),),
}


class HateRow(NamedTuple):
    face: Face
    hate: int
    place: str
    scale: int


def _queue(state: State, pieces: dict[str, Piece]) -> Panel:
    sections: dict[str, list[Part]] = {section: [] for section in _HEADINGS}
    for unit in by_initiative(state):
        if piece := pieces.get(unit.id):
            sections[piece.section].append(piece.row)
    anyone = any(sections.values())
    sections["absent"] = [piece.row for piece in pieces.values() if piece.token is None]
    rows = [row for section, rows in sections.items() if rows for row in (*_HEADINGS[section], *rows)]
    return Panel("initiative", say("Order"), Part("initiative", anyone), rows=tuple(rows))


@per_table
def _hate_row(face: Face, hate: int, place: str, scale: int) -> Part:
    return Part("hate_row", HateRow(face, hate, place, scale), face.id)


@per_table
def _hate(state: State) -> Panel:
    party = sorted((unit for unit in state.party if unit.present), key=lambda unit: (unit.down, -unit.hate))
    scale = _HATE_SCALE_STEP * ceil(max([1, *(unit.hate for unit in party)]) / _HATE_SCALE_STEP)
    rows = (
        _hate_row(face_of(unit), unit.hate, hate_place(state, unit) if state.fighting else "", scale) for unit in party
    )
    return Panel("hate", say("Hate"), Part("hate", bool(party)), rows=tuple(rows))


def panels(state: State, pieces: dict[str, Piece]) -> tuple[Panel, ...]:
    return _queue(state, pieces), _hate(state)
