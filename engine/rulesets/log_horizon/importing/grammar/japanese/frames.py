"""Japanese clauses that lead up to an effect: who, when, for how long, and for which actions."""

from engine.rulesets.log_horizon.importing import blocks, terms
from engine.rulesets.log_horizon.importing.grammar import actions
from engine.rulesets.log_horizon.importing.grammar.draft import SELF, TARGET, Draft, ensure, negated
from engine.rulesets.log_horizon.importing.grammar.japanese import conditions, words
from engine.rulesets.log_horizon.importing.grammar.japanese.words import DAMAGE_TYPE, NAMES, TAGS, WHO, bracketed
from engine.rulesets.log_horizon.importing.grammar.parser import Clauses
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS

clause = Clauses()
_ATTACK = r"\[(?:武器|白兵|射撃|魔法|特殊)攻撃\]"
ATTACKS = rf"{_ATTACK}(?:(?:、|と|および|もしくは)?{_ATTACK})*"
HURT_BY = rf"(?:(?P<tags>{TAGS})(?:タグを持つ|の)?)?(?:HP)?ダメージ"


def damage_with(tags: str) -> str:
    return f"Damage: {', '.join(bracketed(tags))}" if tags else ""


@clause.link("、", "また", "即座に", "すぐに", "追加で", "同時に(?=[^、]*与える)")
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


@clause.link("攻撃(?:終了)?後に?")
def after_the_attack(draft: Draft) -> None:
    ensure(draft.does("damage"))


@clause.link("移動(?:終了)?後に?")
def after_the_move(draft: Draft) -> None:
    ensure(draft.does("move"))


@clause.link(rf"この(?P<tag>{words.TAG})の効果発揮中")
def while_sustained(draft: Draft, tag: str) -> None:
    ensure(draft.sustained and bracketed(tag)[0] in draft.tags)


@clause.lead(rf"(?P<who>{WHO})(?:[がの](?:行う|使用する|使う|受けている)|[はがの])")
def subject(draft: Draft, who: str) -> None:
    ensure(not draft.objects)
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


@clause.lead(
    rf"(?:(?P<tags>{TAGS})(?:状態(?:の|(?P<lacking>で[は]?ない))|(?:タグ)?を(?:持つ|(?P<without>持たない))))対象(?P<case>[にはを])"
)
def some_targets(draft: Draft, tags: str, case: str, lacking: str = "", without: str = "") -> None:
    condition = f"Target: {', '.join(bracketed(tags))}"
    draft.conditions += (negated(condition) if lacking or without else condition,)
    draft.name_subject(TARGET)
    draft.recipient = "" if case == "は" else TARGET


@clause.lead(
    "(?:(?:その)?攻撃を行った|あなたを攻撃した|あなたに攻撃を行った)(?:キャラクター|対象|相手|敵|PC)(?:を対象として|を対象に|に)、?"
    "(?=(?P<strikes>[^、]*直接ダメージ))?"
)
def the_attacker(draft: Draft, strikes: str = "") -> None:
    if draft.sentence == 0 and draft.opening and draft.timing == "After Damage":
        actions.react_to(draft, "Hit")
    # Only a reaction that deals damage is aimed at whoever attacked an ally.
    avenges = strikes and draft.timing == "After Damage" and draft.block.get("requires") == "Target: Ally"
    ensure((avenges or draft.block.get("on") in ("Hit", "Damaged")) and draft.block.get("target") == "Single")
    draft.recipient = TARGET


@clause.lead(*(rf"(?P<test>.{{2,90}}{lazy})(?:場合|の?ならば?|時|間)(?:のみ|には?|は)?" for lazy in ("?", "")))
def provided(draft: Draft, test: str) -> None:
    ensure(not draft.about_target or test.startswith(("あなた", "対象")))
    draft.conditions += (conditions.stated(test),)
    if test.startswith("あなた") and draft.constant:
        draft.subject = SELF


@clause.lead("シーン最初のラウンドのみ")
def first_round(draft: Draft) -> None:
    draft.conditions += ("Round = 1",)


@clause.lead(rf"(?P<statuses>{words.PLAIN_STATUSES})状態で行う")
def while_in_status(draft: Draft, statuses: str) -> None:
    draft.narrowing += (f"Self: {', '.join(bracketed(statuses))}",)


@clause.lead(
    "(?P<turn>(?:この)?メインプロセス(?:終了時?まで|の間|中|で|において|に))(?:行う)?",
    "(?P<turn>直後に行う)",
    "(?P<once>次に行う|次の攻撃の)",
    "(?P<round>(?:この)?ラウンド(?:の?終了時?まで|の間|中))",
    "(?P<scene>(?:この)?シーン(?:の?終了時?まで|の間))",
)
def duration(draft: Draft, **until: str) -> None:
    (draft.until,) = until
    draft.states_duration = True


