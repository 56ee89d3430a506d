"""Nouns for what is given, held and taken away: statuses, tags, damage and Fate."""

import re
from dataclasses import dataclass

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    Act,
    Compare,
    Has,
    Node,
    Party,
    Role,
    Tag,
    about,
    any_of,
    negated,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Change, Damage, Mark, Ref, Status
from engine.rulesets.log_horizon.model.statuses import BAD, STATUSES
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS, OTHER_SPELLINGS, SUSTAINED

Thing = Status | Mark | Damage | Change

STATUS_NAMES = {word: name for word, name in OTHER_SPELLINGS.items() if name in STATUSES and not word.isascii()}
STATUS_NAMES |= {
    "未行動": "Pre-Action",
    "行動済": "Post-Action",
    "待機": "Standby",
    "シーンに存在しない": "Absent From Scene",
}
_STANDINGS = {"ヘイトトップ": "Hate Top", "ヘイトアンダー": "Hate Under"}
_OTHER_WORDS = {"プロップ": "Prop", "騎乗": "Riding"} | dict.fromkeys(
    ("選択したタグ", "選んだタグ", "選択した種別"), "Chosen"
)
GROUPS = {"BS": "Bad Status", "CS": "Combat Status"}
# In square brackets, but the names of other things.
_NO_TAG = re.compile("^奇襲$|による|判定$|攻撃$|ダメージ|スロット$|能力$|移動$(?<!^移動)|転移|^[A-Z]+$|^\\d")


@dataclass(frozen=True)
class Things(Node):
    items: tuple[Thing, ...]
    # Joined by "or".
    either: bool = False
    # A test is of each of them, and not of any.
    each: bool = False
    owner: Role = ""
    # They are those that the text has just given.
    this: bool = False
    # So many are picked from among them.
    picked: str = ""
    # The least rating that they have.
    least: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        """For things that are only named, with no rating and no condition."""
        named = [item for item in self.items if isinstance(item, Status | Mark)]
        ensure(len(named) == len(self.items) and not self.least)
        ensure(not any(isinstance(item, Status) and (item.amount or item.against or item.only) for item in named))
        return tuple(item.name for item in named)

    @property
    def ref(self) -> Ref:
        return Ref("tag" if isinstance(self.items[0], Mark) else "status", self.names)


JAPANESE.words("status_name", STATUS_NAMES)
JAPANESE.words("damage_type", terms.DAMAGE_TYPES)
rule("damage_kind", "<damage_type>ダメージ")
rule("damage_kind", r"\[<damage_type>ダメージ\]")
rule("and", "、?(?:もしくは|か(?![らつ])|or)、?", True)
rule("and", "と、?|、?および|[、・/]|(?=[\\[《〈【])", False)


def listing(symbol: str, item: str) -> None:
    """`symbol` is a run of `item`s: their values, and whether "or" joins them."""
    rule(f"next_{item}", f"<and><{item}>", lambda either, one: (either, one))
    rule(
        symbol,
        f"<{item}><next_{item}*>",
        lambda first, rest: ((first, *(one for _, one in rest)), any(either for either, _ in rest)),
    )


@JAPANESE("word", r"([^\[\]:()【】「」《》〈〉、・/&~]{1,14})")
def word(text: str) -> str:
    ensure(text not in STATUS_NAMES and text not in _STANDINGS and not _NO_TAG.search(text))
    return Tag(_OTHER_WORDS.get(text) or terms.tag(text))


rule("tag", r"\[<word>\]")
rule("tag", r"\[((?:武器|白兵|射撃|魔法|特殊)攻撃)\]", terms.tag)
listing("tags", "tag")

# What a Cancel or a Weakness is against.
rule("against", "全属性", ELEMENTS)
rule("against", "<damage_type>(?:ダメージ)?", lambda kind: (kind.title(),))
rule(
    "against",
    "至近(?:距離)?(以外)?(?:(?:から)?の(?:攻撃|ダメージ)|から)?",
    lambda far: ("Distant" if far else "Close",),
)
rule("against", "((?:武器|白兵|射撃|魔法|特殊)攻撃)", lambda tag: (terms.tag(tag),))
rule("against", "<tag>(?:ダメージ)?", lambda tag: (tag,))
rule("against", "<tag>以外(?:のダメージ)?", lambda tag: Act(without=(tag,)))
rule("against", r"(?!範囲攻撃)([^\[\]:()、・/]{1,8}?)以外(?:のダメージ)?", lambda text: Act(without=(word(text),)))
rule("against", "<damage_kind>以外", lambda kind: Act(without=(kind.title(),)))
rule(
    "against",
    r"(\d)Sq以(上|内)(?:(?:離れた|の)(?:位置|場所|Sq|距離|対象|相手|キャラクター))?からの攻撃",
    lambda n, how: Act(test=Compare("Distance", "<=" if how == "内" else ">=", n)),
)
rule("standing", "ヘイト(トップ|アンダー)", lambda place: "Hate Top" if place == "トップ" else "Hate Under")
rule("standing", "<status_name>(?:状態)?")


