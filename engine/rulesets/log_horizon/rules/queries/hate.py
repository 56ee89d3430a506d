"""Hate Top and Hate Under, which are always derived."""

from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit


@per_table
def hate_top(units: dict[str, Unit]) -> tuple[str, ...]:
    """The standing PCs who share the highest Hate."""
    top: tuple[str, ...] = ()
    highest = 0
    for unit in units.values():
        if unit.side == "party" and unit.hate >= highest and unit.standing:
            top, highest = (*top, unit.id) if unit.hate == highest else (unit.id,), unit.hate
    return top


def hate_place(state: State, unit: Unit | None) -> str:
    if unit is None or not (unit.side == "party" and unit.standing):
        return ""
    return "Hate Top" if unit.id in hate_top(state.units) else "Hate Under"
