"""Japanese riders, and the conditions that sentences state."""

import re
from collections.abc import Callable
from itertools import product

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.grammar.draft import Misfit, both, ensure, negated
from engine.rulesets.log_horizon.importers.grammar.japanese import spelling, words
from engine.rulesets.log_horizon.importers.grammar.japanese.words import FORMULA, TAGS, bracketed
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.vocabulary import WEAPON_TYPES

_PLAIN = {
    "マイナー": "Minor",
    "マイナーアクション": "Minor",
    "確定効果": "Effect",
    "判定成功": "Success",
    "判定失敗": "Failure",
    "クリティカル": "Critical",
    "ファンブル": "Fumble",
    "ヘイトトップ": "Hate Top",
    "ヘイトアンダー": "Hate Under",
    "追加判定": "Extra",
    "取得効果": "Bonus",
}
_NUMBERED = {"因果力": "Fate", "ヘイト": "Hate", "達成値": "Result", "CR": "CR", "SR": "SR"}
_SUBJECTS = {"自身": "Self", "あなた": "Self", "対象": "Target", "攻撃の対象": "Target"}
_SIGNS = {"以上": ">=", "以下": "<=", "未満": "<", "と等しい": "=", "に等しい": "=", "": "=", "低": "<", "高": ">"}
_OF_A_WEAPON = (*WEAPON_TYPES, "One-Handed", "Two-Handed", "Light")
_ANY_BAD_STATUS = "(?:いずれかの|何らかの)?BS"


def rider(heading: str) -> tuple[str, ...]:
    conditions, subject = [], ""
    for part in spelling.normal(heading).strip("〔〕").split("&"):
        head, _, tail = part.partition(":")
        if head in _SUBJECTS:
            subject = _SUBJECTS[head]
            conditions.append(_described(subject, tail))
        elif subject and re.search("以[上下]$", part):
            conditions.append(_described(subject, part))
        else:
            conditions.append(both(" or ".join(map(_term, re.split("or|もしくは", part)))))
    # A choice between two prices is two riders to the engine, and each could be paid.
    ensure(not any(" or " in condition and re.search(r"ate \d|Minor", condition) for condition in conditions))
    return tuple(conditions)


def _term(text: str) -> str:
    text = re.sub(r"^((?:達成値|CR|SR):?\d+)以上$", r"\1", text)
    if found := re.fullmatch(rf"({'|'.join(_NUMBERED)}):?(\d{{1,3}})点?", text):
        return f"{_NUMBERED[found[1]]} {int(found[2])}"
    if found := re.fullmatch(r"(\dD):(\d+)(?:(以上)|~(\d+))?", text):
        return f"{found[1]}: {found[2]}" + ("+" if found[3] else f"-{found[4]}" if found[4] else "")
    return _PLAIN.get(text) or stated(text)


def _described(subject: str, text: str) -> str:
    if found := re.fullmatch(r"【?(HP|ヘイト|CR|因果力)】?が?(\d+)(以上|以下|)", text):
        ensure(found[3] or found[1] == "CR")
        return _compared(subject, found[1], found[2], found[3] or "以上")
    if re.fullmatch("【?HP】?が?半分(以上|以下|未満)", text):
        return stated(text, "対象" if subject == "Target" else "あなた")
    if found := re.fullmatch(r"\[?(軽減|弱点)\((\w+)\)\]?", text):
        return f"{_rating(subject, found[1], found[2])} > 0"
    if found := re.fullmatch(rf"({TAGS})(?:タグを持たない|(?:状態)?以外|状態で[は]?ない)", text):
        return negated(_has(subject, bracketed(found[1])))
    if found := re.fullmatch(r"(\w+?)(?:状態)?以外", text):
        return negated(_has(subject, [words.trait(found[1])]))
    if re.search("(?:いる|ない|持つ)$", text):
        return stated(text, "対象" if subject == "Target" else "あなた")
    if found := re.fullmatch(rf"\[?({words.STATUS_NAME})\]?以外のBS", text):
        return _has(subject, [status for status in BAD if status != words.STATUS_NAMES[found[1]]])
    parts = re.split(r"、|or|もしくは|(?<=\])(?=\[)", text.replace("状態", ""))
    return _has(
        subject, ["Bad Status" if re.fullmatch(_ANY_BAD_STATUS, p) else words.trait(p.strip("[]")) for p in parts]
    )


def _has(subject: str, traits: list[str]) -> str:
    # A target does not have the tags of its weapon.
    ensure(all(traits) and (subject != "Target" or set(traits).isdisjoint(_OF_A_WEAPON)))
    return f"{subject}: {', '.join(traits)}"


