"""One viewer's JSON, for the API and `entaku play`. It tells no more of a unit than that viewer's sheet of it does."""

from engine.core.reading import Json
from engine.core.viewer import Viewer
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, NUMBERS
from engine.rulesets.log_horizon.rules.queries.figures import has, statuses
from engine.rulesets.log_horizon.rules.queries.hate import hate_top
from engine.rulesets.log_horizon.rules.queries.knowledge import sees_prop, sees_unit
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.veils import as_shown

# Nobody else's sheet shows these.
_UNLISTED = ("inventory_slots", "starting_fate")


def lower_defense(state: State, unit: Unit) -> str:
    scope = Scope(state, unit)
    physical, magic = scope.figure("physical_defense"), scope.figure("magic_defense")
    return "equal" if physical == magic else "physical" if physical < magic else "magic"


def _unit(state: State, unit: Unit, viewer: Viewer) -> Json:
    scope = Scope(state, unit)
    known: Json = {
        "name": unit.name,
        "side": unit.side,
        "at": str(unit.at) if unit.at else None,
        "rank": unit.rank,
        "tags": list(dict.fromkeys(scope.tags())),
        "statuses": [str(status) for status in statuses(state, unit)],
        "stage": unit.stage,
        "initiative": scope.figure("initiative"),
    }
    if unit.own_values and (unit.is_pc or viewer.controls(unit.id)):
        known["own_values"] = [{"label": own.label, "value": own.value, "max": own.max} for own in unit.own_values]
    mine, identified = viewer.controls(unit.id), has(state, unit, "Identified")
    if mine or unit.is_pc or unit.shown:
        known |= {"hp": unit.hp} | {stat: scope.figure(stat) for stat in NUMBERS if mine or stat not in _UNLISTED}
        known |= {name: scope.value(name).written() for name in ATTRIBUTES}
        known["effects"] = list(dict.fromkeys(lasting.source for lasting in unit.lasting))
    elif identified:
        known |= {"lower_defense": lower_defense(state, unit), "hate_multiplier": scope.figure("hate_multiplier")}
    if mine or unit.is_pc or identified:
        known["skills"] = [skill for skill, _ in unit.skills]
    if mine or unit.is_pc:
        known |= {"hate": unit.hate, "fate": unit.fate, "equipment": list(unit.equipment)}
    if mine:
        known |= {"gold": unit.gold, "inventory": list(unit.inventory)}
    return known | ({"identification": unit.identification} if viewer.gm and not unit.is_pc else {})


def _prop(state: State, prop: Prop, viewer: Viewer) -> Json:
    squares = (square for square in prop.at if viewer.gm or not state.board.fogged(square))
    flags = {"Concealed": prop.concealed, "Analyzed": prop.understood, "Incapacitated": prop.broken}
    edges = (edge for edge in prop.edges if viewer.gm or not state.board.fog.issuperset(edge))
    known: Json = {"name": prop.name, "kind": prop.kind, "at": [*map(str, squares), *map(str, edges)]}
    known["statuses"] = [name for name, held in flags.items() if held]
    return known | ({"hp": prop.hp - prop.wounds} if prop.hp and (viewer.gm or prop.understood) else {})


def report(state: State, viewer: Viewer) -> Json:
    state = as_shown(state, viewer)
    units = {unit.id: _unit(state, unit, viewer) for unit in state.units.values() if sees_unit(state, viewer, unit)}
    props = {name: _prop(state, prop, viewer) for name, prop in state.props.items() if sees_prop(state, viewer, prop)}
    known = {
        "round": state.round.number,
        "process": state.round.process or None,
        "active": state.round.active if state.round.active in units else None,
        "hate_top": list(hate_top(state.units)),
        "units": units,
        "props": props,
    }
    return known | ({"gm_fate": state.gm_fate} if viewer.gm else {})
