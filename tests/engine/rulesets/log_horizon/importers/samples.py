"""Small records of our own writing, in each outside format."""

import json

from engine.formats.convert import convert


def converted(data, filename="file"):
    if not isinstance(data, bytes):
        data = (data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)).encode()
    return convert(data, filename)


def only(entries):
    (entry,) = entries.values()
    return entry


SKILL = {
    "id": 9001,
    "job_type": "メイン職業特技:守護戦士",
    "type": "戦闘",
    "name": "門扉砕きⅡ",
    "skill_rank": None,
    "skill_max_rank": 3,
    "timing": "メジャー",
    "roll": "対決(命中/回避)",
    "target": "単体",
    "range": "武器",
    "cost": "ヘイト3&因果力1",
    "limit": "シーン[SR]回",
    "post": "Book1",
    "tags": ["白兵攻撃", "槌斧", ""],
    "function": "［【攻撃力】＋（ＳＲ＋７）Ｄ］の物理ダメージをあたえる。〔ヘイトトップ〕対象に［硬直］を与える。",
    "explain": "閉じた門も開く。",
}
PASSIVE = SKILL | {
    "id": 9002,
    "name": "鷹の目配り",
    "timing": "常時",
    "roll": "判定なし",
    "target": "自身",
    "range": "至近",
    "cost": "－",
    "limit": "－",
    "tags": [],
    "function": "あなたの【命中値】に＋２、【最大ＨＰ】に＋［ＳＲ×７］する。",
}
ITEM = {
    "id": 9101,
    "type": "武器",
    "item_rank": 2,
    "name": "渡し守の鉤竿",
    "alias": "渡し守の鉤竿",
    "physical_attack": 7,
    "magic_attack": 0,
    "physical_defense": 0,
    "magic_defense": 0,
    "hit": -1,
    "action": 2,
    "range": "2Sq",
    "timing": "－",
    "target": "－",
    "roll": "－",
    "price": 95,
    "function": "船頭が使う長い竿。",
    "tags": ["両手", "槍"],
    "recipe": None,
    "prefix_function": None,
    "slot_size": None,
}
TONIC = ITEM | {
    "id": 9102,
    "type": "水薬",
    "name": "薄荷の気付け",
    "alias": "薄荷の気付け",
    "physical_attack": 0,
    "hit": 0,
    "action": 0,
    "range": "至近",
    "timing": "メジャー ",
    "target": "自身",
    "roll": "なし",
    "tags": ["水薬", "消耗品"],
    "function": "対象の【HP】を13点回復する。\n鼻に抜ける香りがする。",
}
PREFIX = {
    "id": 9201,
    "rank": 2,
    "name": "朝露の",
    "required_tag": "",
    "allow_tags": ["杖", "魔石"],
    "function": "【回復力】に＋７する。〔起動：クリンナップ〕あなたの【ヘイト】を－４する。シナリオ１回使用可能。",
}
ENEMY = {
    "id": 9301,
    "index_type": "エネミー",
    "name": "溝イモリ",
    "ruby": "ドブイモリ",
    "rank": "モブ",
    "character_rank": 2,
    "identification": 0,
    "strength": 2,
    "dexterity": 3,
    "power": 1,
    "intelligence": 0,
    "avoid": 8,
    "avoid_dice": 0,
    "resist": 1,
    "resist_dice": 2,
    "physical_defense": 6,
    "magic_defense": 3,
    "hit_point": 27,
    "hate": 2,
    "action": 4,
    "move": 3,
    "fate": 0,
    "contents": "用水路に棲む。\r\n雨の日に増える。",
    "tags": ["自然", "水棲"],
    "skills": [
        {
            "name": "噛みつき",
            "timing": "メジャー",
            "role": "メジャー＿対 決（13［固定］／回避）",
            "target": "単体",
            "range": "至近",
            "limit": None,
            "function": "対象に［17＋2D］の物理ダ メージを与える。〔マイナー〕対象に［衰弱:4］を与える。",
            "tags": ["白兵攻撃"],
        },
        {
            "name": "ぬめり",
            **dict.fromkeys(("timing", "role", "target", "range", "limit")),
            "function": "このエネミーは［硬直］にならない。このエネミーは雨が好きだ。",
            "tags": [],
        },
    ],
    "items": [
        {"dice": "１～４", "item": "イモリの皮［換金］（20G）×2"},
        {"dice": "固定", "item": "泥［魔触媒1］×3（45G）"},
    ],
}
CHECKS = (
    "motion",
    "durability",
    "dismantle",
    "operate",
    "sense",
    "negotiate",
    "knowledge",
    "analyze",
    "avoid",
    "resist",
)
CHARACTER = {
    "name": "灯台守",
    "character_rank": 2,
    "level": "41",
    "race": "ドワーフ",
    "main_job": "守護戦士",
    "sub_job": "料理人",
    "gender": "女",
    "tags": ["ドワーフ", "守護戦士"],
    "remarks": None,
    "max_hitpoint": 88,
    "effect": 1,
    "action": 6,
    "move": 2,
    "range": "2Sq",
    "heal_power": 0,
    "physical_attack": 7,
    "magic_attack": 0,
    "physical_defense": 6,
    "magic_defense": 2,
    "str_basic_value": 9,
    "dex_basic_value": 4,
    "pow_basic_value": 4,
    "int_basic_value": 4,
    "str_value": 3,
    "dex_value": 1,
    "pow_value": 1,
    "int_value": 1,
    **{f"abl_{check}": "1+2D" for check in CHECKS},
    "abl_hit": "2D+4",
    "connections": [{"name": "渡し守", "tags": ["商人"], "detail": "幼なじみ"}],
    "unions": [{"name": "灯火組合", "tags": [], "detail": None}],
    "hand1": ITEM,
    "hand2": ITEM,
    "armor": None,
    "bag": None,
    "item_slot_size": 2,
    "items": [None, TONIC],
    "gold": 120,
    "style_skill_name": None,
    "skills": [SKILL | {"skill_rank": 1}, PASSIVE | {"skill_rank": 2}],
    "sheet_url": "http://example.invalid/lhz/sheets/4242.html",
}
CCFOLIA = {
    "kind": "character",
    "data": {
        "name": "薬草売り",
        "initiative": 5.1,
        "memo": "['エルフ', '森呪遣い']",
        "status": [
            {"label": "HP", "value": 40, "max": 52},
            {"label": "因果力", "value": 2, "max": 0},
            {"label": "障壁", "value": 6, "max": 0},
            {"label": "物防", "value": 9, "max": 0},
            {"label": "満腹度", "value": 3, "max": 0},
        ],
        "params": [{"label": "魔力", "value": "14"}, {"label": "CR", "value": "3"}],
        "commands": "○判定\n2LH+4>=0 回避値(ヘイトアンダー)\n2LH+2>=0 回避値(ヘイトトップ)\n3LH+5>=0 命中値\n"
        "2LH+3 抵抗値\n《朝の知恵》 [訓練] SR:2/3 タイミング常時 判定:なし 対象:自身 射程至近 コスト:なし 制限:－ "
        "効果:あなたの【魔力】に＋［ＳＲ×３］する。",
    },
}
FOUNDRY_SKILL = {
    "_id": "aaaaaaaaaaaaaaaa",
    "name": "Lantern Swing",
    "type": "skill",
    "system": {
        "description": "<p>Deal [(Attack Power) + (SR + 1)D] physical damage to each target.</p>\n<p></p>"
        "<p>(Fate 1): Increase the damage by + [STR Mod].</p><p>A trick of the <Guardian> on watch &amp; ward.</p>",
        "timing": "major",
        "check": {"type": "opposed", "caster": "accuracy", "bonus": None, "addsr": False, "target": "evasion"},
        "range": {"type": "", "value": "2 Sq."},
        "target": {"type": "widep", "value": 1, "addsr": False},
        "hatecost": {"value": "1", "addsr": True},
        "fatecost": {"value": 0},
        "limit": {"bonus": 1, "addsr": "+", "type": "scene"},
        "tags": ["Combat", "Auto", "Melee Attack"],
        "sr": {"value": 1, "max": 3},
    },
}
FOUNDRY_WEAPON = {
    "_id": "bbbbbbbbbbbbbbbb",
    "name": "Reed Bow",
    "type": "weapon",
    "data": {
        "description": "<p>It whistles in the wind.</p>",
        "combatstats": {"patk": {"bonus": 6}, "matk": {"bonus": 0}, "initiative": {"bonus": "-1"}},
        "attributes": {"accuracy": {"bonus": 1}},
        "weaponrange": "3 sq",
        "tags": ["Two-Handed", "Bow"],
        "ir": 2,
        "price": 80,
    },
}
