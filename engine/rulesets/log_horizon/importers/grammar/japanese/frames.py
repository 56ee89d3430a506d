"""Japanese clauses that lead up to an effect: who, when, for how long, and for which actions."""

import re

from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.grammar import actions
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, Draft, both, ensure, negated
from engine.rulesets.log_horizon.importers.grammar.japanese import conditions, words
from engine.rulesets.log_horizon.importers.grammar.japanese.words import DAMAGE_TYPE, NAMES, TAGS, WHO, bracketed
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS

clause = Clauses()
_ATTACK = r"\[(?:武器|白兵|射撃|魔法|特殊)攻撃\]"
ATTACKS = rf"{_ATTACK}(?:(?:、|と|および|もしくは)?{_ATTACK})*"
NEAR = "(?:(?P<near>至近(?:距離)?(?:以外)?)(?:の対象)?からの?)?"
HURT_BY = (
    rf"(?:(?P<tags>{TAGS})(?:タグを持つ|の|で|によ(?:る|って))?)?"
    "(?:(?P<attack>攻撃)(?:で|によ(?:る|って)|から|の))?(?:HP)?ダメージ"
)
SOMEONE = "(?:キャラクター|対象|相手|敵|PC|者)"


def damage_with(tags: str, attack: str = "", near: str = "") -> str:
    distance = near and ("Distant" if "以外" in near else "Close")
    return both(*(f"Damage: {kind}" for kind in (", ".join(bracketed(tags)), attack and "Attack", distance) if kind))


@clause.link(
    "、",
    "また",
    "即座に",
    "すぐに",
    "追加で",
    "同時に(?=[^、]*与える)",
    "ただし(?=.*(?:代わりに|ではなく))",
    "任意の方向[にへ]",
)
def pause(draft: Draft) -> None:
    pass


@clause.link("さらに", "その後に?", "そして", "加えて")
def go_on(draft: Draft) -> None:
    draft.go_on()


@clause.link("常に")
def always(draft: Draft) -> None:
    """It ends the sentence's trigger, as in "gains this on entering, and always has that"."""
    ensure(draft.constant)
    draft.inside = None


@clause.link("すべての(?=\\[..判定)")
def every_check(draft: Draft) -> None:
    ensure(draft.constant)


@clause.link("攻撃(?:終了|した|を行った)?後に?", "(?:ダメージ適用|ダメージを与えた|効果発揮)の?後に?")
def after_the_attack(draft: Draft) -> None:
    ensure(draft.does("damage"))


@clause.link("(?:この(?:特技|行動)の?)?使用(?:した)?後に?", "この(?:特技|行動)を使用した後に?")
def after_the_use(draft: Draft) -> None:
    ensure(draft.opening and not draft.constant)
    if draft.attacks and not draft.rider:
        draft.conditions += ("Effect",)


@clause.lead("この(?:攻撃|特技)(?:で|によって)(?:対象に)?(?:1点でも)?(?:HP)?ダメージを与えた(?:時|場合)")
def having_hurt(draft: Draft) -> None:
    """The effects of a damaging attack need that anyway."""
    ensure(draft.does("damage") and not {"Effect", "Success", "Failure"} & set(draft.rider))


@clause.lead("(?:この)?攻撃が(?:(?P<hit>命中|成功)|失敗)した(?:時|場合)")
def hit_or_missed(draft: Draft, hit: str = "") -> None:
    ensure(draft.attacks and not draft.rider and draft.inside is None)
    draft.conditions += ("Success" if hit else "Failure",)


@clause.link("移動(?:終了)?の?後に?", "移動した後に?", "(?:あなたの|この)移動と同時に(?=、?対象を)")
def after_the_move(draft: Draft) -> None:
    ensure(draft.does("move"))


@clause.link(rf"この(?P<tag>{words.TAG})の効果発揮中")
def while_sustained(draft: Draft, tag: str) -> None:
    ensure(draft.sustained and bracketed(tag)[0] in draft.tags)


@clause.lead(rf"(?P<who>{WHO})(?:[がの](?:行う|使用する|使う|受けている)|[はがの])")
def subject(draft: Draft, who: str) -> None:
    ensure(not draft.objects)
    # "Flying targets take this, and you gain that": the description is not the user's condition.
    ensure(who == "対象" or not draft.describes_targets)
    draft.name_subject(words.who(who))


@clause.lead(
    "(?:この武器|この防具|このアイテム|対象アイテム)の(?=【(?:攻撃力|魔力|物理防御力|魔法防御力)】[にをは]?[+-])",
    "この武器による",
)
def this_item(draft: Draft) -> None:
    """An equipped item's figures and attacks are its bearer's."""
    draft.name_subject(SELF)