def _compared(subject: str, figure: str, amount: str, sign: str) -> str:
    owner = "対象の" if subject == "Target" else ""
    amount = owner + amount if amount == "【最大HP】" else amount
    left = words.formula(owner + (figure if figure == "CR" else f"【{figure}】"))
    return f"{left} {_SIGNS[sign]} {words.formula(amount)}"


def _rating(subject: str, status: str, tag: str) -> str:
    return f"{'Target ' * (subject == 'Target')}{words.STATUS_NAMES[status]}({words.trait(tag)})"


_SIDES = {"エネミー": "Ally", "味方": "Ally", "PC": "Opponent", "敵": "Opponent", "敵対的なキャラクター": "Opponent"}
_COMPANY = (
    r"(?P<place>(?:同じ|この)?シーン(?:[内中上])?|(?:あなた|対象)(?:と同じ|[がの]いる)Sq)(?:に、?|にいる)"
    rf"(?P<other>あなた以外[のに]|他[のに])?(?:(?P<tags>{TAGS})タグを持つ|(?P<names>{words.UNIT_NAMES}))?(?P<other_>他の)?"
    rf"(?P<kind>{'|'.join(_SIDES)}|キャラクター)?が(?P<other__>あなた以外に)?"
    r"(?:(?P<number>\d)体(?P<sign>以上|以下)(?:の|である|いる|存在する|しか(?:存在し|い)ない)?"
    r"|いる|いた|存在する|(?:1体も)?(?P<none>いない|存在しない))"
)


def _company(found: re.Match[str]) -> str:
    """The engine counts the others. Where the text does not leave its subject out, that counts too if it fits."""
    kinds = [*bracketed(found["tags"] or ""), *map(terms.tag, re.findall("〈(.+?)〉", found["names"] or ""))]
    side = _SIDES.get(found["kind"] or "")
    others = found["other"] or found["other_"] or found["other__"]
    of_target = found["place"].startswith("対象")
    ensure((kinds and side != "Opponent") or (side == "Opponent" and not kinds) or (side and others))
    ensure(not of_target or (kinds and not others))
    count = "Target " * of_target + words.count_of(found["place"], kinds or [str(side)])
    sign, number = ("<=", 0) if found["none"] else (_SIGNS[found["sign"] or "以上"], int(found["number"] or 1))
    if others or of_target or found["names"] or not kinds:
        return f"{count} {sign} {number}"
    ensure(number > 1 or sign == "<=")
    itself = _has("Self", kinds)
    return f"{itself} and {count} {sign} {number - 1} or not {itself} and {count} {sign} {number}"


def _unless(negative: str | None, condition: str) -> str:
    return negated(condition) if negative else condition


