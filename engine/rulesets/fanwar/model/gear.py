"""What a unit holds, and the numbers that its shield covers."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from engine.core.words import Phrase, say
from engine.rulesets.fanwar.model.chart import HIGHEST_SHIELDED, LOWEST, Spot

Weapon = Literal["none", "short", "medium", "long", "very long"]
OffHand = Literal["empty", "weapon", "two-handed", "buckler", "large shield", "tower shield"]

# Shortest first.
WEAPONS: dict[Weapon, Phrase] = {
    "none": say("Bare hand"),
    "short": say("Short weapon"),
    "medium": say("Medium weapon"),
    "long": say("Long weapon"),
    "very long": say("Very long weapon (reaches 10 ft)"),
}
OFF_HANDS: dict[OffHand, Phrase] = {
    "empty": say("Empty hand"),
    "weapon": say("Second weapon"),
    "two-handed": say("Two-handed grip"),
    "buckler": say("Buckler"),
    "large shield": say("Large shield"),
    "tower shield": say("Tower shield"),
}
SHIELD_POINTS: dict[OffHand, int] = {"buckler": 1, "large shield": 2, "tower shield": 3}


@dataclass(frozen=True, slots=True)
class Gear:
    weapon: Weapon = "medium"
    off_hand: OffHand = "empty"
    martial_arts: bool = False
    # The first and last number covered.
    shield: tuple[int, int] | None = None

    @property
    def length(self) -> int:
        return list(WEAPONS).index(self.weapon)

    @property
    def reach(self) -> int:
        return 2 if self.weapon == "very long" else 1

    @property
    def weapons(self) -> int:
        return (self.weapon != "none") + (self.off_hand == "weapon")

    @property
    def shield_points(self) -> int:
        open_hands = self.bare("main hand") + self.bare("off hand")
        return SHIELD_POINTS.get(self.off_hand, 0) + (open_hands if self.martial_arts else 0)

    @property
    def shield_starts(self) -> range:
        """Where a run of all the shield's points may begin."""
        return range(LOWEST, HIGHEST_SHIELDED - self.shield_points + 2)

    def bare(self, hand: Spot) -> bool:
        return self.weapon == "none" if hand == "main hand" else self.off_hand == "empty"

    def covers(self, number: int) -> bool:
        return self.shield is not None and self.shield[0] <= number <= self.shield[1]

    def guarding_from(self, first: int) -> Self:
        """With every shield point in one run, as near to `first` as the chart allows."""
        if not self.shield_points:
            return replace(self, shield=None)
        first = min(first, self.shield_starts[-1])
        return replace(self, shield=(first, first + self.shield_points - 1))
