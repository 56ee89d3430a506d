"""Japanese text as passages of sentences, and the cue words by which an unread sentence bears on the others."""

import re
from functools import lru_cache
from types import ModuleType

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.rules_text.japanese import (
    attacks,
    benefits,
    changes,
    circumstances,
    conditions,
    descriptions,
    events,
    exemptions,
    forfeits,
    idioms,
    lexer,
    moves,
    occasions,
    permissions,
    predicates,
    sentences,
    spans,
    summons,
    uses,
)
from engine.rulesets.log_horizon.importers.rules_text.japanese.restatements import completed, restated
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Bearing, Clause, Passage, Sentence, Text

# Importing them adds their rules to the grammar. The order counts: "when it falls" is a moment before it is an end.
RULES: tuple[ModuleType, ...] = (attacks, benefits, changes, conditions, events, forfeits, idioms)
RULES += (
    circumstances,
    descriptions,
    exemptions,
    moves,
    occasions,
    permissions,
    predicates,
    sentences,
    spans,
    summons,
    uses,
)

_CUES = {
    Bearing.GOVERNS: (
        "効果を発揮する$|場合のみ効果|二次対象|を対象に機能|いずれかを選択|^(?!コストとして).*支払(?:う|ってもよい)$"
    ),
    Bearing.SETS_SCENE: "使用(?:する|できる|し、)|を対象と(?:する|して)|対象に(?:選択)?でき|選択する|選ぶ",
    Bearing.QUALIFIES: "^(?:ただし|この時|これ|その|この(?!特技|メインプロセス|ラウンド|攻撃|ダメージ|行動))|この効果",
    Bearing.REPLACES: (
        r"ではなく|代わりに|与えず|上書きせず|振り分け|効果[をは]発揮(?:しない|されない)|その数は|\[~|なくなる$|算出"
        "|(?:これ|効果)を無[効視]|無効にできる|免れ|受けなくてもよ"
    ),
}
_BLOW = re.compile(
    r"(?:^|(?<=[てし、後にはと]))((?:\[[^。]{1,60}?\]|\d+)点?の?(?:物理|魔法|貫通|直接)ダメージ)"
    r"(?=(?:(?:と、?|、|および)[\[「\d][^を]*)?を(?:\d[つ個])?(与え|受け)(?:る?[、(]|る?$|て(?!い)|(?<=与え)[^るたらずなて]|ると(?:とも|同時)))"
)
_BESIDES = re.compile(r"(?:\[[^\[\]]+\](?:\d[つ個])?)*[と、]*$")
_OCCASION = re.compile("^.*使用(?:でき|し|可能で)、")
# Whoever a clause gives something to, unless it is the target, a place or a time.
_ANOTHER_PARTY = re.compile(r"対象は|(?<!対象)(?<!対象\d体)(?<!Sq)(?<![置前後時ら座])に(?:、|$|\[(?!..移動|瞬間))")
_DESCRIBED = re.compile(r"(?<!あなた)(?:キャラクター|敵|PC|者)(?:すべて|全員|\d体|\([^()]*\)|」)*に$")
_CONDITIONAL = re.compile(
    "場合|なら(?!ない)|れば(?!ならない)|たら|(?<!この)(?<!同)時(?!に1回でも|に同じ|に通過|まで|移動|点)"
    "|限り|のみ|二次|ない(?!$|[^、]{0,12}を対象)|代わり|ではなく|ごと|につき|支払|クリンナップ|ラウンド|「[^」]*$"
)
_GOES_ON = re.compile("その後|さらに|そして|この時|そう")
_NAMED_TAGS = re.compile(r"((?:\[[^\[\]:]{1,14}\](?:と|もしくは|および|か|、)?){1,12})タグ")
_DESCRIBED_STATES = re.compile(r"\[([^\[\]:]{1,14})\]状態(?:は[BCLO]Sとして|の間)")
_NOTATION = re.compile(r"[【\[〔]|[+-]\d|\d[点D]|Sq|あなた|この(?:効果|特技)|専用。?$")
_RULE_WORDS = re.compile(
    r"《|\d回|対象|シーン|ラウンド|プロセス|GM|判定|タグ|SR|CR|[BCL]S|ロール|ステータス"
    "|この(?:アイテム|武器)|累積|無効|解除する|解除され|として扱|取得|エネミー|プロップ"
)


