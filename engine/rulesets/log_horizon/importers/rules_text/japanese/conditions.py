"""The nouns and set phrases of conditions, and how clauses join into one."""

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import Marked
from engine.rulesets.log_horizon.importers.rules_text.japanese.states import (
    Besides,
    Company,
    Gear,
    Half,
    Prop,
    Rounds,
    Slot,
    holding,
    state,
)
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Thing, Things
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, Verb, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    Act,
    Compare,
    Event,
    Figure,
    Happened,
    Has,
    Joined,
    Party,
    Present,
    Rider,
    Role,
    Span,
    Test,
    about,
    all_of,
    any_of,
    negated,
    roles_in,
)

rule("gear_group", r"\[(白兵|射撃)攻撃\]可能な", lambda kind: ("Melee Weapon" if kind == "白兵" else "Ranged Weapon",))
rule("gear_group", "<tags>(?:タグを持つ)?", lambda listed: listed[0])
rule(
    "state_noun",
    r"<gear_group+>(武器)?(?:アイテム|装備)?(?:(\d)つ)?(だけ)?",
    lambda groups, weapon, count, alone: Gear((*groups, *[("Weapon",)] * bool(weapon)), int(count or 1), bool(alone)),
)
_SLOTS = {"手": "hand", "防具": "armor", "補助装備": "accessory"}
rule("state_noun", r"<possessor?>\[(手|防具|補助装備)スロット\]", lambda owner, name: Slot(_SLOTS[name], owner or ""))
rule("state_noun", "<figure>")
rule(
    "state_noun",
    "<figure>の半分(以下|未満|以上)",
    lambda of, bound: Half(of, {"以下": "<=", "未満": "<"}.get(bound, ">=")),
)
rule("state_noun", "<plain_party>と同じSq", Company)
rule("state_noun", "プロップ【([^【】]{1,20})】(?:と同じSq)?", Prop)
rule("state_noun", "<role>以外に", Besides)
rule("state_noun", r"\[<word>\](?:タグを持つ)?プロップと同じSq", lambda tag: Prop(f"{tag} Prop"))
rule("state_noun", "【([^【】]{1,20})】(?:上|の上|と同じSq)", Prop)
rule("state_argument", "あなたの攻撃の対象が", Marked("が", Party("other")))
rule("state_noun", r"\[<word>\](?:タグを持つ)?プロップ", lambda tag: Prop(f"{tag} Prop"))
rule("state_noun", "【暗闇】(?:や|および|もしくは)類似効果", Prop("Darkness"))
rule("state_noun", "(?:ダイスの|その)?出目", Figure("self", "Rolled"))
rule(
    "state_noun",
    "半分(以下|未満|以上)",
    lambda bound: Half(Figure("", "Max HP"), {"以下": "<=", "未満": "<"}.get(bound, ">=")),
)
rule("state_noun", "単体", Number("1", "body"))
rule("state_noun", "(?:このラウンドが)?<rounds>", Rounds)
rule("rounds", "(?:シーンの?|戦闘の)?最初のラウンド", Compare("Round", "=", "1"))
rule(
    "rounds",
    r"第?(\d)ラウンド(?:目|(?<=第\dラウンド)|(?=以降))(以降)?",
    lambda number, on: Compare("Round", ">=" if on else "=", number),
)
rule("rounds", "(奇|偶)数の?ラウンド", lambda kind: Compare("Round - Round / 2 x 2", "=", "1" if kind == "奇" else "0"))
rule("rounds", r"あなたが\[待機\]を宣言したラウンド", Happened("self", Event("Gains", words=("Standby",)), "round"))
rule(
    "rounds",
    "(?:この|各|毎)?ラウンド(?:の|中)?(?:最初|1回目)のメインプロセス",
    negated(Happened("self", Event("Turn Start"), "round", 2)),
)
rule(
    "rounds",
    "(?:この)?ラウンド[中の]?2回目(?:以降)?のメインプロセス",
    Happened("self", Event("Turn Start"), "round", 2),
)
rule("rounds", "([2-9])の倍数の?ラウンド", lambda step: Compare(f"Round - Round / {step} x {step}", "=", "0"))

