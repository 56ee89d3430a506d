"""Japanese clauses that change a figure, a check or an action, or forbid one."""

import re

from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.grammar import actions, revising
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, Draft, ensure
from engine.rulesets.log_horizon.importers.grammar.japanese import words
from engine.rulesets.log_horizon.importers.grammar.japanese.words import (
    BECOME,
    DAMAGE_TYPE,
    DO,
    FORMULA,
    MAY,
    NAMES,
    SIGNED,
    STATS,
    TAGS,
    bracketed,
    formula,
)
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses

clause = Clauses()
_CANNOT = "[をは]?(?:(?:使用|実行)?でき|行え)(?:ない|ず|なくなる|なくなり)|を(?:使用|実行)不可能になる"
_UNTIL = "(?:この)?(?:(?P<round>ラウンド)|(?P<scene>シーン))終了時?まで"
_TIMING = "ムーブ|マイナー|メジャー|セットアップ|イニシアチブ|クリンナップ|インスタント"


@clause(rf"(?P<names>{NAMES})(?:{_CANNOT})", rf"(?P<tags>{TAGS})(?:タグを持つ(?:行動|特技))?(?:{_CANNOT})")
def forbid(draft: Draft, names: str = "", tags: str = "") -> None:
    draft.add(draft.actor, {"forbid": words.actions(names) + bracketed(tags)})


@clause(rf"あなたと同じSqにいるキャラクターは(?P<tags>{TAGS})タグを持つ(?:行動|特技)(?:{_CANNOT})")
def forbid_nearby(draft: Draft, tags: str) -> None:
    ensure(draft.constant)
    for side in ("opponents", "allies"):
        draft.add(SELF, {"forbid": bracketed(tags), "to": side, "aura": 0})


@clause(
    rf"(?P<word>\[阻止能力\])(?:を失[うい]|を持た(?:ない|ず)|{_CANNOT})",
    "(?P<word>【因果力】)を(?:消費|使用)できな(?:い|くなる)",
)
def forbid_choice(draft: Draft, word: str) -> None:
    draft.add(draft.actor, {"forbid": ["Fate" if "因果力" in word else "Hinder"]})


@clause(
    f"(?P<timing>{_TIMING})アクション(?:を持た(?:ない|ず)|を実行する能力を失う|{_CANNOT})",
    f"(?P<timing>{_TIMING})アクション(?P<once>を失[うい])",
    f"「タイミング:(?P<timing>{_TIMING})(?:アクション)?」の行動(?:{_CANNOT})",
)
def forbid_timing(draft: Draft, timing: str, once: str = "") -> None:
    ensure(not once or draft.states_duration)
    draft.add(draft.actor, {"forbid": [terms.TIMINGS[timing]]})


@clause("防御力[をは]0(?:として(?:計算する|計算し|扱う|扱い)|[とに](?:する|し|なる|なり))")
def defenceless(draft: Draft) -> None:
    trigger, draft.inside = draft.inside or {}, None
    ensure(trigger.get("on") == "Damaged" and trigger["only"])
    for stat in ("physical_defense", "magic_defense"):
        draft.add(SELF, {"modify": stat, "by": "0", "set": True, "only": trigger["only"]})
    draft.inside = trigger


def _is_declared(draft: Draft) -> bool:
    return bool(draft.rider) and all(map(revising.is_paid_for, draft.rider)) and not draft.subject


@clause(
    rf"(?P<stats>{STATS})(?:に|を|は|が|から)?(?:さらに|常に|{_UNTIL})?(?P<amount>{SIGNED})(?:点|Sq)?"
    rf"(?:\(最低0\))?(?:されたものとして扱う|{DO}|を得る|を得|を受ける|(?=、|$))(?:\(最低0\))?"
)
def modify(draft: Draft, stats: str, amount: str, **until: str) -> None:
    named = words.stats(stats)
    draft.until = next(iter(until), draft.until)
    if draft.describes_targets and named == ["damage"] and draft.recipient and draft.does("damage"):
        draft.recipient, draft.named_subject = "", False
    # In an attack's rider, "the check" is the attack's.
    draft.this_action |= stats == "判定" and draft.attacks and not draft.pending and _is_declared(draft)
    ensure(not draft.recipient or draft.inside)
    ensure(
        "checks" not in named or draft.narrowing or draft.reacts or draft.this_action or stats[:2] in ("すべ", "あら")
    )
    actions.modify(draft, named, formula(amount))


@clause(
    rf"(?P<stats>{STATS})(?:が|は|を)(?:{_UNTIL})?[×x]?(?P<amount>\d+)(?:Sq)?"
    rf"(?:(?P<may>にして(?:使用して)?もよい)|{BECOME})"
)
def set_to(draft: Draft, stats: str, amount: str, may: str = "", **until: str) -> None:
    ensure(not may or words.stats(stats) == ["hate_cost"])
    draft.until = next(iter(until), draft.until)
    actions.modify(draft, words.stats(stats), amount, set_to=True)


@clause(
    rf"この(?:攻撃|特技)に対する(?:対象の)?\[(?:防御|回避|抵抗)判定\][にはを](?P<amount>{SIGNED})(?:{DO}|を受ける|$)"
)
def harder_to_dodge(draft: Draft, amount: str) -> None:
    actions.shape_for_targets(draft, {"modify": "dodge", "by": formula(amount)})


