"""The figures of a CCFOLIA piece, which exporters spread over its statuses, its params, its memo and its palette."""

import re
from collections.abc import Iterable, Mapping

from engine.core.reading import Json, fold, tidy
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, NUMBERS
from engine.table.chat.dice.spacing import closed_up

STATUSES = ("Fatigue", "Barrier", "Regen", "Decay")
_CHECKS = {f"{word}{end}": name for word, name in terms.ATTRIBUTES.items() for end in ("", "値", "判定")}
_CHECKS |= {name: name for name in ATTRIBUTES}
_JAPANESE = terms.FIGURES | _CHECKS | dict(zip(("疲労", "障壁", "再生", "衰弱"), STATUSES, strict=True))
_JAPANESE |= {"HP": "hp", "CR": "rank", "ランク": "rank", "キャラクターランク": "rank", "所持金": "gold"}
_JAPANESE |= dict.fromkeys(("物防", "物理防御"), "physical_defense") | dict.fromkeys(
    ("魔防", "魔法防御"), "magic_defense"
)
_JAPANESE |= {"因果力": "fate", "ヘイト": "hate", "識別難易度": "identification"}
_NAMES = _JAPANESE | {name: name for name in (*NUMBERS, *STATUSES, "rank", "fate", "hate", "gold", "identification")}
_NAMES |= {"identification_difficulty": "identification"}
LABELS = {fold(label): name for label, name in _NAMES.items()}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted((word.replace("_", "[ _]") for word in words), key=len, reverse=True))


_DICE = r"(?:[+-]?[0-9]{1,3}(?:D6?)?)(?:[+-][0-9]{1,3}(?:D6?)?){0,5}"
# "ランク:3", "【行動力】4", "回避 2+2D". A sign or a unit after it belongs to a sentence of the rules.
_STATED = re.compile(
    rf"(?i)(?<![ァ-ヶー一-龠a-z])({_any_of(_NAMES)})[】\]〉]? ?[:=]? ?[x×]?"
    r"([0-9]{1,6}(?:D6?)?(?:\+[0-9]{1,3}(?:D6?)?)?|自動|不可)(\(固定\)|\[固定\])?(?![0-9点回以ぁ-ん])"
)
_CHECK = re.compile(
    r"(?i)S?(?:(?P<dice>[0-9]{1,2}|\([0-9]{1,2}(?:[+-][0-9]{1,2}){0,4}\))LH(?P<bonus>(?:[+-]{1,2}[0-9]{1,4}){0,9})"
    rf"|(?P<sum>{_DICE})|C\((?P<fixed>[0-9]{{1,3}})\))(?:>=\S*)? "
    rf"[\[【〈《<(「『:#]* ?(?P<name>{_any_of(_CHECKS)})(?![ァ-ヶ一-龠a-z])"
)
# "〈回避〉 2LH+5", "抵抗値:6".
_NAME_FIRST = re.compile(
    rf"(?i)[\[【〈《<(]?({_any_of(_CHECKS)})[\]】〉》>)]? ?[:=]? ?([-+0-9DLH]+(?:[\[(]固定[\])])?)"
)
# After taking the whole damage, a GM clicks this to give the defense back.
_GIVEN_BACK = re.compile(r"(?i):HP ?\+ ?([0-9]{1,4}) [\[【〈(]?(物|魔)[理法]?防")
_DEFINITION = re.compile(r"//([^=]+)=(.*)")


def number(text: str) -> int | None:
    found = re.fullmatch(r"[x×]?([+-]?[0-9]{1,6})(?:\.0+)?", tidy(text))
    return int(found[1]) if found else None


def check(text: str, fixed: bool) -> str | int | None:
    """A bare number is what is added to two dice, unless results are `fixed`, as a Mob's are."""
    text = tidy(text).replace(" ", "").upper()
    bare = re.sub(r"[\[(]?固定[\])]?", "", text)
    if (flat := number(bare)) is not None:
        return flat if fixed or bare != text else f"{flat}+2D"
    if found := re.fullmatch(r"([0-9]{1,2})LH((?:[+-][0-9]{1,3}){0,9})", text):
        return f"{_sum(found[2])}+{found[1]}D"
    return text if re.fullmatch(_DICE, text) else None


def _sum(text: str) -> int:
    return sum(map(int, re.findall(r"[+-]?[0-9]+", re.sub(r"\+\+|--", "+", text).replace("-+", "-"))))


def stated(text: str) -> dict[str, str]:
    """The figures that a memo states, by their names here. The first of each counts."""
    found = [match for line in text.splitlines() for match in _STATED.finditer(tidy(line))]
    return {LABELS[fold(match[1])]: match[2] + (match[3] or "") for match in reversed(found)}


def in_palette(palette: str, params: Mapping[str, str], fixed: bool) -> Json:
    """The first line for each attribute. The dodge for Hate Under has its +2 in it, which the table adds itself."""
    lines = [tidy(line) for line in palette.splitlines()]
    values = {fold(found[1]): found[2].strip() for line in lines if (found := _DEFINITION.fullmatch(line))}
    values |= {fold(label): tidy(value) for label, value in params.items()}
    figures: Json = {}
    for written in lines:
        line = re.sub(r"\{([^{}]{1,80})\}", lambda hole: values.get(fold(hole[1]), hole[0])[:20], written[:400])
        line = closed_up(line)
        if (found := _CHECK.match(line)) and not re.search("(?i)アンダー|under", line):
            rolled = found["dice"] and f"{_sum(found['bonus'])}+{_sum(found['dice'])}D"
            figures.setdefault(LABELS[fold(found["name"])], rolled or found["sum"] or int(found["fixed"]))
        elif (found := _NAME_FIRST.fullmatch(line)) and (figure := check(found[2], fixed)) is not None:
            figures.setdefault(LABELS[fold(found[1])], figure)
        elif found := _GIVEN_BACK.match(line):
            figures.setdefault("physical_defense" if found[2] == "物" else "magic_defense", int(found[1]))
    return figures