rule("state_argument", "<state_noun><case>", lambda value, case: Marked(case, value))
rule("state_argument", "<argument>")
rule("state_argument", "この(?:特技|攻撃)の対象が", Marked("が", Party("target")))
rule("state_argument", "(?:その|この)メインプロセス", Marked("span", Span("turn")))
rule("state_argument", "(?:その|この)ラウンド", Marked("span", Span("round")))
rule("verb", "装備を<suru>", lambda verb: verb.but(sense="equip"))
rule("state_argument", "<tags>タグを持つ(?=装備を)", lambda listed: Marked("を", Gear((listed[0],))))
rule("state_argument", "この(?:特技|攻撃)のダメージを適用した後に、?", Marked("adverb", "already"))
rule("state_argument", "何も", Marked("adverb", "nothing"))
rule("state_argument", "前のラウンド(?:にも|に|も)", Marked("adverb", "last round"))
rule(
    "state_argument",
    "(?:すでに|もしも?(?!くは)|まだ|現在(?!の)|(?:この)?(?:攻撃|特技)の?使用時に)、?",
    Marked("adverb", "already"),
)


@JAPANESE("state", "<state_argument*><verb>")
def _state(marked: tuple[Marked, ...], verb: Verb) -> tuple[Test, bool]:
    ensure(not verb.voice)
    return state.read(marked, verb), verb.open


@JAPANESE("state", "<state_argument+>しか(?:存在し|い)ない")
def _no_more_than(marked: tuple[Marked, ...]) -> tuple[Test, bool]:
    test = state.read(marked, Verb("exist"))
    ensure(isinstance(test, Present) and test.sign == "<=")
    return test, False


rule("state", r"(?:あなたが)?\[従者召喚\]特技の効果中の?", (Has("self", ("Servant Summon",)), False))
rule(
    "state",
    r"(?:あなたが)?\[従者召喚\]特技の効果を受けて(いる|いない)",
    lambda so: (Has("self", ("Servant Summon",)) if so == "いる" else negated(Has("self", ("Servant Summon",))), False),
)
rule(
    "state",
    "あなたのサブ職業が<names>(?:の|(で))",
    lambda listed, opened: (Has("self", tuple(map(str, listed[0]))), bool(opened)),
)

# A relative clause has only arguments that cannot hold one themselves.
for _noun in ("things", "figure", "number"):
    rule("plain_argument", f"<{_noun}><case>", lambda value, case: Marked(case, value))
rule("plain_argument", "<role>よりも?", lambda who: Marked("より", Party(who)))


@JAPANESE("relative", "<plain_argument+><verb>")
def _relative(marked: tuple[Marked, ...], verb: Verb) -> Test:
    test, opened = _state(marked, verb)
    ensure(not opened and not any(isinstance(one.value, Things) and one.value.owner for one in marked))
    ensure(not (isinstance(test, Compare) and test.left == "Targets"))
    return test


@JAPANESE("relative", "<single>、?もしくは<things>を<verb>")
def _holds_either(first: Thing, others: Things, verb: Verb) -> Test:
    """Only the second has a least rating."""
    ensure(others.least and verb.sense == "have" and verb.mood in ("plain", "not") and not verb.open)
    held = any_of(holding("", Things((first,))), holding("", others))
    return negated(held) if verb.mood == "not" else held


rule("state", r"<role>が(?=\[[^\[\]]+\]もしくは強度)<relative>", lambda who, test: (about(test, who), False))
rule(
    "state",
    r"(?:対象[がの]|この攻撃に対する)\[(?:防御|回避|抵抗)判定\](?:のダイス)?で(?:1つでも1を出した|1の出目が1つでも出た)",
    (Has("target", ("Rolled One",)), False),
)
rule("state", "対象が(?:存在し|い)ない", (Compare("Targets", "=", "0"), False))

rule("conjunction", "、?(?:かつ|しかも)、?", "and")
rule("conjunction", "(?:場合|時)?、?もしくは、?|か、?(?:もしくは)?", "or")
rule("conjunction", "、", "")
rule("next_state", "<conjunction><state>", lambda word, said: (word, *said))


@JAPANESE("test", "<state><next_state*>")
def _test(first: tuple[Test, bool], rest: tuple[tuple[str, Test, bool], ...]) -> Test:
    tests, opened = [first[0]], first[1]
    for word, test, opens in rest:
        ensure(opened or word)
        subject: Role = next(iter(roles_in(tests[-1])), "")
        tests.append(about(test, subject))
        opened = opens
    words = {word or "and" for word, _, _ in rest}
    ensure(not opened and len(words) <= 1)
    joined = any_of(*tests) if words == {"or"} else all_of(*tests)
    assert joined
    return joined


