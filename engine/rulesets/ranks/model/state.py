"""A Ranks table: its characters, whose turn it is, and the attacks still to be rolled."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from engine.core.flow import Flow
from engine.core.words import Name, Phrase, say
from engine.rulesets.boardless.roster import SIDES, Member
from engine.rulesets.ranks.chart import BOTCH, CHART, TYPICAL, Chart, Colour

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
Purpose = Literal["attack", "stray", "defence", "check"]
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


@dataclass(frozen=True, slots=True)
class Roll:
    who: Name
    purpose: Purpose
    rank: int
    number: int
    colour: Colour

    @property
    def botched(self) -> bool:
        """An attack that has strayed cannot botch again."""
        return self.number <= BOTCH and self.purpose != "stray"


@dataclass(frozen=True, slots=True)
class Strike:
    """One attack roll and its defence: the `nth` of `count`. With `roll` it waits for the defender."""

    attacker: str
    target: str
    attack: Attack
    rank: int
    cause: Literal["turn", "counter", "stray"] = "turn"
    nth: int = 1
    count: int = 1
    roll: Roll | None = None
    # A counter that its maker has yet to accept.
    optional: bool = False


@dataclass(frozen=True, slots=True)
class State:
    units: dict[str, Unit] = field(default_factory=dict)
    chart: Chart = CHART
    characters_each: int = 2
    round: int = 0
    active: str | None = None
    flow: Flow[Strike] = field(default_factory=Flow)
    rolls: tuple[Roll, ...] = ()
    # What came of them, in words that the players may read.
    result: Phrase | None = None

    @property
    def fighting(self) -> bool:
        return self.round > 0

    @property
    def decided(self) -> bool:
        return self.fighting and any(not self.standing(side) for side in SIDES)

    def standing(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and not self.is_out(unit)]

    def max_hp(self, unit: Unit) -> int:
        if unit.health is not None:
            return unit.health
        return sum(self.chart[rank].value for rank in (unit.fighting, unit.agility, unit.strength, unit.endurance))

    def hp(self, unit: Unit) -> int:
        return max(0, self.max_hp(unit) - unit.wounds)

    def is_out(self, unit: Unit) -> bool:
        return self.hp(unit) == 0

    def put(self, *units: Unit) -> Self:
        return replace(self, units=self.units | {unit.id: unit for unit in units})
