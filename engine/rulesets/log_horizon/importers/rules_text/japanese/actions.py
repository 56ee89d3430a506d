"""Nouns for actions, and for the numbers that belong to characters and actions."""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.parties import line
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import listing, with_other
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    SOMEONE,
    Act,
    Compare,
    Event,
    Happened,
    Has,
    Node,
    Party,
    Role,
    Span,
    all_of,
    negated,
    sooner,
)
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, ATTACK_TAGS


@dataclass(frozen=True)
class Hurt(Node):
    """Damage, by the action that deals it."""

    act: Act


@dataclass(frozen=True)
class Going(Node):
    """Kinds of move."""

    types: tuple[str, ...]
    forced: bool = False
    squares: str = ""
    at_most: bool = False


@dataclass(frozen=True)
class Quantity(Node):
    stats: tuple[str, ...]
    owner: Party = SOMEONE
    act: Act = ANY_ACT
    against: bool = False
    statuses: tuple[str, ...] = ()
    flow: str = ""


def joined(*acts: Act) -> Act:
    def both(first: Act, second: Act) -> Act:
        for one, other in ((first.by, second.by), (first.which, second.which)):
            ensure(not (one and other) or one == other)
        groups, without = first.groups + second.groups, first.without + second.without
        test, span = all_of(first.test, second.test), first.span or second.span
        span = sooner(first.span, second.span) if first.span and second.span else span
        return Act(groups, without, first.by or second.by, first.which or second.which, test, span)

    return reduce(both, acts, ANY_ACT)


def _modified(modifiers: tuple[Act, ...]) -> Act:
    """In "the attacks of a target with the Orc tag", the tag is no action's."""
    ensure(not any((one.groups or one.without) and after.by == "target" for one, after in pairwise(modifiers)))
    return joined(*modifiers)


def named(*words: str) -> Act:
    return Act((words,))


_NO_ATTACK_YET = negated(Happened("", Event("Acted", act=named("Attack")), "round"))
_MOVES = {"通常移動": "normal", "即時移動": "safe", "瞬間転移": "teleport"}
rule(
    "move_type",
    r"(強制的な)?[\[「【《]?(通常移動|即時移動|瞬間転移)(\(強制\))?[\]」】》]?",
    lambda before, how, after: (_MOVES[how], bool(before or after)),
)
listing("move_types", "move_type")


@JAPANESE("going", "<move_types>")
def _going(listed: tuple[tuple[tuple[str, bool], ...], bool]) -> Going:
    return Going(tuple(how for how, _ in listed[0]), any(forced for _, forced in listed[0]))


rule(
    "going",
    "(最大)?<formula>Sq(まで)?の<move_types>",
    lambda most, squares, until, listed: _going(listed).but(squares=squares, at_most=bool(most or until)),
)

rule("skill", "《([^《》]{1,40})》", lambda name: terms.BASIC_ACTIONS.get(name, name))
rule("skill", r"\[((?:武器|白兵|射撃|魔法|特殊)攻撃)\]", terms.tag)
rule("skill", r"\[(水薬|呪薬|霊符|巻物|宝珠|食料|消耗品)\]", terms.tag)
rule("skill", "「?(ムーブ|マイナー|メジャー|インスタント)アクション」?", terms.TIMINGS.get)
listing("skills", "skill")
rule("act_kind", "<tags>タグを持つ(?:行動|特技)", lambda listed: listed[0])
rule("act_kind", "<skill>", lambda name: (name,))
rule("act_kind", "「タイミング:([^「」/、]+)」(?:の(?:行動|特技))?", lambda timing: (line("タイミング", timing),))
listing("act_list", "act_kind")
rule("act_head", "<act_list>", lambda listed: named(*(word for words in listed[0] for word in words)))
rule("act_head", "<skills>", lambda listed: named(*listed[0]))
rule("act_head", "<tags>(?:特技|行動)", lambda listed: named(*listed[0]))
JAPANESE.words("act_head", {"攻撃": named("Attack"), "行動": ANY_ACT, "特技": ANY_ACT})
rule("act_head", "<tags>攻撃", lambda listed: named(*listed[0]))
rule("act_head", "アイテムの「起動」条件を持つ能力", Act(test=Act((("Item",),), ("Consumable",))))
rule("act_head", "アイテム(?=[をは]使)", Act(test=named("Item")))
rule("act_head", r"この(?:特技による攻撃|\[(?:武器|白兵|射撃|魔法|特殊)攻撃\])", Act(which="this"))
rule("act_head", "この(?:特技|攻撃|行動|アイテム)", Act(which="this"))
rule("act_head", "その(?:特技|攻撃|行動)", Act(which="that"))

