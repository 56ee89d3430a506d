"""Japanese words and phrases: one spelling for each, and what formulas, statuses and tags come to."""

import re

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, ensure
from engine.rulesets.log_horizon.importers.grammar.formulas import any_of, formula_pattern, tidy_formula
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import STATUSES
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS, OTHER_SPELLINGS

WHO = "(?:あなた|自身|対象)"
DO = "(?:する|して|し|される|され)"
MAY = "(?:(?:し|させ|行っ)ても?よ[いく]|できる|行える)"
BECOME = "(?:[にと](?:なる|なり)|に変更(?:して使用する|される|され|する|して|し|となる)|[にと]する|にし|として扱[うい])"
COUNT = r"(?:\d{1,2}|\[SR(?:[+x×]\d)?\])"
MOVES = {"通常移動": "normal", "即時移動": "safe", "瞬間転移": "teleport"}
DAMAGE_TYPE = any_of(terms.DAMAGE_TYPES)

STATUS_NAMES = {word: name for word, name in OTHER_SPELLINGS.items() if name in STATUSES and not word.isascii()}
STATUS_NAMES |= {"未行動": "Pre-Action", "行動済": "Post-Action", "待機": "Standby"}
_TRAITS = STATUS_NAMES | {"ヘイトトップ": "Hate Top", "ヘイトアンダー": "Hate Under", "エネミー": "Enemy"}
STATUS_NAME = any_of(STATUS_NAMES)
_AND = "(?:、|と|および|もしくは|ないし|か)?"
PLAIN_STATUSES = rf"\[{STATUS_NAME}\](?:{_AND}\[{STATUS_NAME}\])*"
TAG = r"\[[^\[\]:()【】、]{1,12}\]"
TAGS = rf"{TAG}(?:{_AND}{TAG})*"
NAMES = rf"《[^《》]+》(?:{_AND}《[^《》]+》)*"
UNIT_NAMES = rf"〈[^〈〉、]+〉(?:{_AND}〈[^〈〉、]+〉)*"

_NAMED = {f"【{word}】": name for word, name in terms.FIGURES.items() if name != "inventory_slots"}
_NAMED |= {"【HP】": "HP", "【ヘイト】": "Hate", "【因果力】": "Fate", "CR": "CR"}
_NAMED |= {f"[{word}]の強度": name for word, name in STATUS_NAMES.items() if name in RATED}
_VALUES = {"SR": "SR", "対象の数": "Targets", "武器の【攻撃力】": "Weapon Attack"}
_VALUES |= {owner + word: name for word, name in _NAMED.items() for owner in ("", "あなたの")}
_VALUES |= {owner + word: f"Target {name}" for word, name in _NAMED.items() for owner in ("対象の", "対象が持つ")}
_VALUES |= {
    "あなたが装備している[盾]1つの【物理防御力】": "Shield Defense",
    "あなたが装備している[盾]1つの【魔法防御力】": "Shield Magic Defense",
    "あなたのいるSqから対象のいるSqまでのSq数": "Distance",
    "この特技で移動したSq数": "Target Squares Moved",
    "ラウンド数": "Round",
}
_VALUES |= dict.fromkeys(("あなたから対象までのSq数", "対象までのSq数", "対象との距離", "対象までの距離"), "Distance")
for _owner, _prefix in (("あなた", ""), ("対象", "Target ")):
    _VALUES |= {f"{_owner}{has}BSの数": f"{_prefix}Bad Statuses" for has in ("の", "が受けている", "の受けている")}
    _VALUES |= {f"{_owner}{has}コネクションの数": f"{_prefix}Connections" for has in ("の", "が持つ", "の持つ")}
_VALUES |= {
    f"{owner}このメインプロセス{during}移動したSq数": "Squares Moved"
    for owner in ("", "あなたが")
    for during in ("に", "で", "中に")
}
_VALUE = re.compile(any_of(_VALUES))
_OTHERS = rf"(?:あなたと同じSq|シーン)にいる、?(?:あなたを除いた|あなた以外の|他の){TAG}タグを持つエネミーの数"
FORMULA = formula_pattern(rf"{_VALUE.pattern}|{_OTHERS}|\(最大\d+\)")
SIGNED = rf"(?=[+-]){FORMULA}"
STATUS = rf"\[(?P<name>{STATUS_NAME})(?:\((?P<against>(?:[^():]|\([^()]*\))+)\))?(?::(?P<rating>{FORMULA}))?\](?:状態)?"

_STATS = {
    f"{opening}{word}{closing}": name
    for word, name in terms.FIGURES.items()
    for opening, closing in ("【】", "「」", "[]")
}
_STATS |= {word: name for word, name in terms.FIGURES.items() if not word.isascii()}
for _word, _name in terms.ATTRIBUTES.items():
    _STATS |= dict.fromkeys((f"【{_word}値】", f"【{_word}】の達成値", f"[{_word}判定]"), _name)
