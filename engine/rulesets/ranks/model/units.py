"""A character: their ranks, their attacks, and their part in the fight."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from engine.core.words import Phrase, say
from engine.rulesets.boardless.members import Member
from engine.rulesets.ranks.model.chart import TYPICAL

Stat = Literal["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
STATS: dict[Stat, Phrase] = {
    "fighting": say("Fighting"),
    "agility": say("Agility"),
    "strength": say("Strength"),
    "endurance": say("Endurance"),
    "reason": say("Reason"),
    "intuition": say("Intuition"),
    "psyche": say("Psyche"),
}
Kind = Literal["melee", "ranged", "magic"]
KINDS: dict[Kind, Phrase] = {"melee": say("Melee"), "ranged": say("Ranged"), "magic": say("Magic")}
PART_IN_FIGHT = ("initiative", "roll_offs", "acted", "attacked", "defenceless", "knocked_down")
_ROLLED: dict[Kind, Stat] = {"melee": "fighting", "ranged": "agility", "magic": "psyche"}


@dataclass(frozen=True, slots=True)
class Attack:
    """With no name it is the plain attack of its kind. What is None follows the usual rule for that kind."""

    kind: Kind = "melee"
    name: str = ""
    stat: Stat | None = None
    defence: Stat | None = None
    damage: int | None = None
    knockdown: int = 0

    @property
    def title(self) -> str | Phrase:
        return self.name or KINDS[self.kind]

    @property
    def rolled(self) -> Stat:
        return self.stat or _ROLLED[self.kind]

    @property
    def opposed_by(self) -> Stat:
        return self.defence or _ROLLED[self.kind]


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit(Member):
    fighting: int = TYPICAL
    agility: int = TYPICAL
    strength: int = TYPICAL
    endurance: int = TYPICAL
    reason: int = TYPICAL
    intuition: int = TYPICAL
    psyche: int = TYPICAL
    # None stands for the sum of the four physical stats.
    health: int | None = None
    wounds: int = 0
    armour: int = 0
    attacks: tuple[Attack, ...] = ()
    # The ranks of special skills to defend with.
    melee_defence: int | None = None
    ranged_defence: int | None = None
    magic_defence: int | None = None
    notes: str = ""

    distant: bool = False
    auto_defend: bool = False
    initiative: int | None = None
    roll_offs: tuple[int, ...] = ()
    acted: bool = False
    attacked: bool = False
    defenceless: bool = False
    knocked_down: bool = False

    def rank(self, stat: Stat) -> int:
        rank: int = getattr(self, stat)
        return rank

    def defence_against(self, attack: Attack) -> int:
        special: int | None = getattr(self, f"{attack.kind}_defence")
        return max(self.rank(attack.opposed_by), special or 0)

    def damage_with(self, attack: Attack) -> int:
        return self.strength if attack.damage is None else attack.damage

    def in_place_of(self, other: "Unit | None") -> Self:
        """With the other's part in the fight: with None, as they are between fights."""
        other = other or Unit(id="", name="", side=self.side)
        return replace(self, **{name: getattr(other, name) for name in PART_IN_FIGHT})
