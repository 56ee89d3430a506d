"""The lines of a data block, Japanese or English, in this table's notation. Each function raises Unreadable."""

import re
from collections.abc import Callable
from contextlib import suppress

from engine.core.errors import Unreadable
from engine.core.reading import fold, tidy
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.model.block import Check, Cost, Limit, Range, Target
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.vocabulary import TIMINGS, word_in

_NOTHING = ("", "なし", "null", "none", "ー", "―", "n/a")
_DIFFICULTIES = {
    "識別難易度": "identification",
    "探知難易度": "detection",
    "解析難易度": "analyze_difficulty",
    "解除難易度": "disable_difficulty",
}
_SHAPES = {"広範囲": "Wide", "範囲": "Area", "直線": "Line"}
_PERIODS = {"ラウンド": "round", "シーン": "scene", "シナリオ": "scenario", "ゲーム": "scenario"}
# A cost such as "Hate 1, and see the text": the rest is a sentence of the rules.
_AND_MORE = re.compile(r"(?i) ?[&+,、] ?(?:本文|refer)$")
_REFERS = re.compile(r"(?i)hate refer|(?:refer(?: to)?|see|in|as) (?:the )?(?:text|description|below|effect)|text")
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in (
        (r"^(?:auto(?:matic)?[ -]?(?:success|hit)|always (?:succeeds|hits))$", "Automatic"),
        (r" ?[\[(]?\bfixed\b[\])]?", ""),
        (r"\b(?:resist|res)\b", "Resistance"),
        (r"^(?:versus|contested|opposed)(?: check| roll)?\b", "Opposed"),
        (r"\b(?:evade|dodge|eva)\b", "Evasion"),
        (r"^(opposed|basic)(?: check)? ?\[(.*)\]$", r"\1 (\2)"),
        (r"^(?:opposed|basic) (?=\[?\d)", ""),
        (r"\[([\dD +]+)\]", r"\1"),
    )
]
_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}


def is_blank(text: str) -> bool:
    return fold(text) in _NOTHING


def _clean(text: str) -> str:
    """Scraped Japanese has stray spaces and underscores, even inside words."""
    text = tidy(text).rstrip(".")
    if is_blank(text):
        return ""
    text = text if re.sub("[×]", "", text).isascii() else re.sub(r"[\s_]", "", text)
    return "Refer" if text.endswith("本文") or _REFERS.fullmatch(text) else text


def _bare(formula: str) -> str:
    return re.sub(r"^\[([^\[\]]*)\]$", r"\1", formula)


def timing(text: str) -> str:
    text = re.sub("(アクション|プロセス)$", "", _clean(text)) if "メインプロセス" not in text else _clean(text)
    text = re.sub(r"(?i)^(?:just|right|immediately) |(?<=\w) (?:action|phase)$|(?<!main) process$", "", text)
    text = re.sub(r"(?i)(?<=damage) (?:is )?appl(?:y|ied|ication)$", "", text)
    return terms.TIMINGS.get(text) or word_in(TIMINGS, text, {"always": "Constant", "main": "Main Process"})


def check(text: str) -> str:
    text = {"判定なし": "", "自動成功": "Automatic", "自動": "Automatic"}.get(_clean(text), _clean(text))
    if found := re.fullmatch(r"(?:.*?(?:対決|基本)\((.+)/(.+)\))|([^\x00-\x7f].*)/(.+)", text):
        roll, against = (side.removesuffix("値") for side in found.groups() if side)
        attribute, plus, bonus = roll.partition("+")
        named = terms.ATTRIBUTES.get(attribute.removesuffix("値"))
        roll = named + plus + bonus if named else re.sub(r"[\[(]?固定[\])]?", "", roll)
        text = f"{roll} vs {(terms.ATTRIBUTES | _DIFFICULTIES).get(against, against)}"
    else:
        for pattern, spelling in _SPELLINGS:
            text = pattern.sub(spelling, text)
    return str(Check.of(text))


