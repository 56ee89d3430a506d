"""A unit's sheet. A part that its viewer may not know is left empty."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.core.knowledge import Knowledge
from engine.core.looks import Face
from engine.core.reading import Document, Id, Label, read, tidy
from engine.core.ruleset import Query
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.own_values import OwnValue
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.figures import figure, has, max_hp
from engine.rulesets.log_horizon.rules.queries.knowledge import FINE_PRINT, find_unit, knowledge
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.views.campaign.career import CareerView, career_view
from engine.rulesets.log_horizon.views.sheets import conditions, parts
from engine.rulesets.log_horizon.views.table.pieces import face_of
from engine.ui.buttons import Button, act
from engine.ui.cards import Row, Sheet

_USUAL_RATING = 5


class _Opened(Document):
    unit: Id
    # For the statuses that the GM gives.
    rating: Label | int = _USUAL_RATING


@dataclass(frozen=True, slots=True)
class Counter:
    """`name` is its field in the `set` command."""

    name: str
    label: Wording
    value: int
    most: int = 0


@dataclass(frozen=True, slots=True)
class UnitSheet:
    face: Face
    rank: int
    tags: tuple[str, ...]
    statuses: tuple[conditions.Line, ...]
    gm: bool
    mine: bool
    counters: tuple[Counter, ...] = ()
    own_values: tuple[OwnValue, ...] = ()
    numbers: tuple[parts.Tile, ...] = ()
    attributes: tuple[parts.Tile, ...] = ()
    skills: tuple[parts.Held, ...] = ()
    equipment: tuple[parts.Held, ...] = ()
    free_slots: Wording = ""
    pack: parts.Pack | None = None
    career: CareerView | None = None
    drops: tuple[Row, ...] = ()
    text: Wording = ""
    note: Wording = ""
    buttons: tuple[Button, ...] = ()
    # For the GM.
    shown: bool | None = None
    rating: str = ""
    gifts: tuple[tuple[Wording, tuple[Button, ...]], ...] = ()


def sheet(state: State, query: Query) -> Sheet:
    viewer, draft = query.viewer, read(_Opened, query.draft)
    unit = find_unit(state, viewer, draft.unit)
    mine, known = viewer.controls(unit.id), knowledge(state, viewer)
    face = face_of(unit)
    tags = tuple(dict.fromkeys(Scope(state, unit).tags()))
    data = UnitSheet(face, unit.rank, tags, conditions.status_lines(state, viewer, unit), viewer.gm, mine)
    data = _open_book(state, query, unit, data) if mine or unit.is_pc else _enemy(state, viewer, known, unit, data)
    if viewer.gm:
        typed = tidy(str(draft.rating))
        rating = int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 7 else _USUAL_RATING
        data = replace(data, rating=str(draft.rating), gifts=conditions.gifts(unit, rating))
        data = replace(data, shown=None if unit.is_pc else unit.shown)
    if known.knows(FINE_PRINT) and not unit.is_pc:
        identification = parts.Tile(lines.stat("identification"), lines.difficulty(unit.identification))
        data = replace(data, numbers=(*data.numbers, identification), drops=tuple(map(parts.drop, unit.drops)))
    return Sheet(unit.name, "editing/sheet", data)


def _counters(state: State, unit: Unit) -> Iterator[Counter]:
    yield Counter("hp", "HP", unit.hp, max_hp(state, unit))
    if unit.is_pc:
        yield Counter("hate", say("Hate"), unit.hate)
    yield Counter("fate", say("Fate"), unit.fate)


def _open_book(state: State, query: Query, unit: Unit, data: UnitSheet) -> UnitSheet:
    """The party's sheets lie open on the table, all but their pockets and their notes."""
    viewer, mine = query.viewer, data.mine
    carries = unit.is_pc or unit.inventory
    return replace(
        data,
        counters=tuple(_counters(state, unit)),
        own_values=unit.own_values,
        numbers=parts.numbers(state, viewer, unit),
        attributes=parts.attributes(state, unit, rollable=mine),
        skills=parts.skills(state, viewer, unit),
        equipment=parts.equipment(state, viewer, unit),
        free_slots=parts.free_slots(state, unit) if unit.is_pc else "",
        pack=parts.pack(state, viewer, unit) if mine and carries else None,
        career=career_view(state, unit, query),
        text=term(unit.text) if mine and unit.text else "",
        buttons=tuple(_buttons(viewer, unit)) if mine else (),
    )


def _buttons(viewer: Viewer, unit: Unit) -> Iterator[Button]:
    if viewer.gm:
        yield Button(say("Edit"), act(open="edit_unit", unit=unit.id))
        yield Button(say("Duplicate"), act(do="duplicate", units=[unit.id]))
        if unit.at:
            yield Button(say("Take off the map"), act(do="place", unit=unit.id, at=[]))
    yield Button(say("Reactions"), act(open="habits", unit=unit.id))
    yield Button(say("Picture"), act(open="look", unit=unit.id))


def _enemy(state: State, viewer: Viewer, known: Knowledge, unit: Unit, data: UnitSheet) -> UnitSheet:
    identified = has(state, unit, "Identified")
    if known.reads(unit.id):
        counters = (Counter("hp", "HP", unit.hp, max_hp(state, unit)),)
        numbers = parts.numbers(state, viewer, unit)
        data = replace(data, counters=counters, numbers=numbers, attributes=parts.attributes(state, unit, False))
    else:
        data = replace(data, numbers=tuple(_apparent(state, unit, identified)))
    if identified:
        return replace(data, skills=parts.skills(state, viewer, unit))
    return replace(
        data, note=say("Not identified. Enemy Identification, at Setup, shows its skills and its weak side.")
    )


def _apparent(state: State, unit: Unit, identified: bool) -> Iterator[parts.Tile]:
    yield parts.Tile(lines.stat("initiative"), figure(state, unit, "initiative"))
    if identified:
        physical, magic = (figure(state, unit, stat) for stat in ("physical_defense", "magic_defense"))
        lower = (
            say("Equal")
            if physical == magic
            else lines.stat("physical_defense" if physical < magic else "magic_defense")
        )
        yield parts.Tile(say("Lower defense"), lower)
        yield parts.Tile(lines.stat("hate_multiplier"), f"×{figure(state, unit, 'hate_multiplier')}")
