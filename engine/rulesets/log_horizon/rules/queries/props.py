"""Whom a prop reaches."""

from engine.board import Edge, Square
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.passives import ignores, names_of
from engine.rulesets.log_horizon.rules.queries.profiles import passives
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.statuses import immune


def affects(state: State, prop: Prop, unit: Unit, moving: str = "") -> bool:
    if prop.broken or not unit.present or ignores(unit, passives(state, unit), prop):
        return False
    # What moves it may make it fly, or immune, for that action alone.
    shaped = state.actions[-1] if moving and state.actions and state.actions[-1].boosts else None
    scope = Scope(state, unit, action=shaped, moving=moving)
    return not (prop.kind == "Terrain" and scope.has("Flying")) and not immune(scope, names_of(prop))


def touched(state: State, unit: Unit, came_from: Square, moving: str) -> list[str]:
    """The props that it has just stepped into or through. An Object is touched only on purpose."""
    assert unit.at
    crossed = Edge.between(came_from, unit.at)
    entered = {name: prop for name, prop in state.props.items() if unit.at in prop.at or crossed in prop.edges}
    return [name for name, prop in entered.items() if prop.kind != "Object" and affects(state, prop, unit, moving)]