rule(
    "state",
    r"(?:ダイスの|その)?出目が<figure>と等しいか大きい",
    lambda figure: (Compare("Rolled", ">=", figure), False),
)


@JAPANESE("state", r"(?:この特技を使(?:う|用する)のが(?:この)?ラウンド[で中]?)?(\d)回目(以降)?(?:の|である|(?=なら))")
def _is_its_nth_use(number: str, onward: str | None) -> tuple[Test, bool]:
    used = Happened("self", Event("Acted", act=Act(which="this")), "round", int(number) - 1)
    return all_of(used, None if onward else negated(used.but(times=int(number)))) or used, False


rule("state", r"対象の\[防御判定\]がファンブルだった", (Has("target", ("Fumbled",)), False))


@JAPANESE(
    "state",
    r"(?:(?:ダイスの|その)?出目[がで])?(\d{1,2})(?:(~|か|、|もしくは)(\d{1,2}))?(が[出で]た|だった|の|(?=なら))",
)
def _shows(least: str, joint: str | None, most: str | None, ending: str) -> tuple[Test, bool]:
    ensure(joint or ending.startswith("が"))
    ensure(not most or joint == "~" or int(most) == int(least) + 1)
    return Joined("and", (Compare("Rolled", ">=", least), Compare("Rolled", "<=", most or least))), False


rule(
    "state",
    r"(\d{1,2})以(上|下)が[出で]た",
    lambda face, bound: (Compare("Rolled", ">=" if bound == "上" else "<=", face), False),
)
rule("state", r"(?:あなたが)?\[奇襲\]を受け(?:た|ている)", (Has("self", ("Surprised",)), False))
rule("state", "対象が「アーキ職業:([^「」]+)」の", lambda name: (Has("target", (terms.tag(name),)), False))
rule(
    "state",
    r"(?:この攻撃で)?(\d)体にダメージを与え(?:ることができ)?た",
    lambda count: (Happened("self", Event("Deals Damage", act=Act((("Main Damage",),))), "turn", int(count)), False),
)
rule(
    "state",
    "<role>のいるSqより<role>のいるSqの\\[高さ\\]が1以上大きい",
    lambda low, high: (Compare(Figure(high, "Height"), ">", Figure(low, "Height")), False),
)
rule(
    "state",
    "この(?:攻撃|特技)(?:で|によって)(?:対象に)?(?:1点でも)?(?:HP)?ダメージを(?:1点でも)?与えた",
    (Compare("Damage Dealt", ">", "0"), False),
)
rule("state", "(?:この)?攻撃[がに](?:命中|成功)した|(?:この攻撃が)?対象に命中した", (Rider("Success"), False))
rule("state", "(?:この)?攻撃(?:[がに]失敗した|が(?:外れた|命中しなかった|回避された))", (Rider("Failure"), False))
rule(
    "state",
    r"(?:この(?:攻撃|特技)の)?(?:\[(?:命中|攻撃)判定\]の|判定の)?達成値が(\d{1,3})以上(?:だった|である|の|(?=なら))",
    lambda least: (Rider("Result", int(least)), False),
)
rule(
    "state",
    r"この(?:攻撃|特技)(?:の(?:\[(?:命中|攻撃)判定\]|判定))?が(クリティカル|ファンブル)(?:だった|した|の|(?=なら))",
    lambda how: (Rider("Critical" if how == "クリティカル" else "Fumble"), False),
)
rule(
    "state",
    r"(?:あなた(?:から対象まで|と対象と?)|対象(?:まで|と))の距離が(\d)Sq(以上|以下|以内)(?:だった|である|ある|の|(?=なら))",
    lambda squares, bound: (Compare("Distance", ">=" if bound == "以上" else "<=", squares), False),
)
rule(
    "state",
    r"対象が(?:あなたから)?(\d)Sq以上離れ(?:ている|ていた|た(?:Sq|位置)にいる)",
    lambda squares: (Compare("Distance", ">=", squares), False),
)
rule("state", "対象が至近(?:距離)?以外(?:にいる|の)", (Compare("Distance", ">", "0"), False))
rule("state", "(?:あなたが)?対象と別のSqにいる|対象があなたと別のSqにいる", (Compare("Distance", ">", "0"), False))
rule(
    "state",
    "<figure>が<role>(以上|以下)(?:の|である)?",
    lambda one, who, bound: (Compare(one, ">=" if bound == "以上" else "<=", one.but(who=who)), False),
)
