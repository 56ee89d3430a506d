"""Japanese clauses that do something."""

from engine.rulesets.log_horizon.importing import blocks, terms
from engine.rulesets.log_horizon.importing.grammar import actions
from engine.rulesets.log_horizon.importing.grammar.draft import SELF, TARGET, Draft, ensure
from engine.rulesets.log_horizon.importing.grammar.japanese import words
from engine.rulesets.log_horizon.importing.grammar.japanese.words import (
    BECOME,
    COUNT,
    DAMAGE_TYPE,
    DO,
    FORMULA,
    MAY,
    NAMES,
    PLAIN_STATUSES,
    SIGNED,
    STATS,
    TAGS,
    bracketed,
    formula,
)
from engine.rulesets.log_horizon.importing.grammar.parser import Clauses

clause = Clauses()
_MOVES = {"通常移動": "normal", "即時移動": "safe", "瞬間転移": "teleport"}
_MOVE = rf"[\[「](?P<how>{'|'.join(_MOVES)})(?P<forced>\(強制\))?[\]」]"
_GO = rf"を?(?:(?P<may>{MAY}|行ってもよい)|させる|させ|する|し|行う|行い)"
_CANNOT = "(?:を?(?:行う|使用する|実行する)ことが|を?使用|を?実行)?でき(?:ない|ず|なくなる)|を行え(?:ない|ず|なくなる)"
_CANNOT += "|を(?:使用|実行)(?:できなくなり|不可能になる)"