# Who does it and when: these need a verb after them.
rule("doing", "<role>[がの]、?", lambda who: Act(by=who))
rule("doing", "<period>", lambda span: Act(span=span))
rule("doing", "この(?:ラウンド最初の|ラウンドの)メインプロセス(?:において|で)、?", Act(span=Span("their turn")))
rule("doing", "次に", Act(span=Span("once")))
rule("doing", "直後に", Act(span=Span("turn")))
rule("doing", r"\[<status_name>\]状態で", lambda name: Act(test=Has("", (name,))))
rule("doing", "以[降後]、?", Act(span=Span("scene")))
rule(
    "act_modifier", "<doing*>(?:行う|行った|使う|使用する|使用した|実行する|取得している)", lambda parts: joined(*parts)
)
rule("act_modifier", "<role>の", lambda who: Act(by=who))
rule("act_modifier", "(?:この|その)メインプロセス中?の|直後の", Act(span=Span("turn")))
rule("act_modifier", "このラウンド中?の", Act(span=Span("round")))
rule(
    "act_modifier",
    "このラウンド[にで]行う最初の(?=ダメージロール)",
    Act(test=negated(Happened("", Event("Rolled Damage"), "round")), span=Span("round")),
)
rule(
    "act_modifier",
    "<role?>が?このラウンド[にで](?:行う最初の|最初に行う)(?=攻撃)",
    lambda who: Act(by=who or "", test=_NO_ATTACK_YET, span=Span("round")),
)
rule("act_modifier", "次の", Act(span=Span("once")))
rule("act_modifier", "すべての|あらゆる|任意の", ANY_ACT)
rule("act_modifier", "<tags>(?:タグ(?:を持つ|を持った|の付いた|付きの|の)|属性の)", lambda listed: named(*listed[0]))
rule("act_modifier", "<tags>タグ(?:を持たない|の付いていない)", lambda listed: Act(without=listed[0]))
rule("act_modifier", "<tags>以外の", lambda listed: Act(without=listed[0]))
rule("act_modifier", "<damage_kind>を与える", lambda kind: named(kind.title()))
rule("act_modifier", "この武器による", named("This Weapon"))
rule("act_modifier", "至近(?:距離)?(以外)?(?:の対象)?からの?", lambda far: named("Distant" if far else "Close"))
rule("act_modifier", r"コストがヘイト(\d)以上の", lambda hate: Act(test=Compare("Hate Cost", ">=", hate)))
rule("act_modifier", r"「射程:(\d)Sq」以上の", lambda squares: Act(test=Compare("Action Range", ">=", squares)))
rule("act_modifier", "(?:選択した|選んだ)タグを持つ", named("Chosen"))
rule("act_modifier", "同じSq(?:にいる(?:対象|キャラクター|相手))?からの", named("Close"))
rule("act_modifier", "対象からの", Act(test=Has("other", ("Target",))))
rule("act_modifier", r"\[モブ\]を\[戦闘不能\](?:もしくは\[死亡\]させる|にする)", named("Slays Mobs"))
rule(
    "act_modifier",
    "<plain_party>(?:への|からの|に対する|を対象と(?:する|した)|に(?:対して)?(?=行う|与える))",
    with_other,
)


@JAPANESE("act_modifier", "<tags>(?:への|を対象に含む|に対する)")
def _aimed_at_such(listed: tuple[tuple[str, ...], bool]) -> Act:
    ensure(set(ATTACK_TAGS).isdisjoint(listed[0]))
    return Act(test=Has("other", listed[0]))


@JAPANESE("act_modifier", "「((?:対象|タイミング):[^「」]{1,40})」の")
def _by_its_block(text: str) -> Act:
    groups = []
    for part in text.split("/"):
        name, _, values = part.partition(":")
        ensure(name in ("対象", "タイミング"))
        values = values.replace("ダメージ適用直前、直後", "ダメージ適用直前、ダメージ適用直後")
        shapes = {"範囲": "Area", "広範囲": "Wide", "直線": "Line"}
        groups.append(tuple(shapes.get(value) or line(name, value) for value in values.split("、")))
    return Act(tuple(groups))


