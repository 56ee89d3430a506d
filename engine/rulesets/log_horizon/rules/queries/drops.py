"""The fallen whose drops are still to be rolled. What they would drop is the GM's secret, even if it is nothing."""

from engine.core.viewer import Viewer
from engine.rulesets.log_horizon.model.session import Fallen
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.knowledge import sees_unit
from engine.rulesets.log_horizon.rules.queries.sight import is_seen


def fallen_here(state: State, viewer: Viewer) -> list[Fallen]:
    down = (unit for unit in state.units.values() if unit.drops and unit.down and not (unit.is_pc or unit.summoned))
    known = (unit for unit in down if sees_unit(state, viewer, unit))
    return [Fallen(id=unit.id, name=unit.name, drops=unit.drops, unseen=not is_seen(state, unit)) for unit in known]


def unlooted(state: State, viewer: Viewer) -> list[Fallen]:
    """Those of earlier scenes, and then this one's."""
    return [*(enemy for enemy in state.session.fallen if viewer.gm or not enemy.unseen), *fallen_here(state, viewer)]
