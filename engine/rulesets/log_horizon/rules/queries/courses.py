"""The course of a move: where it may go, and what may be said against a path."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from engine.board import Reached, Square, path_to, reach, shortest_path, wide
from engine.board.paths import Blocked
from engine.core.copies import frozen, replace
from engine.core.errors import Illegal, Refusal
from engine.core.knowledge import Knowledge
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.effects import ChangeMoveType, Forbid, Move
from engine.rulesets.log_horizon.model.formulas import ZERO, Amount
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.fate import forbidden
from engine.rulesets.log_horizon.rules.queries.movement import Path, ground_for, hazard_risk
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import has_sight
from engine.rulesets.log_horizon.rules.queries.veils import as_known


@frozen(slots=True)
class Course:
    # The mover's, with the move's other party as Target.
    scope: Scope
    # With the type that it really has.
    effect: Move
    distance: int
    least: int
    knowledge: Knowledge

    @classmethod
    def of(cls, scope: Scope, effect: Move, mover: Unit, known: Knowledge) -> "Course":
        """`scope` is that of the action's user."""
        own = scope if scope.unit is mover else scope.but(unit=mover, target=scope.unit)
        if effect.type == "normal" and not effect.forced and (changes := own.held(ChangeMoveType)):
            effect = effect.but(type=changes[-1][0].move_type)
        distance = Amount(scope.number(effect.move))
        if not effect.forced:
            distance = scope.while_moving(effect.type).modified("move", distance)
        by_hand = scope.own.adjustments[0][1].move if scope.own and scope.own.adjustments else 0
        least = 0 if effect.least is ZERO else scope.number(effect.least)
        return cls(own, effect, max(0, distance.flat + by_hand), least, known)

    @property
    def mover(self) -> Unit:
        assert self.scope.unit
        return self.scope.unit

    @property
    def start(self) -> Square:
        assert self.scope.unit and self.scope.unit.at
        return self.scope.unit.at

    @property
    def other(self) -> Unit | None:
        target = self.scope.target
        return target if isinstance(target, Unit) and target.id != self.mover.id else None

    @property
    def compulsory(self) -> bool:
        return self.effect.must or self.least > 0

    def _standing_on(self, square: Square, target: Unit | None) -> Scope:
        """The mover there, among only what is known, so that the squares on offer give nobody away."""
        state, known, mover = self.scope.state, self.knowledge, replace(self.mover, at=square)
        units = {name: unit if known.sees(name) else replace(unit, at=None) for name, unit in state.units.items()}
        props = {name: prop for name, prop in state.props.items() if known.sees_prop(name)}
        there = replace(as_known(state, known), units=units | {mover.id: mover}, props=props)
        return Scope(there, mover, target, self.scope.rank, self.scope.own, self.scope.action)

    def _holds(self, condition: Condition, square: Square) -> bool:
        return not condition or self._standing_on(square, self.other).holds(condition)

    def _shunned(self) -> Callable[[Square], bool] | None:
        """The squares that it is forbidden to enter of its own will, with whoever forbade it as Target."""
        held = profile(self.scope.state, self.mover).by_kind.get(Forbid)
        if self.effect.forced or not held:
            return None
        units = self.scope.state.units
        bans = [
            (e.only, units.get(one.giver))
            for one in held
            if isinstance(e := one.effect, Forbid) and "entering" in keys(e.forbid)
        ]
        return lambda square: any(self._standing_on(square, giver).holds(only) for only, giver in bans)

    def _off_course(self) -> Blocked | None:
        """The steps that the move's own limits rule out."""
        effect, shunned = self.effect, self._shunned()
        if Forbid in profile(self.scope.state, self.mover).by_kind and self.barred_by():
            return lambda here, there: True
        if not (effect.direction or effect.straight or effect.over.text or shunned):
            return None
        start, anchor = self.start, self.other.at if self.other else None
        unfit = cache(lambda square: not self._holds(effect.over, square) or bool(shunned and shunned(square)))

        def off(here: Square, there: Square) -> bool:
            if effect.direction and anchor:
                gain = anchor.distance(there) - anchor.distance(here)
                if gain <= 0 if effect.direction == "away" else gain >= 0:
                    return True
            bent = effect.straight and not (start.direction_to(there) and start.distance(there) > start.distance(here))
            return bent or unfit(there)

        return off

    def barred_by(self) -> str | None:
        return None if self.effect.forced else forbidden(self.scope, self.effect.type)

    def _sees(self, square: Square) -> bool:
        """Whoever picks where a Teleport ends must see it."""
        effect, other = self.effect, self.other
        steered = other and other.at and (effect.steered_by or ("user" if effect.forced else "")) == "user"
        eye = other.at if steered and other and other.at else self.start
        picked = not (effect.toward or effect.change_places or effect.steered_by == "gm")
        return not picked or has_sight(self.scope.state, eye, square, self.knowledge)

    def reachable(self, until: Square | None = None) -> dict[Square, Reached]:
        (board, barred), off, start = ground_for(self.scope, self.knowledge), self._off_course(), self.start
        if self.effect.type == "teleport":
            free = (at for at in wide(board, start, self.distance) if board.standable(at) and not barred(at, at))
            clear = (at for at in free if not (self.knowledge.fogged and board.fogged(at)) and self._sees(at))
            return {at: Reached(1, start) for at in clear if not (off and off(start, at))} | {start: Reached(0, None)}
        blocked: Blocked = (lambda a, b: barred(a, b) or off(a, b)) if off else barred
        risk = hazard_risk(self.scope.state, self.mover)
        return reach(board, start, self.distance, blocked=blocked, risk=risk, until=until)

    def ends(self, within: dict[Square, Reached]) -> list[Square]:
        """Where it may stop, other than where it is. A move that `must` be made ends as far away as it can."""
        ends = [square for square, way in within.items() if way.via]
        if self.least or self.effect.onto.text:
            ends = [at for at in ends if self.start.distance(at) >= self.least and self._holds(self.effect.onto, at)]
        if self.effect.must and ends:
            length = self.start.distance if self.effect.type == "teleport" else lambda square: within[square].steps
            furthest = max(map(length, ends))
            return [square for square in ends if length(square) == furthest]
        return ends

    def route(self, square: Square) -> Path:
        """A shortest way there. If there is none, `objections` will say why."""
        if square in (within := self.reachable(square)):
            return path_to(within, square)
        board, barred = ground_for(self.scope, self.knowledge)
        if self.effect.type == "teleport" or square not in board:
            return (square,)
        return shortest_path(board, self.start, square, blocked=barred) or (square,)

    def objections(self, path: Path) -> Iterator[Refusal]:
        if path:
            yield from self._against_steps(path)
        end = path[-1] if path else self.start
        if path and not self._holds(self.effect.onto, end):
            yield Illegal("wrong_end", say("This move cannot end at {square}.", square=str(end)))
        elif path and self.start.distance(end) < self.least:
            yield Illegal("too_short", say("This move must end at least {least} Sq away.", least=self.least))

    def _against_steps(self, path: Path) -> Iterator[Refusal]:
        (board, barred), start, end = ground_for(self.scope, self.knowledge), self.start, path[-1]
        if fault := next(filter(None, map(board.why_not_stand, path)), None):
            yield Refusal("no_such_square", fault)
            return
        leaping = self.effect.type == "teleport"
        steps = [(start, end)] * (end != start) if leaping else list(pairwise((start, *path)))
        if leaping:
            stuck = end if steps and (barred(end, end) or (board.fogged(end) and self.knowledge.fogged)) else None
        else:
            stuck = next((b for a, b in steps if not board.can_step(a, b) or barred(a, b)), None)
        if stuck:
            yield Illegal("blocked", say("There is no way to {square}.", square=str(stuck)))
        elif leaping and not self._sees(end):
            yield Illegal("no_sight", say("There is no line of sight to {target}.", target=str(end)))
        if (length := start.distance(end) if leaping else len(path)) > self.distance:
            words = say("That is {length} Sq, and this move is {most} at most.", length=length, most=self.distance)
            yield Illegal("too_far", words)
        if (off := self._off_course()) and (astray := next((b for a, b in steps if off(a, b)), None)):
            source = self.barred_by()
            words = say("This move cannot go by way of {square}.", square=str(astray))
            yield Illegal("off_course", say("Barred by {source}", source=term(source)) if source else words)
