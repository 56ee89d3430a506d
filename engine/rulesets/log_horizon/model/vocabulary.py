"""The book's fixed words, and the other spellings that mean them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from engine.core import limits
from engine.core.errors import Unreadable
from engine.core.reading import Many, fold
from engine.core.words import say, series, term

# fmt: off
Timing = Literal[
    "Constant", "Pre-Play", "Interlude", "Briefing", "Rest Time", "Setup", "Initiative", "Move", "Minor", "Major",
    "Instant", "Main Process", "Cleanup", "Before Check", "After Check", "Damage Roll", "Before Damage",
    "After Damage", "Action", "Refer",
]
DamageType = Literal["physical", "magic", "penetrating", "direct"]
MoveType = Literal["normal", "safe", "teleport"]
# "turn" is this Main Process. "next turn" ends as the giver's next one begins, "their turn" as the bearer's ends.
Duration = Literal[
    "once", "action", "turn", "next turn", "their turn", "round", "next round", "scene", "scenario", "bad status",
    "combat status",
]
Happening = Literal[
    "Scene Start", "Setup", "Initiative", "Turn Start", "Turn End", "Standby", "Post-Action", "Cleanup", "Round End",
    "Starts Moving", "Leaves", "Enters", "Moved", "Hindered", "Hinders", "Acts", "Targeted", "Acted", "Hit", "Hits",
    "Dodged", "Misses", "Rolls Damage", "Rolls Exhaustion", "Seeks Treasure", "Rolls Treasure",
    "Damaged", "Deals Damage", "Healed", "Heals", "Gains Status", "Gives Status",
    "Loses Status", "Removes Status", "Hate Changes", "Incapacitated", "Defeats", "Pursued", "Pursues", "Purged",
]
HAPPENINGS: tuple[Happening, ...] = get_args(Happening)

TIMINGS: tuple[Timing, ...] = get_args(Timing)
TURN_TIMINGS = ("Move", "Minor", "Major", "Instant", "Main Process")
REACTION_TIMINGS = ("Before Check", "After Check", "Damage Roll", "Before Damage", "After Damage", "Action")

ABILITIES = ("STR", "DEX", "POW", "INT")
BASE_STATS = tuple(f"base_{ability}" for ability in ABILITIES)
# Each attribute with the ability score that it rests on. Accuracy rests on the highest.
ABILITY_OF = {
    "athletics": "STR", "endurance": "STR", "disable": "DEX", "operate": "DEX", "perception": "POW",
    "negotiation": "POW", "knowledge": "INT", "analyze": "INT", "evasion": "DEX", "resistance": "POW",
}
ATTRIBUTES = (*ABILITY_OF, "accuracy")
NUMBERS = (
    "max_hp", "attack", "magic", "recovery", "physical_defense", "magic_defense", "initiative", "speed",
    "weapon_range", "hate_multiplier", "starting_fate", "inventory_slots", *ABILITIES, *BASE_STATS,
)
# What a modifier can change besides a figure of the sheet.
ACTION_STATS = (
    "hit", "dodge", "checks", "damage", "damage_taken", "healing", "hate_cost", "range", "move", "skill_rank",
    "fate_cost", "hp_cost", "uses", "pursuits_set_off", "pursuit_damage",
)
# What is added to the rating of a status, by whoever gives it and whoever takes it.
RATING_STATS = tuple(
    f"{status}_{way}" for way in ("given", "taken")
    for status in ("pursuit", "decay", "weakness", "regen", "barrier", "cancel", "fatigue")
)
OTHER_STATS: tuple[str, ...] = ("max_harmony", "max_servant_summon", "max_enchantment")
OTHER_STATS += ("drop_roll", "treasure_roll", "exhaustion_roll", "exhaustion_rerolls", "treasure_rerolls")
OTHER_STATS += ("drop_rerolls", "sub_class_fate")
STATS = (*NUMBERS, *ATTRIBUTES, *ACTION_STATS, *RATING_STATS, *OTHER_STATS)

ELEMENTS = ("Flame", "Cold", "Shock", "Holy", "Blight", "Spirit")
WEAPON_TYPES = ("Blade", "Katana", "Spear", "Hafted", "Whip", "Martial Arts", "Staff", "Bow", "Throwing", "Artillery")
ATTACK_TAGS = ("Weapon Attack", "Melee Attack", "Ranged Attack", "Magic Attack", "Special Attack")
# How many skills with the tag one character can keep in effect.
SUSTAINED = {"Stance": 1, "Harmony": 1, "Servant Summon": 1, "Enchantment": 2, "Riding": 1}
TAGS = (
    *ATTACK_TAGS, *ELEMENTS, *WEAPON_TYPES, *SUSTAINED, "Style", "Movement", "Preparation", "Scout", "Swift",
    "Training", "Consumable", "Magic Stone", "Shield", "One-Handed", "Two-Handed", "Mob", "Boss", "Raid", "Gimmick",
    "Night Vision", "Aquatic", "Adventurer", "Lander", "Trap", "Passable", "Darkness", "Liquid", "Natural",
    "Mechanical", "Magical",
)

OTHER_SPELLINGS = {
    "Confused": "Confusion", "Reckless": "Overconfident", "Absent": "Absent From Scene", "BS": "Bad Status",
    "CS": "Combat Status", "LS": "Life Status", "Protect": "Cover",
    "Sealed": "Seal", "封印": "Seal", "Passive": "Constant",
    "Before Applying Damage": "Before Damage", "After Applying Damage": "After Damage", "Attack Power": "attack",
    "Magic Power": "magic", "Magical Defense": "magic_defense", "Operation": "operate", "Analysis": "analyze",
    "Normal Move": "normal", "Safe Move": "safe", "Hit Check": "hit", "Dodge Check": "dodge",
    "萎縮": "Staggered", "放心": "Dazed", "硬直": "Rigor", "惑乱": "Confusion", "衰弱": "Decay", "追撃": "Pursuit",
    "重篤": "Afflicted", "慢心": "Overconfident", "疲労": "Fatigue", "弱点": "Weakness", "戦闘不能": "Incapacitated",
    "死亡": "Dead", "再生": "Regen", "軽減": "Cancel", "障壁": "Barrier", "水泳": "Swimming", "飛行": "Flying",
    "二刀流": "Dual Wielding", "隠密": "Hidden", "識別済": "Identified", "ヘイトトップ": "Hate Top",
    "ヘイトアンダー": "Hate Under", "火炎": "Flame", "冷気": "Cold", "電撃": "Shock", "光輝": "Holy", "邪毒": "Blight",
    "精神": "Spirit", "武器攻撃": "Weapon Attack", "白兵攻撃": "Melee Attack", "射撃攻撃": "Ranged Attack",
    "魔法攻撃": "Magic Attack", "特殊攻撃": "Special Attack", "準備": "Preparation", "訓練": "Training",
    "スタイル": "Style", "構え": "Stance", "援護歌": "Harmony", "従者召喚": "Servant Summon", "支援": "Enchantment",
    "速攻": "Swift", "偵察": "Scout", "移動": "Movement", "消耗品": "Consumable", "モブ": "Mob", "ボス": "Boss",
    "レイド": "Raid", "ギミック": "Gimmick", "暗視": "Night Vision", "水棲": "Aquatic", "攻撃力": "attack",
    "騎乗": "Riding", "Mounted": "Riding", "部隊": "Troop",
    "呪薬": "Toxin", "霊符": "Charm", "巻物": "Scroll", "宝珠": "Gem", "召喚笛": "Summon", "魔具": "Magic Tool",
    "頭部": "Helm", "腕部": "Glove", "脚部": "Boot", "外套": "Cloak", "人造": "Construct", "精霊": "Fairy",
    "幻獣": "Mythic", "Mythical Beast": "Mythic", "自然": "Nature",
    # The books and their translation spell some sub classes in two ways.
    "鍛治屋": "鍛冶屋", "斥侯": "斥候", "Cursed Blade": "Curse Blade", "Trainer": "Tamer", "Machinist": "Mechanic",
    "Sigilmancer": "Sigilmaker", "Forager": "Gatherer", "Frontier Patrol": "Frontier Guard", "Nobleman": "Noble",
    "Craftsman": "Artisan", "Magician": "Arcanist",
    "男性": "Male", "女性": "Female",
    "魔力": "magic", "回復力": "recovery", "命中": "accuracy", "回避": "evasion", "抵抗": "resistance",
}
# fmt: on
_MEANT = {fold(spelling): fold(word) for spelling, word in OTHER_SPELLINGS.items()}


@lru_cache(maxsize=8192)
def key(word: str) -> str:
    """What all spellings of a tag, a status or a name share."""
    folded = fold(word).strip("[]")
    return _MEANT.get(folded, folded)


def keys(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(key, words))


def word_in(words: Iterable[str], text: object, aliases: Mapping[str, str] | None = None) -> str:
    """The listed word that the text spells."""
    listed = tuple(words)
    wanted = key(str(text)[:200])
    wanted = key((aliases or {}).get(wanted, wanted))
    for word in listed:
        if key(word) == wanted:
            return word
    raise Unreadable(say("“{value}” is not one of: {words}", value=str(text)[:80], words=series(*map(term, listed))))


def among(*words: str, **aliases: str) -> BeforeValidator:
    """Like `one_of`, and also takes the other spellings."""
    return BeforeValidator(lambda text: word_in(words, text, aliases))


_KNOWN_TAGS = {key(tag): tag for tag in TAGS}


def tag_spelt(text: str) -> str:
    return _KNOWN_TAGS.get(key(text), text.strip().strip("[]"))


def _tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tag for tag in map(tag_spelt, tags) if tag))


_DAMAGE_NAMES = {f"{kind}damage": kind for kind in get_args(DamageType)} | {
    "magical": "magic",
    "magicaldamage": "magic",
}
_TIMING_NAMES = {
    fold(spelling): timing
    for timing in TIMINGS
    for spelling in (f"{timing} Action", f"{timing} Process", f"Timing: {timing}", f"{timing} Scene")
}
Word = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_LENGTH)]
Tags = Annotated[Many[Word], Field(max_length=64), AfterValidator(_tags)]
TimingField = Annotated[Timing, among(*TIMINGS, **_TIMING_NAMES)]
DamageTypeField = Annotated[DamageType, among(*get_args(DamageType), **_DAMAGE_NAMES)]
MoveTypeField = Annotated[MoveType, among(*get_args(MoveType))]
DurationField = Annotated[Duration, among(*get_args(Duration), mainprocess="turn")]
HappeningField = Annotated[Happening, among(*get_args(Happening))]
Stat = Annotated[str, among(*STATS, hp="max_hp", fate="starting_fate")]