@clause(
    rf"(?:その判定に)?(?P<amount>{SIGNED})を得て(?:判定(?:する|を行う))",
    rf"その判定に(?P<amount>{SIGNED})(?:する|を得る|$)",
)
def check_bonus(draft: Draft, amount: str) -> None:
    ensure(draft.timing == "Before Check")
    draft.add(draft.actor, {"modify": "checks", "by": formula(amount)})


@clause(
    rf"(?:受ける(?:予定の)?|に?適用される(?:予定の)?|その)(?:HP)?ダメージ(?:を|から|に|は)(?P<amount>{SIGNED})点?{DO}"
)
def reduce_damage(draft: Draft, amount: str) -> None:
    ensure(draft.timing == "Before Damage")
    to = draft.recipient or draft.actor
    if amount.startswith("-"):
        draft.add(to, {"reduce_damage": formula(amount[1:])})
    else:
        draft.add(to, {"modify": "damage_taken", "by": formula(amount)})


_AIM = r"(?:広?範囲|直線|\d)[^「」/、に]{1,8}?"
_REAIMED = rf"(?:(?P<may>に変更(?:して(?:使用(?:できる|してもよい)|もよい)|できる))|{BECOME}|に(?=、))"


@clause(
    rf"(?P<this>この(?:特技|攻撃|行動)[をは])?「(?:対象:(?P<target>[^「」/]+))?/?(?:射程:(?P<reach>[^「」]+))?」{_REAIMED}",
    rf"(?P<this>この(?:特技|攻撃|行動)[をは])「(?P<target>{_AIM})(?:/射程:(?P<reach>[^「」]+))?」{_REAIMED}",
    rf"(?P<this>(?:この特技の)?対象[をは])「?(?P<target>{_AIM})」?{_REAIMED}",
)
def reaim(draft: Draft, this: str = "", target: str = "", reach: str = "", may: str = "") -> None:
    bare = not draft.pending or (bool(draft.conditions) and not draft.named_subject)
    ensure((target or reach) and (not this if draft.narrowing else this or (bare and draft.aims)))
    label = re.sub(r"[^\w]", "", target + reach) if may else ""
    actions.reaim(draft, target and blocks.target(target), reach and blocks.reach(reach), label)


@clause(rf"その(?:攻撃|行動|特技)[はを]「対象:(?P<target>[^「」/]+)」{BECOME}")
def reaim_that(draft: Draft, target: str) -> None:
    ensure(draft.timing == "Action" and "requires" in draft.block)
    draft.add(SELF, {"retarget": blocks.target(target)})


@clause(
    rf"(?:(?:与える|この)?ダメージ[はを]|この(?:攻撃|特技)は)(?P<kind>{DAMAGE_TYPE})ダメージ{BECOME}",
    rf"{DAMAGE_TYPE}ダメージ(?:ではなく|の代わりに)、?(?P<kind>{DAMAGE_TYPE})ダメージ(?:を与える|{BECOME})",
)
def damage_type(draft: Draft, kind: str) -> None:
    ensure(draft.does("damage"))
    actions.shape(draft, {"damage_type": terms.DAMAGE_TYPES[kind]})


@clause(
    rf"このダメージには(?P<tags>{TAGS})タグが優先的に継承される",
    rf"この(?:攻撃|特技|ダメージ)[には](?P<tags>{TAGS})タグを(?:追加する|加える|得る|持つ)",
)
def inherits(draft: Draft, tags: str) -> None:
    ensure(draft.does("damage"))
    actions.shape(draft, {"action_tag": words.all_of(tags)})


@clause(rf"攻撃[はに](?:常に|すべて)?(?P<tags>{TAGS})タグを(?:持つ|得る|追加する)")
def tags_every_attack(draft: Draft, tags: str) -> None:
    ensure(draft.constant or draft.until)
    draft.add(draft.actor, {"action_tag": words.all_of(tags), "only": "Action: Attack"})


@clause(rf"そのダメージに(?P<tags>{TAGS})タグを(?:加える|追加する)")
def tag_that_damage(draft: Draft, tags: str) -> None:
    actions.tag_boosted_damage(draft, bracketed(tags))


@clause(rf"この時、?ダメージロールに(?P<amount>{SIGNED})(?:を得る|する)")
def bonus_for_that_use(draft: Draft, amount: str) -> None:
    use = draft.latest("use")
    ensure(use is draft.pieces[-1])
    draft.add(use.to, {"bonus_damage": formula(amount), "until": "turn", "only": f"Action: {use.fields['use'][0]}"})
    draft.pieces = (*draft.pieces[:-2], draft.pieces[-1], use)


@clause(rf"その判定(?:のダイス)?を(?:すべて)?振り直(?:す|{MAY}|してよい)")
def reroll(draft: Draft) -> None:
    ensure(draft.timing == "After Check")
    draft.add(draft.actor, {"outcome": "reroll"})


@clause(
    r"(?:あなたは)?(?:\[ダメージ適用ステップ\]で)?あなた以外の対象が受ける(?:予定の)?(?:HP)?ダメージを、?(?:あなたが)?代わりに受ける"
)
def redirect(draft: Draft) -> None:
    actions.redirect(draft)


@clause(rf"(?:あなたが|この効果で)身代わりとなって受ける(?:HP)?ダメージを-(?P<amount>{FORMULA})点?する")
def soften_redirected(draft: Draft, amount: str) -> None:
    draft.latest("redirect")
    draft.add(SELF, {"reduce_damage": formula(amount)})


@clause("対象は(?:その|この)?ダメージを受けない")
def spared(draft: Draft) -> None:
    draft.latest("redirect")