def check_value(text: str) -> str | int:
    """Such as "3+2D", or a fixed result."""
    return Amount.of(re.sub(r"(?i)[\[(]?(固定|fixed)[\])]?", "", tidy(text))).written()


def target(text: str) -> str:
    text = _clean(text)
    if area := re.fullmatch(r"(広範囲|範囲|直線)(.*?)(?:\((選択|無差別)\))?", text):
        text = f"{_SHAPES[area[1]]} {_bare(area[2])} ({'All' if area[3] == '無差別' else 'Pick'})"
    elif text.endswith("体") and text != "単体":
        text = re.sub(r"^\(\[(.+)\]タグの数\)$", lambda found: f"Tags({terms.tag(found[1])})", text[:-1])
        text = f"{_bare(text)} targets"
    text = re.sub(r"(?i)[(\[] ?(?:p|pick|s|select\w*|cho[io]\w+) ?[)\]]$", "(Pick)", text)
    text = re.sub(r"(?i)[(\[] ?(?:a|all|indiscriminate) ?[)\]]$", "(All)", text)
    text = re.sub(r"(?i)^(wide|line)(?: area| range)?(?: ?(\d+) ?sq\.?)?", r"\1 \2", text).replace("  ", " ")
    text = re.sub(r"(?i)^(?:up to )?(\w+) (?:targets?|characters?|people|units?)$", r"\1", text)
    return str(Target.of(({"自身": "Self", "単体": "Single"} | _COUNTS).get(text.lower(), text)))


def reach(text: str) -> str:
    text = re.sub(r"(?i)^(?:self|melee|close range|point[ -]blank|same (?:sq|square))$", "Close", _clean(text))
    return str(Range.of({"至近": "Close", "武器": "Weapon"}.get(text, text)))


def cost(text: str) -> str:
    text = re.sub(r"(?<=\d)点", "", _clean(_AND_MORE.sub("", tidy(text)))).replace("【", "").replace("】", "")
    text = text.replace("ヘイト", "Hate ").replace("因果力", "Fate ").replace("、", ",")
    text = re.sub(r"(?i)^\+?(\d+) (hate|fate)$|^(hate|fate) ?\+(\d+)$", r"\2\3 \1\4", text)
    text = re.sub(r"パーティー?", "Party", text).replace("仲間", "Allies")
    return str(Cost.of(re.sub(r"\[([^\[\]]*)\]", r"\1", text)))


def limit(text: str) -> str:
    text = _clean(text)
    if found := re.fullmatch(rf"1?({'|'.join(_PERIODS)})[中に]?(.+)回", text):
        text = f"{_bare(found[2])}/{_PERIODS[found[1]]}"
    text = re.sub(r"(?i)^(round|scene|scenario) ?[/:] ?(\d+)$", r"\2/\1", re.sub(r"(?i)\brn?d$", "round", text))
    text = re.sub(r"(?i)^(\w+?) ?(?:x|times?|uses?) ?(?:/|per |a )", r"\1/", text)
    return str(Limit.of("Party" if "パーティ" in text else re.sub(r"(?i)^once (per|a) ", "1/", text)))


LINES: dict[str, Callable[[str], str]] = {
    "timing": timing,
    "check": check,
    "target": target,
    "range": reach,
    "cost": cost,
    "limit": limit,
}


def misplaced(text: str) -> tuple[str, str] | None:
    """The line that a value belongs to, and what it says there, for a record that has it under another."""
    for line, sign in (("target", "体|範囲|直線"), ("range", "至近|Sq"), ("cost", "ヘイト|因果力"), ("limit", "回$")):
        if re.search(sign, tidy(text)):
            with suppress(Unreadable):
                return line, LINES[line](text)
    return None


def timing_before(check: str) -> str:
    """Scraping has left some timings at the head of the check."""
    return terms.TIMINGS.get(_clean(check).partition("対決")[0], "") if "対決" in _clean(check) else ""
