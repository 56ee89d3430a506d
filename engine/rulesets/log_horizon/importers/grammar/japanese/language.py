"""Japanese text in sentences and riders, and how a sentence that was not read bears on the others."""

import re
from collections.abc import Iterator

from engine.rulesets.log_horizon.importers.grammar.compiler import Language, Passage
from engine.rulesets.log_horizon.importers.grammar.japanese import (
    amendments,
    conditions,
    effects,
    frames,
    modifiers,
    movement,
    nearby,
    spelling,
    summoning,
    triggers,
    uses,
    words,
)

_DAMAGE = re.compile(
    rf"(?:^|(?<=[てし、後にはと]))({words.FORMULA}点?の?{words.DAMAGE_TYPE}ダメージ)"
    r"(?=(?:(?:と、?|、|および)[\[「\d][^を]*)?を(?:\d[つ個])?(与え|受け)(?:る?[、(]|る?$|て(?!い)|(?<=与え)[^るたらずなて]))"
)
_BESIDES = re.compile(r"(?:\[[^\[\]]+\](?:\d[つ個])?)*[と、]*$")
_OCCASION = re.compile("^.*使用(?:でき|し|可能で)、")
# Whoever a clause gives something to, unless it is the target, a place or a time.
_ANOTHER_PARTY = re.compile(r"対象は|(?<!対象)(?<!対象\d体)(?<!Sq)(?<![置前後時ら座])に(?:、|$|\[(?!..移動|瞬間))")
_DESCRIBED = re.compile(r"(?<!あなた)(?:キャラクター|敵|PC|者)(?:すべて|全員|\d体|\([^()]*\)|」)*に$")
_NOTATION = re.compile(r"[【\[〔]|[+-]\d|\d[点D]|Sq|あなた|この(?:効果|特技)|専用。?$")
_RULE_WORDS = re.compile(
    r"《|\d回|対象|シーン|ラウンド|プロセス|GM|判定|タグ|SR|CR|[BCL]S|ロール|ステータス"
    "|この(?:アイテム|武器)|累積|無効|解除する|解除され|として扱|取得|エネミー|プロップ"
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


def is_flavour(sentence: str, below: bool) -> bool:
    """Rules come on an item's first line. The description `below` it may speak of the game without being one."""
    text = spelling.normal(sentence)
    return not (_NOTATION.search(text) or (not below and _RULE_WORDS.search(text)))


def _damage_in(sentence: str, described: bool) -> tuple[str, str] | None:
    if (found := _DAMAGE.search(sentence)) is None:
        return None
    before = _OCCASION.sub("", sentence[: found.start()])
    lead = _BESIDES.sub("", before, count=1)
    if described:
        lead = _DESCRIBED.sub("対象に", lead)
    joined = before.endswith("、") or re.search("(?:^|[てし後に、])$", lead)
    fits = lead == "対象は" if found[2] == "受け" else joined and not _ANOTHER_PARTY.search(lead)
    return (lead, f"{found[1]}を与える") if fits else None


JAPANESE = Language(
    clauses=[
        clause
        for part in (uses, amendments, summoning, movement, modifiers, effects, frames, triggers, nearby)
        for clause in part.clause.known
    ],
    passages=passages,
    normal=spelling.normal,
    rider=conditions.rider,
    damage_in=_damage_in,
    conditional=re.compile(
        "場合|なら(?!ない)|れば(?!ならない)|たら|(?<!この)(?<!同)時(?!に1回でも|に同じ|に通過|まで|移動|点)"
        "|限り|のみ|二次|ない(?!$|[^、]{0,12}を対象)|代わり|ではなく|ごと|につき|支払|クリンナップ"
        "|ラウンド|「[^」]*$"
    ),
    goes_on=re.compile("その後|さらに|そして|この時|そう"),
    governs=re.compile(
        r"効果を発揮する$|場合のみ効果|二次対象|を対象に機能|いずれかを選択|^(?!コストとして).*支払(?:う|ってもよい)$"
    ),
    sets_scene=re.compile(r"使用(?:する|できる|し、)|を対象と(?:する|して)|対象に(?:選択)?でき|選択する|選ぶ"),
    qualifies=re.compile(
        r"^(?:ただし|この時|これ|その|この(?!エネミー|特技|メインプロセス|ラウンド|攻撃|ダメージ|行動))"
        "|この効果"
    ),
    replaces=re.compile(
        r"ではなく|代わりに|与えず|上書きせず|振り分け|効果[をは]発揮(?:しない|されない)|その数は|\[~|なくなる$|算出"
        "|(?:これ|効果)を無[効視]|免れ|受けなくてもよ"
    ),
)