@JAPANESE("against", "<standing>(以外)?(?:の(?:キャラクター|対象|相手|敵|者|PC))?からの攻撃")
def _from_those_in_a_state(name: str, other: str | None) -> Act:
    test = Has("other", (name,))
    return Act(test=negated(test) if other else test)


rule("against", "<plain_party>からの(?:攻撃|ダメージ)", lambda party: with_other(party))
rule("against", "(?:あなたと)?(?:同じSqにいない|別のSq(?:にいる|の))(?:キャラクター|対象|相手)からの攻撃", ("Distant",))
rule("against", "(?:あなたと)?同じSq(?:(?:にいる|の)(?:キャラクター|対象|相手))?からの攻撃", ("Close",))
rule("against", "範囲攻撃以外", Act(without=("Area", "Wide", "Line")))
rule("against", "範囲攻撃", Act((("Area", "Wide", "Line"),)))
rule("against", "ヘイト(トップ|アンダー)", lambda place: _from_those_in_a_state(_STANDINGS[f"ヘイト{place}"], None))
rule("against", "<tag>プロップ", lambda tag: (f"{tag} Prop",))
rule("against", "<tag>プロップ、ギミックからのダメージ", lambda tag: (f"{tag} Prop", f"{tag} Gimmick"))
rule("against", "(?<!プロップ、)ギミックからのダメージ", ("Gimmick",))
rule("against", "<status_name>", lambda name: Act(test=Has("other", (name,))))
rule("against", "<word>", lambda tag: (tag,))
rule("against", "<act>", lambda act: _against_such(act))
rule("against", "<hurt>", lambda hurt: _against_such(hurt.act))
listing("againsts", "against")
rule("status_against", r"\(<againsts>\)", lambda listed: listed[0])
rule("status_rating", ":?<formula>")


def _against_such(act: Act) -> Act:
    ensure(act and not (act.by or act.which or act.span))
    return act


def with_other(party: Party) -> Act:
    """The actions that have such a one at their other end."""
    # Whoever has the tag of a kind is on that kind's side.
    side = party.side if party.side == "enemy" and isinstance(party.test, Has) else ""
    ensure(party.test is not None and party == Party(party.role, party.test).but(side=side) and party.role != "self")
    return Act(test=party.test and about(party.test, "other"))


@JAPANESE("single", r"\[<status_name><status_against?><status_rating?>\](?:状態)?")
def _status(name: str, against: tuple[tuple[str, ...] | Act, ...] | None, rating: str | None) -> Status:
    words = tuple(word for part in against or () if isinstance(part, tuple) for word in part)
    tests = [part for part in against or () if isinstance(part, Act)]
    if tests:
        return Status(name, rating or "", only=any_of(*[Act((words,))] * bool(words), *tests))
    return Status(name, rating or "", against=words)


rule("single", r"<status_name>\[(\d+)\]", Status)
rule("single", r"強度(\d+)の\[<status_name>\]", lambda rating, name: Status(name, rating))
rule("single", "【<status_name>】(?:状態)?", Status)
rule("single", "<status_name>状態", Status)
rule("single", "<standing>(?=の(?:キャラクター|対象|PC|場合|時))", Status)
rule("single", r"[\[【](ヘイトトップ|ヘイトアンダー)[\]】](?:状態)?", lambda name: Status(_STANDINGS[name]))
rule("single", "(?:(?:何らか|いずれか|任意)の|あらゆる)?(BS|CS)", lambda group: Status(GROUPS[group]))
rule("single", r"\[<word>\](?:タグ|状態)?", Mark)
rule("single", r"\[騎乗:([^\[\]]{1,12})\](?:状態)?", lambda mount: Mark(mount, mount=True))
rule("single", "(?:選択した|選んだ)タグ", Mark("Chosen"))
rule("single", "(?:選択した|選んだ)(?:BS|状態)", Status("Chosen"))
rule("single", r"\[封印\]タグを持つステータス", Status("Seal"))
rule("thing", "<single>")
rule("thing", "それ以外の(BS)(?:を?(\\d)つ)?", lambda group, count: Status(GROUPS[group], count=count or ""))
# What a Constant skill keeps up cannot be removed anyway.
rule("thing", "常時以外の<single>(?=を解除)")