_STATS |= {"[命中判定]": "hit", "[攻撃判定]": "hit", "[防御判定]": "dodge", "射程": "range", "移動距離": "move"}
_STATS |= dict.fromkeys(
    ("ダメージロール", "ダメージロールの結果", "ダメージ", "与えるダメージ", "[ダメージロール]"), "damage"
)
_STATS |= {check: _STATS[f"[{check}]"] for check in ("命中判定", "攻撃判定", "防御判定", "回避判定", "抵抗判定")}
_STATS |= dict.fromkeys(("回復量", "【HP】回復量", "【HP】の回復量"), "healing")
_STATS |= dict.fromkeys(("判定", "判定の達成値", "達成値", "すべての判定", "あらゆる判定"), "checks")
_STATS |= dict.fromkeys(("ヘイト上昇値", "ヘイトコスト"), "hate_cost")
_DEFENSES = ("防御力", "【防御力】")
STAT = any_of((*_STATS, *_DEFENSES))
STATS = rf"{STAT}(?:(?:、|と|および)?{STAT})*"


_NO_TAG = re.compile(
    r"[のをがにではとも\d():「【]|ない|以[上下外内]|^[非未]|状態|判定|能力|スロット|移動|転移|BS|CS|LS|Sq"
    "|至近|隣接|単体|範囲|直線|攻撃$|ダメージ|属性|物理|貫通|味方|^敵|装備"
)


def who(word: str) -> str:
    return TARGET if word == "対象" else SELF


def formula(text: str) -> str:
    text = re.sub(_OTHERS, lambda found: count_of(found[0], bracketed(found[0])), text)
    text = re.sub(r"[(\[]([^()\[\]]+)\(最大(\d+)\)[)\]]", r"min(\1, \2)", text)
    return tidy_formula(_VALUE.sub(lambda found: _spoken(_VALUES[found[0]]), text))


def count_of(place: str, kinds: list[str]) -> str:
    """The formula for how many others of these kinds are in the scene or the square."""
    return f"Count({'Scene' if 'シーン' in place else 'Square'}: {', '.join(kinds)})"


def _spoken(name: str) -> str:
    return " ".join(
        word.upper() if word.isupper() or word == "hp" else word.capitalize() for word in re.split("[_ ]", name)
    )


def stats(text: str) -> list[str]:
    named = (("物理防御力", "魔法防御力") if word in _DEFENSES else (word,) for word in re.findall(STAT, text))
    return [_STATS[word] for meant in named for word in meant]


def bracketed(text: str) -> list[str]:
    """Statuses and tags, in this table's words."""
    return [trait(word) for word in re.findall(r"\[([^\[\]]+)\]", text)]


def all_of(text: str) -> list[str]:
    """For a list that is given or taken whole: with "or" in it, someone would have to choose."""
    ensure(not re.search(r"\](?:もしくは|ないし|か)\[", text))
    return bracketed(text)


def trait(word: str) -> str:
    """Particles, numbers and the words for other rules show a phrase that is no tag."""
    known = _TRAITS.get(word) or terms.tag(word)
    ensure(not _NO_TAG.search(known))
    return known


def actions(text: str) -> list[str]:
    return [terms.BASIC_ACTIONS.get(name, name) for name in re.findall("《([^《》]+)》", text)]


def status(name: str, against: str = "", rating: str = "") -> Json:
    fields = {"status": STATUS_NAMES[name]} | ({"rating": formula(rating)} if rating else {})
    against = against.replace("全属性", "、".join(ELEMENTS))
    parts = re.split(r"[、・/]|もしくは|および|(?<=\])(?=\[)", against) if against else []
    if any(map(_attacker, parts)):
        # A status names only tags. For anything else it is kept up just while the condition holds.
        ensure(name in ("軽減", "弱点"))
        return fields | {"only": " or ".join(_attacker(part) or f"Damage: {_damage_word(part)}" for part in parts)}
    return fields | ({"status": f"{STATUS_NAMES[name]} ({', '.join(map(_damage_word, parts))})"} if parts else {})


def _attacker(text: str) -> str:
    """A condition on an attack that is more than a tag of it, if the text is one."""
    who = "(?:の(?:キャラクター|対象|相手|敵|PC))?からの攻撃"
    if found := re.fullmatch(rf"【?ヘイト】?が?(\d+)以([上下]){who}", text):
        return f"Target Hate {'>=' if found[2] == '上' else '<='} {found[1]}"
    if found := re.fullmatch(rf"\[?(ヘイトトップ|ヘイトアンダー|{STATUS_NAME})\]?(?:状態)?(以外)?{who}", text):
        return f"{'not ' if found[2] else ''}Target: {trait(found[1])}"
    if found := re.fullmatch(r"(\d+)Sq以(上離れた|内の)(?:相手|対象|キャラクター|位置)からの攻撃", text):
        return f"Distance {'<=' if found[2] == '内の' else '>='} {found[1]}"
    if found := re.fullmatch(r"あなたより(【\w+】)が([低高])い(?:相手|対象|キャラクター)からの攻撃", text):
        return f"{formula('対象の' + found[1])} {'<' if found[2] == '低' else '>'} {formula(found[1])}"
    if (found := re.fullmatch(r"(.+)以外(?:のダメージ)?", text)) and "至近" not in text:
        return f"not Damage: {_damage_word(found[1])}"
    return ""


def _damage_word(text: str) -> str:
    if found := re.fullmatch(rf"({DAMAGE_TYPE})(?:ダメージ)?", text):
        return terms.DAMAGE_TYPES[found[1]].title()
    if found := re.fullmatch(r"至近(?:距離)?(以外)?(?:(?:から)?の攻撃|から)?", text):
        return "Distant" if found[1] else "Close"
    ensure("以外" not in text and "ヘイト" not in text)
    return trait(text.removesuffix("ダメージ").strip("[]"))
