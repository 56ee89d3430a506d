"""Japanese clauses on when, on whom and at what cost a skill is used."""

import re

from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.grammar import actions, revising
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, Draft, both, ensure, negated
from engine.rulesets.log_horizon.importers.grammar.japanese import conditions, words
from engine.rulesets.log_horizon.importers.grammar.japanese.frames import (
    ATTACKER,
    ATTACKS,
    HURT_BY,
    NEAR,
    aim_at_attacker,
    damage_with,
)
from engine.rulesets.log_horizon.importers.grammar.japanese.words import FORMULA, STATUS_NAMES, TAGS, bracketed, formula
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses

clause = Clauses()
_USE = (
    "(?:時|直後|直前|場合|後)(?:に|のみ|にのみ)?、?(?:即座に)?"
    "(?:使用|実行)(?:する|できる|可能|してもよい|し|でき(?=、))"
)
_THIS = "(?:ただし、?)?(?:この(?:特技|行動|攻撃)は、?)?"
_CHECKS = r"(?P<checks>(?:\[..判定\](?:と|、|もしくは|か)?)+)"


@clause(r"CR(?P<rank>\d{1,2})以上で取得可能")
def least_rank(draft: Draft, rank: str) -> None:
    draft.amend(min_rank=int(rank))


@clause(r"(?:この特技は)?1?(?P<limit>(?:ラウンド|シーン|シナリオ)に?\d回)(?:まで|のみ|だけ)?使用(?:可能|できる)")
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


@clause("再利用可能", "この特技[をは](?:再び|もう1回)使用できる", "(?:この特技[をは])?再利用できる")
def again(draft: Draft) -> None:
    ensure(any(map(revising.is_paid_for, draft.rider)))
    actions.regain_use(draft)


@clause("(?:この特技[のは])?使用回数[はを](?:消費(?:され|し)ない|回復する)")
def not_spent(draft: Draft) -> None:
    actions.regain_use(draft)


@clause(
    rf"{_THIS}(?P<test>[^。]{{2,90}}?)(?:時|場合|間|ならば?)(?:に?のみ|に限り|には?|は)?、?{_THIS}(?:使用|実行)"
    "(?:可能|できる|でき(?=、)|(?P<never>できない|不能|不可))",
    rf"{_THIS}(?P<test>[^。]{{0,9}}ラウンド目?(?:以降)?)(?:に?のみ|に)?(?:使用|実行)(?:可能|できる)",
)
def usable_if(draft: Draft, test: str, never: str = "") -> None:
    condition = conditions.stated(test)
    draft.require(negated(condition) if never else condition, "only" if "Target" in condition else "requires")


@clause(f"{_THIS}シーンの?最初のセットアップ(?:プロセス)?に?のみ使用(?:可能|できる)")
def first_round_only(draft: Draft) -> None:
    draft.require("Round = 1")


@clause(r"(?:この(?:特技|攻撃)は、?)?(?P<test>[^。]{2,90}?)(?:時|場合)(?:のみ|に)?効果を発揮する")
def effective_if(draft: Draft, test: str) -> None:
    actions.only_if(draft, conditions.stated(test))


_WHOM = (
    rf"{_THIS}(?P<other>あなた以外の|他の)?(?:(?P<names>{words.UNIT_NAMES})|"
    rf"(?:(?P<tags>{TAGS})(?:状態の|タグを持つ)?|(?P<ailing>(?:何らかの)?BSを(?:持つ|受けている))|(?P<test>[^、。]{{2,40}}?))??"
    "(?P<kind>キャラクター|エネミー|対象|PC|味方|敵|あなた|(?<=\\])))"
)
_KINDS = {"エネミー": "Enemy", "PC": "PC", "味方": "Ally, Self", "敵": "Opponent", "あなた": "Self"}
_CHOSEN = "対象(?:に|として)(?:選択)?でき"


