"""The move that brings a target within an action's reach, so that both can be ordered at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.board import Square, path_to
from engine.core.copies import replace
from engine.core.knowledge import Knowledge
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.declaration import declare, declared_move
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.usable import basic_actions

# What each of the basic moves takes of a turn.
SPENT = {"run": ("Move",), "shift": ("Move", "Minor"), "dash": ("Move", "Minor")}


@dataclass(frozen=True, slots=True)
class Approach:
    move: str
    # From the first step to the last.
    path: tuple[Square, ...]
    may_be_hindered: bool

    @property
    def square(self) -> Square:
        return self.path[-1]


def guarded_squares(state: State, known: Knowledge, mover: Unit) -> set[Square]:
    """Where an opponent looks able to Hinder. Its skills may be secret, so only what shows is counted."""
    opponents = (unit for unit in state.units.values() if unit.side != mover.side and known.sees(unit.id))
    alert = (unit for unit in opponents if unit.standing and not (unit.holds("Dazed") or unit.holds("Rigor")))
    return {unit.at for unit in alert if unit.at}


def _ways(state: State, known: Knowledge, unit: Unit, move: str) -> Iterator[tuple[tuple[int, ...], Approach]]:
    action, faults = declare(state, known, unit, basic_actions()[move], Orders())
    aim = Aim.of(acting(state, action), action, known)
    if faults or not (course := declared_move(aim.scope, aim)):
        return
    within = course.reachable()
    guarded = guarded_squares(state, known, unit) if course.effect.type == "normal" else set()
    for square in course.ends(within):
        path, way = path_to(within, square), within[square]
        watched = not guarded.isdisjoint((course.start, *path[:-1]))
        yield (watched, len(SPENT[move]), way.risk, way.steps, square in guarded), Approach(move, path, watched)


def approaches(state: State, known: Knowledge, unit: Unit) -> list[Approach]:
    """Every basic move that it can make now: first the unhindered, then the cheapest, safest and shortest."""
    if state.round.active != unit.id or state.flow.prompts:
        return []
    ways = (way for move in SPENT for way in _ways(state, known, unit, move))
    return [approach for _, approach in sorted(ways, key=lambda way: way[0])]


def arrived(state: State, unit: Unit, move: str, path: tuple[Square, ...]) -> State:
    """How things will stand after the move, if nothing comes of it."""
    left, moved = list(state.round.left), dict(state.round.moved)
    for part in SPENT[move]:
        if part in left:
            left.remove(part)
    moved[unit.id] = moved.get(unit.id, 0) + len(path)
    now = replace(state.round, left=tuple(left), moved=tuple(moved.items()))
    return replace(state, round=now, units=state.units | {unit.id: replace(unit, at=path[-1])})
