"""One viewer's JSON, for the API and `entaku play`."""

from engine.core.knowledge import Knowledge
from engine.core.reading import Json
from engine.core.viewer import Viewer
from engine.rulesets.boardless.secrets import knowledge_of
from engine.rulesets.ranks.model.encounter import export_unit
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import Unit
from engine.rulesets.ranks.rules.initiative import order
from engine.rulesets.ranks.views.table import statuses


def report(state: State, viewer: Viewer) -> Json:
    knowledge = knowledge_of(state.units, viewer)
    return {
        "round": state.round,
        "active": state.active,
        "order": [unit.id for unit in order(state) if unit.initiative is not None],
        "units": {unit.id: _report_unit(state, unit, knowledge) for unit in state.units.values()},
    }


def _report_unit(state: State, unit: Unit, knowledge: Knowledge) -> Json:
    public = {
        "name": unit.name,
        "side": unit.side,
        "initiative": unit.initiative,
        "statuses": list(statuses(unit, state.is_out(unit))),
    }
    if not knowledge.reads(unit.id):
        return public
    figures = {name: value for name, value in export_unit(unit).items() if name not in ("notes", "palette")}
    return figures | public | {"hp": state.hp(unit), "max_hp": state.max_hp(unit), "armour": unit.armour}
