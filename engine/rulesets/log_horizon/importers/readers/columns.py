"""The headings that a spreadsheet may use, and a template for each kind of list."""

import csv
import io
import re

from engine.core.reading import fold, tidy

# The first two of each are the templates' English and Japanese headings.
HEADINGS = {
    "name": "Name|名前|名称|エネミー名|アイテム名|enemy|enemy name|item|item name|monster|title",
    "skill": "Skill|特技名|特技|skill name",
    "type": "Type|種別|種類|分類|category|kind|slot|装備部位",
    "job_type": "Learned by|取得職業|職業|class|learners|job|job type",
    "skill_max_rank": "Max SR|最大SR|SR|max rank|skill max rank|最大ランク",
    "timing": "Timing|タイミング",
    "roll": "Check|判定|roll|role|check type",
    "target": "Target|対象|targets",
    "range": "Range|射程|weapon range",
    "cost": "Cost|コスト",
    "limit": "Limit|制限|activation|uses|使用制限",
    "tags": "Tags|タグ|tag",
    "skill_tags": "Skill tags|特技タグ",
    "function": "Effect|効果|text|effects|function|rules|rules text|effect text|本文",
    "explain": "Description|解説|説明|flavor|flavour|explain|notes|memo|contents|備考",
    "rank": "Rank|ランク|CR|IR|item rank|character rank|アイテムランク",
    "price": "Price|価格|値段|gold",
    "attack": "Attack|攻撃力|attack power|physical attack",
    "magic": "Magic|魔力|magic power|magic attack",
    "accuracy": "Accuracy|命中|命中値|命中修正|hit",
    "initiative": "Initiative|行動力|行動修正|action|init",
    "physical_defense": "Physical Defense|物理防御力|物防|物理防御|physical defence|pdef|phys def",
    "magic_defense": "Magic Defense|魔法防御力|魔防|魔法防御|magical defense|magic defence|mdef|mag def",
    "slot_size": "Inventory slots|所持品スロット|slot size",
    "recipe": "Recipe|レシピ",
    "hp": "HP|最大HP|max hp|hit points|hit point",
    "speed": "Speed|移動力|move",
    "evasion": "Evasion|回避|回避値|avoid",
    "resistance": "Resistance|抵抗|抵抗値|resist",
    "hate_multiplier": "Hate Multiplier|ヘイト倍率|hate|ヘイト",
    "identification": "Identification|識別難易度|identification difficulty",
    "fate": "Fate|因果力|fate points",
    "STR": "STR|STR|strength",
    "DEX": "DEX|DEX|dexterity",
    "POW": "POW|POW|power",
    "INT": "INT|INT|intelligence",
    "drops": "Drops|ドロップ品|ドロップ",
}
_COLUMNS = {fold(heading): column for column, headings in HEADINGS.items() for heading in headings.split("|")}
_BLOCK = ("timing", "roll", "target", "range", "cost", "limit")
_DEFENSES = ("physical_defense", "magic_defense")
# fmt: off
COLUMNS = {
    "skills": ("name", "type", "job_type", "skill_max_rank", *_BLOCK, "tags", "function", "explain"),
    "items": (
        "name", "type", "rank", "price", "attack", "magic", "accuracy", "initiative", *_DEFENSES, "slot_size",
        *_BLOCK, "tags", "function", "explain", "recipe",
    ),
    "enemies": (
        "name", "rank", "tags", "hp", "initiative", "speed", "accuracy", "evasion", "resistance", *_DEFENSES,
        "hate_multiplier", "identification", "fate", "STR", "DEX", "POW", "INT", "drops", "explain",
        "skill", *_BLOCK, "skill_tags", "function",
    ),
}
_EXAMPLES = {
    ("skills", "en"): (
        "Gate Slam|Combat|Guardian|3|Major|Accuracy vs Evasion|Single|Weapon|Hate 2|SR/scene|Melee Attack|"
        "Deal [Attack Power + (SR + 1)D] physical damage to the target. (Hate Top): The target takes [Dazed].|",
    ),
    ("skills", "ja"): (
        "門扉砕き|戦闘|守護戦士|3|メジャー|対決(命中/回避)|単体|武器|ヘイト2|シーン[SR]回|白兵攻撃|"
        "［（ＳＲ＋１）Ｄ＋【攻撃力】］の物理ダメージを与える。〔ヘイトトップ〕対象は［放心］を受ける。|",
    ),
    ("items", "en"): (
        "Ferry Hook|Weapon|1|60|5|0|0|0|0|0|0||||Close|||Two-Handed, Spear||A boatman's pole.|",
        "Mint Tonic|Medicine|1|30|0|0|0|0|0|0|0|Minor|None|Self|Close|||Consumable|You recover 12 HP.||",
    ),
    ("items", "ja"): (
        "渡し守の鉤竿|武器|1|60|5|0|0|0|0|0|0||||至近|||両手、槍||船頭が使う長い竿。|",
        "薄荷の気付け|水薬|1|30|0|0|0|0|0|0|0|マイナー|判定なし|自身|至近|||消耗品|あなたの【HP】を12点回復する。||",
    ),
    ("enemies", "en"): (
        "Ditch Newt|1|Aquatic|40|3|2|4+2D|1+2D|1+2D|6|3|1|6|0|2|1|1|1|1-4: Newt skin (20G); 5-6: Newt eye (35G)||"
        "Snap|Major|Accuracy vs Evasion|Single|Close|||Melee Attack|Deal [12 + 2D] physical damage to the target.",
        "|" * 20 + "Slick|Constant|||||||You are immune to [Rigor].",
    ),
    ("enemies", "ja"): (
        "溝イモリ|1|水棲|40|3|2|4+2D|1+2D|1+2D|6|3|1|6|0|2|1|1|1|1-4: イモリの皮 (20G); 5-6: イモリの目 (35G)||"
        "噛みつき|メジャー|対決(命中/回避)|単体|至近|||白兵攻撃|対象に［12＋2D］の物理ダメージを与える。",
        "|" * 20 + "ぬめり|常時|||||||このエネミーは［硬直］にならない。",
    ),
}
# fmt: on


def column(heading: str) -> str | None:
    """A heading may carry a unit or a mark, as in "Price (G)" or "Name*"."""
    bare = re.sub(r"\(.*\)$|[*:【】]", "", tidy(heading[:80]))
    return _COLUMNS.get(fold(bare).replace(".", ""))


def template(kind: str, language: str) -> str:
    """With a BOM, or Excel would not read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADINGS[name].split("|")[language == "ja"] for name in COLUMNS[kind])
    writer.writerows(row.split("|") for row in _EXAMPLES[kind, language])
    return "\ufeff" + text.getvalue()
