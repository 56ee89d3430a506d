"""Japanese clauses that give or take something: damage, statuses, HP, Hate, Fate and actions."""

from engine.rulesets.log_horizon.importing import blocks, terms
from engine.rulesets.log_horizon.importing.grammar import actions, revising
from engine.rulesets.log_horizon.importing.grammar.draft import SELF, TARGET, Draft, ensure
from engine.rulesets.log_horizon.importing.grammar.japanese import words
from engine.rulesets.log_horizon.importing.grammar.japanese.words import (
    COUNT,
    DAMAGE_TYPE,
    DO,
    FORMULA,
    MAY,
    NAMES,
    PLAIN_STATUSES,
    SIGNED,
    TAGS,
    bracketed,
    formula,
)
from engine.rulesets.log_horizon.importing.grammar.parser import Clauses

clause = Clauses()
_SPARED = "(?:の効果)?[をも](?:一切)?(?:受け(?:ない|ず|なくなる)|無効(?:化|に)(?:する|し))"


@clause.lead(
    rf"(?P<amount>{FORMULA})点?の?(?P<kind>{DAMAGE_TYPE})ダメージ",
    rf"(?P<kind>{DAMAGE_TYPE})ダメージを?(?P<amount>(?![+-]){FORMULA})点?",
)
def damage(draft: Draft, amount: str, kind: str) -> None:
    draft.objects += ({"damage": formula(amount), "type": terms.DAMAGE_TYPES[kind]},)


@clause.lead(rf"\[(?P<name>{words.STATUS_NAME})\]の強度と等しい(?:数値|点数)?の直接ダメージ")
def damage_by_rating(draft: Draft, name: str) -> None:
    ensure(draft.subject == TARGET)
    draft.objects += ({"damage": f"Target {words.STATUS_NAMES[name]}", "type": "direct"},)


@clause.lead(rf"{words.STATUS}(?:を?(?P<count>{COUNT})[つ個])?")
def status(draft: Draft, name: str, against: str = "", rating: str = "", count: str = "") -> None:
    ensure(not count or name == "追撃")
    draft.objects += (words.status(name, against, rating) | ({"count": formula(count)} if count else {}),)


@clause.lead(rf"(?P<tags>{TAGS})タグ(?!を持[つた].)", r"(?P<tags>\[(?:暗視|水棲)\])")
def tags(draft: Draft, tags: str) -> None:
    draft.objects += ({"tag": words.all_of(tags)},)


@clause.lead(r"【因果力】を?(?P<amount>\d)点?")
def fate_points(draft: Draft, amount: str) -> None:
    draft.objects += ({"fate": amount},)


@clause.link("と(?!な)|および")
def and_also(draft: Draft) -> None:
    ensure(draft.objects)


@clause("を?(?:追加で|さらに)?(?:与える|与え)", "に(?:する|し)(?!か)", "させる|させ", "(?<=\\])を追加する")
def give(draft: Draft) -> None:
    ensure(draft.objects and (draft.aims or draft.inside or "target" in draft.block))
    _hand_over(draft, draft.recipient or TARGET)


@clause("を?(?:追加で|さらに)?(?:得る|得て|得|受ける|受け|持つ|持ち)", "[にと](?:なる|なり)", "する|し(?=、)")
def receive(draft: Draft) -> None:
    ensure(draft.objects and not draft.recipient)
    _hand_over(draft, draft.actor)


@clause("で(?:シーンに)?登場する")
def enter_with(draft: Draft) -> None:
    ensure(draft.constant)
    if draft.inside is None:
        actions.on(draft, "Scene Start")
    receive(draft)


@clause("を持っている|を得ている|である|として扱[うい]|している|になっている")
def be(draft: Draft) -> None:
    ensure(draft.constant and draft.inside is None)
    receive(draft)


def _hand_over(draft: Draft, to: str) -> None:
    things, draft.objects = draft.objects, ()
    for thing in sorted(things, key=lambda thing: "damage" not in thing):
        actions.give(draft, to, thing)


@clause(rf"(?P<amount>{FORMULA})の物理(?:または|もしくは|か)魔法ダメージ\(あなたが選択\)を与える")
def damage_of_either_type(draft: Draft, amount: str) -> None:
    draft.add(TARGET, {"damage": formula(amount), "type": "physical"})
    draft.conditions += ("Choice: 魔法ダメージ",)
    actions.shape(draft, {"damage_type": "magic"})


@clause(r"\[戦闘不能\]にするか\[死亡\]させる\(あなたが選択\)")
def finish_off(draft: Draft) -> None:
    actions.finish_off(draft, "死亡")


@clause(
    rf"(?P<kinds>{PLAIN_STATUSES})(?:状態)?(?:{_SPARED}|[にと]は?なら(?:ない|ず)|になることはない|しない|せず)",
    rf"(?P<kinds>{TAGS})(?:タグを持つ|の)?ダメージ{_SPARED}",
    rf"(?:あらゆる|すべての|いかなる)?BS{_SPARED}",
)
def immune(draft: Draft, kinds: str = "") -> None:
    ensure(not draft.objects)
    draft.add(draft.actor, {"immune": bracketed(kinds) or ["Bad Status"]})