rule("period_word", "「(?:制限:)?(ラウンド|シーン|シナリオ)n回」", lambda per: blocks.limit(f"{per}1回")[2:].title())
listing("period_words", "period_word")
rule("act_modifier", "<period_words>の", lambda listed: named(*(f"Per {per}" for per in listed[0])))
rule("act", "<act_modifier*><act_head>", lambda modifiers, head: _modified((*modifiers, head)))


@JAPANESE("act", "<act_modifier>攻撃、?もしくは<act_modifier>攻撃")
def _either_attack(first: Act, second: Act) -> Act:
    ensure(all(one == Act(one.groups[:1]) and one.groups for one in (first, second)))
    return Act((first.groups[0] + second.groups[0], ("Attack",)))


rule("source", "<act>(?:による|で|によって|からの|の)")
rule("act_modifier", "<tags>による", lambda listed: named(*listed[0]))
rule("hurt_head", "(?:HP)?ダメージ", ANY_ACT)
rule("hurt_head", "<tags>(?:の|属性)?ダメージ", lambda listed: named(*listed[0]))
rule("hurt_head", "<damage_kind>", lambda kind: named(kind.title()))
rule("hurt", "<act_modifier*><hurt_head>", lambda modifiers, head: Hurt(_modified((*modifiers, head))))
rule("hurt", "<source><hurt_head>", lambda source, head: Hurt(joined(source, head)))
rule("hurt", "何らかのダメージ", Hurt(ANY_ACT))

_STATS: dict[str, tuple[str, ...]] = {}
for _word, _stat in (terms.FIGURES | {"ヘイト": "hate", "因果力": "fate", "HP": "hp"}).items():
    _STATS |= dict.fromkeys((f"【{_word}】", f"「{_word}」", f"[{_word}]", _word), (_stat,))
for _word, _stat in terms.ATTRIBUTES.items():
    _STATS |= dict.fromkeys((f"【{_word}値】", f"【{_word}】", f"[{_word}判定]", f"{_word}判定"), (_stat,))
for _word, _stat in {"命中判定": "hit", "攻撃判定": "hit", "防御判定": "dodge", "ダメージロール": "damage"}.items():
    _STATS |= dict.fromkeys((f"[{_word}]", _word), (_stat,))
_STATS |= dict.fromkeys(("防御力", "【防御力】"), ("physical_defense", "magic_defense"))
_STATS |= dict.fromkeys(("ダメージ", "直接ダメージ", "ダメージロールの結果", "ダメージ量"), ("damage",))
_STATS |= dict.fromkeys(("回復量", "【HP】回復量", "【HP】の回復量"), ("healing",))
_STATS |= dict.fromkeys(("判定", "達成値"), ("checks",))
_STATS |= dict.fromkeys(("ヘイト上昇値", "ヘイト上昇", "ヘイトコスト"), ("hate_cost",))
_STATS |= {
    "射程": ("range",),
    "射程距離": ("range",),
    "移動距離": ("move",),
    "移動できる距離": ("move",),
    "SR": ("skill_rank",),
}
_STATS |= {"【能力基本値】すべて": tuple(f"base_{ability}" for ability in ABILITIES)}
_STATS |= {"ドロップ品ロール": ("drop_roll",), "財宝表ロール": ("treasure_roll",)}
JAPANESE.words("stat", _STATS)
listing("stat_list", "stat")
CHECKS = ("hit", "dodge", "checks", *terms.ATTRIBUTES.values())


@JAPANESE("stats", "<stat_list>(の達成値)?(?:への(?:修正|ボーナス))?")
def _stats(listed: tuple[tuple[tuple[str, ...], ...], bool], result: str | None) -> tuple[str, ...]:
    stats = tuple(stat for group in listed[0] for stat in group)
    ensure(not result or set(stats) <= set(CHECKS))
    return stats


def _of(act: Act, stats: tuple[str, ...]) -> Quantity:
    return Quantity(stats, Party(act.by), act.but(by=""))


@JAPANESE("quantity", "<act_modifier*><stats>")
def _of_such_actions(modifiers: tuple[Act, ...], stats: tuple[str, ...]) -> Quantity:
    return _of(_modified(modifiers), stats)


