"""How the modifiers that apply to a unit add up to its figures."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TypeVar

from engine.rulesets.log_horizon.model.effects import (
    Modify,
    Refit,
)
from engine.rulesets.log_horizon.model.formulas import NOTHING, Amount, amount_of
from engine.rulesets.log_horizon.model.units import Figures, Lasting
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, ABILITY_OF
from engine.rulesets.log_horizon.rules.queries.conditions import Conditions
from engine.rulesets.log_horizon.rules.queries.hands import share
from engine.rulesets.log_horizon.rules.queries.passives import UNARMED, equipped
from engine.rulesets.log_horizon.rules.queries.profiles import (
    Profile,
)
from engine.rulesets.log_horizon.rules.queries.stacking import size

R = TypeVar("R")

# The figures that move with an ability score, and by how much for each point.
_RESTS_ON = {attribute: {ability: 1} for attribute, ability in ABILITY_OF.items()} | {
    "physical_defense": {"STR": 2},
    "magic_defense": {"INT": 2},
    "initiative": {"STR": 1, "INT": 1},
}
_SCORES = frozenset((*ABILITIES, *(f"base_{ability}" for ability in ABILITIES)))
_REFITTED = frozenset(("attack", "magic", "weapon_range", "physical_defense", "magic_defense"))
_FIGURES = frozenset(Figures.model_fields)


def stacking(bonuses: list[tuple[Lasting, Amount]]) -> list[tuple[Lasting, Amount]]:
    """Without those that a larger one of the same `unique` label outdoes."""
    if len(bonuses) < 2:
        return bonuses
    by_size = sorted(bonuses, key=lambda bonus: size(bonus[1]))
    largest = {getattr(bonus[0].effect, "unique", ""): bonus for bonus in by_size}
    return [
        bonus for bonus in bonuses if not (label := getattr(bonus[0].effect, "unique", "")) or largest[label] is bonus
    ]


def _added(modifying: list[tuple[Modify, Amount, Lasting]]) -> list[tuple[Lasting, Amount]]:
    return stacking([(lasting, amount) for effect, amount, lasting in modifying if not effect.set])


def _floored(bare: Amount, added: list[tuple[Lasting, Amount]]) -> Amount:
    """The sheet's figure is never below 0, and each passing change starts from what the last one left."""
    total = sum((amount for lasting, amount in added if not lasting.until), bare)
    for lasting, amount in added:
        if lasting.until:
            total = Amount(max(0, total.flat), total.dice) + amount
    return total


class Modifiers(Conditions):
    __slots__ = ("_boosts", "_profile")

    _profile: Profile
    # What holds for Self only in the action in hand.
    _boosts: tuple[Lasting, ...]

    @abstractmethod
    def _modifying(self, stats: tuple[str, ...]) -> list[tuple[Modify, Amount, Lasting]]: ...

    @abstractmethod
    def remembered(self, work: Callable[..., R], *args: str) -> R: ...

    def modifiers(self, *stats: str) -> list[tuple[Lasting, Amount]]:
        """What is added to any of these stats."""
        modifying = self._modifying(stats)
        return _added(modifying) if modifying else []

    def applying(self, *stats: str) -> tuple[Lasting, ...]:
        """Whatever modifies any of these stats, even if it is outdone."""
        return tuple([lasting for _, _, lasting in self._modifying(stats)])

    def bonus(self, *stats: str) -> Amount:
        return sum([amount for _, amount in self.modifiers(*stats)], NOTHING)

    def modified(self, stat: str, bare: Amount, without_optional: bool = False) -> Amount:
        """A value that was set for a time stands alone. One that equipment or a Constant skill sets is added to."""
        if not (modifying := self._modifying((stat,))):
            return bare
        if without_optional:
            modifying = [one for one in modifying if not one[0].optional]
        for effect, amount, lasting in reversed(modifying):
            if effect.set and (lasting.until or effect.only):
                return amount
        if settings := [amount for effect, amount, _ in modifying if effect.set]:
            # What bare hands give is a part of the figure that is replaced.
            bare, modifying = settings[-1], [one for one in modifying if one[2].source != UNARMED]
        added = _added(modifying)
        return _floored(bare, added) if stat == "initiative" else sum((amount for _, amount in added), bare)

    def value(self, stat: str) -> Amount:
        return self.remembered(Modifiers._value, stat)

    def _value(self, stat: str) -> Amount:
        if self.unit is None:
            return Amount()
        bare = getattr(self.unit.figures, stat) if stat in _FIGURES else 0
        bare = bare if isinstance(bare, Amount) else amount_of(bare)
        if (stat in _RESTS_ON or stat in (*ABILITIES, "accuracy")) and self._scores_are_modified():
            bare += Amount(self._growth(stat, self.unit.figures))
        # Only the bare value says whether a check is fixed: a die added to a fixed one is worth 3.
        value = self.modified(stat, bare)
        if stat in _REFITTED and (self._boosts or Refit in self._profile.by_kind):
            value += Amount(share(self.gear(), stat) - share(equipped(self.state, self.unit), stat))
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
