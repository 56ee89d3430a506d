"""Skills as CCFOLIA's exporters write them in a palette or a memo: with their lines named, or parted by underscores."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.core import limits
from engine.core.reading import Json, tidy
from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.model.vocabulary import TIMINGS

_LINE_NAMES = {
    "タイミング": "timing",
    "判定": "roll",
    "対象": "target",
    "射程": "range",
    "コスト": "cost",
    "制限": "limit",
}
_LINES = tuple(_LINE_NAMES.values())
_NAMES = "|".join(_LINE_NAMES)
_NAME = re.compile(r"《([^《》]+)》|([^_＿\s:：{/][^_＿\n]{0,79})(?=[_＿])")
_RANK = re.compile(r"(?i)[SＳ][RＲ][:：]? ?(\d{1,3})(?:[/／](\d{1,3}))?")
_TAG = re.compile(r"[\[［][^\[\]［］]*[\]］]")
_TAGS = re.compile(rf"(?:{_TAG.pattern}[\s,、]*)+")
_EFFECT = re.compile(r"効果[:：]")
_LABELLED = re.compile(rf"(?:^|(?<=[\s_＿/／|\]］]))({_NAMES})(?!なし|直[前後])[:：]?")
# What tells a line by itself, since exporters leave out different ones.
_SIGNS = {
    "timing": "|".join((*(f"{word}(?:アクション|プロセス)?" for word in terms.TIMINGS if word != "本文"), *TIMINGS)),
    "roll": r"判定なし|自動成功|Automatic|(?:対決|基本|Opposed|Basic)\(.*\)",
    "target": r"自身|単体|.{1,12}体|Self|Single|(?:広?範囲|直線|Area|Wide|Line).{0,12}",
    "range": r"至近|武器|Close|Weapon|.{1,12}Sq\.?",
    "cost": r"(?:ヘイト|因果力|Hate|Fate).{1,12}",
    "limit": r"(?:ラウンド|シーン|シナリオ|ゲーム).{1,12}回|パーティー?|.{1,12}/(?:Round|Scene|Scenario)",
}
_HEADING = re.compile(r"[#＃○●■□◆◇▼▽<＜]")
_LONGEST_LINE = 24


def entries(text: str) -> Iterator[tuple[str, Json | None]]:
    """Each line with the skill that it writes, if any. A heading such as 一般特技 gives those below their kind."""
    kind = ""
    for line in map(str.strip, text.splitlines()):
        if _HEADING.match(line):
            kind = next((word for word in ("戦闘", "一般") if f"{word}特技" in line), "")
        skill = _skill(line.lstrip("・○●■□◆◇▼▽ ")) if len(line) <= limits.TEXT_LENGTH else None
        yield line, skill and skill | {"type": kind}


def _skill(line: str) -> Json | None:
    name = _NAME.match(line)
    if name is None:
        return None
    rest = line[name.end() :]
    head, *text = _EFFECT.split(rest, maxsplit=1)
    fields = _named(head) | {"function": text[0]} if text and _LABELLED.search(head) else _parted(rest)
    if not fields.get("function") or not fields.keys() & {*_LINES, "tags"}:
        return None
    return fields | {"name": (name[1] or name[2]).strip()}


def _ranks(found: re.Match[str] | None) -> Json:
    return {"skill_rank": found[1], "skill_max_rank": found[2]} if found else {}


def _named(head: str) -> Json:
    marks = list(_LABELLED.finditer(head))
    before = head[: marks[0].start()]
    ends = [after.start() for _, after in pairwise(marks)] + [len(head)]
    fields = {
        _LINE_NAMES[mark[1]]: head[mark.end() : end].strip(" 　_＿/／|") for mark, end in zip(marks, ends, strict=True)
    }
    return fields | _ranks(_RANK.search(before)) | {"tags": "".join(_TAG.findall(before))}


def _parted(rest: str) -> Json:
    """The parts before the rules text, each known by its words or else by its place."""
    separator = "_" if re.search("[_＿]", rest) else " "
    *parts, last = re.split("[_＿]" if separator == "_" else r"\s+", rest.strip())
    fields: Json = {}
    while parts:
        part, later = parts[0].strip(), _lines_after(fields)
        label, _, value = tidy(part).partition(":")
        words = tidy(part).replace(" ", "")
        if _TAGS.fullmatch(part):
            fields["tags"] = fields.get("tags", "") + part
        elif rank := _RANK.fullmatch(part):
            fields |= _ranks(rank)
        elif value and label in _LINE_NAMES:
            fields[_LINE_NAMES[label]] = value
        elif line := next((line for line in later if re.fullmatch(_SIGNS[line], words, re.IGNORECASE)), None):
            fields[line] = part
        elif blocks.is_blank(part):
            pass
        elif later and separator == "_" and len(part) <= _LONGEST_LINE and "。" not in part:
            fields["limit" if later[0] == "cost" and len(parts) == 1 else later[0]] = part
        else:
            break
        parts.pop(0)
    known = fields.keys() & {"tags", "skill_rank"} or any(
        re.fullmatch(_SIGNS[line], tidy(fields.get(line, ""))) for line in _LINES
    )
    return fields | {"function": _EFFECT.sub("", separator.join((*parts, last)), count=1)} if known else {}


def _lines_after(fields: Json) -> tuple[str, ...]:
    return _LINES[max((place + 1 for place, line in enumerate(_LINES) if line in fields), default=0) :]
