"""The part of a character's sheet that lies between the fights."""

from dataclasses import dataclass

from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.words import Wording
from engine.rulesets.log_horizon.campaign.characters import tickets, ties
from engine.rulesets.log_horizon.campaign.members import career_of, own_character
from engine.rulesets.log_horizon.model.career import Career
from engine.rulesets.log_horizon.model.session import PRE_PLAY
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.personal import CREED_TAGS
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.views.campaign.parts import OfUnit, sheet
from engine.ui.cards import Sheet


@dataclass(frozen=True, slots=True)
class CareerView:
    unit: str
    career: Career
    creed_tag: str
    kinds: dict[str, Wording]
    # The rest is for whoever controls the character.
    mine: bool
    gold: int = 0
    tickets: tuple[tuple[str, Wording, int], ...] = ()
    pre_play: bool = False


def career_view(state: State, unit: Unit, query: Query) -> CareerView | None:
    if not unit.is_pc:
        return None
    career = career_of(unit)
    public = (unit.id, career, CREED_TAGS.get(career.creed, ""), ties.KINDS)
    if not query.viewer.controls(unit.id):
        return CareerView(*public, mine=False)
    held = tickets.held_for(state, query.players, unit)
    counts = tuple((kind, label, getattr(held, kind)) for kind, label in tickets.KINDS.items())
    return CareerView(*public, True, unit.gold, counts, state.session.stage == PRE_PLAY)


def dialog(state: State, query: Query) -> Sheet:
    unit = own_character(state, query.viewer, read(OfUnit, query.draft).unit)
    return sheet(unit.name, "career_alone", {"career": career_view(state, unit, query)})