@JAPANESE("thing", "<single><number>")
def _counted(thing: Status | Mark, number: Number) -> Thing:
    ensure(number.unit == "count" or (number.sign, number.unit) == ("x", ""))
    ensure(not number.bound and number.sign in ("", "x"))
    return thing.but(count=number.formula)


# Also "すべての".
rule("thing", "<number>の<single>", lambda number, thing: _counted(thing, number))
rule("damage_tags", "<tags>(?:タグ(?:を持つ|の付いた|を優先的に継承する|の)|属性の|の)?", lambda listed: listed[0])
rule("thing", "<formula>点?の?<damage_tags?><damage_kind>", lambda amount, tags, kind: Damage(amount, kind, tags or ()))
rule("thing", "<formula>[とに](?:等しい|同じ)(?:点数の|数値の|値の)?<damage_kind>", Damage)
rule("thing", r"<formula>[とに](?:等しい|同じ)強度の\[<status_name>\]", lambda rating, name: Status(name, rating))
rule("thing", "<damage_kind><formula>点?", lambda kind, amount: Damage(amount, kind))
rule("thing", "<damage_kind>", lambda kind: Damage("", kind))
rule("thing", "【因果力】<formula>点?", lambda amount: Change("fate", amount))
rule("thing", r"(\d+)点の【因果力】", lambda amount: Change("fate", amount))
rule("thing", "【因果力】", Change("fate", ""))
listing("thing_list", "thing")


@JAPANESE("bare_things", "<formula>点?の<damage_type>(?:ダメージ)?もしくは<damage_kind>")
def _either_damage(amount: str, first: str, second: str) -> Things:
    return Things((Damage(amount, first), Damage(amount, second)), either=True)


@JAPANESE("bare_things", "<tags>(?:の?タグを持つ)?(?:行動|特技)の効果(?=(?:すべて)?を(?:すべて)?(?:解除|失))")
def kept_up(listed: tuple[tuple[str, ...], bool]) -> Things:
    ensure(set(listed[0]) <= set(SUSTAINED))
    return Things(tuple(Status(tag) for tag in listed[0]))


rule("bare_things", "<thing_list>", lambda listed: Things(*listed))
rule(
    "bare_things",
    "<rateds>以外の(?:すべての)?BS",
    lambda but: Things(tuple(Status(name) for name in BAD if name not in but[0])),
)
rule("bare_things", "<thing_list>の?(?:いずれか|どちらか)(?:1つ)?", lambda listed: Things(listed[0], either=True))
rule("bare_things", "<thing_list>(?:タグ)?の?両方", lambda listed: Things(listed[0], each=True))
rule(
    "bare_things",
    "<thing_list>(?:のうち|から)(?:いずれか)?<formula>[つ個]",
    lambda listed, count: Things(listed[0], picked=count),
)
rule("bare_things", r"強度が?(\d+)以上の<single>", lambda least, thing: Things((thing,), least=least))
rule("things", "<owner?><bare_things>", lambda owner, things: things.but(owner=owner or ""))
rule(
    "things",
    "(?:これらの|この(?:特技|攻撃|効果)による|(?:この(?:特技|攻撃|効果)(?:で|によって))?(?:与え[たる]|得[たる]|受けた)|この|その)<bare_things>",
    lambda things: things.but(this=True),
)

JAPANESE.words("ref", dict.fromkeys(("この効果", "これ", "この状態", "これらの効果", "その効果", "この修正"), Ref()))
JAPANESE.words(
    "ref",
    dict.fromkeys(
        ("このペナルティ", "このボーナス", "この特技の効果", "この変更", "効果", "これら", "【行動力】の変更"), Ref()
    ),
)
JAPANESE.words("ref", {"このタグ": Ref("tag"), "この追加効果": Ref("rider")})
rule(
    "things",
    "この(弱点|軽減|障壁|追撃|衰弱|再生|硬直|放心|萎縮|惑乱|重篤)",
    lambda name: Things((Status(STATUS_NAMES[name]),), this=True),
)
rule("ref", "この(?:特技(?:による|の))?移動|移動方法|移動", Ref("move"))
rule("ref", "(?:この|その|この(?:特技|攻撃)(?:による|の))(?:直接)?ダメージ", Ref("damage"))
