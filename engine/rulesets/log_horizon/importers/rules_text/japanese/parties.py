"""Nouns for characters and places: any run of modifiers before a head."""

import re
from dataclasses import fields
from functools import reduce

from engine.core.errors import Unreadable
from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.rules_text.grammar import Misfit, ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import listing
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    THAT,
    Aim,
    Compare,
    Event,
    Has,
    Party,
    Place,
    Present,
    Rider,
    Role,
    Test,
    all_of,
    negated,
    roles_in,
)

_LINES = {"対象": ("target", blocks.target), "射程": ("range", blocks.reach), "タイミング": ("timing", blocks.timing)}


def line(name: str, text: str) -> str:
    try:
        value = _LINES[name][1](text)
    except Unreadable:
        raise Misfit from None
    ensure(value != "Refer")
    return value


@JAPANESE("aim", "((?:「(?:対象:|射程:|タイミング:|広範囲|範囲|直線)[^「」]{0,40}」、?)+)")
def _aim(text: str) -> Aim:
    lines = {}
    for part in text.strip("「」、").replace("」、「", "/").replace("」「", "/").split("/"):
        name, _, value = part.rpartition(":")
        ensure((name := name or "対象") in _LINES and _LINES[name][0] not in lines)
        lines[_LINES[name][0]] = line(name, value)
    return Aim().but(**lines)


def merged(first: Party, second: Party) -> Party:
    """Each says what the other leaves unsaid."""
    changes: dict[str, object] = {"test": all_of(first.test, second.test)}
    for name in (one.name for one in fields(Party) if one.name != "test"):
        if (value := getattr(second, name)) != getattr(SOMEONE, name):
            ensure(getattr(first, name) in (value, getattr(SOMEONE, name)))
            changes[name] = value
    return first.but(**changes)


def beside(party: Party, who: Role = "") -> Party:
    """Those of the party who share someone's square."""
    ensure(party.role == "anyone")
    return merged(party, Party(place=Place(who, 0, 0))).but(besides="object")


# "You and the target" stands for two clauses.
BOTH = Party("target", besides="target")
_SITE = "(?:の?任意の|の|にある)?(?:位置|Sq|場所)"
rule(
    "place",
    "<role>(?:と同じ|[のが](?:いる|(?<=あなた[のが])いた|存在する|移動(?:終了)?した)|の)(?:Sq|場所)",
    lambda who: Place(who, 0, 0),
)
rule("place", "(?:同じ|いまいる|今いる|現在いる|現在の)(?:Sq|場所)|(?:あなたの)?至近(?:距離)?", Place("self", 0, 0))
rule("place", "二次対象と同じSq", Place("anyone", 0, 0))
rule("place", "<role>と同じ位置", lambda who: Place(who, 0, 0))
rule("place", "対象(?:の(?:いる)?Sq)?[とにの]隣接(?:した|する)?(?:任意の)?Sq", Place("target", 1, 1))
rule("place", "(?:あなたと)?同じSq(?:か|もしくは|、もしくは)隣接(?:した|する)?Sq", Place("self", 0, 1))
rule("place", "(?:この|その|同じ)?シーン[内中]?|(?:シーン[内中]?の)?(?:任意の|好きな)(?:位置|Sq|場所)", Place())
rule("place", "(?:移動終了時の|移動(?:を)?終了した|移動先の|移動後の)Sq", Place("self", 0, 0))
rule("place", "攻撃を(?:与えた|行った)(?:対象|キャラクター)の(?:存在する|いる)Sq", Place("other", 0, 0))
rule(
    "place",
    "(?:あなた(?:の(?:いる)?Sq)?[とにの]|移動終了したSqと)?隣接(?:した|する)?(?:任意の)?Sq",
    Place("self", 1, 1),
)
rule("from", "<role>(?:の(?:いる)?Sq)?(?:(?:から|より)(?:見て)?|を(?:中心|起点)[とに]し[てた]|の(?:周囲)?)、?")


@JAPANESE("place", rf"<from?>(\d{{1,2}})Sq(以内|以上離れた|離れた)(?:{_SITE})?")
def _within(centre: Role | None, squares: str, bound: str) -> Place:
    if bound == "離れた":
        return Place(centre or "self", int(squares), int(squares))
    return Place(centre or "self", 0, int(squares)) if bound == "以内" else Place(centre or "self", int(squares))


rule("name", "〈([^〈〉]{1,40})〉", terms.tag)
listing("names", "name")

