"""Targets, range and line of sight."""

from collections.abc import Iterator

from engine.board import Direction, Square, line, wide
from engine.core.copies import frozen, replace
from engine.core.errors import Illegal, Refusal
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.reading import spelling
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.effects import (
    ChangeProp,
    Forbid,
    Move,
    PlaceProp,
    Remove,
    Retarget,
    every_effect,
)
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.knowledge import knows, named, nobody
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.scope import Scope, target_of
from engine.rulesets.log_horizon.rules.queries.sight import has_sight, hidden_from

ANYWHERE = 200
_ABOUT_PROPS = ("prop_analyze", "prop_disable")
_PASSED = Condition.of("Target: Passed")


def _raises_the_dead(skill: Skill) -> bool:
    return "dead" in keys(word for effect in skill.effects if isinstance(effect, Remove) for word in effect.remove)


@per_record
def early_moves(skill: Skill) -> tuple[Move, ...]:
    """Those that its user makes ahead of the check."""
    return tuple(effect for effect in skill.effects if isinstance(effect, Move) and effect.early and not effect.forced)


@per_record
def needs_its_area(skill: Skill) -> bool:
    return aims_at_the_ground(skill) or any(isinstance(effect, Move) and effect.onto for effect in skill.effects)


@per_record
def aims_at_the_ground(skill: Skill) -> bool:
    """Its area is of use with nobody in it."""
    return changes_props(skill) or any(isinstance(effect, PlaceProp) for effect in skill.effects)


@per_record
def changes_props(skill: Skill) -> bool:
    return any(isinstance(effect, ChangeProp) for effect in every_effect(skill.effects))


def _marked(state: State, user: str, name: str) -> tuple[Square, ...]:
    own = (prop for prop in state.props.values() if prop.placer == user and key(prop.name) == key(name))
    return tuple(dict.fromkeys(square for prop in own for square in prop.squares))