@clause.lead(
    rf"(?P<amount>{FORMULA})点?の(?P<kind>{DAMAGE_TYPE})ダメージ", rf"(?P<kind>{DAMAGE_TYPE})ダメージ(?P<amount>\d+)点"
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


@clause.lead(rf"(?P<tags>{TAGS})タグ(?!を持)")
def tags(draft: Draft, tags: str) -> None:
    draft.objects += ({"tag": bracketed(tags)},)


@clause.lead(r"【因果力】を?(?P<amount>\d)点?")
def fate_points(draft: Draft, amount: str) -> None:
    draft.objects += ({"fate": amount},)


@clause.link("と(?!な)|および")
def and_also(draft: Draft) -> None:
    ensure(draft.objects)


@clause("を?(?:追加で)?(?:与える|与え)", "に(?:する|し)(?!か)")
def give(draft: Draft) -> None:
    ensure(draft.objects and (draft.aims or draft.inside or "target" in draft.block))
    _hand_over(draft, draft.recipient or TARGET)


@clause("を?(?:得る|得て|得|受ける|受け|持つ|持ち)", "[にと](?:なる|なり)", "する", "で登場する")
def receive(draft: Draft) -> None:
    ensure(draft.objects and not draft.recipient)
    _hand_over(draft, draft.actor)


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


@clause(rf"(?P<statuses>{PLAIN_STATUSES})(?:状態)?(?:にならない|にならず|を受けない)")
def immune(draft: Draft, statuses: str) -> None:
    draft.add(draft.actor, {"immune": bracketed(statuses)})


@clause(
    r"\[阻止能力\]の対象[にと]なら(?:ない|ず)",
    r"(?:行う)?\[通常移動\]は(?:常に|すべて)?\[即時移動\](?:[にと]な[るり]|として扱う)",
)
def unhindered(draft: Draft) -> None:
    ensure(draft.named_subject or draft.constant)
    draft.add(draft.actor, {"immune": ["Hinder"]})


@clause("あなたに対する強制的な移動は効果を発揮しない")
def unmoved(draft: Draft) -> None:
    draft.add(SELF, {"immune": ["Forced Movement"]})


@clause(
    rf"(?P<tags>{TAGS})(?:タグを持つ)?プロップ"
    r"(?:から望まない効果を受け(?:ない|ず)|の影響の全体もしくは一部\(GMが選択\)を受けなくてもよ[いく])"
)
def unaffected_by_props(draft: Draft, tags: str) -> None:
    draft.add(draft.actor, {"immune": [f"{tag} Prop" for tag in bracketed(tags)]})


@clause(rf"(?P<names>{NAMES})(?:{_CANNOT})", rf"(?P<tags>{TAGS})(?:タグを持つ(?:行動|特技))?(?:{_CANNOT})")
def forbid(draft: Draft, names: str = "", tags: str = "") -> None:
    draft.add(draft.actor, {"forbid": words.actions(names) + bracketed(tags)})


@clause(rf"あなたと同じSqにいるキャラクターは(?P<tags>{TAGS})タグを持つ(?:行動|特技)(?:{_CANNOT})")
def forbid_nearby(draft: Draft, tags: str) -> None:
    ensure(draft.constant)
    for side in ("opponents", "allies"):
        draft.add(SELF, {"forbid": bracketed(tags), "to": side, "aura": 0})


@clause(r"(?:移動時に)?\[高さ\]タグの影響を受け(?:ない|ず)")
def unaffected_by_height(draft: Draft) -> None:
    draft.add(draft.actor, {"immune": ["Height Prop"]})


@clause(rf"(?:配下エネミーとして)?〈(?P<name>[^〈〉]+)〉(?P<count>\d)体を任意の位置に配置(?:できる|{MAY})")
def summon(draft: Draft, name: str, count: str) -> None:
    ensure(not draft.constant or draft.inside)
    draft.add(SELF, {"summon": name, "count": count, "acted": False})


@clause("(?:この効果で配置された|配下)エネミーからはドロップ品を入手できない")
def no_drops(draft: Draft) -> None:
    """A summoned enemy drops nothing."""
    draft.latest("summon")


@clause(r"(?P<word>\[阻止能力\])を失う", "(?P<word>【因果力】)を(?:消費|使用)(?:することが)?できな(?:い|くなる)")
def forbid_choice(draft: Draft, word: str) -> None:
    draft.add(draft.actor, {"forbid": ["Fate" if "因果力" in word else "Hinder"]})


@clause("(?P<timing>ムーブ|マイナー|メジャー)アクションを(?:持たない|実行する能力を失う)")
def forbid_timing(draft: Draft, timing: str) -> None:
    draft.add(draft.actor, {"forbid": [terms.TIMINGS[timing]]})


@clause("防御力を0として(?:計算する|計算し|扱う|扱い)")
def defenceless(draft: Draft) -> None:
    trigger, draft.inside = draft.inside or {}, None
    ensure(trigger.get("on") == "Damaged" and trigger["only"])
    for stat in ("physical_defense", "magic_defense"):
        draft.add(SELF, {"modify": stat, "by": "0", "set": True, "only": trigger["only"]})
    draft.inside = trigger


@clause(
    rf"(?P<stats>{STATS})(?:に|を|は|が|から)?(?:さらに|常に)?(?P<amount>{SIGNED})(?:点|Sq)?"
    rf"(?:\(最低0\))?(?:されたものとして扱う|{DO}|を得る|を得|を受ける|(?=、|$))(?:\(最低0\))?"
)
def modify(draft: Draft, stats: str, amount: str) -> None:
    named = words.stats(stats)
    ensure(not draft.recipient or draft.inside)
    ensure("checks" not in named or draft.narrowing or draft.reacts or stats[:2] in ("すべ", "あら"))
    actions.modify(draft, named, formula(amount))


@clause(
    rf"(?P<stats>{STATS})(?:が|は|を)(?P<round>ラウンド終了時まで)?[×x]?(?P<amount>\d+)"
    rf"(?:(?P<may>にして(?:使用して)?もよい)|{BECOME}|として扱う)"
)
def set_to(draft: Draft, stats: str, amount: str, round: str = "", may: str = "") -> None:
    ensure(not may or words.stats(stats) == ["hate_cost"])
    draft.until = "round" if round else draft.until
    actions.modify(draft, words.stats(stats), amount, set_to=True)


@clause(rf"(?:その判定に)?(?P<amount>{SIGNED})を得て(?:判定(?:する|を行う))", rf"その判定に(?P<amount>{SIGNED})する")
def check_bonus(draft: Draft, amount: str) -> None:
    ensure(draft.timing == "Before Check")
    draft.add(draft.actor, {"modify": "checks", "by": formula(amount)})


@clause(rf"(?:受ける予定の|に?適用される予定の)(?:HP)?ダメージ(?:を|から|に)(?P<amount>{SIGNED})点?する")
def reduce_damage(draft: Draft, amount: str) -> None:
    ensure(draft.timing == "Before Damage")
    to = draft.recipient or draft.actor
    if amount.startswith("-"):
        draft.add(to, {"reduce_damage": formula(amount[1:])})
    else:
        draft.add(to, {"modify": "damage_taken", "by": formula(amount)})


@clause(rf"【?ヘイト】?(?:を|は|に|が|から)?(?P<amount>{SIGNED})(?:(?P<may>{MAY})|{DO}|(?=、|$))")
def hate(draft: Draft, amount: str, may: str = "") -> None:
    actions.change_hate(draft, formula(amount), f"ヘイト{formula(amount)}" if may else "")


@clause(r"【ヘイト】[をは](?P<amount>\d+)に(?:する|なる)")
def set_hate(draft: Draft, amount: str) -> None:
    draft.add(draft.actor, {"hate": amount, "set": True})


@clause(rf"【因果力】(?:を|は|に)(?P<amount>{SIGNED})点?{DO}")
def fate(draft: Draft, amount: str) -> None:
    draft.add(draft.actor, {"fate": formula(amount)})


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
    names = [{"BS": "Bad Status", "CS": "Combat Status"}[group]] if group else bracketed(statuses)
    draft.add(draft.actor, {"remove": names} | ({"count": formula(count)} if count else {}))


@clause(rf"(?P<tags>{TAGS})タグを失[うい]")
def lose_tags(draft: Draft, tags: str) -> None:
    # A tag that the unit has by nature is not one that the engine can take.
    ensure(not set(bracketed(tags)) & set(draft.bearer_tags))
    draft.add(draft.actor, {"remove": bracketed(tags)})


@clause(rf"(?P<hidden>それを維持したまま)?(?P<distance>{FORMULA})Sq(?P<extent>まで|の)?{_MOVE}{_GO}")
def move(
    draft: Draft, distance: str, how: str, extent: str = "", forced: str = "", may: str = "", hidden: str = ""
) -> None:
    # The engine lets a move stop short.
    ensure(extent == "まで" or may)
    ensure(not hidden or draft.latest("status").status == "Hidden")
    mover = (draft.recipient or TARGET) if forced else draft.subject or SELF
    ensure(bool(draft.recipient) <= bool(forced) and not (forced and (mover == SELF or not (draft.aims or draft.inside))))
    actions.move(draft, mover, formula(distance), _MOVES[how], bool(forced))
    if hidden:
        draft.swap(draft.pieces[-1], draft.pieces[-1].but(stay_hidden=True))


@clause(rf"(?P<distance>{FORMULA})Sq(?:まで|の){_MOVE}を(?:攻撃|効果発揮)前に行ってもよい")
def move_first(draft: Draft, distance: str, how: str, forced: str = "") -> None:
    ensure(not forced)
    draft.before = True
    actions.move(draft, SELF, formula(distance), _MOVES[how])


@clause(rf"(?P<goal>対象|あなた)(?:と同じ|のいる|がいる)Sq(?:に|へ|まで){_MOVE}{_GO}")
def move_to(draft: Draft, goal: str, how: str, forced: str = "", may: str = "") -> None:
    toward = words.who(goal)
    if draft.inside and draft.inside.get("on") == "Turn End" and draft.timing in ("Major", "Main Process"):
        # Nothing follows a Major Action, and only now is its target known.
        draft.inside = None
    ensure(draft.aims and not draft.inside and not may and bool(forced) == (toward == SELF))
    actions.move(draft, TARGET if forced else SELF, "Distance", _MOVES[how], bool(forced), toward)


@clause(
    rf"(?:(?P<this>この(?:特技|攻撃|行動)[をは]))?「(?:対象:(?P<target>[^「」/]+))?/?(?:射程:(?P<reach>[^「」]+))?」{BECOME}",
    rf"(?P<this>(?:この特技の)?対象[をは])「?(?P<target>(?:広?範囲|直線|\d)[^「」]{{1,8}}?)」?{BECOME}",
)
def reaim(draft: Draft, this: str = "", target: str = "", reach: str = "") -> None:
    ensure(bool(this) != bool(draft.narrowing) and (target or reach))
    actions.reaim(draft, target and blocks.target(target), reach and blocks.reach(reach))


@clause(rf"その(?:攻撃|行動|特技)[はを]「対象:(?P<target>[^「」/]+)」{BECOME}")
def reaim_that(draft: Draft, target: str) -> None:
    ensure(draft.timing == "Action" and "requires" in draft.block)
    draft.add(SELF, {"retarget": blocks.target(target)})


@clause(rf"ダメージ[はを](?P<kind>{DAMAGE_TYPE})ダメージ{BECOME}")
def damage_type(draft: Draft, kind: str) -> None:
    ensure(draft.does("damage"))
    actions.shape(draft, {"damage_type": terms.DAMAGE_TYPES[kind]})


@clause(rf"このダメージには(?P<tags>{TAGS})タグが優先的に継承される")
def inherits(draft: Draft, tags: str) -> None:
    ensure(draft.does("damage"))
    actions.shape(draft, {"action_tag": bracketed(tags)})


@clause(rf"そのダメージに(?P<tags>{TAGS})タグを(?:加える|追加する)")
def tag_that_damage(draft: Draft, tags: str) -> None:
    actions.tag_boosted_damage(draft, bracketed(tags))


@clause(r"このダメージは、?対象が\[防御判定\]に失敗したかのように\[弱点\]を起動する")
def sets_off_weakness(draft: Draft) -> None:
    actions.set_off_weakness(draft)


@clause(rf"(?P<names>{NAMES})を(?:1回)?(?:使用|実行)(?:{MAY}|する|できる)", rf"(?P<names>{NAMES})を1?回?行う")
def use_now(draft: Draft, names: str) -> None:
    named = words.actions(names)
    ensure(len(named) == 1 or "もしくは" in names or "または" in names)
    draft.add(draft.subject or SELF, {"use": named})


@clause(r"「タイミング:(?P<timing>[^「」]+)」の(?:行動|特技)を1[回つ](?:行う|使用する|実行する|実行できる)")
def act_now(draft: Draft, timing: str) -> None:
    narrowing, draft.narrowing = draft.narrowing, ()
    moving = narrowing == ("Action: Movement",) and timing == "ムーブ"
    ensure(moving or not narrowing)
    draft.add(draft.actor, {"use": ["Movement" if moving else blocks.timing(timing)]})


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
    r"(?:あなたは)?(?:\[ダメージ適用ステップ\]で)?あなた以外の対象が受ける予定の(?:HP)?ダメージを(?:あなたが)?代わりに受ける"
)
def redirect(draft: Draft) -> None:
    actions.redirect(draft)


@clause(rf"(?:あなたが|この効果で)身代わりとなって受ける(?:HP)?ダメージを-(?P<amount>{FORMULA})点?する")
def soften_redirected(draft: Draft, amount: str) -> None:
    draft.latest("redirect")
    draft.add(SELF, {"reduce_damage": formula(amount)})


@clause("対象はダメージを受けることはない")
def spared(draft: Draft) -> None:
    draft.latest("redirect")
