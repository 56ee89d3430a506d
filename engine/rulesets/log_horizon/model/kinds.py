"""How an enemy looks when nobody has chosen. It rests on its name and tags alone, which every player may know."""

import re
from collections.abc import Iterable
from functools import lru_cache

from engine.core.looks import Grade, Tint
from engine.core.reading import tidy

# Each row is a glyph and the words that call for it. The first row that fits decides.
# fmt: off
_CREATURES = {
    "vampire-dracula": "vampire 吸血鬼 吸血公子", "mummy-head": "mummy 木乃伊 ミイラ",
    "skeleton": "skeleton skeletal 骸骨 スケルトン", "shambling-zombie": "zombie ghoul corpse 死体 屍食鬼 ゾンビ",
    "ghost": "ghost wraith spectre specter phantom 悪霊 幻霊 亡霊 幽霊",
    "lizardman": "kobold lizardman コボルド 牙竜鬼 蜥蜴人 リザードマン",
    "goblin-head": "goblin hobgoblin ゴブリン 緑小鬼",
    "orc-head": "orc オーク 醜豚鬼", "rat": "rat ratman ラットマン 鼠", "fish-monster": "sahuagin サファギン 水棲緑鬼",
    "minotaur": "minotaur 牛頭", "troll": "troll トロウル トロール", "oni": "oni 羅刹", "ogre": "ogre オーガ",
    "wyvern": "wyvern 飛竜", "sea-dragon": "海竜", "dragon-head": "dragon drake 竜",
    "slime": "slime ooze 不定形 粘体 汚泥 スライム", "spider-face": "spider 蜘蛛", "scorpion": "scorpion 蠍",
    "wasp-sting": "bee wasp hornet 蜂", "bat": "bat 蝙蝠", "medusa-head": "medusa gorgon 蛇眼 蛇目",
    "snake": "snake serpent 蛇", "croc-jaws": "crocodile alligator 鰐", "crab": "crab 蟹", "frog": "frog toad 蛙",
    "griffin-symbol": "griffin griffon 鷲獅子", "lion": "lion 獅子", "tiger-head": "tiger 虎", "cat": "cat 猫",
    "bear-head": "bear owlbear 熊 羆", "boar": "boar 猪 イノシシ", "wolf-head": "wolf hound dog 狼 犬",
    "unicorn": "unicorn 一角獣", "harpy": "harpy 妖鳥", "raven": "tengu crow raven 天狗 烏",
    "eagle-head": "bird eagle 鳥",
    "mushroom-gills": "mushroom fungus 茸", "evil-tree": "treant トレント", "mimic-chest": "mimic ミミック",
}
_KINDS: dict[str, tuple[str, Tint]] = {
    "Gimmick": ("gears", "stone"), "Undead": ("death-skull", "dark"), "Dragon": ("dragon-head", "wood"),
    "Giant": ("ogre", "wood"), "Goblin ゴブリン": ("goblin-head", "plant"),
    "Plant 植物": ("carnivorous-plant", "plant"),
    "Clockwork クロックワーク": ("robot-golem", "stone"), "Construct 人造": ("rock-golem", "stone"),
    "Spirit-Being 精霊": ("fairy", "magic"), "Aquatic": ("fish-monster", "water"),
    "Mythical-Beast 幻獣": ("griffin-symbol", "magic"), "Beast Nature 自然": ("paw-print", "wood"),
    "Human 人間": ("hooded-figure", ""), "Humanoid": ("orc-head", ""),
}
_ELEMENTS: dict[str, Tint] = {
    "Flame": "fire", "Cold": "ice", "Shock": "light", "Holy": "light", "Blight": "poison", "Spirit": "magic",
}
# fmt: on
_GRADES: dict[str, Grade] = {"Raid": "boss", "Boss": "boss", "Mob": "mob", "Gimmick": "thing"}
# Japanese has no spaces to tell a word by.
_CALLS = {
    glyph: re.compile("|".join(rf"\b{word}s?\b" if word.isascii() else word for word in words.split()), re.IGNORECASE)
    for glyph, words in _CREATURES.items()
}


def _kind(tags: Iterable[str]) -> tuple[str, Tint]:
    held = {tag.casefold().replace(" ", "-") for tag in tags}
    return next((look for words, look in _KINDS.items() if held.intersection(words.casefold().split())), ("", ""))


@lru_cache(1024)
def glyph_for(name: str, tags: tuple[str, ...]) -> str:
    """A creature among the tags counts before one in the name: a goblin wolf-rider is a goblin."""
    for text in () if "Gimmick" in tags else (" ".join(tags), tidy(name)):
        if glyph := next((glyph for glyph, call in _CALLS.items() if call.search(text)), ""):
            return glyph
    return _kind(tags)[0]


def tint_for(tags: tuple[str, ...]) -> Tint:
    return next((_ELEMENTS[tag] for tag in tags if tag in _ELEMENTS), None) or _kind(tags)[1]


def grade_for(tags: tuple[str, ...]) -> Grade:
    return next((grade for tag, grade in _GRADES.items() if tag in tags), "")