@clause(
    rf"{_WHOM}(?:(?:のみを?|を)(?:{_CHOSEN}る|対象と(?:する|して(?:使用|選択)する))|のみ選択できる|に?のみ使用(?:できる|可能))",
    rf"{_WHOM}(?P<never>[をは](?:この特技の)?(?:{_CHOSEN}ない|対象[とに]ならない|選択できない)|に(?:対して)?は使用できない)",
)
def only_targets(
    draft: Draft,
    other: str = "",
    names: str = "",
    tags: str = "",
    ailing: str = "",
    kind: str = "",
    never: str = "",
    test: str = "",
) -> None:
    ensure(draft.aims and not draft.constant)
    traits = ["Bad Status"] if ailing else [*bracketed(tags), *map(terms.tag, re.findall("〈(.+?)〉", names))]
    side = "Ally" if other and kind == "味方" else _KINDS.get(kind)
    parts = [f"Target: {wanted}" for wanted in (", ".join(traits), side) if wanted]
    parts += [conditions.stated(test, "対象")] if test else []
    ensure(all("Target" in part for part in parts))
    condition = both(*parts, "not Target: Self" if other and side != "Ally" else "")
    ensure(condition)
    draft.require(negated(condition) if never else condition, "only")


@clause(
    rf"{_THIS}(?:(?:あなたから(?:見て)?)?(?P<squares>\d)Sq以内|至近(?:距離)?|(?:あなたと)?同じSq)(?:の|にいる)(?:対象|キャラクター)"
    rf"(?:[はを](?:選択できない|{_CHOSEN}ない)|には使用できない)"
)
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
    rf"あなたが(?P<source>対象からの?)?{NEAR}{HURT_BY}を受けた{_USE}",
    rf"あなたが(?P<source>対象からの?)?{NEAR}(?:(?:(?P<tags>{TAGS})タグを持つ)?攻撃|(?P<kinds>{ATTACKS}))(?P<hit>を)受けた{_USE}",
    rf"あなたが(?P<without>{TAGS})タグ(?:の[付つ]いていない|を持たない)ダメージを受けた{_USE}",
)
def when_hurt(draft: Draft, tags: str = "", attack: str = "", near: str = "", without: str = "", **said: str) -> None:
    kind = negated(damage_with(without)) if without else damage_with(said.get("kinds", tags), attack, near)
    actions.react_to(draft, "Hit" if "hit" in said else "Damaged", kind)
    if "source" in said:
        draft.retaliate()


@clause(rf"{ATTACKER}(?:のみ)?を対象と(?:する|して使用する)")
def targets_the_attacker(draft: Draft, hurt: str = "") -> None:
    ensure(not draft.constant)
    aim_at_attacker(draft, hurt)


@clause(rf"対象が(?P<tags>{TAGS})(?:タグを持つ(?:行動|特技))?を(?:実行|使用)しようとした{_USE}")
def when_target_acts(draft: Draft, tags: str) -> None:
    ensure(draft.block.get("target") == "Single" and draft.timing == "Refer")
    actions.react_to(draft, "Acts", f"Action: {', '.join(bracketed(tags))}", "Target: Opponent")


@clause(
    r"あなた(?:より|から)(?:見て)?(?P<squares>\d{1,2})Sq以内で(?P<limits>(?:「(?:ラウンド|シーン|シナリオ)n回」(?:もしくは|か)?)+)"
    f"の特技が使用された{_USE}"
)
def when_limited_skill_used(draft: Draft, squares: str, limits: str) -> None:
    ensure(draft.timing == "Refer" and not draft.aims)
    periods = (blocks.limit(f"{period}1回").removeprefix("1/") for period in re.findall("「(.+?)n回」", limits))
    actions.react_to(
        draft, "Acts", f"Action: {', '.join(f'Per {per.title()}' for per in periods)}", f"Distance <= {squares}"
    )


@clause(rf"あなたが\[阻止能力\](?:の対象[とに]なった|を受けた|で移動を阻止された){_USE}")
def when_hindered(draft: Draft) -> None:
    actions.react_to(draft, "Hindered")
    if draft.aims:
        draft.retaliate()


