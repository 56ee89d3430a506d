"""Verbs and their inflections, and the grammar that the other modules add to."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.rulesets.log_horizon.importers.rules_text.grammar import Grammar
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Node

JAPANESE = Grammar()
rule = JAPANESE.rule

Mood = Literal["plain", "may", "must", "not", "cannot", "need not"]


@dataclass(frozen=True)
class Verb(Node):
    sense: str = ""
    mood: Mood = "plain"
    tense: Literal["", "past", "state"] = ""
    voice: Literal["", "passive", "causative"] = ""
    # Another clause must follow.
    open: bool = False


def _denials(stem: str, verb: Verb) -> dict[str, Verb]:
    endings = (
        "ない",
        "なくなる",
        "ない状態になる",
        "ない状態となる",
        "ないものとする",
        "ないものとして扱う",
        "なくなってしまう",
    )
    closed = {stem + ending: verb for ending in endings}
    opened = dict.fromkeys((f"{stem}ず", f"{stem}なく", f"{stem}なくなり"), verb.but(open=True))
    closed[f"{stem}ない状態にする"] = closed[f"{stem}なくする"] = verb.but(voice="causative")
    return closed | opened | {f"{stem}なかった": verb.but(tense=verb.tense or "past")}


def _inflections(before_not: str, stem: str, plain: str, te: str, *can: str) -> dict[str, Verb]:
    past, may, goes_on = te[:-1] + ("だ" if te.endswith("で") else "た"), Verb(mood="may"), Verb(open=True)
    state = Verb(tense="state")
    forms = {plain: Verb(), past: Verb(tense="past"), stem: goes_on, te: goes_on, f"{plain}ものとする": Verb()}
    forms |= {f"{plain}ことになる": Verb(), f"{plain}ようになる": Verb(), f"{te}しまう": Verb(), f"{te}から": goes_on}
    forms |= {f"{te}いる": state, f"{te}いた": state, f"{te}おり": state.but(open=True)}
    forms |= {
        f"{done}ものとして{how}": Verb() for done in (past, f"{te}いる") for how in ("扱う", "扱われる", "計算する")
    }
    forms |= _denials(before_not, Verb(mood="not")) | _denials(f"{te}い", state.but(mood="not"))
    forms |= {f"{plain}こと{particle}ない": Verb(mood="not") for particle in "はが"}
    for also in ("も", ""):
        forms |= {f"{te}{also}よい": may, f"{te}{also}よく": may.but(open=True)}
        spared = Verb(mood="need not")
        forms |= {f"{before_not}なくて{also}よい": spared, f"{before_not}なくて{also}よく": spared.but(open=True)}
    for able in (*can, *(f"{plain}こと{particle}でき" for particle in "がはも")):
        forms |= {able: may.but(open=True)} if able not in forms else {}
        forms |= {f"{able}る": may, f"{able}るようになる": may, f"{able}た": Verb(tense="past")} | _denials(
            able, Verb(mood="cannot")
        )
    must = Verb(mood="must")
    forms |= {f"{before_not}なければならない": must, f"{before_not}なければならず": must.but(open=True)}
    return forms | {f"{plain}こと": must, f"{plain}ことが可能": may, f"{plain}必要がある": must}


def _vowel_stem(stem: str, *can: str) -> dict[str, Verb]:
    return _inflections(stem, stem, f"{stem}る", f"{stem}て", *can)


def _voiced(stem: str, voice: str) -> dict[str, Verb]:
    return {form: verb.but(voice=voice) for form, verb in _vowel_stem(stem, f"{stem}られ").items()}


_SURU = _inflections("し", "し", "する", "して", "でき") | _voiced("され", "passive") | _voiced("させ", "causative")
_SURU |= {"せず": Verb(mood="not", open=True)}
_SURU |= dict.fromkeys(("可能", "可能になる", "可能となる", "可能である", "可"), Verb(mood="may"))
_SURU |= dict.fromkeys(
    ("不可能", "不可能になる", "不可能となる", "不能", "不能になる", "不能となる", "不可"), Verb(mood="cannot")
)
_ROWS = {"う": "わいっえ", "つ": "たちって", "る": "らりっれ", "す": "さししせ", "く": "かきいけ", "ぶ": "ばびんべ"}

# fmt: off
_VOWEL_STEMS = {
    "与え": "give", "受け": "receive", "得": "gain", "加え": "add", "上げ": "raise", "下げ": "lower", "い": "exist",
    "離れ": "leave", "置き換え": "swap", "含まれ": "include", "増え": "raise", "失わせ": "lose",
    "入れ替え": "swap", "変え": "change", "入ってき": "enter", "移動してき": "enter", "外れ": "fail", "超え": "above",
}
_CONSONANT_STEMS = {
    "持つ": "have", "なる": "become", "行う": "perform", "失う": "lose", "扱う": "treat", "続く": "last", "使う": "use",
    "選ぶ": "pick", "振り直す": "reroll", "増やす": "raise", "減らす": "lower", "支払う": "spend", "ある": "exist",
    "空く": "be empty", "取り除く": "remove", "振る": "roll", "負う": "receive", "陥る": "become", "変わる": "change",
    "減る": "lower", "下がる": "lower", "上がる": "raise", "差し引く": "lower", "足す": "add", "戻る": "return",
    "入る": "enter", "呼び出す": "place", "下回る": "below", "上回る": "above", "及ぼす": "work",
    "打ち消す": "remove",
}
_SURU_NOUNS = {
    "付与": "give", "獲得": "gain", "所持": "have", "使用": "use", "実行": "use", "解除": "remove", "除去": "remove",
    "回復": "recover", "変更": "change", "計算": "treat", "持続": "last", "継続": "last", "選択": "pick",
    "指定": "pick",
    "配置": "place", "召喚": "place", "起動": "set off", "消費": "spend", "存在": "exist", "装備": "equip",
    "成功": "succeed", "失敗": "fail", "登場": "appear", "追加": "add", "加算": "add", "上昇": "raise", "増加": "raise",
    "減少": "lower", "低下": "lower", "軽減": "lower", "移動": "move", "発揮": "work", "無効化": "negate",
    "無効に": "negate", "宣言": "declare", "判定": "check", "攻撃": "attack", "開始": "start", "終了": "end",
    "ファンブル": "fumble", "クリティカル": "critical", "接触": "touch", "ロール": "roll", "無視": "negate",
    "消去": "remove", "解消": "remove", "喪失": "lose", "所有": "have", "保持": "have", "出現": "appear", "命中": "hit",
    "回避": "dodge", "交換": "swap", "進入": "enter", "侵入": "enter", "減算": "lower", "適用": "work",
    "変化": "change",
}
# fmt: on


def _consonant_stem(plain: str) -> dict[str, Verb]:
    stem, (a, i, t, e) = plain[:-1], tuple(_ROWS[plain[-1]])
    forms = _inflections(stem + a, stem + i, plain, stem + t + ("で" if t == "ん" else "て"), stem + e)
    return forms | _voiced(f"{stem}{a}れ", "passive")


def _meaning(forms: dict[str, Verb], sense: str) -> Iterator[tuple[str, Verb]]:
    return ((form, verb.but(sense=sense)) for form, verb in forms.items())


def _learn(forms: dict[str, Verb], sense: str) -> None:
    JAPANESE.later("verb", _meaning(forms, sense))


def _conjugated() -> Iterator[tuple[dict[str, Verb], str]]:
    for stem, sense in _VOWEL_STEMS.items():
        yield _vowel_stem(stem, f"{stem}られ"), sense
    for plain, sense in _CONSONANT_STEMS.items():
        yield _consonant_stem(plain), sense
    # What vanishes is lost, and what is void is ignored.
    for forms, sense in (
        (_vowel_stem("消え"), "lose"),
        ({f"消滅{form}": verb for form, verb in _SURU.items()}, "lose"),
        ({f"無効{so}{form}": verb for so in "とに" for form, verb in _consonant_stem("なる").items()}, "negate"),
    ):
        yield {form: verb.but(voice="passive") for form, verb in forms.items() if not verb.voice}, sense


JAPANESE.later("verb", (pair for forms, sense in _conjugated() for pair in _meaning(forms, sense)))
_learn(_SURU, "do")
JAPANESE.words("suru", _SURU)
JAPANESE.words("suru_noun", _SURU_NOUNS)
rule("verb", "<suru_noun><suru>", lambda sense, verb: verb.but(sense=sense))
# A sentence may end in the bare noun, or in a signed number.
rule("verb", "<suru_noun>$", lambda sense: Verb(sense))
rule("verb", r"(?<=[\dD\]】点q])$", Verb("do"))
rule("verb", r"(?<=[\dD\]】点q])(?=、)", Verb("do", open=True))
rule("verb", r"(?<=ダメージ)$", Verb("do"))

_ADJECTIVES = {
    "等し": "equal",
    "速": "above",
    "遅": "below",
    "高": "above",
    "大き": "above",
    "多": "above",
    "低": "below",
    "小さ": "below",
    "少な": "below",
}
for _stem, _sense in _ADJECTIVES.items():
    _learn(
        {
            f"{_stem}いものとして扱う": Verb(),
            f"{_stem}かった": Verb(),
            f"{_stem}い": Verb(),
            f"{_stem}く": Verb(open=True),
            f"{_stem}くなる": Verb(),
        },
        _sense,
    )
_learn(dict.fromkeys(("である", "だった", "であった", "の", "な"), Verb()), "be")
_learn(dict.fromkeys(("で", "であり"), Verb(open=True)), "be")
_learn(dict.fromkeys(("ではない", "でない", "ではなかった", "でなかった", "以外である"), Verb(mood="not")), "be")
_learn(dict.fromkeys(("ではなく", "でなく"), Verb(mood="not", open=True)), "be")
_learn(dict.fromkeys(("有効", "有効である", "有効となる"), Verb()), "last")
_learn({"であり": Verb(open=True)}, "become")
_learn({"ない": Verb(mood="not")}, "exist")
_learn({"同じ": Verb(), "同じである": Verb(), "同じになる": Verb()}, "equal")
rule("verb", "(?=なら(?![なず])|かつ|もしくは|[&〕]|$)", Verb("be"))
