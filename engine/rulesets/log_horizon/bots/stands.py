"""The squares that a unit could act from this turn, and what each is worth to stand on."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple, TypeVar

from engine.board import Square, path_to
from engine.core.copies import replace
from engine.core.knowledge import EVERYTHING
from engine.rulesets.log_horizon.bots.ground import DETOUR, Ground, Walk, ground_of
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.uses import Use
from engine.rulesets.log_horizon.model.effects import Forbid
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.rulesets.log_horizon.rules.queries.movement import can_hinder

T = TypeVar("T")
# Of two squares that serve as well, the nearer is better.
_A_STEP = 0.01
_WORTH = attrgetter("worth")


class Stand(NamedTuple):
    square: Square
    worth: float
    # The move that leads there, if any.
    use: Use | None = None
    walk: Walk = Walk(False, 0, 0, ())
    keeps_minor: bool = True


class Reach(NamedTuple):
    """Only a square this near to `centre` could serve."""

    centre: Square
    most: int


class Footing:
    """What squares and the ways to them are worth to one unit."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        self.situation, self.unit = situation, unit
        self.opponents = situation.foes if situation.sign(unit) > 0 else situation.friends
        self._hindering: dict[str, bool] = {}

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.situation.state, self.unit)

    @cached_property
    def squares(self) -> dict[Square, float]:
        """Those that are better or worse than any other."""
        situation, unit, found = self.situation, self.unit, dict[Square, float]()
        for square, harm in self.ground.stay.items():
            found[square] = -situation.loss(unit, harm) if harm > 0 else situation.relief(unit, -harm)
        # The tank holds an enemy by standing with it. Anyone else would be its next best target, and unable to leave.
        share = (
            0.2
            if unit.is_pc and unit is situation.tank and not any(t.distant for t in situation.kit_of(unit).attacks)
            else -0.08
        )
        for other in self.opponents if unit.is_pc and not situation.simple else ():
            assert other.at
            kit = situation.kit_of(other)
            found[other.at] = found.get(other.at, 0) + share * kit.power * kit.turns * (
                0.4 if "Mob" in other.tags else 1
            )
        return found

    def _hinders(self, other: Unit) -> bool:
        if other.id not in self._hindering:
            there = self.unit if self.unit.at == other.at else replace(self.unit, at=other.at)
            self._hindering[other.id] = can_hinder(self.situation.state, other, there)
        return self._hindering[other.id]

    def walks(self, course: Course) -> dict[Square, Walk]:
        effect, start = course.effect, course.start
        guarded: frozenset[Square] = frozenset()
        if effect.type == "normal":
            near = (one for one in self.opponents if one.at and start.distance(one.at) < course.distance)
            guarded = frozenset([one.at for one in near if one.at and self._hinders(one)])
        bound = effect.direction or effect.straight or effect.over or effect.onto or course.compulsory
        if not (bound or effect.type == "teleport" or Forbid in course.scope.kinds):
            return self.ground.walks(start, course.distance, guarded)
        return dict(self.bound_walks(course, guarded))

    def bound_walks(self, course: Course, guarded: frozenset[Square] = frozenset()) -> Iterator[tuple[Square, Walk]]:
        """By the rules' own routes."""
        within, leaps = course.reachable(), course.effect.type == "teleport"
        for square in course.ends(within):
            path = path_to(within, square)
            steps = [] if leaps else [self.ground.step(*step) for step in pairwise((course.start, *path))]
            hindered = not guarded.isdisjoint((course.start, *path[:-1]))
            if not (leaps and self.situation.state.board.fogged(square) and self.situation.known.fogged):
                yield square, Walk(hindered, sum(harm for harm, _ in steps), len(path), path)

    def toll(self, walk: Walk) -> float:
        """A GM seldom fails to Hinder. Players may, and an enemy loses little by trying."""
        toll = _A_STEP * walk.steps + (self.situation.loss(self.unit, walk.harm) if walk.harm else 0)
        return toll + self.situation.power(self.unit) * (1.5 if self.unit.is_pc else 0.15) if walk.hindered else toll

    def first_within_walk(self, goals: list[Unit]) -> Unit | None:
        """The first of them to whom there is a way, or else the first."""
        found = (goal for goal in goals if goal.at and self.unit.at in self.ground.distances(goal.at))
        return next(found, goals[0] if goals else None)

    def way_to(self, goal: Unit | None) -> Callable[[Square], float]:
        """How far a square is from that one. With no way there, as the crow flies."""
        if goal is None or goal.at is None:
            return lambda at: 0
        distances = self.ground.distances(goal.at)
        return (
            (lambda at: distances.get(at, len(distances) * DETOUR)) if self.unit.at in distances else goal.at.distance
        )


