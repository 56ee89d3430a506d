"""The game's terms as other tools spell them, and what this table calls them."""

import re

from engine.core.reading import fold
from engine.rulesets.log_horizon.model.vocabulary import tag_spelt

# fmt: off
CLASSES = {
    "守護戦士": "Guardian", "武士": "Samurai", "武闘家": "Monk", "施療神官": "Cleric", "森呪遣い": "Druid",
    "神祇官": "Kannagi", "暗殺者": "Assassin", "盗剣士": "Swashbuckler", "吟遊詩人": "Bard", "妖術師": "Sorcerer",
    "召喚術師": "Summoner", "付与術師": "Enchanter",
}
ARCHETYPES = {"戦士職": "Warrior", "回復職": "Healer", "武器攻撃職": "Weapon Master", "魔法攻撃職": "Mage"}
RACES = {
    "ヒューマン": "Human", "エルフ": "Elf", "ドワーフ": "Dwarf", "ハーフアルヴ": "Half-Alv", "猫人族": "Werecat",
    "狼牙族": "Wolf Fang", "狐尾族": "Fox Tail", "法儀族": "Race of Ritual",
}
TAGS = CLASSES | ARCHETYPES | RACES | {
    "剣": "Blade", "刀": "Katana", "槍": "Spear", "槌斧": "Hafted", "鞭": "Whip", "格闘": "Martial Arts", "杖": "Staff",
    "弓": "Bow", "投擲": "Throwing", "固定砲": "Artillery", "軽量": "Light", "片手": "One-Handed", "両手": "Two-Handed",
    "盾": "Shield", "魔石": "Magic Stone", "楽器": "Instrument", "軽鎧": "Light Armor", "中鎧": "Medium Armor",
    "重鎧": "Heavy Armor", "補助装備": "Accessory", "鞄": "Bag", "食料": "Food", "水薬": "Medicine",
    "天然": "Natural", "機械": "Mechanical", "魔法": "Magical", "地形": "Terrain", "高さ": "Height",
    "冒険者": "Adventurer",
    "大地人": "Lander", "不死": "Undead", "竜": "Dragon", "巨人": "Giant", "人型": "Humanoid", "EXパワー": "EX Power",
    "Fire": "Flame", "Sword": "Blade", "Dark Vision": "Night Vision",
}
# Tags of official creatures, items and props that have no rule of their own, and keep their Japanese names.
UNTRANSLATED_TAGS = (
    "人間", "幻獣", "自然", "精霊", "人造", "植物", "物品", "高位保護", "男性", "女性", "エキストラ", "頭部",
    "腕部", "脚部", "外套", "呪薬", "霊符", "巻物", "宝珠", "魔具", "召喚笛", "換金", "破損", "封印", "部隊", "空間",
    "壁", "ゴブリン", "コボルド", "オーク", "オーガ", "リザードマン", "ラットマン", "サファギン",
    "ノール", "恐竜", "天狗", "クロックワーク", "典災", "吸血鬼", "狼", "スパルトイ", "ヤカー", "ネイリティー",
)
TIMINGS = {
    "常時": "Constant", "プリプレイ": "Pre-Play", "インタールード": "Interlude", "ブリーフィング": "Briefing",
    "レストタイム": "Rest Time", "セットアップ": "Setup", "イニシアチブ": "Initiative", "ムーブ": "Move",
    "マイナー": "Minor", "メジャー": "Major", "インスタント": "Instant", "メインプロセス": "Main Process",
    "クリンナップ": "Cleanup", "判定直前": "Before Check", "判定直後": "After Check", "ダメージロール": "Damage Roll",
    "ダメージ適用直前": "Before Damage", "ダメージ適用直後": "After Damage", "行動": "Action", "本文": "Refer",
}
ATTRIBUTES = {
    "運動": "athletics", "耐久": "endurance", "解除": "disable", "操作": "operate", "知覚": "perception",
    "交渉": "negotiation", "知識": "knowledge", "解析": "analyze", "命中": "accuracy", "回避": "evasion",
    "抵抗": "resistance",
}
FIGURES = {
    "最大HP": "max_hp", "初期因果力": "starting_fate", "攻撃力": "attack", "魔力": "magic", "回復力": "recovery",
    "物理防御力": "physical_defense", "魔法防御力": "magic_defense", "行動力": "initiative", "移動力": "speed",
    "ヘイト倍率": "hate_multiplier", "所持品スロット": "inventory_slots",
    **{f"{ability}基本値": f"base_{ability}" for ability in ("STR", "DEX", "POW", "INT")},
    **{ability: ability for ability in ("STR", "DEX", "POW", "INT")},
}
DAMAGE_TYPES = {"物理": "physical", "魔法": "magic", "貫通": "penetrating", "直接": "direct"}
BASIC_ACTIONS = {
    "ラン": "run", "ダッシュ": "dash", "シフト": "shift", "基本武器攻撃": "basic_weapon_attack",
    "基本魔法攻撃": "basic_magic_attack", "かばう": "cover", "隠れる": "hide", "異常探知": "detect_unusual",
    "エネミー識別": "enemy_identification", "プロップ解析": "prop_analyze", "プロップ解除": "prop_disable",
    "アイテム鑑定": "item_appraisal", "敵情を探る": "scout_enemies", "装備の変更": "change_equipment",
    "受け渡し": "hand_over", "とどめの一撃": "finishing_blow",
}
# fmt: on
_TAGS = {fold(other): tag for other, tag in TAGS.items()}


def tag(text: str) -> str:
    """A tag that the rules do not know keeps its own words."""
    text = re.sub(r"[\[\]［］]", "", text)
    return _TAGS.get(fold(text)) or tag_spelt(text)
