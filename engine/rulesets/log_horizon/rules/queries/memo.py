"""Half of all commands only pass in a window, so what was worked out before them still holds."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from operator import attrgetter, is_
from typing import Any, TypeVar, TypeVarTuple

from engine.core.copies import replace
from engine.core.memo import table_memo
from engine.rulesets.log_horizon.model.state import State

R = TypeVar("R")
Args = TypeVarTuple("Args")


_NO_FLOW: Any = None
_situation_of = attrgetter(*(field.name for field in fields(State) if field.name != "flow"))


def per_situation(work: Callable[[State, *Args], R]) -> Callable[[State, *Args], R]:
    """Remember a query for as long as nothing but the flow changes, as while one after another passes in a window.

    It is given a state with no flow, so it cannot rest on that. Its other arguments must be hashable.
    """

    @wraps(work)
    def remembering(state: State, *args: *Args) -> R:
        now, last = _situation_of(state), state.__dict__.get("_situation")
        if last is None or not all(map(is_, now, last[0])):
            if not table_memo.get().keeps:
                return work(state, *args)
            last = state.__dict__["_situation"] = now, {}
        known: dict[object, Any] = last[1]
        found: R = known.get(asked := (work, *args), known)
        if found is known and state.flow is _NO_FLOW:
            found = known[asked] = work(state, *args)
        elif found is known:
            found = known[asked] = work(bare := replace(state, flow=_NO_FLOW), *args)
            # What was remembered on that copy holds for this state too.
            state.__dict__.update(bare.__dict__, flow=state.flow)
        return found

    return remembering
