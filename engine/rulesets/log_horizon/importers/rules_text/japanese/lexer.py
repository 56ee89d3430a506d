"""Brackets: where riders, sentences and asides begin and end. And one spelling for each word."""

import re
from collections.abc import Iterator

from engine.core.reading import tidy

# fmt: off
_SPELLINGS = {
    "あたえ": "与え", "行な": "行", "おこな": "行", "うけ": "受け", "もつ": "持つ", "をもち": "を持ち",
    "をもっ": "を持っ", "をもた": "を持た", "良い": "よい", "良く": "よく", "あつか": "扱", "とき": "時",
    "ひとつ": "1つ", "一つ": "1つ", "ふたつ": "2つ", "二つ": "2つ", "みっつ": "3つ", "三つ": "3つ", "よっつ": "4つ",
    "一回": "1回", "一体": "1体", "一度": "1度", "全て": "すべて", "失な": "失", "うしな": "失", "済み": "済",
    "ひとし": "等し", "かわりに": "代わりに", "替わりに": "代わりに", "このエネミー": "あなた",
    "このエネミー自身": "あなた", "このキャラクター": "あなた", "自分": "あなた", "自分自身": "あなた",
    "あなた自身": "あなた", "このギミック": "あなた", "状態]": "]状態", "バッドステータス": "BS",
    "コンバットステータス": "CS", "おなじ": "同じ", "みて": "見て", "出来": "でき", "居る": "いる", "居た": "いた",
    "居な": "いな", "なんらか": "何らか", "まえに": "前に", "にに": "に", "sq": "Sq", "SQ": "Sq", "再使用": "再利用",
    "別Sq": "別のSq", "異なるSq": "別のSq", "同一Sq": "同じSq", "同Sq": "同じSq", "委縮": "萎縮", "用いる": "使う",
    "つかう": "使う", "をえる": "を得る", "つねに": "常に", "更に": "さらに", "ただちに": "即座に", "直ちに": "即座に",
    "すぐさま": "即座に", "即時に": "即座に", "そのあと": "その後", "たあと": "た後", "または": "もしくは",
    "又は": "もしくは", "あるいは": "もしくは", "ないし": "もしくは", "及び": "および", ",": "、", "をを": "を",
    "既に": "すでに", "と共に": "とともに", "無い": "ない", "毎に": "ごとに", "る度に": "るたびに",
    "構わない": "よい", "かまわない": "よい", "てもいい": "てもよい", "ダメ―ジ": "ダメージ", "ダメ-ジ": "ダメージ",
    "のタグを": "タグを", "タグのつい": "タグの付い", "をふる": "を振る", "をふり": "を振り", "振りなお": "振り直",
    "であれば": "なら", "ならば": "なら", "ていれば": "ているなら", "のなら": "なら",
    "ならなず": "ならず", "様に": "ように", "あいだ": "間", "発動": "発揮",
    "すぐに": "即座に", "追加で": "さらに", "一切": "", "いかなる": "あらゆる",
    "シーン上": "シーン", "全回復": "すべて回復",
    "いけない": "ならない", "×": "x", "*": "x", "ヘイト値": "ヘイト", "場合ば": "場合",
}
# fmt: on
_NAME = "《[^《》]*》|〈[^〈〉]*〉"
_RESPELT = re.compile("|".join((_NAME, *map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))))
_FORMS = [
    (re.compile(pattern), form)
    for pattern, form in (
        (r"(?<=\d)[dD]6?(?![\dA-Za-z])", "D"),
        (r"(?:(?<![ァ-ヶ])|(?<=ヘイト))ー(?=[\d\[【])", "-"),
        ("(?<=[たうるの])際", "時"),
        ("なければ(?!なら)", "ないなら"),
        ("状態で(?=のみ|は(?:使用|実行))", "状態の時"),
        (r"(対象|あなた)[にが](\[[^\[\]]+\]タグ)([^。]*)そのタグの数", r"\1に\2\3\1の\2の数"),
        ("「(.+ない状態)」[とに]なる", r"\1になる"),
        ("(?<=[高低き多])ければ", "いなら"),
        # "Not but" is "only".
        (
            r"しか((?:使用|実行|選択|指定|対象に|対象に選択|配置)でき)(ない|ず)",
            lambda m: f"のみ{m[1]}{'る' * (m[2] != 'ず')}",
        ),
        # Scraping has lost some brackets and doubled others.
        (r"\[(\d+\+\dD)(?=の..ダメージ)", r"[\1]"),
        (r"^\[?(コストとして)(?=疲労)", r"\1["),
        (r"^の?エネミー(?=以外の対象)", "あなた"),
    )
]
_CLOSERS = {"(": ")", "（": "）", "「": "」", "[": "]", "［": "］"}
# An aside says something in words. Other round brackets belong to formulas, statuses and data blocks.
_ASIDE = re.compile(r"^最低\d+$|が(?:選択|指定|決定)$|(?:[うるい]|なる)。?$")


def passages(text: str) -> Iterator[tuple[str, str]]:
    """Each heading with its body. The first has no heading."""
    main, *riders = re.split(r"((?:〔[^〔〕]*〕)+)", text)
    yield "", main
    yield from zip(riders[::2], riders[1::2], strict=True)


def sentences(text: str) -> Iterator[str]:
    """A full stop inside a quotation or an aside ends nothing."""
    for sentence in re.findall(r"(?:「[^「」]*」|[（(][^（()）]*[）)]|[^。])+。?", text):
        if sentence.strip("。 \n\u3000_＿"):
            yield sentence.strip()


def normal(sentence: str) -> str:
    text = _RESPELT.sub(lambda found: _SPELLINGS.get(found[0], found[0]), tidy(sentence).replace(" ", ""))
    for pattern, form in _FORMS:
        text = pattern.sub(form, text)
    if text.startswith("[") and text.count("[") == text.count("]") + 1:
        text = text[1:]
    return text.rstrip("。.、")


def with_asides(sentence: str) -> list[str]:
    """The sentence without its asides, and then each sentence of them."""
    kept, asides, start = "", [], 0
    waiting: list[tuple[str, int]] = []
    for index, character in enumerate(sentence):
        if character in _CLOSERS:
            waiting.append((_CLOSERS[character], index))
        elif waiting and character == waiting[-1][0]:
            opened = waiting.pop()[1]
            if character == ")" and not waiting and _ASIDE.search(inner := sentence[opened + 1 : index]):
                kept, start = kept + sentence[start:opened], index + 1
                asides += inner.split("。")
    return [part for part in (kept + sentence[start:], *asides) if part]
