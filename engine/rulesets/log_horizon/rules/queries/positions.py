"""What a scope knows of the ground: heights, and who has been where."""

from collections.abc import Iterator
from itertools import combinations

from engine.board import Square
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.moment import Moment
from engine.rulesets.log_horizon.rules.queries.secrets import known_blows, known_props


def height(state: State, square: Square | None) -> int:
    return sum(prop.height for prop in known_props(state) if not prop.broken and prop.covers(square))


def start_of(state: State, unit: Unit) -> Square | None:
    """Where it stood as this process began."""
    return dict(state.round.starts).get(unit.id, unit.at)


def descent(state: State, unit: Unit) -> int:
    return height(state, start_of(state, unit)) - height(state, unit.at)


def spread(state: State, action: Action | None) -> int:
    """The distance between the two targets that are furthest apart."""
    blows = known_blows(state, action) if action else ()
    squares = [at for blow in blows if not blow.prop and (at := state.units[blow.target].at)]
    return max((one.distance(other) for one, other in combinations(squares, 2)), default=0)


def target_words(scope: Moment, target: Unit) -> Iterator[str]:
    state, unit = scope.state, scope.unit
    if unit and unit.id != target.id and (unit.at == target.at or (unit.id, target.id) in state.round.passed):
        yield "Passed"
    first = {blow.target: blow for blow in (scope.own.primary if scope.own else ()) if not blow.prop}
    if target.id in first:
        yield "Primary"
        yield from ("Primary Hurt",) if first[target.id].dealt else ()
        yield from ("Least Hated",) if target.hate == min(state.units[other].hate for other in first) else ()
