"""Japanese text in sentences and riders, and how a sentence that was not read bears on the others."""

import re
from collections.abc import Iterator

from engine.rulesets.log_horizon.importing.grammar.compiler import Language, Passage
from engine.rulesets.log_horizon.importing.grammar.japanese import (
    amendments,
    conditions,
    effects,
    frames,
    modifiers,
    movement,
    uses,
    words,
)

# Whoever uses an attack picks its targets, so words on who they are may stay unread.
_AIM = "(?:(?:(?!場合|なら|二次|ない).){2,60}を対象(?:に|として)、?|(?:あなたは)?対象に)?"
_DAMAGE = re.compile(rf"{_AIM}({words.FORMULA}点?の{words.DAMAGE_TYPE}ダメージ)(?=と|を与え(?:、|て|た後|る、|る$))")
_RULES = re.compile(
    r"[【\[〔《]|[+-]\d|\d[回点D]|Sq|あなた|対象|この(?:効果|特技|アイテム|武器)|専用|シーン[終開]|ラウンド|GM|判定|タグ"
)


def passages(text: str) -> list[Passage]:
    main, *riders = re.split(r"((?:〔[^〔〕]*〕)+)", text)
    found = [Passage("", tuple(sentences(main)))]
    for heading, body in zip(riders[::2], riders[1::2], strict=True):
        found.append(Passage(heading, tuple(sentences(body)) or ("",)))
    return found


def sentences(text: str) -> Iterator[str]:
    """A full stop inside a quotation or an aside ends nothing."""
    for sentence in re.findall(r"(?:「[^「」]*」|[（(][^（()）]*[）)]|[^。])+。?", text):
        if sentence.strip("。 \n\u3000"):
            yield sentence.strip()


def is_flavour(sentence: str) -> bool:
    return not _RULES.search(words.normal(sentence))


def _opening_damage(sentence: str) -> str | None:
    found = _DAMAGE.match(sentence)
    return found and f"{found[1]}を与える"


JAPANESE = Language(
    clauses=[
        clause for part in (uses, amendments, movement, modifiers, effects, frames) for clause in part.clause.known
    ],
    passages=passages,
    normal=words.normal,
    rider=conditions.rider,
    opening_damage=_opening_damage,
    governs=re.compile(r"効果を発揮する$|場合のみ効果|二次対象|を対象に機能|いずれかを選択|支払(?:う|ってもよい)$"),
    sets_scene=re.compile(r"使用(?:する|できる|し、)|を対象と(?:する|して)|対象に(?:選択)?でき|選択する|選ぶ"),
    qualifies=re.compile(
        r"^(?:ただし|この時|これ|その|この(?!エネミー|特技|メインプロセス|ラウンド|攻撃|ダメージ|行動))"
        "|この効果"
    ),
    replaces=re.compile(
        r"ではなく|代わりに|与えず|上書きせず|振り分け|効果[をは]発揮(?:しない|されない)|その数は|\[~|なくなる$|算出"
    ),
)