def read(text: str, targets_in_text: bool) -> Text:
    passages = []
    for heading, body in lexer.passages(text):
        riders = JAPANESE.parse("heading", lexer.normal(heading)) if heading else ()
        read_so_far: list[Sentence] = []
        for original in lexer.sentences(body):
            read_so_far.append(_sentence(original, read_so_far, targets_in_text))
        passages.append(Passage(heading, riders, tuple(read_so_far) or (Sentence(""),) * bool(heading)))
    return Text(tuple(passages), tags_named(text))


def tags_named(text: str) -> frozenset[str]:
    """Those that it calls tags in so many words, and the states of its own whose rules it gives."""
    text = lexer.normal(text)
    named = [word for listed in _NAMED_TAGS.findall(text) for word in re.findall(r"\[(.+?)\]", listed)]
    return frozenset(map(terms.tag, (*named, *_DESCRIBED_STATES.findall(text))))


def is_flavour(sentence: str, below: bool) -> bool:
    """Rules come on an item's first line. The description `below` it may speak of the game without being one."""
    text = lexer.normal(sentence)
    return not (_NOTATION.search(text) or (not below and _RULE_WORDS.search(text)))


@lru_cache(maxsize=2048)
def _clauses(sentence: str) -> tuple[Clause, ...]:
    parts = [_parsed(part) for part in lexer.with_asides(sentence)]
    if not (parts and all(parts)):
        return ()
    said, *asides = parts
    # An aside is no part of its sentence's conditions.
    clauses = (*said, *(one for first, *rest in asides for one in (first.but(link="apart"), *rest)))
    return tuple(clause.but(label=_label(sentence, clause)) for clause in clauses)


def _parsed(part: str) -> tuple[Clause, ...]:
    return next((said for form in restated(part) if (said := JAPANESE.parse("sentence", form))), ())


def _label(sentence: str, clause: Clause) -> str:
    """The end of the sentence is where Japanese says what is done."""
    words = re.split("か、?(?:もしくは)?(?![らつ])" if clause.link == "or" else "、", lexer.with_asides(sentence)[0])[
        -1
    ]
    return re.sub(r"[^\w+-]|(?:して)?も?よい$", "", words)[-30:]


def _sentence(original: str, earlier: list[Sentence], targets_in_text: bool) -> Sentence:
    text = lexer.normal(original)
    bearing = Bearing.NONE
    for flag, cue in _CUES.items():
        bearing |= flag if re.search(cue, text) else Bearing.NONE
    leads = [lexer.normal(one.text) for one in earlier] if _GOES_ON.match(text) else []
    whole = completed(text, lexer.normal(earlier[-1].text)) if earlier else text
    return Sentence(original, _clauses(whole), bearing, _blow(text, leads, targets_in_text))


def _blow(sentence: str, leads: list[str], targets_in_text: bool) -> tuple[Clause, ...]:
    """Whoever uses an attack picks its targets, so the words around its damage may stay unread, if none is an "if"."""
    if (found := _BLOW.search(sentence)) is None:
        return ()
    before = _OCCASION.sub("", sentence[: found.start()])
    lead = _BESIDES.sub("", before, count=1)
    if targets_in_text:
        lead = _DESCRIBED.sub("対象に", lead)
    joined = before.endswith("、") or re.search("(?:^|[てし後に、])$", lead)
    fits = lead == "対象は" if found[2] == "受け" else joined and not _ANOTHER_PARTY.search(lead)
    return _clauses(f"対象に{found[1]}を与える") if fits and not any(map(_CONDITIONAL.search, (*leads, lead))) else ()