JAPANESE.words("head", {"キャラクター": SOMEONE, "者": SOMEONE, "相手": SOMEONE, "存在": SOMEONE, "二次対象": SOMEONE})
JAPANESE.words("head", {"エネミー": Party(side="enemy"), "PC": Party(side="pc"), "敵": Party(side="foe")})
JAPANESE.words("head", dict.fromkeys(("味方", "仲間"), Party(side="friend")))
JAPANESE.words("head", dict.fromkeys(("対象", "その対象", "目標"), Party("target")))
JAPANESE.words("head", dict.fromkeys(("配下エネミー", "配下のエネミー", "配下"), Party(side="minion", besides="self")))
rule("head", "敵(?:対的な?|対する|対している)?(?:キャラクター|存在)", Party(side="foe"))
rule("head", "味方の?(?:キャラクター|エネミー)", Party(side="friend"))
rule("head", "配下の<names>", lambda listed: Party(test=Has("", listed[0]), side="friend"))
rule("head", "<tags>(?:タグの)?エネミー", lambda listed: Party(test=Has("", listed[0]), side="enemy"))
rule("head", "<names>", lambda listed: Party(test=Has("", listed[0])))
rule("head", r"((?:\[(?:モブ|ボス|レイド|ギミック)\])+)(?:エネミー)?", lambda tags: Party(test=Has("", _ranks(tags))))


def _ranks(text: str) -> tuple[str, ...]:
    return tuple(map(terms.tag, text.strip("[]").split("][")))


@JAPANESE("plain_modifier", "<relative>、?")
def _who_is(test: Test) -> Party:
    ensure(set(roles_in(test)) <= {""})
    return Party(test=test)


rule("plain_modifier", "<role>(?:以外の|を除いた|を除く)、?", lambda who: Party(besides=who))
rule("plain_modifier", "他の|ほかの", Party(besides="self"))
rule("plain_modifier", "すべての", SOMEONE)
rule("plain_modifier", "任意の", Party(role="anyone"))
rule("plain_modifier", "<names>以外の", lambda listed: Party(test=negated(Has("", listed[0]))))
rule("plain_modifier", "<things>以外の", lambda things: Party(test=negated(Has("", things.names))))
rule("plain_modifier", "(?:もっとも【ヘイト】[がの]|【ヘイト】[がの]もっとも)高い", Party(test=Has("", ("Hate Top",))))
rule("plain_modifier", "<tags>タグの", lambda listed: Party(test=Has("", listed[0])))
rule(
    "plain_modifier",
    r"(?:あなたから)?(\d+)Sq以上離れ(?:た|ている)",
    lambda squares: Party(test=Compare("Distance", ">=", squares)),
)
rule("plain_modifier", "至近(?:距離)?以外の", Party(test=Compare("Distance", ">", "0")))


@JAPANESE("modifier", "<place>(?:に(?:いる|存在する)|の)、?(?:他|ほか)の")
def _others_there(place: Place) -> Party:
    ensure(place.centre == "target")
    return Party(place=place, besides="target")


rule("modifier", "<plain_modifier>")
rule("modifier", "<plain_party>と同じSqにいる", lambda party: Party(test=Present(beside(party))))
rule("modifier", "<place>(?:に(?:いる|存在する)|の)、?", lambda place: Party(place=place))
rule("modifier", "<from?><aim>の", lambda centre, aim: Party(aim=aim, centre=centre or "self"))
rule("how_many", "すべて|全員", "")


@JAPANESE("how_many", "<number>")
def _bodies(number: Number) -> str:
    ensure(number.unit == "body" and not (number.sign or number.bound))
    return number.formula


def described(modifiers: tuple[Party, ...], head: Party, count: str | None = None) -> Party:
    party = reduce(merged, modifiers, head).but(count=count or "")
    picked = party.aim or (party.place and party.count)
    return party.but(role="anyone") if picked or not party.role else party


rule("plain_party", "あなた|自身", Party("self"))
rule("plain_party", "<plain_modifier*><head>", described)
rule("party", "あなた|自身|GM", Party("self"))
rule("party", "その(?:キャラクター|エネミー|味方|敵|PC|相手)", THAT)


@JAPANESE("party", "<modifier*><head><how_many?>")
def _party(modifiers: tuple[Party, ...], head: Party, count: str | None) -> Party:
    """With nowhere said, "all" are those of the scene."""
    party = described(modifiers, head, count)
    everyone = (count == "" or SOMEONE in modifiers) and party.role == "anyone" and (party.side or party.test)
    return party.but(place=Place()) if everyone and not (party.place or party.aim) else party


@JAPANESE("party", "<modifier*><head>(?:から|のうち|の中から)(?:任意の)?<how_many>")
def _picked_among(modifiers: tuple[Party, ...], head: Party, count: str) -> Party:
    party = described(modifiers, head, count)
    ensure(party.role == "anyone")
    return party


