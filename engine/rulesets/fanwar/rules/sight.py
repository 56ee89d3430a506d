"""What each seat knows: which units it sees, whose counters it reads, and whose secrets are its own.

A secret is named by a unit's id, for its hand, responses and notes, or is the GM's hand.
"""

from dataclasses import replace

from engine.board import Board, known_board
from engine.core import absences
from engine.core.absences import Absent
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.memo import per_table
from engine.core.reading import spelling
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.rulesets.fanwar.model.cards import GM_HAND
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import Exchange, Opening
from engine.rulesets.fanwar.model.units import Unit

SOMEONE = say("Someone unseen")


def veiled(state: State, unit: Unit) -> bool:
    """Unseen by the other team, and by every player but its own."""
    return _veiled(state.board, unit)


def _veiled(board: Board, unit: Unit) -> bool:
    return unit.hidden or (unit.side == "enemy" and board.fogged(unit.at))


def common_knowledge(state: State) -> Knowledge:
    """What every player knows, whatever units they have."""
    return _common(state.units, state.board)


@per_table
def _common(units: dict[str, Unit], board: Board) -> Knowledge:
    return Knowledge(
        unseen=frozenset(unit.id for unit in units.values() if _veiled(board, unit)),
        unread=frozenset(unit.id for unit in units.values() if unit.side == "enemy"),
        secrets=frozenset((GM_HAND, *units)),
        fogged=True,
    )


def knowledge_of(state: State, viewer: Viewer) -> Knowledge:
    if viewer.side == "enemy":
        known = _of_the_baddies(state)
    elif viewer.gm:
        return EVERYTHING
    else:
        known = common_knowledge(state)
    own = viewer.units
    return Knowledge(
        unseen=known.unseen - own, unread=known.unread - own, secrets=known.secrets - own, fogged=known.fogged
    )


def _of_the_baddies(state: State) -> Knowledge:
    """They know their ground and the GM's hand, but no player's."""
    return Knowledge(
        unseen=frozenset(unit.id for unit in state.team("party") if unit.hidden),
        secrets=frozenset(unit.id for unit in state.units.values() if unit.side == "party" or unit.cards_with),
    )


def seen_units(state: State, knowledge: Knowledge) -> dict[str, Unit]:
    return {unit.id: unit for unit in state.units.values() if knowledge.sees(unit.id)}


def seen_board(state: State, knowledge: Knowledge) -> Board:
    return known_board(state.board, not knowledge.fogged)


def as_known(unit: Unit, knowledge: Knowledge) -> Unit:
    """Without the marker of a duel with somebody unseen."""
    markers = tuple(marker for marker in unit.markers if marker.rival is None or knowledge.sees(marker.rival))
    return unit if len(markers) == len(unit.markers) else replace(unit, markers=markers)


def name_for(unit: Unit, knowledge: Knowledge) -> Wording:
    return unit.called if knowledge.sees(unit.id) else SOMEONE


def lurking(state: State, exchange: Exchange) -> bool:
    """An unseen unit is being asked whether to strike out of turn. Nobody else may notice the wait."""
    step = exchange.flow.steps[0]
    own_opening = isinstance(step, Opening) and step.attackers[0] == exchange.unit
    return own_opening and veiled(state, state.units[exchange.unit])


def find(state: State, knowledge: Knowledge, name: str) -> Unit:
    known = seen_units(state, knowledge)
    found = spelling(known, name)
    if found is None:
        raise Absent("no_such_unit", absences.UNIT, say("There is no unit “{name}” here.", name=name))
    return known[found]


def own(state: State, viewer: Viewer, name: str) -> Unit:
    viewer.must_control(spelling(state.units, name))
    return find(state, EVERYTHING, name)
