"""The initiative queue and the Hate table."""

from itertools import groupby
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from engine.core.copies import replace
from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.initiative import by_initiative
from engine.rulesets.log_horizon.views.table.pieces import Piece, Section, face_of
from engine.ui.panels import Panel, Part

# The scale grows in steps, so that a point of Hate moves one bar and not all of them.
_HATE_SCALE_STEP = 8
_HEADINGS = {
    Section.ACTED: (Part("queue_heading", say("Acted"), "the acted"),),
    Section.FALLEN: (Part("queue_heading", term("Incapacitated"), "the fallen"),),
    Section.ABSENT: (Part("queue_heading", say("Off the map"), "the absent"),),
}
_SECTION, _ROW = attrgetter("section"), attrgetter("row")
_NOBODY = State()


class HateRow(NamedTuple):
    face: Face
    hate: int
    place: str
    scale: int


def _queue(state: State, pieces: dict[str, Piece]) -> Panel:
    present = [pieces[unit.id] for unit in by_initiative(state) if unit.id in pieces]
    absent = [piece for piece in pieces.values() if piece.token is None] if len(present) < len(pieces) else []
    rows: list[Part] = []
    for section, members in groupby(sorted(present + absent, key=_SECTION), _SECTION):
        rows += (*_HEADINGS.get(section, ()), *map(_ROW, members))
    return Panel("initiative", say("Order"), Part("initiative", bool(present)), rows=tuple(rows))


@per_table
def _hate(fighting: bool, *party: Unit) -> Panel:
    """Of the PCs alone, so that an enemy's turn leaves it as it is."""
    among, present = replace(_NOBODY, units={unit.id: unit for unit in party}), [unit for unit in party if unit.present]
    scale = _HATE_SCALE_STEP * ceil(max([1, *(unit.hate for unit in present)]) / _HATE_SCALE_STEP)
    rows = [
        _hate_row(face_of(unit), unit.hate, hate_place(among, unit) if fighting else "", scale)
        for unit in sorted(present, key=lambda unit: (unit.down, -unit.hate))
    ]
    return Panel("hate", say("Hate"), Part("hate", bool(present)), rows=tuple(rows))


@per_table
def _hate_row(face: Face, hate: int, place: str, scale: int) -> Part:
    return Part("hate_row", HateRow(face, hate, place, scale), face.id)


def panels(state: State, pieces: dict[str, Piece]) -> tuple[Panel, ...]:
    return _queue(state, pieces), _hate(state.fighting, *state.party)