rule("quantity", "<act>(?:の|による)<stats>", _of)
rule("quantity", "その<stats>", lambda stats: _of(Act(which="that"), stats))
rule("quantity", "この(?:ダメージ|ダメージロール)", _of(Act(which="this"), ("damage",)))
rule("quantity", "この移動(?:の|の移動)?距離", Quantity(("move",)))
rule("quantity", "<possessor?>ロール結果", lambda who: Quantity(("exhaustion_roll",), Party(who or "")))
rule("quantity", "判定修正", Quantity(("checks",)))
rule("quantity", "(?:この|対象)(?:アイテム|武器|防具)の<stats>", lambda stats: Quantity(stats, Party("self")))
rule("giver", "<doing*><source?>与える", lambda parts, source: joined(*parts, source or ANY_ACT))
rule("quantity", "与える直接ダメージ", Quantity(("damage",)))
rule("quantity", "<giver><hurt_head>", lambda giver, head: _of(joined(giver, head), ("damage",)))


@JAPANESE("quantity", "<party>(?:の|が行う)<act_modifier*><stats>")
def _of_a_party(party: Party, modifiers: tuple[Act, ...], stats: tuple[str, ...]) -> Quantity:
    act = joined(*modifiers)
    ensure((party != Party(party.role) or party.role == "other") and not act.by)
    return Quantity(stats, party, act)


rule("possessor", "<role>の")


@JAPANESE("quantity", "<possessor?><act>に対する<possessor?><stats>")
def _against(owner: Role | None, act: Act, inner: Role | None, stats: tuple[str, ...]) -> Quantity:
    ensure(not (owner and inner))
    theirs = act.by == "self" or act.which == "this"
    return Quantity(stats, Party(inner or owner or ("object" if theirs else "")), act, against=True)


rule("quantity", "<role>が<source>受ける(?:予定の)?<hurt>", lambda who, act, hurt: _taken(who, joined(act, hurt.act)))
rule("quantity", "<role>が<period>受ける<hurt>", lambda who, span, hurt: _taken(who, hurt.act.but(span=span)))


def _taken(who: Role, act: Act) -> Quantity:
    return Quantity(("damage_taken",), Party(who), act)


_DUE = "(?:が(?:身代わりとなって)?受ける|の受ける|に適用される|に与えられる)(?:予定の)?"
rule("quantity", f"<role>{_DUE}<hurt>", lambda who, hurt: Quantity(("damage_taken",), Party(who), hurt.act))
rule(
    "quantity",
    "<role>が次に受ける<hurt>",
    lambda who, hurt: Quantity(("damage_taken",), Party(who), hurt.act.but(span=Span("once"))),
)
rule("quantity", "(?:この(?:効果|特技)で)?身代わりとなって受ける<hurt>", lambda hurt: _taken("self", hurt.act))
rule("quantity", "受ける(?:予定の)?<hurt>", lambda hurt: Quantity(("damage_taken",), act=hurt.act))

rule("rated", r"\[<status_name>\](?:状態)?")
listing("rateds", "rated")
rule("rating", "の(?:強度)", "rating")
rule("quantity", "配置(?:する|できる)数", Quantity(("count",)))
rule("rating", "の個?数", "count")
rule("quantity", "(?:その|この|どちらの)?強度", Quantity(("rating",)))
rule("quantity", "その数", Quantity(("count",)))
rule(
    "quantity",
    "(?:この|その)<rateds><rating>",
    lambda listed, stat: Quantity((stat,), statuses=listed[0]),
)
rule(
    "quantity",
    "<owner?><rateds><rating>",
    lambda owner, listed, stat: Quantity((stat,), Party(owner or ""), statuses=listed[0]),
)


rule(
    "quantity",
    "<role>が受ける<rateds>の強度",
    lambda who, listed: Quantity(("rating",), Party(who), statuses=listed[0], flow="taken"),
)


@JAPANESE("quantity", "<giver><rateds><rating>", "<act>の<rateds><rating>")
def _inflicted(act: Act, listed: tuple[tuple[str, ...], bool], stat: str) -> Quantity:
    if not act or act.which == "this":
        return Quantity((stat,), statuses=listed[0])
    return _of(act, (stat,)).but(statuses=listed[0], flow="given")