rule("party", "<from?><aim>", lambda centre, aim: Party("anyone", aim=aim, centre=centre or "self"))
rule("party", "対象(?:と|および)(?:あなた|自身)|(?:あなた|自身)(?:と|および)対象", BOTH)
rule("party", "最初の攻撃の対象", Party("target"))
rule("party", "同意する対象|同じ対象", Party("target"))
rule("party", "(?:この(?:攻撃|特技)で)?(?:HP)?ダメージを受けた対象", Party("target", Has("", ("Just Damaged",))))
rule("party", r"(?:\[(?:防御|回避|抵抗)判定\]に失敗|(?:この)?攻撃が命中)した対象", Party("target", Rider("Success")))
rule(
    "party",
    "<place>に<plain_party>がいるなら、?そのうち<number>",
    lambda place, party, number: merged(party, Party(place=place, count=_bodies(number))),
)
_ONE_OF = Party("anyone", aim=Aim("Single", "20 Sq"))
rule("party", "対象(?:の中から|のうち|から)(?:さらに)?1体", _ONE_OF.but(test=Has("", ("Primary",))))
rule(
    "party",
    "対象(?:の中|のうち)で?(?:もっとも【ヘイト】[がの]|【ヘイト】[がの]もっとも)低い(?:もの|者|1[体人]|キャラクター)",
    _ONE_OF.but(test=Has("", ("Least Hated",))),
)
rule("party", "ダメージを与えた対象(?:の中から|のうち|から)1体", _ONE_OF.but(test=Has("", ("Primary Hurt",))))
rule(
    "party",
    "<from?><aim>(?:かつ|の)<modifier+><head>",
    lambda centre, aim, modifiers, head: described((Party(aim=aim, centre=centre or "self"), *modifiers), head),
)
rule("party", "<relative>あなた", lambda test: Party("self", test))


def _comer(party: Party) -> Party:
    ensure(party.place and party.place == Place("self", 0, party.place.farthest or 0))
    assert party.place
    return party.but(by=Event("Enters", party, test=Compare("Distance Before", ">", str(party.place.farthest))))


_SOMEONE = "(?:キャラクター|対象|相手|エネミー|者|敵)"
rule("party", "(?:その|この)?攻撃の(?:対象|目標)", Party("other"))
rule(
    "party",
    f"(?:あなた(?:に対して|[にを])|その)?(?:攻撃を(?:行った|行ってきた|与えた|命中させた)|攻撃し(?:てき)?た){_SOMEONE}"
    "|(?:その)?攻撃(?:者|側|の使用者)",
    Party("other"),
)
rule(
    "party",
    f"あなたに<act>(?:で|によって)(?:HP)?ダメージを与えた{_SOMEONE}",
    lambda act: Party("other", by=Event("Damaged", Party("self"), act)),
)
rule("party", f"その(?:HP)?ダメージを与えた{_SOMEONE}", Party("other"))
rule(
    "party", f"(?:あなたが)?(?:HP)?ダメージを与えた{_SOMEONE}", Party("other", by=Event("Deals Damage", Party("self")))
)
rule(
    "party",
    f"あなたに<hurt>を与えた{_SOMEONE}",
    lambda hurt: Party("other", by=Event("Damaged", Party("self"), hurt.act)),
)
rule(
    "party",
    f"あなたの<act>(?:で|によって)(?:HP)?ダメージを受けた{_SOMEONE}",
    lambda act: Party("other", by=Event("Deals Damage", Party("self"), act)),
)
rule(
    "party",
    "<place>に(?:入った|[進侵]入した|移動してきた)<head>",
    lambda place, head: _comer(merged(head.but(role="anyone"), Party(place=place))),
)
rule(
    "party",
    rf"あなたを\[戦闘不能\]にした{_SOMEONE}",
    Party("other", by=Event("Gains", Party("self"), words=("Incapacitated",))),
)
rule(
    "party",
    f"あなたに(?:対して)?<act>を命中させた{_SOMEONE}",
    lambda act: Party("other", by=Event("Hit", Party("self"), act)),
)
rule("party", rf"\[(?:武器|白兵|射撃|魔法)攻撃\]を行った{_SOMEONE}", Party("other"))

_MET = (
    "(?:その|この)?(?:移動(?:時に|中に?|の途中で|で)|メインプロセス(?:で|中に))(?:1[回度]でも)?"
    "(?:同じSqに(?:いた|なった|入った)|通過したSqにい[たる])(?:すべての)?(?:キャラクター|対象)(?:すべて)?"
    "|(?:移動で|移動中に)?通過したSqにい[たる](?:すべての)?キャラクター(?:すべて)?"
)
_ENDED = "移動(?:を?終了した|終了時の|先の)Sqにい[たる]キャラクター"


rule(
    "aim",
    rf"「(?:対象:)?(?:{_MET})\(選択\)」(?=に変更|[にと]な)",
    Aim("Wide 20 (Pick)", "Close", passed=True),
)


@JAPANESE(
    "party",
    rf"「?({_MET}|{_ENDED})(?:\((選択|無差別、(?:ただし)?(?:自身|あなた)[をは]除く|(?:自身|あなた)を除く、?無差別)\))?(から1体」|」単体)?」?",
)
def _met(who: str, how: str | None, one: str | None) -> Party:
    aim = Aim("Single" if one else "Area (All)" if how and "無差別" in how else "Area (Pick)")
    return Party("anyone", besides="self", aim=aim, met="at the end" if re.fullmatch(_ENDED, who) else "on the way")
