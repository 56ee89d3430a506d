"""Japanese clauses on when, on whom and at what cost a skill is used."""

import re

from engine.rulesets.log_horizon.importing import blocks, terms
from engine.rulesets.log_horizon.importing.grammar import actions, revising
from engine.rulesets.log_horizon.importing.grammar.draft import SELF, Draft, both, ensure, negated
from engine.rulesets.log_horizon.importing.grammar.japanese import conditions, words
from engine.rulesets.log_horizon.importing.grammar.japanese.frames import ATTACKS, HURT_BY, damage_with
from engine.rulesets.log_horizon.importing.grammar.japanese.words import (
    FORMULA,
    STATUS_NAMES,
    TAGS,
    bracketed,
    formula,
)
from engine.rulesets.log_horizon.importing.grammar.parser import Clauses

clause = Clauses()
_USE = "(?:時|直後|直前)(?:に|、)?(?:即座に)?使用(?:する|できる|可能|し)"
_CHECKS = r"(?P<checks>(?:\[..判定\](?:と|、|もしくは|か)?)+)"


@clause(r"CR(?P<rank>\d{1,2})以上で取得可能")
def least_rank(draft: Draft, rank: str) -> None:
    draft.amend(min_rank=int(rank))


@clause(r"1?(?P<limit>(?:ラウンド|シーン|シナリオ)に?\d回)(?:まで)?使用可能")
def limit(draft: Draft, limit: str) -> None:
    ensure(draft.block.get("limit", "") in ("", "Refer", blocks.limit(limit)))
    draft.amend(limit=blocks.limit(limit))


@clause("1回の攻撃に対して1回まで使用可能")
def once_an_attack(draft: Draft) -> None:
    """The rule against using one action twice in a process sees to it."""
    ensure(draft.reacts)


@clause("この特技は同じメインプロセスで複数回使用できる")
def repeatable(draft: Draft) -> None:
    draft.amend(repeatable=True)


@clause(r"あなたは\[?所持品スロット\]?を\d+[つ個]持つ")
def holds_slots(draft: Draft) -> None:
    """A bag's record has the number too."""
    ensure("Bag" in draft.tags)


@clause(rf"アイテムに(?P<tags>{TAGS})タグを追加する")
def tags_the_item(draft: Draft, tags: str) -> None:
    ensure(draft.constant and not draft.rider)
    draft.tags += tuple(bracketed(tags))


@clause("この(?:行動|特技)はEXパワーとして扱う")
def ex_power(draft: Draft) -> None:
    draft.tags += ("EX Power",)


@clause(rf"この特技のヘイト上昇値は(?P<amount>{FORMULA})[にと]等しい")
def hate_cost(draft: Draft, amount: str) -> None:
    ensure(draft.block.get("cost", "") in ("", "Refer"))
    draft.amend(cost=f"Hate {formula(amount)}")


@clause("(?:コストとして)?(?:あなたは)?直後のマイナー(?:アクション)?(?:を1回|1回を|を)(?:失う|消費する)")
def spends_minor(draft: Draft) -> None:
    ensure(draft.timing == "Move")
    draft.require("Minor")


@clause(r"コストとして\[?疲労:(?P<rating>" + FORMULA + r")\]を受ける")
def costs_fatigue(draft: Draft, rating: str) -> None:
    ensure(not draft.rider)
    draft.conditions = ("Effect",)
    draft.add(SELF, {"status": "Fatigue", "rating": formula(rating)})


@clause(r"コストとして(?:【ヘイト】を\+(?P<hate>\d)する|【因果力】(?P<fate>\d)点を消費する)")
def costs(draft: Draft, hate: str = "", fate: str = "") -> None:
    ensure(draft.block.get("cost", "") in ("", "Refer"))
    draft.amend(cost=f"Hate {hate}" if hate else f"Fate {fate}")


@clause("再利用可能")
def again(draft: Draft) -> None:
    ensure(any(map(revising.is_paid_for, draft.rider)))
    actions.regain_use(draft)


@clause("この特技の使用回数(?:は消費されない|を消費しない)")
def not_spent(draft: Draft) -> None:
    actions.regain_use(draft)


