"""Most commands change one unit, so what is worked out from each is kept until that unit changes."""

from collections.abc import Callable
from typing import TypeVar

from engine.memo import by_identity
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit

R = TypeVar("R")
_MOST_UNITS = 2_000


def by_unit(function: Callable[[State, Unit], R]) -> Callable[[State, Unit], R]:
    """For a function that reads nothing of the state but its skills, items and options."""

    @by_identity(8)
    def results_under(skills: object, items: object, options: object) -> dict[int, tuple[Unit, R]]:
        return {}

    latest: tuple[State | None, dict[int, tuple[Unit, R]]] = None, {}

    def remembering(state: State, unit: Unit) -> R:
        nonlocal latest
        seen, results = latest
        if seen is not state:
            results = results_under(state.skills, state.items, state.options)
            latest = state, results
        if (known := results.get(id(unit))) is None:
            if len(results) >= _MOST_UNITS:
                results.clear()
            known = results[id(unit)] = unit, function(state, unit)
        return known[1]

    return remembering