@clause.lead("この(?:攻撃|特技|行動)(?:の|による)")
def this_action(draft: Draft) -> None:
    ensure(not draft.constant)
    draft.this_action = True


@clause.lead("(?:効果発揮|この攻撃|攻撃|ダメージを与える|攻撃を行う)前に")
def beforehand(draft: Draft) -> None:
    draft.before = True


@clause.lead(
    rf"(?P<tags>{TAGS})の?タグを持つ(?:(?P<attack>攻撃)の|(?:行動|特技)の)?", rf"(?P<tags>{ATTACKS})(?:の|による|は|を)"
)
def actions_with(draft: Draft, tags: str, attack: str = "") -> None:
    named = bracketed(tags)
    draft.narrowing += (f"Action: {', '.join(named)}", *(["Action: Attack"] if attack else []))


@clause.lead(rf"(?P<tags>{ATTACKS})に対する(?=\[(?:防御|回避|抵抗)判定)")
def against_attacks(draft: Draft, tags: str) -> None:
    ensure(set(bracketed(tags)) <= set(ATTACK_TAGS))
    draft.narrowing += (f"Action: {', '.join(bracketed(tags))}",)


@clause.lead(
    rf"(?P<tags>{TAGS})(?:タグを持つ(?:対象|敵|エネミー))?(?:への|に対する)(?={ATTACKS}|攻撃|ダメージ)(?:攻撃の)?"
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


@clause.lead(rf"{HURT_BY}を(?:受けた(?:時|場合)に?|受けると|受ける時)")
def on_damage(draft: Draft, tags: str = "") -> None:
    ensure(draft.actor == SELF and draft.constant)
    actions.on(draft, "Damaged", damage_with(tags))
    draft.subject = SELF


@clause.lead(rf"(?P<tags>{TAGS})タグを持つ攻撃を受けた(?:時|場合)に?", rf"(?P<tags>{ATTACKS})を受けた(?:時|場合)に?")
def on_being_hit(draft: Draft, tags: str) -> None:
    ensure(draft.actor == SELF and draft.constant)
    actions.on(draft, "Hit", damage_with(tags))
    draft.subject = SELF


@clause.lead(
    "(?:攻撃の(?:ダメージロールの結果、)?|行った攻撃のダメージロールの結果、|攻撃で|攻撃を行い、その対象に)"
    "(?:HP)?ダメージを(?:1点でも)?与えた(?:時|場合)",
    rf"(?P<names>{NAMES})でダメージを与えた時",
    "ダメージを与えた(?:相手|対象)には?",
)
def on_dealing(draft: Draft, names: str = "") -> None:
    ensure(draft.actor == SELF)
    actions.on(draft, "Deals Damage", f"Action: {', '.join(words.actions(names)) or 'Attack'}")


@clause.lead("(?:シーン)?登場時に?|シーンに登場した時に?|シーン開始時に?|戦闘開始時に?")
def on_entering(draft: Draft) -> None:
    ensure(draft.constant)
    actions.on(draft, "Scene Start")


@clause.lead("毎ラウンドのクリンナップ(?:プロセス)?(?:ごと)?に|クリンナップ(?:プロセス)?ごとに")
def each_cleanup(draft: Draft) -> None:
    actions.on(draft, "Cleanup")


@clause.lead("(?P<this>このラウンドの)?クリンナップ(?:プロセス)?に")
def at_cleanup(draft: Draft, this: str = "") -> None:
    ensure(bool(this) != draft.constant and draft.timing != "Cleanup")
    actions.on(draft, "Cleanup", until="round" if this else "")


@clause.lead(rf"この\[(?P<name>{words.STATUS_NAME})\]を(?:解除しない限り|受けている間は?)")
def while_afflicted(draft: Draft, name: str) -> None:
    given = draft.latest("status", status=words.STATUS_NAMES[name])
    ensure(given.passage == draft.passage and given.to == draft.actor and not given.conditional)
    draft.until, draft.during = "scene", f"Self: {given.status}"


@clause.lead("(?:この|あなたの)?メインプロセスの?終了(?:時|後)に?(?!まで)")
def at_turn_end(draft: Draft) -> None:
    ensure(draft.timing in ("Move", "Minor", "Major", "Instant", "Main Process"))
    actions.on(draft, "Turn End", until="turn")
