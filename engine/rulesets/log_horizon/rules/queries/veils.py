"""The table as its players' formulas may read it: nothing unseen is counted or felt, and no secret figure is read.

Whatever is shown, offered or refused to a player is worked out from `as_known`. What happens is not, unless it is
free: see `guesses.py`.
"""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import cast

from engine.core.knowledge import Knowledge
from engine.core.memo import kept_with, per_table, table_memo
from engine.core.viewer import Viewer
from engine.rulesets.log_horizon.model.bindings import without_names
from engine.rulesets.log_horizon.model.conditions import Has
from engine.rulesets.log_horizon.model.effects import Ongoing, Trigger
from engine.rulesets.log_horizon.model.formulas import Formula, Name
from engine.rulesets.log_horizon.model.items import Item, all_effects
from engine.rulesets.log_horizon.model.notation import Record, per_record
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State, Veil
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge, knowledge
from engine.rulesets.log_horizon.rules.queries.passives import radiates
from engine.rulesets.log_horizon.rules.queries.profiles import an_enemy_radiates, has_secret_auras
from engine.rulesets.log_horizon.rules.queries.secrets import (
    AMOUNTS,
    compares_figures,
    is_apparent,
    is_own_secret,
    with_veil,
)

# What a record's formulas and conditions may reach, as bits.
_UNITS, _PROPS, _FIGURES = 1, 2, 4
# It has an effect that reaches others: an aura, or that of a prop which only fog could hide.
_AURAS, _GROUND = 8, 16
_NAMES = {"Highest Hate": _UNITS, "Distance": _UNITS, "Spread": _UNITS, "Targets": _UNITS | _PROPS}
_NAMES |= {"Height": _PROPS, "Descent": _PROPS} | dict.fromkeys(AMOUNTS, _FIGURES)
_SUBJECTS = dict.fromkeys(("Square", "Scene", "Target Square"), _UNITS | _PROPS) | {"Any Target": _UNITS}
_WORDS_AND_NUMBERS = frozenset((str, int, bool, type(None)))
_NOT_YET = (None, None, None, None, None, 0)


def _name_reaches(read: Name) -> int:
    found = _UNITS if read.name.startswith("count(") else _NAMES.get(read.name, 0)
    if read.of_target:
        # Even what shows is secret in a prop, or in a unit that is unseen.
        found |= _FIGURES if read.name == "CR" or not is_apparent(read.name) else _UNITS
    return found


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple([field.name for field in fields(kind)]) if is_dataclass(kind) else ()


def _reaches(value: object) -> int:
    if isinstance(value, Record):
        return _record_reaches(value)
    if type(value) is Has:
        aimed = value.subject in ("Action", "Damage") and any(word.startswith("at") for word in value.keys - {"attack"})
        return _UNITS if aimed else _SUBJECTS.get(value.subject, 0)
    found = 0
    if type(value) is Formula:
        for read in value.reads:
            found |= _name_reaches(read)
    elif isinstance(value, tuple):
        for part in value:
            if type(part) not in _WORDS_AND_NUMBERS:
                found |= _reaches(part)
    elif names := _field_names(cast(type, type(value))):
        found = _reaches(tuple([getattr(value, name) for name in names]))
    return found


@per_record
def _record_reaches(record: Record) -> int:
    found = _reaches(tuple([record.__dict__[name] for name in record.__pydantic_fields_set__]))
    if isinstance(record, Ongoing) and radiates(record):
        found |= _AURAS
    # The `only` and `during` of an effect on another are read as that one, whose own figures may be secret.
    return (
        found | _FIGURES
        if isinstance(record, Ongoing) and any(map(compares_figures, filter(None, (record.only, record.during))))
        else found
    )


@per_record
def may_pry(entry: Entry) -> bool:
    if _record_reaches(entry) & ~_AURAS:
        return True
    # A trigger that is put on an enemy is read as that enemy.
    effects = all_effects(entry)
    own = isinstance(entry, Skill) and entry.target.kind == "Self"
    triggers = (one for one in effects if isinstance(one, Trigger) and one.to != "self" and (one.to or not own))
    return any(without_names(one, is_own_secret) != one for one in triggers)


def _stock_reaches(skills: dict[str, Skill], items: dict[str, Item], props: dict[str, Prop]) -> int:
    found = _reaches((*skills.values(), *items.values(), *props.values()))
    for prop in props.values():
        if prop.effects and not prop.trigger:
            found |= _PROPS if prop.concealed else _GROUND
    return found


def _reach(state: State) -> int:
    """Every view and window asks, so the answer is kept with the state, and inherited by its copies."""
    units, skills, items, props, board, found = state.__dict__.get("_reach", _NOT_YET)
    if (
        units is state.units
        and skills is state.skills
        and items is state.items
        and props is state.props
        and board is state.board
    ):
        return int(found)
    found = kept_with(state, _stock_reaches, (state.skills, state.items, state.props))
    for unit in state.units.values():
        for lasting in unit.lasting:
            found |= _record_reaches(lasting.effect)
    if not state.board.fog:
        found &= ~_GROUND
    if found & _AURAS and not an_enemy_radiates(state):
        found &= ~_AURAS
    if table_memo.get().keeps:
        state.__dict__["_reach"] = state.units, state.skills, state.items, state.props, state.board, found
    return int(found)


def _pries(state: State, known: Knowledge) -> bool:
    reach = _reach(state)
    return bool(
        reach & _FIGURES
        or (reach & _UNITS and known.unseen)
        or (reach & _PROPS and (known.unseen_props or (state.props and state.board.fog)))
        or (reach & (_AURAS | _GROUND) and has_secret_auras(state, known))
    )


@per_table
def _under(state: State, known: Knowledge | None) -> State:
    return with_veil(state, None if known is None else Veil(known, common_knowledge(state)))


def truth(state: State) -> State:
    return _under(state, None) if state.veil else state


def as_known(state: State, known: Knowledge, typed: bool = False) -> State:
    """The very same state if no formula could tell the difference. `typed` is for those that a player may type."""
    if not known.fogged:
        return truth(state)
    if state.veil:
        return state if state.veil.known == known else _under(state, known)
    return _under(state, known) if typed or _pries(state, known) else state


def as_shown(state: State, viewer: Viewer, typed: bool = False) -> State:
    if viewer.gm or not (typed or _reach(state)):
        return state
    return as_known(state, knowledge(state, viewer), typed)


def as_offered(state: State, unit: Unit) -> State:
    """By which a unit is offered and refused things, whoever gives the command."""
    if not unit.is_pc:
        return truth(state)
    return as_known(state, common_knowledge(state)) if state.veil or _reach(state) else state