@clause(rf"【?ヘイト】?(?:を|は|に|が|から)?(?P<amount>{SIGNED})(?:(?P<may>{MAY})|{DO}|(?=、|$))")
def hate(draft: Draft, amount: str, may: str = "") -> None:
    actions.change_hate(draft, formula(amount), f"ヘイト{formula(amount)}" if may else "")


@clause(r"【ヘイト】[をは](?P<amount>\d+)に(?:する|なる)")
def set_hate(draft: Draft, amount: str) -> None:
    draft.add(draft.actor, {"hate": amount, "set": True})


@clause(rf"【因果力】(?:を|は|に)(?P<amount>{SIGNED})点?{DO}")
def fate(draft: Draft, amount: str) -> None:
    draft.add(draft.actor, {"fate": formula(amount)})


@clause(r"【因果力】を?(?P<amount>\d)点?を?(?:(?P<lost>失[うい])|回復する)")
def fate_lost_or_regained(draft: Draft, amount: str, lost: str = "") -> None:
    draft.add(draft.actor, {"fate": f"-{amount}" if lost else amount})


@clause(f"【HP】[はを](?:この攻撃で)?与えた(?:HP)?ダメージ[とに](?:等しい(?:点数|値)だけ|同じだけ)回復{DO}")
def drain(draft: Draft) -> None:
    ensure(draft.does("damage") and draft.subject == SELF and not draft.inside)
    draft.add(SELF, {"heal": "Damage Dealt"})


@clause(rf"\[疲労\](?:状態)?の強度を-(?P<amount>{FORMULA}){DO}")
def ease_fatigue(draft: Draft, amount: str) -> None:
    draft.add(draft.actor, {"status": "Fatigue", "rating": formula(f"-({amount})")})


@clause(rf"【?HP】?[をはが]?(?P<amount>{FORMULA})点?(?P<up_to>まで)?を?回復(?:させる|させ|{DO})")
def heal(draft: Draft, amount: str, up_to: str = "") -> None:
    ensure(not up_to or "Incapacitated" in draft.latest("remove").fields["remove"])
    has_now = "" if not up_to else " - Target HP" if draft.actor == TARGET else " - HP"
    draft.add(draft.actor, {"heal": formula(amount) + has_now})


@clause(
    rf"(?:すべての)?(?:(?P<group>BS|CS)|(?P<statuses>(?:{PLAIN_STATUSES}(?:すべて)?と?)+)(?:状態)?)"
    rf"(?:[をは]|のうち|から)?(?:(?P<count>{COUNT})[つ個](?:まで)?|すべて)?(?:\((?:GM|あなた)が選択\))?"
    rf"[をはが]?解除(?:{MAY}|{DO})(?!か)",
    rf"(?P<statuses>{PLAIN_STATUSES})(?:状態)?を失う",
    "(?:すべての(?P<group>CS)を失う)",
)
def remove(draft: Draft, group: str = "", statuses: str = "", count: str = "") -> None:
    names = (
        [{"BS": "Bad Status", "CS": "Combat Status"}[group]]
        if group
        else (bracketed if count else words.all_of)(statuses)
    )
    ensure(not (count and "すべて" in statuses))
    draft.add(draft.actor, {"remove": names} | ({"count": formula(count)} if count else {}))


@clause(rf"(?P<tags>{TAGS})タグを失[うい]")
def lose_tags(draft: Draft, tags: str) -> None:
    # A tag that the unit has by nature is not one that the engine can take.
    ensure(not set(bracketed(tags)) & set(draft.bearer_tags))
    draft.add(draft.actor, {"remove": words.all_of(tags)})


@clause(rf"\[(?P<name>衰弱|障壁|再生)\]の強度[をに]\+(?P<amount>{FORMULA}){DO}")
def worsen(draft: Draft, name: str, amount: str) -> None:
    ensure(draft.named_subject and draft.subject == TARGET and draft.aims)
    status = words.STATUS_NAMES[name]
    draft.conditions += (f"Target: {status}",)
    draft.add(TARGET, {"status": status, "rating": f"Target {status} + {formula(amount)}"})


@clause(
    r"この(?:ダメージ|攻撃)は、?(?:対象が\[防御判定\]に失敗したかのように)?(?:対象の)?"
    r"\[弱点(?:\((?P<tag>\w+)\))?\]を起動する"
)
def sets_off_weakness(draft: Draft, tag: str = "") -> None:
    ensure(not tag or words.trait(tag) in draft.tags)
    revising.set_off_weakness(draft)


@clause(rf"(?P<names>{NAMES})を(?:1回)?(?:使用|実行)(?:{MAY}|する|できる)", rf"(?P<names>{NAMES})を1?回?行う")
def use_now(draft: Draft, names: str) -> None:
    named = words.actions(names)
    ensure(len(named) == 1 or "もしくは" in names)
    draft.add(draft.subject or SELF, {"use": named})


@clause(
    r"「タイミング:(?P<timing>[^「」]+)」の(?:行動|特技)を1[回つ](?:行う|行える|行ってもよい|(?:使用|実行)(?:する|できる|してもよい))"
)
def act_now(draft: Draft, timing: str) -> None:
    narrowing, draft.narrowing = draft.narrowing, ()
    moving = narrowing == ("Action: Movement",) and timing == "ムーブ"
    ensure(moving or not narrowing)
    draft.add(draft.actor, {"use": ["Movement" if moving else blocks.timing(timing)]})