@clause.lead(rf"(?P<who>{WHO})(?:に|を|から)", "(?P<who>攻撃の対象|その攻撃の対象|その対象)に")
def recipient(draft: Draft, who: str) -> None:
    ensure(who in ("あなた", "自身", "対象") or draft.inside)
    draft.recipient = words.who(who[-2:])


@clause.lead(r"(?P<test>[^、]{2,50}?)対象(?P<case>には?|[はを])")
def some_targets(draft: Draft, test: str, case: str) -> None:
    condition = conditions.stated(test, "対象")
    ensure(draft.aims and "Target" in condition and draft.inside is None)
    # It describes other targets than an earlier clause did, or narrows them: the words do not say which.
    ensure(not any("Target" in earlier for earlier in draft.conditions))
    draft.conditions, draft.describes_targets = (*draft.conditions, condition), True
    draft.name_subject(TARGET)
    draft.recipient = "" if case == "は" else TARGET


@clause.lead("それ以外の対象(?P<case>には?|[はを])")
def other_targets(draft: Draft, case: str) -> None:
    described = draft.conditions or draft.earlier[0]
    ensure(len(described) == 1 and "Target" in described[0] and not draft.follows_unread)
    draft.conditions = (negated(described[0]),)
    draft.name_subject(TARGET)
    draft.recipient = "" if case == "は" else TARGET


ATTACKER = (
    "(?:(?:その)?攻撃を行った|あなた(?:を攻撃した|に攻撃を行った)|攻撃してきた|(?P<hurt>(?:あなたに|その)ダメージを与えた))"
    + SOMEONE
)


def aim_at_attacker(draft: Draft, hurt: str) -> None:
    if draft.constant:
        ensure((draft.inside or {}).get("on") in ("Hit", "Damaged", "Dodged"))
        return
    if draft.sentence == 0 and draft.opening and draft.timing == "After Damage":
        actions.react_to(draft, "Damaged" if hurt else "Hit")
    avenges = draft.timing == "After Damage" and str(draft.block.get("requires")).startswith("Target: Ally")
    ensure(avenges or draft.block.get("on") in ("Hit", "Damaged", "Dodged"))
    draft.retaliate()


@clause.lead(rf"{ATTACKER}(?:を対象として|を対象に|に|(?P<subject>[はの]))")
def the_attacker(draft: Draft, hurt: str = "", subject: str = "") -> None:
    aim_at_attacker(draft, hurt)
    if subject:
        draft.name_subject(TARGET)
    else:
        draft.recipient = TARGET


@clause.lead(*(rf"(?P<test>.{{2,90}}{lazy})(?:場合|の?ならば?|時|間|限り)(?:のみ|には?|は)?" for lazy in ("?", "")))
def provided(draft: Draft, test: str) -> None:
    test = test.removeprefix("もし").removeprefix("、")
    named = test.startswith(("あなた", "対象"))
    ensure(named or not draft.about_target)
    # An action's conditions are all read as it is used, and before it moves anyone.
    # Nothing comes between a Major Action and the end of its turn.
    at_once = (draft.inside or {}).get("on") == "Turn End" and draft.timing in ("Major", "Main Process")
    ensure(draft.inside is None or draft.constant or at_once)
    condition = conditions.stated(test, "対象" if test.startswith("すでに") and draft.aims else "あなた")
    moved = any(piece.kind == "move" and not piece.fields.get("before") for piece in draft.pieces)
    ensure(not (moved and re.search("Square|Close|Distan", condition)))
    # After something done to the target, "if Dazed" may be said of either.
    unclear = draft.aims and draft.subject != SELF and any(piece.to == TARGET for piece in draft.pieces)
    ensure(named or not (unclear and re.match("(not )?(Self|HP|Hate|Fate)", condition)))
    draft.conditions += (condition,)
    if test.startswith("あなた") and draft.constant:
        draft.subject = SELF
    if draft.subject == SELF and draft.does("damage"):
        draft.named_subject = False


@clause.lead("シーン最初のラウンドのみ")
def first_round(draft: Draft) -> None:
    draft.conditions += ("Round = 1",)


@clause.lead(rf"(?P<statuses>{words.PLAIN_STATUSES})状態で行う")
def while_in_status(draft: Draft, statuses: str) -> None:
    draft.narrowing += (f"Self: {', '.join(bracketed(statuses))}",)


@clause.lead(
    "(?P<turn>(?:この)?メインプロセス(?:終了時?まで|の間|中|で|において|に|の(?=攻撃|ダメージ|\\[..(?:攻撃|判定))))(?:に?行う)?",
    "(?P<turn>直後(?:に行う|の(?=攻撃|ダメージ|\\[..攻撃|《)))",
    "(?P<once>次に行う|次の(?=攻撃の|ダメージロール|\\[..判定))",
    "(?P<round>(?:この)?ラウンド(?:の?終了時?まで|の間|中|のメインプロセス(?:において|で))(?:に?行う)?)",
    "(?P<scene>(?:この)?シーン(?:の?終了時?まで|の間|中)(?:に?行う)?)",
)
def duration(draft: Draft, **until: str) -> None:
    (draft.until,) = until
    draft.states_duration = True


