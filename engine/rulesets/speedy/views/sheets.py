"""The large dialogs: a combatant's sheet and its editor, the tray, the libraries and the table's figures."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.core import absences
from engine.core.looks import Face
from engine.core.reading import Document, Id, read
from engine.core.ruleset import Query
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.rulesets.boardless.commands import Draft, OneUnit
from engine.rulesets.boardless.roster import controlled, find
from engine.rulesets.speedy.model import health, stat_block
from engine.rulesets.speedy.model.body import BODIES, LEVELS, PARTS, REGIONS
from engine.rulesets.speedy.model.conditions import CONDITIONS, GIVEN
from engine.rulesets.speedy.model.encounter import MOST_ATTACKS, UnitFields, export_unit, presets
from engine.rulesets.speedy.model.research import CATEGORIES, Goal, Library, goal_named, library_named
from engine.rulesets.speedy.model.stat_block import CHECKS, FIGURES, PRINTED
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import ABILITIES, ACTIONS, BLANK, SIZES, Ability, Attack, Unit
from engine.rulesets.speedy.rules import figures, secrets, surgery
from engine.rulesets.speedy.views import cards, declaration, fighters, library
from engine.rulesets.speedy.views.fighters import Limb
from engine.ui.buttons import Act, Chip, act
from engine.ui.cards import Dialog, Sheet


@dataclass(frozen=True, slots=True)
class Page:
    """What every one of these templates may use."""

    gm: bool
    abilities = ABILITIES
    actions = ACTIONS
    bodies = BODIES
    categories = CATEGORIES
    conditions = tuple((key, CONDITIONS[key][0]) for key in GIVEN)
    levels = LEVELS
    most_attacks = MOST_ATTACKS
    parts = PARTS
    regions = REGIONS
    sizes = SIZES
    spare = Attack()


@dataclass(frozen=True, slots=True)
class Injury:
    part: str
    name: Wording
    level: Wording
    effects: Wording
    surgery: Act | None


@dataclass(frozen=True, slots=True)
class Outside:
    """All that anyone can see of a combatant."""

    face: Face
    chips: tuple[Chip, ...]
    limbs: tuple[Limb, ...]
    injuries: tuple[Injury, ...]


@dataclass(frozen=True, slots=True)
class Figure:
    key: str
    name: Wording
    total: int
    # As worked out for an unhurt unit with no total of its own.
    derived: int
    modifiers: tuple[stat_block.Modifier, ...]
    defence: bool
    roll: Act | None


@dataclass(frozen=True, slots=True)
class Character(Page):
    outside: Outside
    unit: Unit
    hp: int
    max_hp: int
    speed: int
    ability_damage: dict[Ability, int]
    figures: tuple[Figure, ...]
    attacks: tuple[tuple[Attack, int], ...]
    mine: bool
    editable: bool


@dataclass(frozen=True, slots=True)
class Topic(Page):
    """A GM's page about one thing: the presets, the rules, the research, a library or a goal."""

    subject: object
    key: str = ""


class _Which(Document):
    id: Id | None = None


def _outside(state: State, unit: Unit, viewer: Viewer) -> Outside:
    known = secrets.knowledge(state, viewer).reads(unit.id)
    operable = surgery.operable(unit) if known and (viewer.gm or viewer.units) else []

    def operation(part: str) -> Act | None:
        return act(open="surgery", patient=unit.id, part=part) if part in operable else None

    injuries = tuple(
        Injury(part, PARTS[part], LEVELS[level], fighters.effects(unit, part), operation(part))
        for part, level in unit.injuries.items()
    )
    chips = fighters.chips(unit, state.rules, known)
    limbs = fighters.body(unit, lambda part: act(open="wound", unit=unit.id, part=part) if viewer.gm else None)
    return Outside(unit.face, chips, limbs, injuries)


def _character(state: State, unit: Unit, viewer: Viewer, draft: Draft | None = None) -> Character:
    typed = draft.so_far(UnitFields, export_unit(unit)).unit(unit.id) if draft else unit
    unlisted, mine, bare = state.rules.unlisted_penalty, viewer.controls(unit.id), replace(typed, totals={})
    listed = tuple(
        Figure(
            key,
            FIGURES[key].name,
            figures.total(unit, key, unlisted),
            figures.base(bare, key),
            tuple(figures.modifiers(unit, key, unlisted)),
            key in stat_block.DEFENCES,
            act(do="check", unit=unit.id, check=key) if mine and key in CHECKS else None,
        )
        for key in PRINTED
    )
    return Character(
        viewer.gm,
        _outside(state, unit, viewer),
        unit,
        health.hp(unit),
        health.max_hp(unit),
        health.speed(unit),
        {ability: health.ability_damage(unit, ability) for ability in ABILITIES},
        listed,
        tuple((attack, figures.attack_bonus(unit, attack, unlisted)) for attack in unit.attacks),
        mine,
        viewer.gm or (mine and not state.fighting),
    )


def _sheet(state: State, query: Query) -> Sheet:
    unit = find(state.units, read(OneUnit, query.draft).unit)
    if not secrets.knowledge(state, query.viewer).reads(unit.id):
        return Sheet(unit.name, "stranger", _outside(state, unit, query.viewer))
    return Sheet(unit.name, "sheet", _character(state, unit, query.viewer))


def _edit(state: State, query: Query) -> Sheet:
    draft = read(Draft, query.draft)
    unit = controlled(state.units, draft.unit, query.viewer)
    return Sheet(unit.name, "edit", _character(state, unit, query.viewer, draft), wide=True)


def _tray(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    return Sheet(say("Add a unit"), "tray", Topic(True, tuple(presets().values())))


def _builder(state: State, query: Query) -> Sheet:
    blank = _character(state, BLANK, query.viewer, read(Draft, query.draft))
    return Sheet(say("New character"), "edit", blank, wide=True)


def _settings(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    return Sheet(say("Table figures"), "settings", Topic(True, state.rules))


def _libraries(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    return Sheet(say("Libraries"), "libraries", Topic(True, state.research))


def _library(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    named = read(_Which, query.draft).id
    key = library_named(state.research, named) if named else ""
    return Sheet(say("Library"), "edit_library", Topic(True, state.research.libraries.get(key, Library("")), key))


def _goal(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    named = read(_Which, query.draft).id
    key = goal_named(state.research, named) if named else ""
    return Sheet(say("Research goal"), "edit_goal", Topic(True, state.research.goals.get(key, Goal("", ())), key), True)


_DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {
    "declare": declaration.card,
    "hero_point": cards.hero_point,
    "nerd_bonus": cards.nerd_bonus,
    "wound": cards.wound,
    "surgery": cards.operation,
    "research": library.card,
    "sheet": _sheet,
    "edit": _edit,
    "tray": _tray,
    "builder": _builder,
    "settings": _settings,
    "libraries": _libraries,
    "library": _library,
    "goal": _goal,
}


def dialog(state: State, query: Query) -> Dialog:
    if query.name not in _DIALOGS:
        raise absences.no_dialog(query.name)
    return _DIALOGS[query.name](state, query)
