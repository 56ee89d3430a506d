"""The large dialogs: a character's sheet and its editor, the tray, and the colour chart."""

from dataclasses import dataclass, replace

from engine.core import absences
from engine.core.looks import Face
from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.boardless.commands import Draft, OneUnit
from engine.rulesets.boardless.roster import controlled, find
from engine.rulesets.boardless.secrets import knowledge_of
from engine.rulesets.ranks.model.chart import RANKS, Chart
from engine.rulesets.ranks.model.encounter import MOST_ATTACKS, UnitFields, export_unit, presets
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import KINDS, STATS, Attack, Unit
from engine.rulesets.ranks.views import cards
from engine.rulesets.ranks.views.table import statuses
from engine.ui.buttons import Chip
from engine.ui.cards import Dialog, Sheet


@dataclass(frozen=True, slots=True)
class Page:
    """What every one of these templates may use."""

    gm: bool
    chart: Chart
    ranks = RANKS
    stats = STATS
    kinds = KINDS
    rank_options = tuple((rank.key, rank) for rank in RANKS)
    most_attacks = MOST_ATTACKS
    spare = Attack()


@dataclass(frozen=True, slots=True)
class Stranger:
    face: Face
    chips: tuple[Chip, ...]


@dataclass(frozen=True, slots=True)
class Character(Page):
    unit: Unit
    chips: tuple[Chip, ...]
    hp: int
    max_hp: int
    mine: bool
    editable: bool
    # What an empty Health comes to, with the ranks as they are typed.
    usual_hp: int


@dataclass(frozen=True, slots=True)
class Tray(Page):
    presets: tuple[Unit, ...]


@dataclass(frozen=True, slots=True)
class Settings(Page):
    characters_each: int


def dialog(state: State, query: Query) -> Dialog:
    gm = query.viewer.gm
    match query.name:
        case "attack":
            return cards.aim(state, query)
        case "sheet":
            return _sheet(state, find(state.units, read(OneUnit, query.draft).unit), query, "sheet")
        case "edit":
            unit = controlled(state.units, read(Draft, query.draft).unit, query.viewer)
            return _sheet(state, unit, query, "edit")
        case "builder":
            return replace(_sheet(state, Unit(id="", name="", side="party"), query, "edit"), title=say("New character"))
        case "tray":
            query.viewer.must_be_gm()
            return Sheet(say("Add a unit"), "tray", Tray(gm, state.chart, tuple(presets().values())))
        case "chart":
            return Sheet(say("Colour chart"), "chart", Settings(gm, state.chart, state.characters_each), wide=True)
    raise absences.no_dialog(query.name)


def _sheet(state: State, unit: Unit, query: Query, template: str) -> Sheet:
    viewer = query.viewer
    chips = tuple(statuses(unit, state.is_out(unit)).values())
    if not knowledge_of(state.units, viewer).reads(unit.id):
        return Sheet(unit.name, "stranger", Stranger(unit.face, chips))
    mine = viewer.controls(unit.id)
    editable = viewer.gm or (mine and not state.fighting)
    typed = read(Draft, query.draft).so_far(UnitFields, export_unit(unit)).unit(unit.id) if template == "edit" else unit
    figures = state.hp(unit), state.max_hp(unit), mine, editable, state.max_hp(replace(typed, health=None))
    character = Character(viewer.gm, state.chart, unit, chips, *figures)
    return Sheet(unit.name, template, character, wide=template == "edit")