@clause.lead("次のメインプロセス(?:の?終了時?まで|(?:において|で)(?=、?(?:ムーブ|マイナー|メジャー)アクション))")
def next_own_turn(draft: Draft) -> None:
    """Of whoever bears it, who is not the one acting now."""
    ensure(draft.about_target or (draft.inside or {}).get("on") in ("Damaged", "Hit"))
    draft.until, draft.states_duration = "their turn", True


@clause.lead("この(?:攻撃|特技|行動)(?:の|による|で(?=与えるダメージ))")
def this_action(draft: Draft) -> None:
    ensure(not draft.constant)
    draft.this_action = True


@clause.lead("(?:効果発揮|この攻撃|攻撃|ダメージを与える|攻撃を行う|(?:\\[(?:命中|攻撃)判定\\]|判定)の?)前に")
def beforehand(draft: Draft) -> None:
    draft.before = True


@clause.lead(
    rf"(?P<tags>{TAGS})の?タグを持つ(?:(?P<attack>攻撃)の|(?:行動|特技)の)?", rf"(?P<tags>{ATTACKS})(?:の|による|は|を)"
)
def actions_with(draft: Draft, tags: str, attack: str = "") -> None:
    named = bracketed(tags)
    draft.narrowing += (f"Action: {', '.join(named)}", *(["Action: Attack"] if attack else []))


@clause.lead("(?:すべての)?攻撃(?:の(?=ダメージ|射程|\\[(?:命中|攻撃)判定)|は(?=「))")
def any_attack(draft: Draft) -> None:
    ensure(draft.until or draft.constant or draft.narrowing)
    draft.narrowing += ("Action: Attack",)


@clause.lead(rf"(?P<tags>{ATTACKS})に対する(?=\[(?:防御|回避|抵抗)判定)")
def against_attacks(draft: Draft, tags: str) -> None:
    ensure(set(bracketed(tags)) <= set(ATTACK_TAGS))
    draft.narrowing += (f"Action: {', '.join(bracketed(tags))}",)


@clause.lead(
    rf"(?P<tags>{TAGS})(?:(?:タグを持つ|状態の|の)(?:{SOMEONE}|エネミー))?(?:への|に対する)(?={ATTACKS}|攻撃|ダメージ)(?:攻撃の)?"
)
def against_units(draft: Draft, tags: str) -> None:
    draft.narrowing += (f"Target: {', '.join(bracketed(tags))}",)


@clause.lead(rf"(?P<names>{NAMES})(?:の|による|は)")
def named_actions(draft: Draft, names: str) -> None:
    draft.narrowing += (f"Action: {', '.join(words.actions(names))}",)


@clause.lead(rf"(?P<kind>{DAMAGE_TYPE})ダメージを与える攻撃の")
def attacks_of_type(draft: Draft, kind: str) -> None:
    draft.narrowing += (f"Damage: {terms.DAMAGE_TYPES[kind].title()}",)


@clause.lead(r"「対象:(?P<targets>[^「」/]+)」の(?=\[..攻撃\])")
def attacks_aimed(draft: Draft, targets: str) -> None:
    draft.narrowing += (f"Action: {', '.join(map(blocks.target, targets.split('、')))}",)


@clause.lead(
    r"(?:あなたから見て)?「対象:(?P<target>[^「」/]+)/射程:(?P<reach>[^「」]+)」"
    rf"(?:を二次対象として|を対象として|の(?:二次対象|(?P<ally>味方|エネミー1体)|(?P<tags>{TAGS})(?:タグを持つ二次対象)?)[にのはを])"
)
def secondary(draft: Draft, target: str, reach: str, ally: str = "", tags: str = "") -> None:
    only = "Target: Ally, Self" if ally else f"Target: {', '.join(bracketed(tags))}" if tags else ""
    actions.pick_secondary(draft, blocks.target(target), blocks.reach(reach), only)


@clause.lead("ダメージを与えた(?:キャラクター|対象)を対象として")
def the_one_damaged(draft: Draft) -> None:
    ensure(draft.block.get("on") == "Deals Damage" and draft.block.get("target") == "Single")
    draft.recipient = TARGET


@clause.lead(rf"この\[(?P<name>{words.STATUS_NAME})\]を(?:解除しない限り|受けている間は?)")
def while_afflicted(draft: Draft, name: str) -> None:
    given = draft.latest("status", status=words.STATUS_NAMES[name])
    ensure(given.passage == draft.passage and given.to == draft.actor and not given.conditional)
    draft.until, draft.during = "scene", f"Self: {given.status}"
