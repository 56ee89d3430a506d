"""Hate Top and Hate Under, which are always derived."""

from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit


@per_table
def hate_top(units: dict[str, Unit]) -> tuple[str, ...]:
    """The standing PCs who share the highest Hate."""
    party = [unit for unit in units.values() if unit.side == "party" and unit.standing]
    highest = max([unit.hate for unit in party]) if party else 0
    return tuple([unit.id for unit in party if unit.hate == highest])


def hate_place(state: State, unit: Unit | None) -> str:
    if unit is None or not (unit.is_pc and unit.standing):
        return ""
    return "Hate Top" if unit.id in hate_top(state.units) else "Hate Under"