class Stands:
    """They are worked out only as far as need be.

    `moves` gives those that leave the Minor, or those that take it. `minor` is what that is worth otherwise.
    """

    def __init__(self, situation: Situation, moves: Callable[[bool], list[Use]] | None, minor: float = 0) -> None:
        assert situation.me.at
        self.situation, self.minor = situation, minor
        self._moves: Callable[[bool], list[Use]] = moves or (lambda minor: [])
        self.footing = Footing(situation, situation.me)
        squares = self.footing.squares if moves else {}
        self.here = Stand(situation.me.at, squares.get(situation.me.at, 0))
        self._ideal = max(0, *squares.values()) if squares else 0
        self._courses: dict[bool, list[tuple[Use, Course]]] = {}
        self._walks: dict[Use, tuple[float, bool, dict[Square, Walk]]] = {}
        self._found: dict[tuple[bool, Reach | None], list[Stand]] = {}

    @classmethod
    def at(cls, situation: Situation, square: Square) -> "Stands":
        stands = cls(situation, None)
        stands.here = Stand(square, 0)
        return stands

    def _course(self, use: Use) -> Course:
        assert use.tool.move
        return Course.of(use.scope, use.tool.move, self.situation.me, EVERYTHING)

    def _walks_by(self, use: Use, course: Course) -> tuple[float, bool, dict[Square, Walk]]:
        """What the move itself is worth, whether it keeps the Minor, and where it leads."""
        me, keeps_minor = self.situation.me, not (use.tool.takes_minor or use.tool.skill.timing == "Minor")
        base = 0 if keeps_minor else -self.minor - 0.1
        base += 0 if use.tool.usable.basic else use.worth((me,))
        walks = self.footing.walks(course)
        staked = (not keeps_minor and self.minor) or self.situation.kit.shoots_only
        if staked and any(foe.at == me.at for foe in self.situation.foes):
            # It does not stake a Minor that it has a use for, or its only way to attack, on nobody Hindering it.
            walks = {square: walk for square, walk in walks.items() if not walk.hindered}
        return base, keeps_minor, walks

    def _by(self, use: Use, course: Course, near: Reach | None) -> list[Stand]:
        if near and course.start.distance(near.centre) > course.distance + near.most:
            return []
        if use not in self._walks:
            self._walks[use] = self._walks_by(use, course)
        (base, keeps_minor, walks), footing = self._walks[use], self.footing
        ends: Iterable[tuple[Square, Walk]] = walks.items()
        if near:
            (x, y), most = near
            ends = [(at, walk) for at, walk in ends if abs(at[0] - x) + abs(at[1] - y) <= most]
        return [
            Stand(square, base + footing.squares.get(square, 0) - footing.toll(walk), use, walk, keeps_minor)
            for square, walk in ends
        ]

    def _among(self, minor: bool, near: Reach | None = None) -> list[Stand]:
        """The best first, of those that keep the Minor or of all."""
        if (minor, near) not in self._found:
            known = [self.here] if minor else self._among(True, near)
            if minor not in self._courses:
                self._courses[minor] = [(use, self._course(use)) for use in self._moves(minor)]
            found = [stand for use, course in self._courses[minor] for stand in self._by(use, course, near)]
            self._found[minor, near] = sorted((*known, *found), key=_WORTH, reverse=True) if found else known
        return self._found[minor, near]

    @property
    def every(self) -> list[Stand]:
        return self._among(False)

    def best(self, serves: Callable[[Square], T | None], use: Use, near: Reach | None = None) -> tuple[Stand, T] | None:
        """The best from which that tool can be used so, and how."""
        timing = use.tool.skill.timing
        if (self.here.worth >= self._ideal or timing == "Main Process") and (
            how := serves(self.here.square)
        ) is not None:
            return self.here, how
        if timing == "Main Process":
            return None
        found, least = None, float("-inf")
        for stand in self._among(True, near):
            if (how := serves(stand.square)) is not None:
                found, least = (stand, how), stand.worth
                break
        if use.tool.takes_minor or timing == "Minor" or least >= self._ideal - self.minor - 0.1:
            return found
        for stand in self._among(False, near):
            if stand.worth <= least:
                break
            if not stand.keeps_minor and (how := serves(stand.square)) is not None:
                return stand, how
        return found