_OWNER = "(攻撃の対象|対象|あなた)"
_TESTS: tuple[tuple[str, Callable[[re.Match[str]], str]], ...] = (
    (
        rf"(?:{_OWNER}が)?({TAGS})(?:状態|エネミー|のいずれか)?(?:の|だった|である|にある|(で[は]?ない))?",
        lambda m: _unless(m[3], _has(_SUBJECTS[m[1] or "あなた"], bracketed(m[2]))),
    ),
    (
        rf"(?:{_OWNER}が)?({TAGS})の?タグを(?:持つ|持ってい[るた]|(持たない|持っていない))",
        lambda m: _unless(m[3], _has(_SUBJECTS[m[1] or "あなた"], bracketed(m[2]))),
    ),
    (
        rf"{_OWNER}が{_ANY_BAD_STATUS}を(?:受けて|持って)(?:いる|いた|(いない))",
        lambda m: _unless(m[2], f"{_SUBJECTS[m[1]]}: Bad Status"),
    ),
    (
        rf"(?:あなたが)?({TAGS})(?:タグを持つ(?:アイテム|武器))?を装備して(?:いる|(いない))",
        lambda m: _unless(m[2], _has("Equipped", bracketed(m[1]))),
    ),
    (
        rf"対象が({TAGS})を装備して(?:いる|(いない))",
        lambda m: _unless(m[2], _has("Target", bracketed(m[1]))),
    ),
    (
        rf"(?:{_OWNER}が)?({words.PLAIN_STATUSES})(?:状態)?(?:を受けて|になって|して|を得て)(?:いる|いた|(いない))",
        lambda m: _unless(m[3], _has(_SUBJECTS[m[1] or "あなた"], bracketed(m[2]))),
    ),
    (
        "(?:(?:あなたが)?対象と|対象があなたと)(?:同じ|(別の))Sqにいる",
        lambda m: f"Target: {'Distant' if m[1] else 'Close'}",
    ),
    (
        rf"あなた(?:と同じ|[がの]いる)Sqに、?(?:他の|あなた以外の)?({TAGS})タグを持つ(?:他の)?(?:エネミー|キャラクター)が"
        "(?:いる|存在する|(いない|存在しない))",
        lambda m: _unless(m[2], _has("Square", bracketed(m[1]))),
    ),
    (
        r"あなたのサブ職業が((?:〈[^〈〉、]+〉)+)の?",
        lambda m: _has("Self", [terms.tag(name) for name in re.findall("〈(.+?)〉", m[1])]),
    ),
    (
        rf"(?:{_OWNER}の)?【?(HP|ヘイト|因果力)】?が({FORMULA})(以上|以下|未満|[とに]等しい|)(?:の|である|だった)?",
        lambda m: _compared(_SUBJECTS[m[1] or "あなた"], m[2], m[3], m[4]),
    ),
    (
        rf"(?:あなた[はが])?({words.TAG})タグを持つ他の(?:エネミー|キャラクター)と同じSqにいる",
        lambda m: _has("Square", bracketed(m[1])),
    ),
    (
        r"あなた(?:と同じ|[がの]いる)Sqに(?:敵|PC)が(?:いる|存在する|(いない|存在しない))",
        lambda m: _unless(m[1], "Square: Opponent"),
    ),
    (r"(?:あなたが)?プロップ【([^【】、]+)】(?:と同じSq)?にいる", lambda m: f"Square: {m[1]}"),
    (
        rf"{_OWNER}が({TAGS})(?:を持つ|を持っている|がある|(を持たない|を持っていない|がない))",
        lambda m: _unless(m[3], _has(_SUBJECTS[m[1]], bracketed(m[2]))),
    ),
    (
        rf"({words.TAG})と({words.TAG})タグ両方を持っている",
        lambda m: both(*(_has("Self", bracketed(tag)) for tag in m.groups())),
    ),
    (
        r"(?:(?:この特技の)?対象が)?(?:単体|(\d)体(以上|以下|))(?:の|だった)",
        lambda m: f"Targets {_SIGNS[m[2] or '']} {m[1] or 1}",
    ),
    (r"シーンにあなた以外のエネミーが存在しない", lambda m: "not Scene: Ally"),
    (r"(?:シーンの?|戦闘の)?最初のラウンドの?", lambda m: "Round = 1"),
    (r"第?(\d)ラウンド目?(以降)?の?", lambda m: f"Round {'>=' if m[2] else '='} {m[1]}"),
    ("(?:このラウンドが)?([奇偶])数ラウンドの?", lambda m: f"Round / 2 x 2 {'<' if m[1] == '奇' else '='} Round"),
    (
        rf"(?:{_OWNER}[のが])?【?HP】?が?(?:【最大HP】の)?半分(以上|以下|未満)(?:の|である|だった)?",
        lambda m: _compared(_SUBJECTS[m[1] or "あなた"], "HP", f"{m[1] or 'あなた'}の【最大HP】÷2", m[2]),
    ),
    (
        rf"(?:{_OWNER}が)?(?:強度が?(\d+)以上の)?\[(軽減|弱点)\((\w+)\)\]を(?:持つ|持っている|(持たない|持っていない))",
        lambda m: f"{_rating(_SUBJECTS[m[1] or 'あなた'], m[3], m[4])} {'<' if m[5] else '>='} {m[2] or 1}",
    ),
    (
        rf"{_OWNER}の(【\w+】)が({FORMULA})(以上|以下|未満)(?:の|である|だった)?",
        lambda m: f"{words.formula(f'{m[1]}の{m[2]}')} {_SIGNS[m[4]]} {words.formula(m[3])}",
    ),
    (
        r"対象の(【\w+】)があなた(?:の\1)?(?:より(?:も)?([低高])い|(以上|以下)の)",
        lambda m: f"{words.formula('対象の' + m[1])} {_SIGNS[m[2] or m[3]]} {words.formula(m[1])}",
    ),
    (
        r"あなたがこのメインプロセス(?:に|で|中に)(?:(\d)Sq以上)?移動(?:して(?:いる|いた|(いない))|した)",
        lambda m: f"Squares Moved {'<' if m[2] else '>='} {m[1] or 1}",
    ),
    (_COMPANY, _company),
)


def stated(text: str, owner: str = "あなた") -> str:
    """A condition such as "あなたが[隠密]状態の", without the word for "when"."""
    text = re.sub("^もし、?|すでに", "", text)
    if named := re.match(f"{_OWNER}[がの]", text):
        owner = named[1]
    elif owner != "あなた":
        # A later part that names nobody is about the same one as the first.
        text = owner + ("の" if text.startswith("【") else "が") + text
    if len(parts := re.split("で?、?かつ", text)) > 1:
        return both(*(stated(part, owner) for part in parts))
    if len(parts := re.split("か、|(?:場合)?、もしくは", text)) > 1:
        return " or ".join(stated(part, owner) for part in parts)
    for wording, (pattern, meaning) in product((text, f"あなたが{text}"), _TESTS):
        if found := re.fullmatch(pattern, wording):
            return meaning(found)
    raise Misfit
