"""Most commands change one unit, so what is worked out from each is kept until that unit changes."""

from collections.abc import Callable
from typing import TypeVar

from engine.core.memo import table_memo
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit

R = TypeVar("R")


def by_unit(function: Callable[[State, Unit], R]) -> Callable[[State, Unit], R]:
    """For a function that reads nothing of the state but its skills, items and options."""

    def remembering(state: State, unit: Unit) -> R:
        memo, key = table_memo.get(), (function, id(unit), id(state.skills), id(state.items), id(state.options))
        result: R = (memo.young.get(key) or memo.find(key, function, (state, unit)))[0]
        return result

    return remembering
