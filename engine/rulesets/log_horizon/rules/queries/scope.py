"""Conditions and formulas, read against the table as it is now.

Effects depend on conditions and conditions on effects, so a scope counts its depth, and far enough down it sees bare
figures only.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from engine.core.looks import without_copy_mark
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.conditions import Clause, Comparison, Condition, DiceRider, Has, Joined, Rider
from engine.rulesets.log_horizon.model.effects import GiveStatus, Modify, Ongoing, UnitTag
from engine.rulesets.log_horizon.model.formulas import RATED, Amount, Formula
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, GROUPS, USED_UP, Status
from engine.rulesets.log_horizon.model.units import Figures, Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, ABILITY_OF, key, keys
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.passives import equipped, main_weapon
from engine.rulesets.log_horizon.rules.queries.profiles import (
    NOBODY,
    Profile,
    Varies,
    in_the_dark,
    profile,
    varies,
)

E = TypeVar("E", bound=Ongoing)
R = TypeVar("R")

_DEEPEST = 3
_NOTHING = Amount()
_UNKNOWN: Any = object()
_VARIES: Any = object()
_SIGNS = {">=": operator.ge, "<=": operator.le, "=": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt}
# The figures that move with an ability score, and by how much for each point.
_RESTS_ON = {attribute: {ability: 1} for attribute, ability in ABILITY_OF.items()} | {
    "physical_defense": {"STR": 2},
    "magic_defense": {"INT": 2},
    "initiative": {"STR": 1, "INT": 1},
}
_SCORES = frozenset((*ABILITIES, *(f"base_{ability}" for ability in ABILITIES)))
_FIGURES = frozenset(Figures.model_fields)


def stacking(bonuses: list[tuple[Lasting, Amount]]) -> list[tuple[Lasting, Amount]]:
    """Without those that a larger one of the same `unique` label outdoes."""
    if len(bonuses) < 2:
        return bonuses
    by_size = sorted(bonuses, key=lambda bonus: 2 * bonus[1].flat + 7 * bonus[1].dice)
    largest = {getattr(bonus[0].effect, "unique", ""): bonus for bonus in by_size}
    return [
        bonus for bonus in bonuses if not (label := getattr(bonus[0].effect, "unique", "")) or largest[label] is bonus
    ]


def _added(modifying: list[tuple[Modify, Amount, Lasting]]) -> list[tuple[Lasting, Amount]]:
    return stacking([(lasting, amount) for effect, amount, lasting in modifying if not effect.set])


def _boosts_on(unit: Unit, action: Action) -> tuple[Lasting, ...]:
    targeted = any(unit.id in (blow.target, blow.coverer) for blow in action.blows)
    bearers = (unit.id, "") if targeted else (unit.id,)
    return tuple([boost.lasting for boost in action.boosts if boost.bearer in bearers])


class Scope:
    """`unit` is Self. `own` is the action whose riders are read, and `action` the one that `Action:` asks about."""

    __slots__ = (
        "_boosts", "_family", "_profile", "action", "blow", "check", "depth", "moving", "own", "paid", "rank", "state",
        "target", "unit",
    )  # fmt: skip

    def __init__(
        self,
        state: State,
        unit: Unit | None,
        target: Unit | Prop | None = None,
        rank: int = 1,
        own: Action | None = None,
        action: Action | None = None,
        blow: Blow | None = None,
        check: tuple[str, ...] = (),
        # Such as "Safe Move", while Self enters a square.
        moving: str = "",
    ) -> None:
        self.state, self.unit, self.target, self.rank = state, unit, target, rank
        self.own, self.action, self.blow, self.check, self.moving = own, action, blow, check, moving
        self.paid: tuple[str, ...] = ()
        self.depth = 0
        self._profile = NOBODY if unit is None else profile(state, unit)
        self._boosts = _boosts_on(unit, action) if unit and action and action.boosts else ()
        # What this scope and those below it have worked out, so that figures which rest on each other stay cheap.
        self._family: dict[object, Any] | None = None

    def but(self, **changes: Any) -> "Scope":
        fields: dict[str, Any] = {"unit": self.unit, "target": self.target, "rank": self.rank, "own": self.own}
        fields |= {"action": self.action, "blow": self.blow, "check": self.check, "moving": self.moving}
        return Scope(self.state, **fields | changes)

    def _below(self, unit: Unit, target: Unit | Prop | None, rank: int, own: Action | None) -> "Scope":
        scope = Scope(self.state, unit, target, rank, own, self.action, self.blow, self.check, self.moving)
        if self._family is None:
            self._family = {}
        scope.paid, scope.depth, scope._family = self.paid, self.depth, self._family
        return scope

    def of(self, unit: Unit) -> "Scope":
        """The same moment, seen by another."""
        return self if unit is self.unit else self._below(unit, self.unit, self.rank, self.own)

    def remembered(self, work: Callable[..., R], *args: str) -> R:
        """`work(self, *args)`, which may ask about Self's ongoing effects but not read `rank`, `own` or `paid`."""
        asked, known = (work, self.depth, *args), self._profile.known
        if known is None:
            return work(self, *args)
        if not self._boosts:
            found: R = known.get(asked, _UNKNOWN)
            if found is _UNKNOWN:
                try:
                    found = known[asked] = work(_Apart(self._profile, self.depth), *args)
                except Varies:
                    found = known[asked] = _VARIES
            if found is not _VARIES:
                return found
        if self._family is None or not self.depth:
            return work(self, *args)
        if (found := self._family.get(here := (asked, id(self.unit), id(self.target)), _UNKNOWN)) is _UNKNOWN:
            found = self._family[here] = work(self, *args)
        return found

    # Ongoing effects

    def held(self, kind: type[E]) -> list[tuple[E, "Scope", Lasting]]:
        """The effects of a kind that apply to Self now, each with the scope of its formulas."""
        reaching = self._profile.by_kind.get(kind, ())
        if not (reaching or self._boosts) or self.depth >= _DEEPEST:
            return []
        found = []
        for lasting in (*reaching, *self._boosts):
            if type(effect := lasting.effect) is kind and (giver := self._applies(lasting, effect)):
                found.append((effect, giver, lasting))
        return found

    def _bearing(self, lasting: Lasting) -> "Scope":
        assert self.unit
        own = self.action if self.action and self.action.user == lasting.giver else None
        bearer = self._below(self.unit, self.target, lasting.rank, own)
        bearer.paid, bearer.depth = lasting.paid, self.depth + 1
        return bearer

    def _applies(self, lasting: Lasting, effect: Ongoing) -> "Scope | None":
        assert self.unit
        bearer = self._bearing(lasting)
        giver = bearer if lasting.giver == self.unit.id else bearer.of(self.state.units.get(lasting.giver, self.unit))
        if lasting.sustained == "Style" and lasting.source != giver.style():
            return None
        holds = giver.holds(lasting.requires) and giver.holds(effect.when) and bearer.holds(effect.only)
        return giver if holds else None

    def style(self) -> str:
        """The name of the active Style: the chosen one, or else the first whose requirements are met."""
        assert self.unit
        skills = self.state.skills
        ids = sorted((skill for skill, _ in self.unit.skills), key=self.unit.style.__ne__)
        styles = (skills[skill] for skill in ids if "Style" in skills[skill].tags)
        return next((style.name for style in styles if self.holds(style.requires)), "")

    def statuses(self) -> tuple[Status, ...]:
        """Those given, and those that an effect keeps up."""
        if self._boosts or GiveStatus in self._profile.by_kind:
            return self.remembered(Scope._statuses)
        return self.unit.statuses if self.unit else ()

    def _statuses(self) -> tuple[Status, ...]:
        kept_up = (
            Status(effect.status.name, giver.number(effect.status.rating), effect.status.tags)
            for effect, giver, _ in self.held(GiveStatus)
            if effect.status.name not in USED_UP
        )
        given = self.unit.statuses if self.unit else ()
        return (*given, *(status for status in kept_up if status not in given))

    def has(self, status: str) -> bool:
        held = self.statuses()
        return bool(held) and status in [one.name for one in held]

    def rating(self, status: str) -> int:
        held = self.statuses()
        return max([one.rating for one in held if one.name == status], default=0) if held else 0

    def tags(self) -> tuple[str, ...]:
        return self.remembered(Scope._tags)

    def _tags(self) -> tuple[str, ...]:
        given = (tag for effect, _, _ in self.held(UnitTag) for tag in effect.tag)
        career = self.unit.career.tags if self.unit and self.unit.career else ()
        return (*(self.unit.tags if self.unit else ()), *career, *given)

    # Figures

    def _modifying(self, stats: tuple[str, ...]) -> list[tuple[Modify, Amount, Lasting]]:
        if (not self._boosts and self._profile.by_stat.keys().isdisjoint(stats)) or self.depth >= _DEEPEST:
            return []
        found = []
        for lasting in (*self._profile.by_kind.get(Modify, ()), *self._boosts):
            effect = lasting.effect
            if type(effect) is Modify and effect.modify in stats and (giver := self._applies(lasting, effect)):
                found.append((effect, giver.amount(effect.by), lasting))
        return found

    def modifiers(self, *stats: str) -> list[tuple[Lasting, Amount]]:
        """What is added to any of these stats."""
        modifying = self._modifying(stats)
        return _added(modifying) if modifying else []

    def bonus(self, *stats: str) -> Amount:
        return sum([amount for _, amount in self.modifiers(*stats)], _NOTHING)

    def modified(self, stat: str, bare: Amount) -> Amount:
        """A value that was set for a time stands alone. One that equipment or a Constant skill sets is added to."""
        if not (modifying := self._modifying((stat,))):
            return bare
        for effect, amount, lasting in reversed(modifying):
            if effect.set and (lasting.until or effect.only):
                return amount
        for effect, amount, _ in modifying:
            bare = amount if effect.set else bare
        return sum((amount for _, amount in _added(modifying)), bare)

    def value(self, stat: str) -> Amount:
        return self.remembered(Scope._value, stat)

    def _value(self, stat: str) -> Amount:
        if self.unit is None:
            return Amount()
        bare = getattr(self.unit.figures, stat) if stat in _FIGURES else 0
        bare = bare if isinstance(bare, Amount) else Amount(bare)
        if (stat in _RESTS_ON or stat in (*ABILITIES, "accuracy")) and self._scores_are_modified():
            bare += Amount(self._growth(stat, self.unit.figures))
        # Only the bare value says whether a check is fixed: a die added to a fixed one is worth 3.
        value = self.modified(stat, bare)
        return value if bare.dice or not value.dice else Amount(value.flat + 3 * value.dice)

    def _scores_are_modified(self) -> bool:
        boosted = (effect.modify for one in self._boosts if type(effect := one.effect) is Modify)
        return not _SCORES.isdisjoint((*self._profile.by_stat, *boosted))

    def _growth(self, stat: str, bare: Figures) -> int:
        """What modifiers to base stats and ability scores add to a figure that rests on them."""
        if stat in ABILITIES:
            return self.figure(f"base_{stat}") // 3 - int(getattr(bare, f"base_{stat}")) // 3
        if stat == "accuracy":
            return max(map(self.figure, ABILITIES)) - max(int(getattr(bare, ability)) for ability in ABILITIES)
        scores = _RESTS_ON.get(stat, {})
        return sum((self.figure(score) - int(getattr(bare, score))) * weight for score, weight in scores.items())

    def figure(self, stat: str) -> int:
        number = self.value(stat).flat
        if stat == "max_hp":
            number -= self.rating("Fatigue")
        return max(0, number)

    # Formulas

    def amount(self, formula: Formula) -> Amount:
        return formula.constant or formula.amount(self._lookup)

    def number(self, formula: Formula) -> int:
        """For a place that rolls nothing, where a die counts as 3."""
        return formula.number(self._lookup)

    def _lookup(self, name: str, of_target: bool) -> int:
        if of_target:
            return self.of(self.target)._lookup(name, False) if isinstance(self.target, Unit) else 0
        action = self.own or self.action
        match name:
            case "SR":
                return self.rank
            case "Round":
                return self.state.round.number
            case "Targets":
                return len(action.blows) if action else 0
            case "Damage Dealt" if self.own and self.own.reaction and self.blow:
                return self.blow.dealt
            case "Damage Dealt":
                return sum(blow.dealt for blow in action.blows) if action else 0
            case "Distance":
                return self._distance()
        if self.unit is None:
            return self.rank if name == "CR" else 0
        return self._unit_number(self.unit, name)

    def _unit_number(self, unit: Unit, name: str) -> int:
        counters = {"CR": unit.rank, "HP": unit.hp, "Hate": unit.hate, "Fate": unit.fate}
        if name in counters:
            return counters[name]
        if name in RATED:
            return self.rating(name)
        if name.endswith(")"):
            return self._about(unit, *name[:-1].split("("))
        if name == "Squares Moved":
            return dict(self.state.round.moved).get(unit.id, 0)
        if name == "Connections":
            return len(unit.career.connections) if unit.career else 0
        if name == "Bad Statuses":
            return len({status.name for status in self.statuses() if status.name in BAD})
        if name == "Weapon Attack":
            return weapon.attack if (weapon := main_weapon(self.state, unit)) else 0
        if name.startswith("Shield"):
            shields = [item for item in equipped(self.state, unit) if "Shield" in item.tags]
            return max((s.magic_defense if "Magic" in name else s.physical_defense for s in shields), default=0)
        return self.figure(name)

    def _about(self, unit: Unit, name: str, words: str) -> int:
        """How many others answer to any of the words, or the rating of a Cancel or Weakness that names one."""
        place, _, listed = words.rpartition(":")
        wanted = keys(listed.split(","))
        if name == "count":
            return sum(not wanted.isdisjoint(keys(other)) for other in self._others(unit, anywhere=place == "scene"))
        held = (status for status in self.statuses() if key(status.name) == name and wanted & keys(status.tags))
        return max((status.rating for status in held), default=0)

    def _distance(self) -> int:
        if self.unit is None or self.unit.at is None or self.target is None:
            return 0
        squares = self.target.squares if isinstance(self.target, Prop) else (self.target.at or self.unit.at,)
        return min(map(self.unit.at.distance, squares), default=0)

    # Conditions

    def holds(self, condition: Condition) -> bool:
        return not condition.text or self._test(condition.clause)

    def _test(self, clause: Clause) -> bool:
        match clause:
            case Joined("not", (part,)):
                return not self._test(part)
            case Joined(word, parts):
                return (any if word == "or" else all)(map(self._test, parts))
            case Comparison(left, sign, right):
                return bool(_SIGNS[sign](self.number(left), self.number(right)))
            case Has():
                return not clause.keys.isdisjoint(map(key, self._words_of(clause.subject)))
            case DiceRider(dice, least, most):
                faces = self.own.rider_faces[:dice] if self.own else ()
                return bool(faces) and least <= sum(faces) <= most
            case Rider():
                return self._rider(clause)

    def _rider(self, rider: Rider) -> bool:
        own = self.own
        if rider.optional:
            return rider.label in self.paid or bool(own and rider.label in own.paid)
        match rider.name:
            case "CR" | "SR":
                return self._lookup(rider.name, False) >= rider.number
            case "Hate Top" | "Hate Under":
                live = own is None or not own.timing
                return rider.name == (own.hate_place if own and not live else hate_place(self.state, self.unit))
            case "Effect" | "Bonus":
                return True
        if own is None:
            return False
        roll, reading = own.roll, self.state.reading
        blows = (self.blow,) if self.blow else own.blows
        match rider.name:
            case "Critical":
                return bool(roll and roll.critical)
            case "Fumble":
                return bool(roll and roll.fumble)
            case "Result":
                return bool(roll and not roll.fumble and (roll.critical or roll.total >= rider.number + reading.margin))
            case "Success":
                return any(blow.succeeded if reading.success_needs_damage else blow.hit for blow in blows)
            case "Failure":
                return roll is not None and not any(blow.hit for blow in own.blows)
        return any(blow.beaten_by_extra for blow in blows)

    def _words_of(self, subject: str) -> Iterator[str]:
        match subject:
            case "Self" if self.unit:
                yield from self._traits()
            case "Target" if isinstance(self.target, Unit):
                yield from self.of(self.target)._traits(self.own.blow(self.target.id) if self.own else None)
                yield from self._relations(self.target)
            case "Target" if isinstance(self.target, Prop):
                yield from ("Prop", self.target.kind, *self.target.tags, *self._nearness())
            case "Action" | "Damage":
                yield from self.action_words()
            case "Check":
                yield from self.check
            case "Equipped" if self.unit:
                items = equipped(self.state, self.unit)
                yield from (word for item in items for word in (item.name, item.slot, *item.tags))
                yield "Weapon" if any(item.is_weapon for item in items) else "Unarmed"
            case "Square" | "Scene" if self.unit:
                yield from self._company(self.unit, anywhere=subject == "Scene")

    def _traits(self, struck: Blow | None = None) -> Iterator[str]:
        """One that was struck still counts as having what the blow used up, such as a Pursuit or a point of Hate."""
        assert self.unit
        names = [*(status.name for status in self.statuses()), *(struck.statuses_when_hit if struck else ())]
        yield (struck and struck.hate_place_when_hit) or hate_place(self.state, self.unit)
        yield from (
            *names,
            *self.tags(),
            self.unit.name,
            without_copy_mark(self.unit.name),
            self.unit.stage,
            self.moving,
        )
        yield from ("PC", "Adventurer") if self.unit.is_pc and "Lander" not in self.unit.tags else ()
        yield from () if self.unit.is_pc else ("Enemy",)
        yield from ("Hidden",) if in_the_dark(self.state, self.unit) else ()
        yield from (group for group, members in GROUPS.items() if any(name in members for name in names))
        yield from (tag for item in equipped(self.state, self.unit) if not item.is_weapon for tag in item.tags)
        yield from (lasting.source for lasting in self.unit.lasting)

    def _relations(self, other: Unit) -> Iterator[str]:
        if self.unit:
            yield "Opponent" if other.side != self.unit.side else "Self" if other.id == self.unit.id else "Ally"
            yield from self._nearness()

    def _nearness(self) -> Iterator[str]:
        yield "Distant" if self._distance() else "Close"

    def _others(self, unit: Unit, anywhere: bool) -> Iterator[tuple[str, ...]]:
        for other in self.state.units.values():
            if other.id != unit.id and other.standing and (anywhere or other.at == unit.at):
                yield other.name, without_copy_mark(other.name), *other.tags, *self._relations(other)

    def _company(self, unit: Unit, anywhere: bool) -> Iterator[str]:
        yield from (word for other in self._others(unit, anywhere) for word in other)
        for prop in self.state.props.values():
            if not prop.broken and (prop.covers(unit.at) or (anywhere and prop.placed)):
                yield from (prop.name, *prop.tags)

    def action_words(self) -> Iterator[str]:
        """The action's name, timing and inherited tags, the type of its damage, and whether it comes from afar."""
        if (action := self.action) is None:
            return
        skill = action.skill
        yield from (action.id, skill.name, action.timing or skill.timing, str(skill.target), *action.tags)
        yield from (f"Per {skill.limit.per}",) if skill.limit.per else ()
        yield from ("Attack",) if skill.is_attack else ()
        yield from (skill.target.kind,) if skill.target.is_area else ()
        if self.blow and self.blow.damage_type:
            yield from (self.blow.damage_type, f"{self.blow.damage_type} damage")
        if action.user:
            yield from self._nearness()


class _Apart(Scope):
    """A profile's scope, with no table and no moment."""

    __slots__ = ()

    def __init__(self, of: Profile, depth: int) -> None:
        self.state, self.unit, self.depth = of.stock, of.build, depth
        self._profile, self._boosts, self._family = of, (), None

    # Reading a slot that was left unset ends up here.
    __getattr__ = varies

    def _bearing(self, lasting: Lasting) -> Scope:
        bearer = _Apart(self._profile, self.depth + 1)
        bearer.rank, bearer.paid = lasting.rank, lasting.paid
        return bearer


def target_of(state: State, blow: Blow) -> Unit | Prop:
    return state.props[blow.target] if blow.prop else state.units[blow.target]


def acting(state: State, action: Action, blow: Blow | None = None) -> Scope:
    """The user's scope. With no blow, the Target is the first one."""
    aimed = blow or next(iter(action.blows), None)
    target = target_of(state, aimed) if aimed else None
    return Scope(state, state.units.get(action.user), target, action.rank, action, action, blow)


def suffering(state: State, action: Action, blow: Blow, unit: Unit) -> Scope:
    """The scope of one whom the action strikes."""
    return Scope(state, unit, state.units.get(action.user), action=action, blow=blow)
