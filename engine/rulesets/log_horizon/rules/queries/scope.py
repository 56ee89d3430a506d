"""The ongoing effects of a unit, read against the table as it is now.

Effects depend on conditions and conditions on effects, so a scope counts its depth, and far enough down it sees bare
figures only.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.core.work import Exhausted, spend
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.conditions import Clause, Comparison
from engine.rulesets.log_horizon.model.effects import (
    CountedTag,
    GiveStatus,
    Ignore,
    Modify,
    Ongoing,
    Refit,
    Suspend,
    UnitTag,
)
from engine.rulesets.log_horizon.model.formulas import Amount, Formula
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State, Veil
from engine.rulesets.log_horizon.model.statuses import USED_UP, Status
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries.culprits import blame
from engine.rulesets.log_horizon.rules.queries.modifiers import Modifiers
from engine.rulesets.log_horizon.rules.queries.passives import equipped
from engine.rulesets.log_horizon.rules.queries.profiles import (
    NOBODY,
    Profile,
    Varies,
    profile,
    varies,
)
from engine.rulesets.log_horizon.rules.queries.refits import refitted
from engine.rulesets.log_horizon.rules.queries.secrets import as_guessed, compares_figures, is_own_secret

E = TypeVar("E", bound=Ongoing)
R = TypeVar("R")

_DEEPEST = 3
_WORK_OF_AN_EFFECT = 8
_UNKNOWN: Any = object()
_VARIES: Any = object()


def _boosts_on(unit: Unit, action: Action) -> tuple[Lasting, ...]:
    bearers: tuple[str, ...] = (unit.id,)
    for blow in action.blows:
        if unit.id in (blow.target, blow.coverer):
            bearers = unit.id, ""
    return tuple([boost.lasting for boost in action.boosts if boost.bearer in bearers])


class Scope(Modifiers):
    __slots__ = ("_family", "depth", "kinds")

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
        moving: str = "",
    ) -> None:
        if state.actions and state.actions[0].known and not state.veil:
            state = as_guessed(state, state.actions[0].known)
        self.state, self.unit, self.target, self.rank = state, unit, target, rank
        self.own, self.action, self.blow, self.check, self.moving = own, action, blow, check, moving
        self.paid, self.source = (), ""
        self.depth = 0
        self._profile = NOBODY if unit is None else profile(state, unit)
        # The kinds of effect that reach Self, whether or not they apply now.
        self.kinds = self._profile.by_kind
        self._boosts = _boosts_on(unit, action) if unit and action and action.boosts else ()
        # What this scope and those below it have worked out, so that figures which rest on each other stay cheap.
        self._family: dict[object, Any] | None = None

    def but(self, **changes: Any) -> "Scope":
        fields: dict[str, Any] = {"unit": self.unit, "target": self.target, "rank": self.rank, "own": self.own}
        fields |= {"action": self.action, "blow": self.blow, "check": self.check, "moving": self.moving}
        return Scope(self.state, **fields | changes)

    def at_rank(self, rank: int, formula: Formula) -> int:
        """A formula of one of Self's other skills, which cannot ask about skills in its turn."""
        assert self.unit
        nested = any(name.startswith("powers(") for name, _ in formula.reads)
        return 0 if nested else self._below(self.unit, self.target, rank, self.own).number(formula)

    def while_moving(self, kind: str) -> "Scope":
        """For what modifies only one type of move."""
        return self.but(moving=kind) if self._boosts or "move" in self._profile.by_stat else self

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
        here = asked, id(self.unit), id(self.target), id(self.action)
        if (found := self._family.get(here, _UNKNOWN)) is _UNKNOWN:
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

    def bears(self, lasting: Lasting) -> bool:
        """Whether this one is among those `held`."""
        effect = lasting.effect
        reaches = lasting in self._boosts or lasting in self._profile.by_kind.get(type(effect), ())
        return reaches and isinstance(effect, Ongoing) and self._applies(lasting, effect) is not None

    def _bearing(self, lasting: Lasting) -> "Scope":
        assert self.unit
        own = self.action if self.action and self.action.user == lasting.giver else None
        rank = self._rank_of(lasting) if "skill_rank" in self._profile.by_stat else lasting.rank
        bearer = self._below(self.unit, self.target, rank, own)
        bearer.paid, bearer.depth, bearer.source = lasting.paid, self.depth + 1, lasting.source
        return bearer

    def _rank_of(self, lasting: Lasting) -> int:
        """A Constant skill is never used, so what raises its rank is counted as its effects are read."""
        assert self.unit
        if lasting.until or lasting.giver != self.unit.id or getattr(lasting.effect, "modify", "") == "skill_rank":
            return lasting.rank
        spend(len(self.unit.skills) // 8)
        own = (skill for skill, _ in self.unit.skills if self.state.skills[skill].name == lasting.source)
        return lasting.rank + next(map(self._rank_bonus, own), 0)

    def _applies(self, lasting: Lasting, effect: Ongoing) -> "Scope | None":
        assert self.unit
        try:
            spend(_WORK_OF_AN_EFFECT)
            bearer = giver = self._bearing(lasting)
            if lasting.giver != self.unit.id:
                giver = bearer.of(self.state.units.get(lasting.giver, self.unit))
                if self.state.veil:
                    giver = self._as_known(giver, self.state.veil)
            if lasting.sustained == "Style" and lasting.source != giver.style():
                return None
            if giver is not bearer and effect.only and self._is_pried_into(lasting, effect):
                return None
            holds = giver.holds(lasting.requires) and giver.holds(effect.when) and bearer.holds(effect.only)
        except Exhausted as exhausted:
            blame(exhausted, lasting, self.unit)
            raise
        return giver if holds else None

    def _as_known(self, giver: "Scope", veil: Veil) -> "Scope":
        """What an enemy's effect does to one whose figures are known must not tell the enemy's own."""
        assert self.unit
        if veil.felt or giver.unit is None or veil.known.reads(giver.unit.id) or not veil.known.reads(self.unit.id):
            return giver
        unread = _Unread(
            self.state, giver.unit, self.unit, giver.rank, giver.own, self.action, self.blow, self.check, self.moving
        )
        unread.paid, unread.depth, unread._family = giver.paid, giver.depth, giver._family
        return unread

    def _is_pried_into(self, lasting: Lasting, effect: Ongoing) -> bool:
        """Whether an effect of the players' asks about the figures of Self, which they may not know."""
        assert self.unit
        veil = self.state.veil
        if not veil or veil.known.reads(self.unit.id) or not veil.known.reads(lasting.giver):
            return False
        return compares_figures(effect.only)

    def style(self) -> str:
        """The name of the active Style: the chosen one, or else the first whose requirements are met."""
        return self.remembered(Scope._style)

    def _style(self) -> str:
        assert self.unit
        spend(4 * len(self.unit.skills))
        skills = self.state.skills
        ids = sorted((skill for skill, _ in self.unit.skills), key=self.unit.style.__ne__)
        styles = (skills[skill] for skill in ids if "Style" in skills[skill].tags)
        return next((style.name for style in styles if self.holds(style.requires)), "")

    def statuses(self) -> tuple[Status, ...]:
        """Those given, and those that an effect keeps up."""
        if self._boosts or GiveStatus in self._profile.by_kind or Suspend in self._profile.by_kind:
            return self.remembered(Scope._statuses)
        return self.unit.statuses if self.unit else ()

    def _statuses(self) -> tuple[Status, ...]:
        kept_up = (
            Status(effect.status.name, giver.number(effect.status.rating), effect.status.tags)
            for effect, giver, _ in self.held(GiveStatus)
            if effect.status.name not in USED_UP
        )
        given = self.unit.statuses if self.unit else ()
        held = (*given, *(status for status in kept_up if status not in given))
        if Suspend in self._profile.by_kind:
            return tuple([status for status in held if key(status.name) not in self._suspended()])
        return held

    def _suspended(self) -> frozenset[str]:
        return self.remembered(Scope._suspensions)

    def _suspensions(self) -> frozenset[str]:
        return keys(word for effect, _, _ in self.held(Suspend) for word in effect.suspend)

    def suspends(self, word: str) -> bool:
        return Suspend in self._profile.by_kind and key(word) in self._suspended()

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
        plain = (*(self.unit.tags if self.unit else ()), *career, *given)
        if Suspend in self._profile.by_kind:
            plain = tuple([tag for tag in plain if key(tag) not in self._suspended()])
        if CountedTag not in self._profile.by_kind:
            return plain
        counts = self.counts()
        return (*(tag for tag in plain if key(tag) not in keys(counts)), *(tag for tag in counts if counts[tag]))

    def counts(self) -> dict[str, int]:
        """Of each counted tag. One of Self's own tags begins at one, unless a Constant skill gives its number."""
        if self.unit is None or CountedTag not in self._profile.by_kind:
            return {}
        return self.remembered(Scope._counts)

    def _counts(self) -> dict[str, int]:
        assert self.unit
        changes: dict[str, list[tuple[CountedTag, Scope, Lasting]]] = {}
        for held in self.held(CountedTag):
            changes.setdefault(key(held[0].counted_tag), []).append(held)
        counts = {}
        for tag, found in changes.items():
            own = tag in keys(self.unit.tags) and all(lasting.until for _, _, lasting in found)
            counts[found[0][0].counted_tag] = max(0, own + sum(giver.number(one.by) for one, giver, _ in found))
        return counts

    def tag_count(self, tag: str) -> int:
        counted = (count for name, count in self.counts().items() if key(name) == key(tag))
        return next(counted, int(key(tag) in keys(self.tags())))

    def gear(self) -> list[Item]:
        """What Self has equipped, as effects have rewritten it."""
        if self.unit is None:
            return []
        if self._boosts or Refit in self._profile.by_kind:
            return list(self.remembered(Scope._refitted))
        return equipped(self.state, self.unit)

    def _refitted(self) -> list[Item]:
        assert self.unit
        items = equipped(self.state, self.unit)
        for refit, giver, lasting in self.held(Refit):
            spend(10 * len(items))
            items = refitted(items, refit, giver, lasting.source)
        return items

    def skill_rank(self, wanted: frozenset[str]) -> int:
        """Of Self's skills with any of these names, or of those with such a tag that it keeps in effect."""
        assert self.unit
        spend(2 * len(self.unit.skills))
        own = (one for one in self.unit.lasting if one.giver == self.unit.id)
        ranks = [one.rank for one in own if key(one.sustained) in wanted]
        for skill_id, rank in self.unit.skills:
            skill = self.state.skills[skill_id]
            if not wanted.isdisjoint(keys((skill_id, skill.name, skill.replaces))):
                ranks.append(rank + self._rank_bonus(skill_id))
        return max(ranks, default=0)

    def _rank_bonus(self, skill_id: str) -> int:
        if "skill_rank" not in self._profile.by_stat:
            return 0
        assert self.unit
        using, skill = self._below(self.unit, self.target, self.rank, None), self.state.skills[skill_id]
        family = using._family
        assert family is not None
        # The family tells moments apart by their actions, so each skill has one.
        if (use := (Action, self.unit.id, skill_id)) not in family:
            family[use] = Action(skill_id, skill, self.unit.id, tags=skill.tags)
        using.action, using._boosts = family[use], ()
        if (here := (use, self.depth, id(self.unit), id(self.target))) not in family:
            family[here] = using.bonus("skill_rank").flat
        bonus: int = family[here]
        return bonus

    def modifies(self, *stats: str) -> bool:
        """False if nothing could."""
        return bool(self._boosts) or not self._profile.by_stat.keys().isdisjoint(stats)

    def ignores(self, *rules: str) -> bool:
        if not (self._boosts or Ignore in self._profile.by_kind):
            return False
        return not self.remembered(Scope._ignored).isdisjoint(rules)

    def _ignored(self) -> frozenset[str]:
        return frozenset([rule for effect, _, _ in self.held(Ignore) for rule in effect.ignore])

    def _modifying(self, stats: tuple[str, ...]) -> list[tuple[Modify, Amount, Lasting]]:
        if (not self._boosts and self._profile.by_stat.keys().isdisjoint(stats)) or self.depth >= _DEEPEST:
            return []
        found = []
        reaching = self._profile.by_kind.get(Modify, ()) if stats[1:] else self._profile.by_stat.get(stats[0], ())
        for lasting in (*reaching, *self._boosts):
            effect = lasting.effect
            if type(effect) is Modify and effect.modify in stats and (giver := self._applies(lasting, effect)):
                try:
                    found.append((effect, giver.amount(effect.by), lasting))
                except Exhausted as exhausted:
                    blame(exhausted, lasting, self.unit)
                    raise
        return found


class _Unread(Scope):
    """An enemy's, under a veil: its secret figures read as 0, and no comparison with one holds."""

    __slots__ = ()

    def _lookup(self, name: str, of_target: bool) -> int:
        return 0 if not of_target and is_own_secret(name) else super()._lookup(name, of_target)

    def _test(self, clause: Clause) -> bool:
        reads = clause.left.reads | clause.right.reads if type(clause) is Comparison else ()
        return not any(is_own_secret(name) for name, of_target in reads if not of_target) and super()._test(clause)


class _Apart(Scope):
    """A profile's scope, with no table and no moment."""

    __slots__ = ()

    def __init__(self, of: Profile, depth: int) -> None:
        self.state, self.unit, self.depth = of.stock, of.build, depth
        self._profile, self.kinds, self._boosts, self._family = of, of.by_kind, (), None

    # Reading a slot that was left unset ends up here.
    __getattr__ = varies

    def _bearing(self, lasting: Lasting) -> Scope:
        bearer = _Apart(self._profile, self.depth + 1)
        bearer.rank = self._rank_of(lasting) if "skill_rank" in self._profile.by_stat else lasting.rank
        bearer.paid, bearer.source = lasting.paid, lasting.source
        return bearer


def target_of(state: State, blow: Blow) -> Unit | Prop:
    return state.props[blow.target] if blow.prop else state.units[blow.target]


def acting(state: State, action: Action, blow: Blow | None = None) -> Scope:
    """The user's scope. With no blow, the Target is the first one."""
    aimed = blow or (action.blows[0] if action.blows else None)
    target = (state.props if aimed.prop else state.units)[aimed.target] if aimed else None
    return Scope(state, state.units.get(action.user), target, action.rank, action, action, blow)


def suffering(state: State, action: Action, blow: Blow, unit: Unit) -> Scope:
    """The scope of one whom the action strikes."""
    return Scope(state, unit, state.units.get(action.user), action=action, blow=blow)
