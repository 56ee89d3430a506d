"""An enemy's figures from its type, rank and grade. Everything is integer arithmetic, rounded down."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from engine.core.reading import Document, Json, Number, one_of
from engine.rulesets.log_horizon.model.tables import difficulty
from engine.rulesets.log_horizon.model.tables.build import BASE_SPEED
from engine.rulesets.log_horizon.model.tables.classes import STATS
from engine.rulesets.log_horizon.model.tables.treasure import catalyst_price
from engine.rulesets.log_horizon.model.vocabulary import ABILITY_OF

HIGHEST_RANK = 30
NORMAL, MOB, GIMMICK, BOSS, RAID = GRADES = ("Normal", "Mob", "Gimmick", "Boss", "Raid")
BOSS_FATE = 4
FIXED_DIE = 3
# The base of the Identification Difficulty. Everyone knows the first kind on sight.
FAME = {"Household": None, "Famous": 2, "Common": 4, "Ordinary": 6, "Uncommon": 7, "Rare": 9, "Secret": 12}


class Line(NamedTuple):
    """tenths / 10 x rank + plus."""

    tenths: int
    plus: int

    def at(self, rank: int) -> int:
        return self.tenths * rank // 10 + self.plus

    def third(self, rank: int) -> int:
        return self.at(rank) // 3


def ability(k: int) -> Line:
    return Line(11, k)


@dataclass(frozen=True, slots=True)
class Strike:
    hit_bonus: int
    hit_dice: int
    damage: Line
    tag: str
    range: int
    target: str = "Single"


@dataclass(frozen=True, slots=True)
class EnemyType:
    abilities: tuple[int, int, int, int]
    evasion: Line
    resistance: Line
    physical_defense: Line
    magic_defense: Line
    hp: Line
    initiative: int
    # The Hate Multiplier is (rank + the first) / 6 + the second.
    hate: tuple[int, int]
    strike: Strike
    glyph: str
    dodge_dice: int = 2


MELEE, RANGED, MAGIC = "Melee Attack", "Ranged Attack", "Magic Attack"
_BLOW = Strike(2, 2, Line(35, 9), MELEE, 0)

# fmt: off
TYPES = {
    #                       abilities     evasion      resistance  phys. def.   magic def.   HP
    "Armorer":   EnemyType((7, 3, 4, 2), Line(12, 4), ability(2), Line(22, 8), Line(17, 2), Line(85, 48),
                           -2, (0, 1), _BLOW, "rock-golem"),
    "Fencer":    EnemyType((7, 4, 2, 3), ability(4),  ability(2), Line(17, 5), Line(17, 1), Line(84, 45),
                           -2, (2, 1), _BLOW, "orc-head"),
    "Grappler":  EnemyType((7, 4, 2, 3), ability(2),  ability(4), Line(9, 2),  Line(13, 3), Line(75, 45),
                           0, (0, 1), _BLOW, "bear-head", dodge_dice=3),
    "Supporter": EnemyType((4, 2, 7, 3), Line(12, 2), ability(7), Line(15, 3), Line(18, 5), Line(50, 35),
                           2, (0, 1), Strike(2, 2, Line(35, 1), MAGIC, 4), "spectre"),
    "Healer":    EnemyType((3, 2, 7, 4), Line(12, 2), ability(7), Line(18, 8), Line(17, 1), Line(60, 30),
                           -2, (0, 1), Strike(2, 2, Line(35, 9), MELEE, 2), "cultist"),
    "Spear":     EnemyType((4, 7, 2, 3), Line(12, 7), ability(2), Line(17, 5), Line(15, 3), Line(60, 30),
                           0, (0, 2), Strike(1, 3, Line(60, 19), MELEE, 0), "wolf-head"),
    "Archer":    EnemyType((3, 4, 2, 7), ability(4),  ability(2), Line(16, 6), Line(19, 5), Line(50, 26),
                           0, (2, 2), Strike(0, 3, Line(60, 19), RANGED, 3), "bowman"),
    "Shooter":   EnemyType((3, 2, 5, 7), Line(12, 2), ability(5), Line(13, 3), Line(19, 5), Line(40, 26),
                           1, (2, 2), Strike(0, 3, Line(60, 11), MAGIC, 4), "evil-bat"),
    "Bomber":    EnemyType((3, 2, 5, 7), Line(12, 2), ability(5), Line(13, 3), Line(19, 5), Line(40, 26),
                           -2, (2, 2), Strike(0, 3, Line(60, 11), MAGIC, 4, "Area (Pick)"), "ifrit"),
}
# fmt: on


class Generate(Document):
    """A unit's `generate` table. A Boss with `minions` has half the HP of one that fights alone."""

    type: Annotated[str, one_of(*TYPES)]
    rank: Annotated[Number, Field(ge=1, le=HIGHEST_RANK)] = 1
    grade: Annotated[str, one_of(*GRADES)] = NORMAL
    minions: bool = False
    fame: Annotated[str, one_of(*FAME)] = "Ordinary"

    @property
    def leader(self) -> bool:
        return self.grade in (BOSS, RAID)

    @property
    def lesser(self) -> bool:
        return self.grade in (MOB, GIMMICK)