@frozen(slots=True)
class Aim:
    """An action that has no targets yet, with how far it reaches, as far as someone can judge it."""

    scope: Scope
    action: Action
    knowledge: Knowledge
    target: Target
    size: int
    range: int
    # How far the user may move before the check.
    approach: int
    # An area that was marked out beforehand.
    marked: tuple[Square, ...] = ()
    # It reaches only those whom the user has passed.
    passed: bool = False

    @classmethod
    def of(cls, scope: Scope, action: Action, knowledge: Knowledge) -> "Aim":
        skill = action.skill
        target, marked, passed = skill.target, tuple[Square, ...](), False
        for effect, _, _ in scope.held(Retarget):
            squares = _marked(scope.state, action.user, effect.over) if effect.over else ()
            if squares or not effect.over:
                target, marked, passed = effect.retarget, squares, effect.passed
        bare = scope.figure("weapon_range") if skill.range.kind == "Weapon" else scope.number(skill.range.squares)
        reach = ANYWHERE if skill.range.kind == "Refer" else max(0, scope.modified("range", Amount(bare)).flat)
        reach = 0 if marked else reach
        if action.adjustments:
            by_hand = action.adjustments[0][1]
            target, marked = by_hand.target or target, () if by_hand.target else marked
            passed = passed and not by_hand.target
            reach = bare if by_hand.range and by_hand.range.kind != "Refer" else reach
        approach = 0
        for move in early_moves(skill):
            if scope.holds(move.when):
                target, approach = Target() if move.aim_after else target, approach + scope.number(move.move)
        size = ANYWHERE if target.kind == "Refer" else min(ANYWHERE, max(0, scope.number(target.size)))
        return cls(scope, action, knowledge, target, size, reach, approach, marked, passed)

    @property
    def state(self) -> State:
        return self.scope.state

    @property
    def user(self) -> Unit:
        assert self.scope.unit
        return self.scope.unit

    @property
    def origin(self) -> Square:
        origin = self.action.origin or self.user.at
        assert origin
        return origin

    def sees(self, square: Square) -> bool:
        return has_sight(self.scope.state, self.origin, square, self.knowledge)

    def knows(self, blow: Blow) -> bool:
        return knows(self.knowledge, blow)

    def find(self, name: str) -> Blow:
        """A unit's id comes before a prop's, unless it is written "prop:" and the id."""
        units = () if self.action.id == "prop_analyze" and spelling(self.state.props, name) else self.state.units
        if (unit := spelling(units, name)) and self.knowledge.sees(unit):
            return Blow(unit)
        if (prop := spelling(self.state.props, name.removeprefix("prop:"))) and self.knowledge.sees_prop(prop):
            return Blow(prop, True)
        raise nobody(name, say("That target is no longer here."))

    def everything(self) -> list[Blow]:
        props = (Blow(name, True) for name, prop in self.state.props.items() if prop.placed)
        return [*(Blow(unit.id) for unit in self.state.units.values() if unit.present), *props]

    def squares_of(self, blow: Blow) -> tuple[Square, ...]:
        thing = target_of(self.state, blow)
        if isinstance(thing, Prop):
            return (self.origin,) if thing.kind == "Scene Effect" else thing.squares
        return (thing.at,) if thing.at else ()

    def area(self, square: Square | None, direction: Direction | None) -> tuple[Square, ...]:
        if self.marked:
            return self.marked
        if self.target.kind == "Line":
            return line(self.state.board, self.origin, direction, self.size) if direction else ()
        return wide(self.state.board, square, self.size) if square else ()

    def objections_to_square(self, square: Square) -> Iterator[Refusal]:
        if fault := self.state.board.off_board(square):
            yield Refusal("no_such_square", fault)
            return
        yield from self._out_of_reach(str(square), (square,))

    def _out_of_reach(self, label: Wording, squares: tuple[Square, ...]) -> Iterator[Refusal]:
        near = [square for square in squares if self.origin.distance(square) <= self.range + self.approach]
        if not near:
            away = min(map(self.origin.distance, squares))
            words = say(
                "{target} is {away} Sq away, and the range is {range}.", target=label, away=away, range=self.range
            )
            yield Illegal("out_of_range", words)
        elif not self.approach and not any(map(self.sees, near)):
            yield Illegal("no_sight", say("There is no line of sight to {target}.", target=label))

    def objections_to(self, blow: Blow, area: frozenset[Square] | None = None) -> Iterator[Refusal]:
        """To one target: picked by itself, or within an area."""
        thing, squares = target_of(self.state, blow), self.squares_of(blow)
        name = named(thing)
        if not squares or (isinstance(thing, Unit) and not thing.present):
            yield Refusal("absent", say("{unit} is not in this scene.", unit=name))
            return
        picked = area is None or self.target.pick
        yield from self._unfit_prop(thing, picked) if isinstance(thing, Prop) else self._unfit_unit(thing, picked)
        unfit = (only := self.action.skill.only).text and not self.scope.but(target=thing).may_hold(only)
        if unfit or (self.passed and not self.scope.but(target=thing).may_hold(_PASSED)):
            yield Illegal("unfit_target", say("{target} cannot be the target of this action.", target=name))
        if (
            "Ranged Attack" in self.action.tags
            and not self.approach
            and set(squares) == {self.origin}
            and not self.scope.ignores("Point Blank")
        ):
            yield Illegal("too_close", say("A Ranged Attack cannot target anyone in its own square."))
        if area is None:
            known = tuple(
                square for square in squares if not (self.knowledge.fogged and self.state.board.fogged(square))
            )
            yield from self._out_of_reach(name, known or squares)
        elif not (inside := area.intersection(squares)):
            yield Illegal("outside_area", say("{target} is outside the area.", target=name))
        elif not any(map(self.sees, inside)):
            yield Illegal("no_sight", say("There is no line of sight to {target}.", target=name))

    def _unfit_unit(self, unit: Unit, picked: bool) -> Iterator[Refusal]:
        if unit.holds("Dead") and not _raises_the_dead(self.action.skill):
            yield Illegal("dead", say("{unit} is Dead.", unit=unit.named))
        if picked and hidden_from(self.state, unit, self.user):
            yield Illegal("hidden", say("{unit} is Hidden, and cannot be picked as a target.", unit=unit.named))
        for ban, _, held in self.scope.held(Forbid) if Forbid in self.scope.kinds else ():
            if held.giver == unit.id and "targeting" in keys(ban.forbid):
                yield Illegal("forbidden", say("Barred by {source}", source=term(held.source)))
        if self.action.id == "prop_disable" and "Gimmick" in unit.tags and not has(self.state, unit, "Identified"):
            yield Illegal("not_identified", say("{unit} must be Identified first.", unit=unit.named))

    def _unfit_prop(self, prop: Prop, picked: bool) -> Iterator[Refusal]:
        name = named(prop)
        if prop.broken:
            yield Illegal("broken", say("{prop} no longer works.", prop=name))
        if picked and prop.concealed:
            yield Illegal("concealed", say("{prop} is Concealed, and cannot be picked as a target.", prop=name))
        if self.action.id == "prop_disable" and not prop.understood:
            yield Illegal("not_analyzed", say("{prop} must be Analyzed first.", prop=name))
        elif self.action.id == "prop_disable" and prop.disable == "Impossible":
            yield Illegal("impossible", say("{prop} cannot be disabled.", prop=name))
        elif changes_props(self.action.skill):
            return
        elif self.action.id not in _ABOUT_PROPS and not (prop.hp and self.action.skill.is_attack):
            yield Illegal("unfit_target", say("{target} cannot be the target of this action.", target=name))

    def candidates(self, area: frozenset[Square] | None = None) -> list[Blow]:
        """Every legal target, whether or not the viewer knows of it."""
        near = (blow for blow in self.everything() if area is None or not area.isdisjoint(self.squares_of(blow)))
        return [blow for blow in near if next(self.objections_to(blow, area), None) is None]

    def is_opponent(self, blow: Blow) -> bool:
        return not blow.prop and self.state.units[blow.target].side != self.user.side

    def _unusual(self, named_too: list[Blow]) -> list[Blow]:
        """What Detect Unusual may find. Hidden allies are spared unless they are named."""
        state, origin = self.state, self.origin
        hiders = (Blow(unit.id) for unit in state.units.values() if unit.holds("Hidden") and unit.present)
        found = [blow for blow in hiders if self.is_opponent(blow) or blow in named_too]
        found += [Blow(name, True) for name, prop in state.props.items() if prop.concealed and prop.placed]

        def noticeable(square: Square) -> bool:
            return origin.distance(square) <= self.size and has_sight(state, origin, square)

        return [blow for blow in found if any(map(noticeable, self.squares_of(blow)))]

    def centre(self, orders: Orders, chosen: list[Blow]) -> tuple[Square | None, Direction | None]:
        """Where the area lies. Left unsaid, it follows from the first target, or from having no range."""
        hinted = [square for blow in chosen for square in self.squares_of(blow)]
        if self.target.kind == "Line":
            ways = (self.origin.direction_to(square) for square in ([orders.square] if orders.square else hinted))
            return None, orders.direction or next(filter(None, ways), None)
        return orders.square or (next(iter(hinted), None) if self.range else self.origin), None

    def take(self, orders: Orders) -> tuple[tuple[Blow, ...], Square | None, list[Refusal]]:
        """The targets that the orders come to, the centre of their area, and what is wrong with them."""
        chosen = [self.find(name) for name in orders.targets or ()]
        faults: list[Refusal] = []
        if len(set(chosen)) < len(chosen):
            faults.append(Refusal("same_target", say("Each target can be chosen only once.")))
        if self.action.skill.searches:
            return tuple(self._unusual(chosen)), None, faults
        if self.target.kind == "Self":
            if chosen not in ([], [Blow(self.user.id)]):
                faults.append(Refusal("self_only", say("This action can target only its user.")))
            return (Blow(self.user.id),), None, faults
        if self.action.id == "enemy_identification" and orders.targets is None:
            # It has no cost to be paid for its own sake, so the only enemy that it could be meant for is meant.
            unknown = list(filter(self.knows, self.candidates()))
            chosen = unknown if len(unknown) == 1 else []
        if not self.target.is_area:
            if len(chosen) > self.size:
                faults.append(Illegal("too_many_targets", say("It has {most} target(s) at most.", most=self.size)))
            return tuple(chosen), None, faults + [fault for blow in chosen for fault in self.objections_to(blow)]
        square, direction = self.centre(orders, chosen)
        if not (square or direction):
            asked = say("Choose a direction.") if self.target.kind == "Line" else say("Choose a square.")
            return (), None, [Refusal("no_area", asked)]
        faults += self.objections_to_square(square) if square else ()
        area = frozenset(self.area(square, direction))
        faults += (fault for blow in chosen for fault in self.objections_to(blow, area))
        if not self.target.pick:
            # Whoever is really there is struck, whatever the viewer knows of the walls.
            real = replace(self, knowledge=EVERYTHING).candidates(area)
            chosen += [blow for blow in real if blow not in chosen]
        elif orders.targets is None:
            chosen = [blow for blow in self.candidates(area) if self.is_opponent(blow) and self.knows(blow)]
        return tuple(chosen), square, faults


@per_record
def _fixed_range(skill: Skill) -> int | None:
    reshaped = any(isinstance(one, Move | Retarget) or getattr(one, "modify", "") == "range" for one in skill.effects)
    plain = skill.target.kind == "Count" and skill.range.kind not in ("Weapon", "Refer") and not reshaped
    return int(str(skill.range.squares)) if plain and str(skill.range.squares).isdigit() else None


def plainly_out_of_range(state: State, user: Unit, skill: Skill, target: Unit) -> bool:
    """Spares a whole declaration for most of the reactions that a window must consider."""
    reach = _fixed_range(skill)
    if reach is None or not (user.at and target.at) or user.at.distance(target.at) <= reach:
        return False
    held = profile(state, user)
    return "range" not in held.by_stat and Retarget not in held.by_kind
