"""The move that brings a target within reach of an attack, so that both can be ordered at once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.board import Reached, Square, in_sight, path_to
from engine.core.knowledge import Knowledge
from engine.rulesets.fanwar.model.orders import AttackOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import movement, targeting
from engine.rulesets.fanwar.rules.distance import spaces
from engine.rulesets.fanwar.rules.movement import Survey


def arrived(state: State, unit: Unit, path: tuple[Square, ...]) -> State:
    """How things will stand after the move, if nothing comes of it."""
    return state.with_unit(replace(movement.paid_for(unit, len(path)), at=path[-1]))


@dataclass(frozen=True, slots=True)
class Closing:
    """The moves open to one attacker."""

    state: State
    knowledge: Knowledge
    unit: Unit
    survey: Survey
    reached: dict[Square, Reached]

    @classmethod
    def of(cls, state: State, knowledge: Knowledge, unit: Unit) -> "Closing":
        survey, stuck = Survey.of(state, knowledge, unit), any(movement.mover_objections(state, unit))
        reached = survey.reach(unit.at, movement.farthest(unit)) if unit.at and not stuck else {}
        return cls(state, knowledge, unit, survey, reached)

    def paths(self, target: Unit, order: AttackOrder) -> Iterator[tuple[Square, ...]]:
        """To each space from which the attack would be legal: the cheapest first, then the safest and shortest."""
        unit, board, goal = self.unit, self.survey.board, target.at
        if goal is None or any(targeting.attacker_objections(self.state, self.knowledge, unit, order)):
            return
        ends = (at for at, how in self.reached.items() if how.via and at not in self.survey.taken)
        near = {at: self.reached[at] for at in ends if order.arrows or spaces(board, at, goal) <= unit.gear.reach}
        for end in sorted(near, key=lambda at: (movement.actions_for(unit, near[at].steps), near[at].risk)):
            if not in_sight(board, end, goal):
                continue
            path = path_to(self.reached, end)
            there = arrived(self.state, unit, path)
            if not any(targeting.objections(there, self.knowledge, there.units[unit.id], target, order)):
                yield path