@clause(
    r"(?:ただし、?)?(?:この(?:特技|行動|攻撃)は、?)?(?P<test>[^。]{2,90}?)(?:時|場合)(?:のみ|に|には|は)?、?(?:使用|実行)(?:可能|できる|(?P<never>できない|不能|不可))"
)
def usable_if(draft: Draft, test: str, never: str = "") -> None:
    condition = conditions.stated(test)
    draft.require(negated(condition) if never else condition, "only" if "Target" in condition else "requires")


@clause("(?:この特技は)?シーン最初の(?:ラウンド|セットアップ)に?のみ使用(?:可能|できる)")
def first_round_only(draft: Draft) -> None:
    draft.require("Round = 1")


@clause(r"(?:この(?:特技|攻撃)は、?)?(?P<test>[^。]{2,90}?)(?:時|場合)(?:のみ|に)?効果を発揮する")
def effective_if(draft: Draft, test: str) -> None:
    actions.only_if(draft, conditions.stated(test))


_WHOM = (
    rf"(?:この(?:特技|攻撃|行動)は、?)?(?P<other>あなた以外の)?(?:(?P<names>{words.UNIT_NAMES})|"
    rf"(?:(?P<tags>{TAGS})(?:状態の|タグを持つ)?|(?P<ailing>何らかのBSを(?:持つ|受けている)))?"
    "(?P<kind>キャラクター|エネミー|対象|PC|味方|敵|あなた))"
)
_KINDS = {"エネミー": "Enemy", "PC": "PC", "味方": "Ally, Self", "敵": "Opponent", "あなた": "Self"}
_CHOSEN = "対象(?:に|として)(?:選択)?でき"


@clause(
    rf"{_WHOM}(?:(?:のみを?|を)(?:{_CHOSEN}る|対象と(?:する|して(?:使用|選択)する))|のみ選択できる|にのみ使用(?:できる|可能))",
    rf"{_WHOM}(?P<never>[をは](?:この特技の)?(?:{_CHOSEN}ない|対象[とに]ならない|選択できない))",
)
def only_targets(
    draft: Draft, other: str = "", names: str = "", tags: str = "", ailing: str = "", kind: str = "", never: str = ""
) -> None:
    ensure(draft.aims and not draft.constant)
    traits = ["Bad Status"] if ailing else [*bracketed(tags), *map(terms.tag, re.findall("〈(.+?)〉", names))]
    side = "Ally" if other and kind == "味方" else _KINDS.get(kind)
    parts = [f"Target: {wanted}" for wanted in (", ".join(traits), side) if wanted]
    condition = both(*parts, "not Target: Self" if other and side != "Ally" else "")
    ensure(condition)
    draft.require(negated(condition) if never else condition, "only")


@clause(r"(?:あなたから(?:見て)?(?P<squares>\d)Sq以内|至近(?:距離)?)の対象は選択できない")
def too_near(draft: Draft, squares: str = "0") -> None:
    draft.require(f"Distance > {squares}", "only")


@clause("(?P<other>あなた以外の)?同意する者のみ対象にできる")
def willing_only(draft: Draft, other: str = "") -> None:
    ensure(draft.block.get("check", "None") == "None")
    if other:
        draft.require("not Target: Self", "only")


@clause("直前の攻撃でHPダメージを受けたキャラクター(?:を対象とする|のみ対象に(?:選択)?できる)")
def the_one_just_hurt(draft: Draft) -> None:
    actions.target_the_hurt(draft)


@clause(rf"(?P<who>あなた|対象)が\[(?P<stage>行動済|戦闘不能)\](?:状態)?[にと]なった{_USE}")
def when_becoming(draft: Draft, who: str, stage: str) -> None:
    ensure(who == "あなた" or (stage == "行動済" and draft.block.get("target") in ("Self", "Single")))
    ensure(stage == "行動済" or not draft.aims or str(draft.block["target"]).endswith(")"))
    actions.react_to(draft, STATUS_NAMES[stage])
    draft.subject = words.who(who)