@clause(rf"対象が(?:HP)?ダメージを受けた{_USE}")
def when_target_hurt(draft: Draft) -> None:
    actions.target_the_hurt(draft)


_AGAINST = rf"(?:{NEAR}(?:攻撃|(?P<tags>{ATTACKS}))に対(?:する|して?)、?)?"


@clause(rf"あなたが{_AGAINST}\[防御判定\]に成功した{_USE}")
def when_dodging(draft: Draft, tags: str = "", near: str = "") -> None:
    ensure(draft.timing in ("Refer", "After Check"))
    draft.amend(timing="Refer")
    actions.react_to(draft, "Dodged", damage_with(tags, near=near))


@clause(rf"(?P<who>あなた|対象)が{_CHECKS}に失敗した{_USE}")
def when_failing(draft: Draft, who: str, checks: str) -> None:
    """A Hit Check has not failed until the dodge is rolled."""
    ensure(draft.timing == "After Check" and set(words.stats(checks)) <= {"dodge", "evasion", "resistance"})
    actions.at_check(draft, words.who(who), words.stats(checks))
    draft.require("Check: Failed")


@clause(
    rf"(?:あなた以外の|他の)(?:味方|エネミー)が(?P<source>対象から)?(?:攻撃|(?P<hurt>(?:HP)?ダメージ))を受けた{_USE}"
)
def when_ally_hurt(draft: Draft, source: str = "", hurt: str = "") -> None:
    ensure(draft.timing == "After Damage" and draft.block.get("target") == "Single")
    draft.require(both("Target: Ally", hurt and "Damage Dealt > 0"))
    if source:
        draft.retaliate()


@clause(rf"あなたが(?P<victim>対象に)?{HURT_BY}を与えた{_USE}")
def when_dealing(draft: Draft, victim: str = "", tags: str = "", attack: str = "") -> None:
    actions.react_to(draft, "Deals Damage", damage_with(tags, attack))
    if victim:
        draft.retaliate()


@clause(rf"(?:あなたの)?【?HP】?が(?P<most>\d+)以下になった{_USE}")
def when_low(draft: Draft, most: str) -> None:
    ensure(draft.block.get("target") != "Single" and draft.block.get("limit") in ("1/scene", "1/scenario"))
    actions.react_to(draft, "Damaged", f"HP <= {most}")


@clause(rf"あなたがエネミーを\[戦闘不能\](?:にするか|もしくは)\[死亡\]させた{_USE}")
def when_defeating(draft: Draft) -> None:
    ensure(draft.block.get("target") != "Single")
    actions.react_to(draft, "Defeats")


@clause(rf"(?P<who>あなた|対象)が{NEAR}{HURT_BY}を受ける{_USE}")
def before_damage(draft: Draft, who: str, tags: str = "", attack: str = "", near: str = "") -> None:
    ensure(draft.timing == "Before Damage" and draft.aims == (who == "対象") and not (near and draft.aims))
    if kind := damage_with(tags, attack, near):
        draft.require(kind)


@clause(
    rf"(?:(?P<tags>{ATTACKS})に対して?、?)?(?P<who>あなた|対象)が{_CHECKS}を?(?:行う|する|行った|した){_USE}",
    rf"(?:(?P<who>あなた|対象)[がの])?(?:(?P<tags>{ATTACKS})に対(?:する|して?))?{_CHECKS}(?:の|を?(?:行う|する|行った|した)){_USE}",
)
def at_a_check(draft: Draft, checks: str, who: str = "あなた", tags: str = "") -> None:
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
    r"(?:あなた(?:を対象として|に対して?|に))?「解除難易度:(?P<number>\d{1,3})」の《プロップ解除》に成功(?:すると|した場合)、?"
    r"あなたは\[戦闘不能\][とに]なる"
)
def gimmick_disabled(draft: Draft, number: str) -> None:
    ensure("Gimmick" in draft.bearer_tags and not draft.rider)
    draft.bearer = {"disable_difficulty": int(number)}