def hit_points(spec: Generate) -> int:
    hp = TYPES[spec.type].hp.at(spec.rank)
    if spec.lesser:
        return hp // 2
    return hp * {NORMAL: 1, BOSS: 2 if spec.minions else 4, RAID: 10}[spec.grade]


def hate_multiplier(spec: Generate) -> int:
    if spec.grade == GIMMICK:
        return 0
    if spec.leader:
        return spec.rank * 10 // 24 + 4
    head_start, base = TYPES[spec.type].hate
    return (spec.rank + head_start) // 6 + base


def drop_value(spec: Generate) -> int:
    gold = 72 * (spec.rank + 2) ** 2 // 100 + 17
    return gold // 2 if spec.lesser else gold * 4 if spec.leader else gold


def identification(spec: Generate) -> int | str:
    base = FAME[spec.fame]
    return "Auto" if base is None else (spec.rank - 1) // 3 + 1 + base


def disable_difficulty(rank: int) -> int:
    """The rules give a Gimmick none. Ours is the Average check of its rank, and past that table rises at its pace."""
    last = difficulty.RANKS[-1]
    return difficulty.CHECKS["Average"][min(rank, last) - 1] + max(0, rank - last) // 2


def _check(bonus: int, dice: int, fixed: bool) -> int | str:
    return bonus + FIXED_DIE * dice if fixed else f"{bonus}+{dice}D"


def unit_fields(spec: Generate) -> Json:
    """The numbers of a unit in an encounter file."""
    kind, rank, still = TYPES[spec.type], spec.rank, spec.grade == GIMMICK
    scores = {stat: 0 if still else ability(k).third(rank) for stat, k in zip(STATS, kind.abilities, strict=True)}
    best = ability(7).third(rank)
    return {
        "rank": rank,
        "hp": hit_points(spec),
        **{stat.lower(): score for stat, score in scores.items()},
        **{attribute: _check(scores[stat], 2, spec.grade == MOB) for attribute, stat in ABILITY_OF.items()},
        "accuracy": _check(best + kind.strike.hit_bonus, kind.strike.hit_dice, spec.grade == MOB),
        "evasion": _check(kind.evasion.third(rank), kind.dodge_dice, spec.lesser),
        "resistance": _check(kind.resistance.third(rank), kind.dodge_dice, spec.lesser),
        "physical_defense": kind.physical_defense.at(rank),
        "magic_defense": kind.magic_defense.at(rank),
        "initiative": 0 if still else max(0, best + ability(3).third(rank) + kind.initiative),
        "speed": 0 if still else BASE_SPEED,
        "hate_multiplier": hate_multiplier(spec),
        "identification": identification(spec),
        "fate": BOSS_FATE if spec.leader else 0,
        "tags": {NORMAL: [], RAID: [BOSS, RAID]}.get(spec.grade, [spec.grade]),
    } | ({"disable_difficulty": disable_difficulty(rank)} if still else {})


def attack_fields(spec: Generate) -> Json:
    """Its attack, as a skill in an encounter file."""
    strike = TYPES[spec.type].strike
    magic = strike.tag == MAGIC
    return {
        "name": {MELEE: "Strike", RANGED: "Shot", MAGIC: "Spell"}[strike.tag],
        "glyph": {MELEE: "claw-slashes", RANGED: "arrow-cluster", MAGIC: "magic-swirl"}[strike.tag],
        "timing": "Major",
        "check": "Accuracy vs Resistance" if magic else "Accuracy vs Evasion",
        "target": strike.target,
        "range": strike.range or "Close",
        "tags": [strike.tag],
        "effects": [{"damage": f"{strike.damage.at(spec.rank)} + 2D", "type": "magic" if magic else "physical"}],
    }


def drop_rows(spec: Generate) -> list[Json]:
    """Its drop table, which is worth the drop value on average."""
    value = drop_value(spec)
    spoils = {"name": "Spoils", "tags": ["Valuable"]}
    if spec.lesser:
        return [spoils | {"fixed": True, "price": value}]
    rows: list[Json] = [
        spoils | {"least": 1, "most": 4, "price": value - value // 5},
        spoils | {"name": "Fine Spoils", "least": 5, "price": value + value // 5 * 2},
    ]
    if spec.leader:
        price, catalyst = catalyst_price(spec.rank + 1) or 0, f"Magic Catalyst {spec.rank + 1}"
        rows.append({"name": "Core Material", "fixed": True, "price": value, "tags": ["Core Material"]})
        rows.append({"name": catalyst, "fixed": True, "price": price, "tags": [catalyst]})
    return rows
