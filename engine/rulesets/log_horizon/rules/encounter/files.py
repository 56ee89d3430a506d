"""Reading and writing an encounter file, and single units with what they bring."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field

from engine.board import BoardFields, Square, export_board
from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import TooLarge
from engine.core.looks import fresh_id, fresh_name, named_as_seen, unused_id
from engine.core.reading import Count, Document, Id, Json, fold, invalid, read, spelling
from engine.core.sharing import read_once
from engine.core.words import say
from engine.rulesets.log_horizon.content.references import resolved
from engine.rulesets.log_horizon.model.items import SLOTS, Item
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.session import Session
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import Options, State
from engine.rulesets.log_horizon.model.statuses import STAGES, Status
from engine.rulesets.log_horizon.model.unit_files import FigureFields, UnitFields, export_unit, split_figures
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter.generation import armed, generated_fields
from engine.rulesets.log_horizon.rules.queries.figures import bare_of_totals, figure
from engine.rulesets.log_horizon.rules.queries.guesses import as_asked, most_hp
from engine.rulesets.log_horizon.rules.queries.sight import is_seen
from engine.rulesets.log_horizon.rules.queries.stacking import stacked

E = TypeVar("E", bound=Entry)
Skills = Annotated[dict[Id, Annotated[Skill, read_once(Skill)]], Field(default_factory=dict, max_length=limits.SKILLS)]
Items = Annotated[dict[Id, Annotated[Item, read_once(Item)]], Field(default_factory=dict, max_length=limits.SKILLS)]


class Encounter(Document):
    options: Options = Options()
    board: BoardFields = BoardFields()
    units: dict[Id, Json] = Field(default_factory=dict, max_length=limits.UNITS)
    skills: Skills
    items: Items
    props: dict[Id, Annotated[Prop, read_once(Prop)]] = Field(default_factory=dict, max_length=limits.PROPS)
    ground: dict[Square, tuple[Id, ...]] = Field(default_factory=dict, max_length=limits.PROPS)
    gm_fate: Count = 0
    session: Session = Session()
    # What a conversion could not carry over. Only people read it.
    notes: Any = None


class Bundle(Document):
    """A unit with its own skills and items: an enemy of the library, or a character that travels."""

    unit: Json
    skills: Skills
    items: Items


def start(document: Json) -> State:
    file = read(Encounter, resolved(document, {}))
    board = file.board.build()
    if board.grid != "square":
        raise invalid("board.grid", say("Log Horizon is played on squares."))
    for place, ids in (("units", file.units), ("skills", file.skills), ("items", file.items), ("props", file.props)):
        _no_id_twice(place, ids)
    units, skills = armed(file.units, file.skills)
    state = State(file.options, board, {}, _named(skills), _named(file.items), _named(file.props))
    for prop_id, prop in state.props.items():
        check_prop(state, prop, f"props.{prop_id}")
    ground = tuple((at, _known(state.items, item, "ground")) for at, items in file.ground.items() for item in items)
    state = replace(state, ground=ground, gm_fate=file.gm_fate, session=file.session)
    return replace(state, units={unit_id: read_unit(state, unit_id, fields) for unit_id, fields in units.items()})


def _no_id_twice(place: str, ids: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in ids:
        if fold(name) in seen:
            raise invalid(place, say("“{key}” is given twice", key=name))
        seen.add(fold(name))


def _named(entries: Mapping[str, E]) -> dict[str, E]:
    return {entry_id: entry if entry.name else entry.but(name=entry_id) for entry_id, entry in entries.items()}


def _known(entries: Mapping[str, object], name: str, place: str) -> str:
    known = spelling(entries, name)
    if known is None:
        raise invalid(place, say("“{name}” is not defined in this encounter", name=name))
    return known


def check_prop(state: State, prop: Prop, place: str) -> None:
    for square in prop.squares:
        if fault := state.board.off_board(square):
            raise invalid(f"{place}.at", fault)
    for edge in prop.edges:
        if edge.first.distance(edge.second) != 1:
            raise invalid(f"{place}.at", say("“{value}” is not an edge, such as C2|D2", value=str(edge)))


def read_unit(state: State, unit_id: str, fields: Json) -> Unit:
    """A unit from its table in a file. Its skills and items must be in the state; it is not added to it."""
    place = f"units.{unit_id}"
    numbers, others = split_figures(generated_fields(fields, state.reading, place))
    file = read(UnitFields, others, place)
    if file.at and (fault := state.board.why_not_start(file.at)):
        raise invalid(f"{place}.at", fault)
    ranks = {_known(state.skills, skill, f"{place}.skills"): 1 for skill in file.skills}
    ranks |= {_known(state.skills, skill, f"{place}.skill_ranks"): rank for skill, rank in file.skill_ranks.items()}
    plain_fields = ("side", "at", "text", "rank", "tags", "style", "gold", "needs_equipment", "identification")
    unit = Unit(
        unit_id,
        file.name or unit_id,
        look=file.look,
        figures=read(FigureFields, numbers, place).figures(),
        skills=tuple(ranks.items()),
        equipment=tuple(_known(state.items, item, f"{place}.equipment") for item in file.equipment),
        inventory=tuple(_known(state.items, item, f"{place}.inventory") for item in file.inventory),
        hate=file.current.hate,
        **{name: getattr(file, name) for name in (*plain_fields, "disable_difficulty", "drops", "summoned", "shown")},
        career=file.career,
        own_values=file.own_values,
        tactic=file.tactic,
    )
    _check_slots(state, unit, place)
    if file.totals:
        unit = replace(unit, figures=bare_of_totals(state, unit))
    return _at_the_start(state, unit, file)


def _check_slots(state: State, unit: Unit, place: str) -> None:
    items = [state.items[item] for item in unit.equipment]
    for slot, room in SLOTS.items():
        if sum(item.size for item in items if item.slot == slot) > room:
            names = ", ".join(item.name for item in items if item.slot == slot)
            raise invalid(f"{place}.equipment", say("These cannot all be equipped at once: {items}.", items=names))


def _at_the_start(state: State, unit: Unit, file: UnitFields) -> Unit:
    statuses: tuple[Status, ...] = ()
    for status in file.statuses:
        statuses = statuses if status.name in STAGES else stacked(statuses, status)
    if not unit.is_pc and unit.identification == "Auto":
        statuses = stacked(statuses, Status("Identified"))
    unit = replace(unit, statuses=statuses)
    most = most_hp(state, unit)
    hp = most if file.current.hp is None else min(most, file.current.hp)
    if not hp and not unit.down and unit.figures.max_hp:
        unit = replace(unit, statuses=stacked(statuses, Status("Incapacitated")))
    fate = figure(as_asked(state, unit), unit, "starting_fate") if file.current.fate is None else file.current.fate
    return replace(unit, hp=0 if unit.down else hp, fate=fate)


def write_unit(state: State, unit: Unit) -> Json:
    """What `read_unit` reads back."""
    fields = export_unit(unit)
    at_start = {"hp": most_hp(state, unit), "fate": figure(as_asked(state, unit), unit, "starting_fate"), "hate": 0}
    current = {name: value for name, value in fields.pop("current").items() if value != at_start[name]}
    return fields | ({"current": current} if current else {})


def export(state: State) -> Json:
    ground: dict[str, list[str]] = {}
    for square, item in state.ground:
        ground.setdefault(str(square), []).append(item)
    document = {
        "options": {"reading": state.options.reading},
        "board": export_board(state.board),
        "units": {unit.id: write_unit(state, unit) for unit in state.units.values()},
        "skills": {skill_id: skill.export() for skill_id, skill in state.skills.items()},
        "items": {item_id: item.export() for item_id, item in state.items.items()},
        "props": {prop_id: prop.export() for prop_id, prop in state.props.items()},
        "ground": ground,
        "gm_fate": state.gm_fate,
        "session": None if state.session == Session() else state.session.model_dump(mode="json", by_alias=True),
    }
    return {name: value for name, value in document.items() if value}


def bundle_of(state: State, unit: Unit) -> Json:
    return {
        "unit": {name: value for name, value in write_unit(state, unit).items() if name != "at"},
        "skills": {skill: state.skills[skill].export() for skill, _ in unit.skills},
        "items": {item: state.items[item].export() for item in (*unit.equipment, *unit.inventory)},
    }


def merged(known: dict[str, E], arriving: Mapping[str, E]) -> tuple[dict[str, E], dict[str, str]]:
    """The entries of both, and the id that each arrival got. One that differs from its namesake gets a new id."""
    entries, ids = dict(known), {}
    for entry_id, entry in arriving.items():
        if entries.get(entry_id) == entry:
            ids[entry_id] = entry_id
            continue
        stems = entry_id, fresh_id(entry_id, ())
        kin = (other for other in entries if other.startswith(stems) and entries[other] == entry)
        ids[entry_id] = next(kin, None) or (fresh_id(entry_id, entries) if spelling(entries, entry_id) else entry_id)
        entries.setdefault(ids[entry_id], entry)
    if len(entries) > limits.SKILLS:
        raise TooLarge("too_large", say("A table holds at most {most} skills or items.", most=limits.SKILLS))
    return (known if len(entries) == len(known) else entries), ids


def with_newcomer(state: State, unit: Unit, skills: Mapping[str, Skill], items: Mapping[str, Item]) -> State:
    """Put in a unit under its own id, with the skills and items that it brings."""
    if unit.id not in state.units and len(state.units) >= limits.UNITS:
        raise TooLarge("too_large", say("A table holds at most {most} units.", most=limits.UNITS))
    all_skills, skill_ids = merged(state.skills, {skill: skills[skill] for skill, _ in unit.skills})
    all_items, item_ids = merged(state.items, {item: items[item] for item in (*unit.equipment, *unit.inventory)})
    return replace(state, skills=all_skills, items=all_items).with_unit(with_entries(unit, skill_ids, item_ids))


def with_entries(unit: Unit, skill_ids: Mapping[str, str], item_ids: Mapping[str, str]) -> Unit:
    """The unit, knowing its skills and items by these ids."""
    return replace(
        unit,
        skills=tuple((skill_ids[skill], rank) for skill, rank in unit.skills),
        style=skill_ids.get(unit.style, ""),
        equipment=tuple(item_ids[item] for item in unit.equipment),
        inventory=tuple(item_ids[item] for item in unit.inventory),
    )


def newcomer_names(state: State, name: str, used: Iterable[str]) -> tuple[str, str]:
    """The id and the name that a unit so called would get."""
    name = fresh_name(name, {other.name for other in state.units.values()})
    return unused_id(name, (*state.units, *used)), name


def add_bundle(state: State, document: object, at: Square | None, used: Iterable[str] = ()) -> tuple[State, Unit]:
    """Add a bundle's unit under a fresh name, and an id that is not among the `used`."""
    bundle = read(Bundle, document)
    own = replace(state, skills=state.skills | _named(bundle.skills), items=state.items | _named(bundle.items))
    fields = {name: value for name, value in bundle.unit.items() if fold(name) != "at"}
    unit = read_unit(own, "unit", fields | {"at": at})
    usual = unit.name
    unit_id, name = newcomer_names(state, usual, used)
    unit = replace(unit, id=unit_id, name=name, summoned=unit.summoned or (state.fighting and not unit.is_pc))
    state = with_newcomer(state, unit, own.skills, own.items)
    seen = {one.id for one in state.units.values() if is_seen(state, one)}
    state = replace(state, units=named_as_seen(state.units, unit_id, usual, seen))
    return state, state.units[unit_id]