@clause(
    rf"あなたが(?:(?P<near>至近(?:距離)?(?:以外)?)からの攻撃で)?(?:{HURT_BY}|(?P<attack>攻撃|{ATTACKS}))を受けた{_USE}",
    rf"あなたが(?P<near>至近(?:距離)?(?:以外)?)からの(?P<attack>攻撃)を受けた{_USE}",
    rf"あなたが(?P<tags>{ATTACKS})(?:で|によって|による)(?:HP)?ダメージを受けた{_USE}",
    rf"あなたが(?P<without>{TAGS})タグ(?:の付いていない|を持たない)ダメージを受けた{_USE}",
)
def when_hurt(draft: Draft, tags: str = "", attack: str = "", near: str = "", without: str = "") -> None:
    kind = negated(damage_with(without)) if without else damage_with(tags or attack.removeprefix("攻撃"))
    distance = near and ("Damage: Distant" if "以外" in near else "Damage: Close")
    actions.react_to(draft, "Hit" if attack else "Damaged", kind, distance)


@clause(rf"対象が(?:HP)?ダメージを受けた{_USE}")
def when_target_hurt(draft: Draft) -> None:
    actions.target_the_hurt(draft)


@clause(rf"あなたが\[防御判定\]に成功した{_USE}")
def when_dodging(draft: Draft) -> None:
    ensure(draft.timing in ("Refer", "After Check"))
    draft.amend(timing="Refer", on="Dodged")


@clause(rf"あなた以外の(?:味方|エネミー)が攻撃を受けた{_USE}")
def when_ally_hurt(draft: Draft) -> None:
    ensure(draft.timing == "After Damage" and draft.block.get("target") == "Single")
    draft.require("Target: Ally")


@clause(rf"あなたがダメージを与えた{_USE}")
def when_dealing(draft: Draft) -> None:
    actions.react_to(draft, "Deals Damage")


@clause(rf"(?:あなたの)?【?HP】?が(?P<most>\d+)以下になった{_USE}")
def when_low(draft: Draft, most: str) -> None:
    ensure(draft.block.get("target") != "Single" and draft.block.get("limit") in ("1/scene", "1/scenario"))
    actions.react_to(draft, "Damaged", f"HP <= {most}")


@clause(rf"あなたがエネミーを\[戦闘不能\](?:にするか|もしくは)\[死亡\]させた{_USE}")
def when_defeating(draft: Draft) -> None:
    ensure(draft.block.get("target") != "Single")
    actions.react_to(draft, "Defeats")


@clause(rf"(?P<who>あなた|対象)が(?:HP)?ダメージを受ける{_USE}")
def before_damage(draft: Draft, who: str) -> None:
    ensure(draft.timing == "Before Damage" and draft.aims == (who == "対象"))


@clause(rf"(?:(?P<tags>{ATTACKS})に対して?)?(?P<who>あなた|対象)が{_CHECKS}を?(?:行う|する|行った|した){_USE}")
def at_a_check(draft: Draft, who: str, checks: str, tags: str = "") -> None:
    actions.at_check(draft, words.who(who), words.stats(checks))
    if tags:
        draft.require(f"Action: {', '.join(bracketed(tags))}")


@clause(
    rf"(?:あなたの)?(?P<names>{words.NAMES})と同時に使用する",
    rf"(?:あなたの)?(?:「対象:(?P<target>[^「」/、]+)」の)?(?P<tags>{TAGS})(?:タグを持つ(?:行動|特技))?と同時に使用する",
)
def along_with(draft: Draft, names: str = "", tags: str = "", target: str = "") -> None:
    ensure(draft.timing == "Action" and not draft.aims)
    draft.require(f"Action: {', '.join(words.actions(names) + bracketed(tags))}")
    if target:
        draft.require(f"Action: {blocks.target(target)}")


@clause(r"あなたの攻撃ではヘイトダメージが発生せず、?\[ヘイトアンダー\]の防御ボーナスも得られない")
def gimmick_attacks(draft: Draft) -> None:
    """The Gimmick tag has this rule."""
    ensure("Gimmick" in draft.bearer_tags)


@clause(
    r"あなたを対象として「解除難易度:(?P<number>\d{1,3})」の《プロップ解除》に成功すると、?あなたは\[戦闘不能\][とに]なる"
)
def gimmick_disabled(draft: Draft, number: str) -> None:
    ensure("Gimmick" in draft.bearer_tags and not draft.rider)
    draft.bearer = {"disable_difficulty": int(number)}
