"""Japanese clauses that give or take something: damage, statuses, HP, Hate, Fate and actions."""

import re
from functools import partial

from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.grammar import actions, revising
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, Draft, ensure
from engine.rulesets.log_horizon.importers.grammar.japanese import words
from engine.rulesets.log_horizon.importers.grammar.japanese.words import (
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
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS

clause = Clauses()
_SPARED = "(?:の効果)?[をも](?:一切)?(?:受け(?:ない|ず|なくなる)|無効(?:化|に)(?:する|し)|無視(?:する|し))"
_CHOSEN = r"(?:の(?:いずれか|どちらか)(?:1つ)?)?(?:\((?:あなた|GM)が選択\))?"


@clause.lead(
    rf"(?P<amount>{FORMULA})点?の?(?P<kind>{DAMAGE_TYPE})ダメージ",
    rf"(?=\[?(?:あなた|対象))(?P<amount>{FORMULA})[とに]等しい(?:点数|数値|値)?の?(?P<kind>{DAMAGE_TYPE})ダメージ",
    rf"(?P<kind>{DAMAGE_TYPE})ダメージを?(?P<amount>(?![+-]){FORMULA})点?",
    rf"(?P<amount>{FORMULA})点?の(?P<tag>{words.TAG})(?:タグを持つ|属性の|の)?(?P<kind>{DAMAGE_TYPE})ダメージ",
    rf"(?P<amount>{FORMULA})点?の(?P<kind>{DAMAGE_TYPE})ダメージ\((?P<tag>\w\w)\)",
)
def damage(draft: Draft, amount: str, kind: str, tag: str = "") -> None:
    if tag and (element := words.trait(tag.strip("[]"))) not in draft.tags:
        ensure(element in ELEMENTS and not (draft.does("damage") or draft.rider or draft.conditions or draft.constant))
        draft.tags = (element, *draft.tags)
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
    # An attack that has earned more, by its target or its result, does not afflict its user.
    earned = draft.attacks and not draft.subject and any(part.startswith(("Target", "Result")) for part in draft.rider)
    afflicts = earned and all(thing.get("status") in BAD for thing in draft.objects)
    _hand_over(draft, TARGET if afflicts else draft.actor)


@clause("で(?:シーンに)?登場する")
def enter_with(draft: Draft) -> None:
    ensure(draft.constant)
    if draft.inside is None:
        actions.on(draft, "Scene Start")
    receive(draft)


@clause("を持っている|を得ている|である|で(?=、)|として扱[うい]|している|になっている")
def be(draft: Draft) -> None:
    ensure(draft.constant and draft.inside is None)
    receive(draft)


def _hand_over(draft: Draft, to: str) -> None:
    things, draft.objects = draft.objects, ()
    for thing in sorted(things, key=lambda thing: "damage" not in thing):
        actions.give(draft, to, thing)


@clause(
    rf"(?P<amount>{FORMULA})点?の(?P<usual>{DAMAGE_TYPE})(?:ダメージ)?(?:もしくは|か)、?"
    rf"(?:(?P<other_amount>{FORMULA})点?の)?(?P<other>{DAMAGE_TYPE})ダメージ{_CHOSEN}を与え(?:る|(?=、))"
)
def one_of_two_damages(draft: Draft, amount: str, usual: str, other: str, other_amount: str = "") -> None:
    ensure(usual != other and draft.aims and draft.recipient != SELF and not draft.objects)
    ways = (
        {"damage": formula(text), "type": terms.DAMAGE_TYPES[kind]}
        for text, kind in ((amount, usual), (other_amount or amount, other))
    )
    actions.either(draft, f"{other}ダメージ", *(partial(actions.give, draft, TARGET, way) for way in ways))


@clause(rf"(?P<usual>\[[^\[\]]+\])(?:もしくは|か)(?P<other>\[[^\[\]]+\]){_CHOSEN}を与え(?:る|(?=、))")
def one_of_two_statuses(draft: Draft, usual: str, other: str) -> None:
    ensure(draft.aims and draft.recipient != SELF and not draft.objects)
    found = [match.groupdict("") for text in (usual, other) if (match := re.fullmatch(words.STATUS, text))]
    ensure(len(found) == 2)
    actions.either(
        draft, found[1]["name"], *(partial(actions.give, draft, TARGET, words.status(**one)) for one in found)
    )


@clause(r"\[戦闘不能\]にするか\[死亡\]させる\(あなたが選択\)")
def finish_off(draft: Draft) -> None:
    actions.finish_off(draft, "死亡")


@clause(
    rf"(?P<kinds>{PLAIN_STATUSES})(?:状態)?(?:{_SPARED}|[にと]は?なら(?:ない|ず)|になることはない|しない|せず)",
    rf"(?P<kinds>{TAGS})(?:タグを持つ|の)?(?:攻撃(?:から|による|の))?ダメージ{_SPARED}",
    rf"(?:あらゆる|すべての|いかなる)?BS{_SPARED}",
)
def immune(draft: Draft, kinds: str = "") -> None:
    ensure(not draft.objects)
    draft.add(draft.actor, {"immune": bracketed(kinds) or ["Bad Status"]})


@clause(rf"(?P<kinds>{PLAIN_STATUSES})以外の(?:すべての)?BS{_SPARED}")
def immune_to_the_rest(draft: Draft, kinds: str) -> None:
    draft.add(draft.actor, {"immune": [status for status in BAD if status not in bracketed(kinds)]})


@clause(rf"あなたに対する(?P<kinds>{PLAIN_STATUSES})は(?:無効[とに]なる|効果を発揮しない)")
def no_use_against(draft: Draft, kinds: str) -> None:
    draft.add(SELF, {"immune": bracketed(kinds)})


@clause("この攻撃(?:では|は|による)ヘイトダメージ(?:[はが]発生しない|を発生させない)")
def no_hate_damage(draft: Draft) -> None:
    actions.shape_for_targets(draft, {"immune": ["Hate Damage"]})


@clause(rf"\[追撃\](?:[がを]すべて|すべて[がを])起動{DO}")
def own_pursuit_goes_off(draft: Draft) -> None:
    ensure(draft.inside and draft.constant and draft.actor == SELF)
    draft.conditions += ("Self: Pursuit",)
    draft.add(SELF, {"damage": "0", "type": "direct", "pursuit": "all"})
    draft.conditions = draft.conditions[:-1]


@clause(rf"【?ヘイト】?(?:を|は|に|が|から)?(?P<amount>{SIGNED})(?:(?P<may>{MAY})|{DO}|(?=、|$))")
def hate(draft: Draft, amount: str, may: str = "") -> None:
    actions.change_hate(draft, formula(amount), f"ヘイト{formula(amount)}" if may else "")


@clause(r"【ヘイト】[をは](?P<amount>\d+)に(?:する|なる)")
def set_hate(draft: Draft, amount: str) -> None:
    draft.add(draft.actor, {"hate": amount, "set": True})


@clause(rf"【因果力】(?:を|は|に)(?P<amount>{SIGNED})点?{DO}")
def fate(draft: Draft, amount: str) -> None:
    draft.add(draft.actor, {"fate": formula(amount)})


@clause(r"【因果力】を?(?P<amount>\d)点?を?(?:(?P<lost>失(?:[うい]|わせる))|回復する)")
def fate_lost_or_regained(draft: Draft, amount: str, lost: str = "") -> None:
    draft.add(draft.actor, {"fate": f"-{amount}" if lost else amount})


_DEALT = "(?:この攻撃で)?(?:対象に)?与えた(?:HP)?ダメージ(?:[とに](?:等しい|同じ)(?:点数|値)?|(?P<half>の半分))"


@clause(f"【HP】[はを]{_DEALT}だけ回復{DO}", f"{_DEALT}(?:の|だけ)【HP】を回復{DO}")
def drain(draft: Draft, half: str = "") -> None:
    ensure(draft.does("damage") and draft.subject == SELF and not draft.inside)
    draft.add(SELF, {"heal": "Damage Dealt / 2" if half else "Damage Dealt"})


@clause(f"【HP】[はをが](?:全|すべて|最大値まで|【最大HP】まで)回復(?:させる|{DO})")
def heal_fully(draft: Draft) -> None:
    draft.add(draft.actor, {"heal": "Target Max HP" if draft.actor == TARGET and draft.aims else "Max HP"})


@clause(rf"\[疲労\](?:状態)?の強度を-(?P<amount>{FORMULA}){DO}")
def ease_fatigue(draft: Draft, amount: str) -> None:
    draft.add(draft.actor, {"status": "Fatigue", "rating": formula(f"-({amount})")})


@clause(rf"【?HP】?[をはが]?(?P<amount>{FORMULA})点?(?P<up_to>まで)?を?回復(?:させる|させ|{DO})")
def heal(draft: Draft, amount: str, up_to: str = "") -> None:
    ensure(not up_to or "Incapacitated" in draft.latest("remove").fields["remove"])
    has_now = "" if not up_to else " - Target HP" if draft.actor == TARGET else " - HP"
    draft.add(draft.actor, {"heal": formula(amount) + has_now})


@clause(
    rf"(?:すべての|任意の|受けている)?(?:(?P<group>BS|CS)|(?P<statuses>(?:{PLAIN_STATUSES}(?:すべて)?と?)+)(?:状態)?)"
    rf"(?:[をは]|のうち|から)?(?:(?P<count>{COUNT})[つ個](?:まで)?|すべて)?(?:\((?:GM|あなた)が選択\))?"
    rf"[をはが]?(?:(?:選び|選んで|選択して?)、?)?(?:解除(?:{MAY}|{DO})|失[うい])(?!か)"
)
def remove(draft: Draft, group: str = "", statuses: str = "", count: str = "") -> None:
    names = (
        [{"BS": "Bad Status", "CS": "Combat Status"}[group]]
        if group
        else (bracketed if count else words.all_of)(statuses)
    )
    ensure(not (count and "すべて" in statuses))
    draft.add(draft.actor, {"remove": names} | ({"count": formula(count)} if count else {}))


@clause(rf"(?P<tags>{TAGS})(?:タグを持つ(?:行動|特技))?の効果を(?:すべて)?(?:解除{DO}|失[うい])")
def end_sustained(draft: Draft, tags: str) -> None:
    """A Harmony is on its singer, and not on those who hear it."""
    ensure(set(named := words.all_of(tags)) <= {"Stance", "Enchantment", "Servant Summon"})
    draft.add(draft.actor, {"remove": named})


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


@clause(rf"(?P<names>{NAMES})を(?:1回)?(?:使用|実行)(?:{MAY}|する|できる)", rf"(?P<names>{NAMES})を1?回?(?:行う|{MAY})")
def use_now(draft: Draft, names: str) -> None:
    named = words.actions(names)
    ensure(len(named) == 1 or "もしくは" in names)
    draft.add(draft.subject or SELF, {"use": named})


@clause(
    r"「タイミング:(?P<timing>[^「」]+)」の(?:行動|特技)を1[回つ](?:行う|行える|行ってもよい|(?:使用|実行)(?:する|できる|してもよい))",
    rf"(?P<timing>ムーブ|マイナー|メジャー)アクションを1回(?:行う|{MAY}|実行(?:する|{MAY}))",
)
def act_now(draft: Draft, timing: str) -> None:
    narrowing, draft.narrowing = draft.narrowing, ()
    moving = narrowing == ("Action: Movement",) and timing == "ムーブ"
    ensure(moving or not narrowing)
    draft.add(draft.actor, {"use": ["Movement" if moving else blocks.timing(timing)]})
