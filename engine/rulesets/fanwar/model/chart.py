"""The to-hit chart: what each number of the d20 strikes."""

from dataclasses import dataclass
from typing import Literal

from engine.core.words import Phrase, say

FUMBLE, PERFECT = 1, 20
# A modified result stays within these, so the natural numbers keep their meaning.
LOWEST, HIGHEST = 2, 19
HIGHEST_SHIELDED = 18

Spot = Literal[
    "miss",
    "weapon",
    "main hand",
    "off hand",
    "feet",
    "forearms",
    "shins",
    "upper arms",
    "thighs",
    "chest",
    "back",
    "vitals",
    "anywhere",
]
SPOTS: dict[Spot, Phrase] = {
    "miss": say("Nothing"),
    "weapon": say("A weapon"),
    "main hand": say("Main hand"),
    "off hand": say("Off hand"),
    "feet": say("Feet"),
    "forearms": say("Forearms"),
    "shins": say("Shins"),
    "upper arms": say("Upper arms"),
    "thighs": say("Thighs"),
    "chest": say("Chest"),
    "back": say("The back"),
    "vitals": say("Vitals"),
    "anywhere": say("Attacker's choice"),
}
HANDS: tuple[Spot, ...] = ("main hand", "off hand")
LIMBS: tuple[Spot, ...] = ("thighs", "upper arms", "shins", "forearms", "feet", *HANDS)
BODY: tuple[Spot, ...] = ("vitals", "chest", "back", *LIMBS)


@dataclass(frozen=True, slots=True)
class ChartRow:
    name: str
    lands: Spot


@dataclass(frozen=True, slots=True)
class Chart:
    """Twenty rows, for the numbers 1 to 20."""

    rows: tuple[ChartRow, ...]

    def __getitem__(self, number: int) -> ChartRow:
        return self.rows[number - 1]


def within_reach(roll: int, modifier: int) -> range:
    """The numbers that a roll may become: any within a bonus, or the one that a penalty leaves."""
    if roll in (FUMBLE, PERFECT):
        return range(roll, roll + 1)
    if modifier < 0:
        lowered = max(LOWEST, roll + modifier)
        return range(lowered, lowered + 1)
    return range(max(LOWEST, roll - modifier), min(HIGHEST, roll + modifier) + 1)


def cascade(number: int, arrows: int) -> tuple[int, ...]:
    """Each further arrow strikes one number lower. Those that run off the bottom of the chart miss."""
    return tuple(max(FUMBLE, number - later) for later in range(max(arrows, 1)))


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"
