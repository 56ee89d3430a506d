"""The names that people and their tools give to a unit's figures, such as {HP} and {攻撃力}."""

from collections.abc import Iterator, Mapping

from engine.core.reading import fold

# By the field's name in a ruleset's report. That name itself, in any case and spacing, always works too.
_ALIASES = {
    "hp": ("ヒットポイント", "現在HP"),
    "max_hp": ("最大HP", "HP最大値", "HP^"),
    "hate": ("ヘイト",),
    "fate": ("因果力", "Fate Points"),
    "fatigue": ("疲労",),
    "barrier": ("障壁",),
    "regen": ("再生",),
    "gold": ("所持金",),
    "starting_fate": ("初期因果力",),
    "inventory_slots": ("所持品スロット",),
    "rank": ("CR", "ランク", "キャラクターランク"),
    "attack": ("攻撃力", "Attack Power"),
    "magic": ("魔力", "Magic Power"),
    "recovery": ("回復力", "Restoration"),
    "physical_defense": ("物理防御力", "物理防御", "物防"),
    "magic_defense": ("魔法防御力", "魔法防御", "魔防"),
    "initiative": ("行動力",),
    "speed": ("移動力",),
    "weapon_range": ("射程",),
    "hate_multiplier": ("ヘイト倍率",),
    "identification": ("識別難易度",),
    "accuracy": ("命中", "命中値"),
    "evasion": ("回避", "回避値"),
    "resistance": ("抵抗", "抵抗値"),
    "athletics": ("運動", "運動値"),
    "endurance": ("耐久", "耐久値"),
    "disable": ("解除", "解除値"),
    "operate": ("操作", "操作値", "Operation"),
    "perception": ("知覚", "知覚値"),
    "negotiation": ("交渉", "交渉値"),
    "knowledge": ("知識", "知識値"),
    "analyze": ("解析", "解析値", "Analysis"),
    **{f"base_{stat}": (f"{stat}基本値", f"{stat} base") for stat in ("str", "dex", "pow", "int")},
}
_MEANT = {fold(alias): fold(field) for field, aliases in _ALIASES.items() for alias in aliases}
# A status that the unit does not have is worth 0.
RATED_STATUSES = ("fatigue", "barrier", "regen")


def meaning(label: str) -> str:
    """What all the labels of one figure share."""
    folded = fold(label.strip().strip("【】"))
    return _MEANT.get(folded, folded)


def is_usual(label: str) -> bool:
    """Whether it is one of the names above, whoever speaks."""
    return meaning(label) in _MEANT.values()


def figures(unit: Mapping[str, object]) -> dict[str, int | str]:
    """A unit's report, by the `meaning` of each label."""
    return dict(_figures(unit))


def _figures(unit: Mapping[str, object]) -> Iterator[tuple[str, int | str]]:
    if isinstance(statuses := unit.get("statuses"), list | tuple):
        yield from ((status, 0) for status in RATED_STATUSES)
        for name, _, rating in (str(status).rpartition(":") for status in statuses):
            if rating.strip().isdecimal():
                yield fold(name), int(rating)
    for group, fields in unit.items():
        if isinstance(fields, Mapping):
            prefix = "base" if "base" in group else ""
            yield from ((fold(prefix + label), value) for label, value in _figures(fields))
    yield from ((fold(field), value) for field, value in unit.items() if isinstance(value, int | str))
