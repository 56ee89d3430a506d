"""The ground as one unit would cross it: its walls, its hazards and its shortest ways."""

import heapq
from functools import lru_cache
from typing import NamedTuple

from engine.board import Board, Edge, Square
from engine.core.memo import per_table
from engine.rulesets.log_horizon.bots.chances import mean
from engine.rulesets.log_horizon.model.effects import ChangeHate, Damage, GiveStatus, Heal, Immune, Move
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import COMBAT
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.props import affects
from engine.rulesets.log_horizon.rules.queries.scope import Scope

# A hazard is worth going so many squares around.
DETOUR = 4
_MOST_REMEMBERED = 512


class Walk(NamedTuple):
    """The better of two is the lesser. `hindered` is whether it leaves a square where someone can Hinder."""

    hindered: bool
    harm: float
    steps: int
    path: tuple[Square, ...]


@per_record
def harm_of(prop: Prop) -> float:
    """In HP. Below 0, it does good."""
    found = 0.0
    for effect in prop.effects:
        if isinstance(effect, Damage | Heal):
            formula = effect.damage if isinstance(effect, Damage) else effect.heal
            amount = max(1.0, mean(formula.amount(lambda name, of_target: max(1, prop.rank))))
            found += amount if isinstance(effect, Damage) else -amount
        elif isinstance(effect, GiveStatus):
            found += -3 if effect.status.name in (*COMBAT, "Hidden", "Flying") else 6
        elif isinstance(effect, Move | ChangeHate):
            found += 2
    return found


class Ground:
    def __init__(self, board: Board, walls: frozenset[Square | Edge], hazards: tuple["_Hazard", ...]) -> None:
        self._board, self._walls = board, walls
        self.touch: dict[Square | Edge, float] = {}
        self.stay: dict[Square, float] = {}
        self.stops: set[Square | Edge] = set()
        for places, touch, stay, stops in hazards:
            for place in places:
                if touch > 0:
                    self.touch[place] = self.touch.get(place, 0) + touch
                if stay and isinstance(place, Square):
                    self.stay[place] = self.stay.get(place, 0) + stay
            self.stops.update(places if stops else ())
        self._exits: dict[Square, list[tuple[Square, float, bool]]] = {}
        self.walks = lru_cache(_MOST_REMEMBERED)(self._walks)
        self.distances = lru_cache(_MOST_REMEMBERED // max(1, board.columns * board.rows // 200))(self._distances)

    def step(self, here: Square, there: Square) -> tuple[float, bool]:
        """Its harm, and whether it ends the move."""
        edge = Edge.between(here, there)
        return self.touch.get(there, 0) + self.touch.get(edge, 0), there in self.stops or edge in self.stops

    def exits(self, here: Square) -> list[tuple[Square, float, bool]]:
        if (found := self._exits.get(here)) is None:
            board, walls = self._board, self._walls
            near = (there for there in board.neighbours(here) if board.can_step(here, there) and there not in walls)
            found = [(there, *self.step(here, there)) for there in near if Edge.between(here, there) not in walls]
            self._exits[here] = found
        return found

    def _walks(self, start: Square, distance: int, guarded: frozenset[Square]) -> dict[Square, Walk]:
        """The best way to each square, which may be a longer one."""
        best = {start: Walk(False, 0, 0, ())}
        ring = dict(best)
        for steps in range(1, distance + 1):
            following = {}
            for here, walk in ring.items():
                hindered = walk.hindered or here in guarded
                for there, harm, stops in self.exits(here):
                    if (known := best.get(there)) is None or (hindered, walk.harm + harm) < known[:2]:
                        best[there] = Walk(hindered, walk.harm + harm, steps, (*walk.path, there))
                        if not stops:
                            following[there] = best[there]
            if not (ring := following):
                break
        del best[start]
        return best

    def _distances(self, goal: Square) -> dict[Square, int]:
        """How far it is to the goal from each square that has a way there."""
        found, queue = dict[Square, int](), [(0, goal)]
        while queue:
            distance, here = heapq.heappop(queue)
            if here not in found:
                found[here] = distance
                for there, _, _ in self.exits(here):
                    if there not in found:
                        harm, stops = self.step(there, here) if self.touch or self.stops else (0, False)
                        heapq.heappush(queue, (distance + 1 + DETOUR * (harm > 0) + stops, there))
        return found


class _Hazard(NamedTuple):
    places: tuple[Square | Edge, ...]
    touch: float
    stay: float
    stops: bool


def _places(prop: Prop) -> tuple[Square | Edge, ...]:
    return *prop.at, *prop.edges


@per_table
def _features(props: dict[str, Prop]) -> tuple[frozenset[Square | Edge], list[tuple[Prop, _Hazard]]]:
    working = [prop for prop in props.values() if not prop.broken]
    walls = frozenset(place for prop in working if prop.blocks(prop.blocks_movement) for place in _places(prop))
    hazards = []
    for prop in working:
        # An Object is touched only on purpose, and with no trigger a prop's effects hold for whoever is in it.
        touch = harm_of(prop) if "Touch" in prop.trigger and prop.kind != "Object" else 0
        stay = harm_of(prop) if "Stay" in prop.trigger else harm_of(prop) / 2 if not prop.trigger else 0
        if touch or stay or prop.stops:
            hazards.append((prop, _Hazard(_places(prop), touch, stay, prop.stops and prop.kind != "Object")))
    return walls, hazards


_ground = lru_cache(16)(Ground)


def ground_of(state: State, unit: Unit) -> Ground:
    walls, hazards = _features(state.props)
    scope = Scope(state, unit)
    if Immune in scope.kinds or "Aquatic" in unit.tags or scope.has("Flying"):
        hazards = [(prop, hazard) for prop, hazard in hazards if affects(state, prop, unit)]
    return _ground(state.board, walls, tuple([hazard for _, hazard in hazards]))
