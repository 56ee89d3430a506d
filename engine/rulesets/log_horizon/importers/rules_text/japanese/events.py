"""Moments: of the round, or clauses that say what happens to someone."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import CHECKS, Going, Hurt, Quantity, joined
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Frames, Marked
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things, with_other
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, Verb, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    SOMEONE,
    TARGET,
    Act,
    Compare,
    Event,
    EventKind,
    Figure,
    Happened,
    Has,
    Party,
    Place,
    Role,
    Span,
    Test,
    all_of,
    negated,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Mark, Status

_FROM_THE_TARGET = Act(test=Has("other", ("Target",)))


def _finish(arguments: Arguments, event: Event) -> Event:
    ensure(arguments.verb.tense != "state" and not arguments.verb.open)
    if held := arguments.take(Things, "で", lambda one: not one.owner):
        event = event.but(test=all_of(event.test, Has("", held.names)))
    if subject := arguments.take(Party, "が"):
        ensure(event.who == SOMEONE)
        return event.but(who=subject)
    return event


happening: Frames[Event] = Frames(_finish)


def _by_tense(arguments: Arguments, before: EventKind, after: EventKind) -> EventKind:
    return after if arguments.verb.tense == "past" else before


def _so_much(arguments: Arguments) -> Test | None:
    number = arguments.take(Number, BARE, lambda one: one.bound and one.formula.isdecimal())
    if number is None or (number.formula, number.bound) == ("1", ">="):
        return None
    ensure(arguments.verb.tense == "past")
    return Compare("Event Amount", number.bound, number.formula)


def _main_damage(arguments: Arguments) -> tuple[str, ...]:
    return ("Main Damage",) * arguments.said("by a damage roll")


def _suffered(arguments: Arguments, act: Act) -> Act:
    source = _FROM_THE_TARGET if arguments.take(Party, "から", Party("target").__eq__) else ANY_ACT
    act = joined(act, source, arguments.take(Act, "で から") or ANY_ACT)
    if attacker := arguments.take(Party, "から", lambda one: one.test):
        act = joined(act, with_other(attacker))
    if arguments.take(Place, "から", Place("self", 0, 0).__eq__):
        act = joined(act, Act((("Close",),)))
    return joined(act.but(by=""), _FROM_THE_TARGET) if act.by == "target" else act


@happening("receive", "plain")
def _is_hurt(arguments: Arguments) -> Event:
    much, act = _so_much(arguments), _suffered(arguments, arguments.need(Hurt, "を").act)
    return Event(_by_tense(arguments, "Suffers", "Damaged"), act=act, words=_main_damage(arguments), test=much)


@happening("receive", "plain")
def _is_hit(arguments: Arguments) -> Event:
    act = arguments.need(Act, "を", lambda one: any("Attack" in word for group in one.groups for word in group))
    kinds = tuple(group for group in act.groups if group != ("Attack",))
    return Event("Hit", act=_suffered(arguments, act.but(groups=kinds)))


@happening("give", "plain")
def _hurts(arguments: Arguments) -> Event:
    much = _so_much(arguments)
    act = joined(arguments.need(Hurt, "を").act, arguments.take(Act, "で が") or ANY_ACT)
    act = joined(act, Act(span=arguments.take(Span, "span") or Span()))
    words = _main_damage(arguments)
    victim = arguments.take(Party, "に", lambda one: one == Party(one.role, side=one.side) and one.role != "self")
    ensure(not victim or victim.side in ("", "foe", "pc"))
    ensure(arguments.verb.tense == "past")
    return Event(
        "Deals Damage",
        Party(act.by),
        joined(act.but(by=""), _FROM_THE_TARGET if victim and victim.role == "target" else ANY_ACT),
        words,
        much,
    )


@happening("receive, gain, become, do", "plain")
def _gains(arguments: Arguments) -> Event:
    cases = {"become": "に と", "do": BARE}.get(arguments.verb.sense, "を")
    ensure(not arguments.verb.voice)
    act = arguments.take(Act, "で", lambda one: one.which == "this") or ANY_ACT
    return Event("Gains", act=act, words=arguments.need(Things, cases).names)


@happening("lose, remove, set off", "plain")
def _loses(arguments: Arguments) -> Event:
    things = arguments.need(Things, "を が")
    arguments.said("by any means")
    # Nothing tells of a tag that is lost.
    ensure(not any(isinstance(thing, Mark) for thing in things.items))
    act = arguments.take(Act, "で", lambda one: one.which == "this") or ANY_ACT
    if arguments.verb.sense == "set off" and (against := getattr(things.items[0], "against", ())):
        ensure(things.items == (Status("Weakness", against=against),))
        things, act = things.but(items=(Status("Weakness"),)), joined(act, Act((against,)))
    event = Event("Sets Off" if arguments.verb.sense == "set off" else "Loses", Party(things.owner), act, things.names)
    return event.but(which="this" * things.this)


@happening("succeed, fail, fumble, critical, perform, do", "plain")
def _checks(arguments: Arguments) -> Event:
    sense = arguments.verb.sense
    made = arguments.need(Quantity, f"を {BARE}" if sense in ("perform", "do") else "に で を")
    act = joined(made.act, _suffered(arguments, arguments.take(Act, "に") or ANY_ACT))
    if made.stats == ("damage",):
        ensure(sense in ("perform", "do"))
        return Event(_by_tense(arguments, "Rolls Damage", "Rolled Damage"), made.owner, act)
    ensure(set(made.stats) <= set(CHECKS))
    kinds: dict[str, EventKind] = {"succeed": "Passed", "fail": "Failed", "fumble": "Fumbled", "critical": "Critical"}
    words = () if made.stats == ("checks",) else made.stats
    return Event(kinds.get(sense) or _by_tense(arguments, "Checks", "Checked"), made.owner, act, words)


@happening("use, perform, do", "plain")
def _acts(arguments: Arguments) -> Event:
    act = arguments.need(Act, "が" if arguments.verb.voice else f"を {BARE}")
    ensure(act.which != "this" and (act != Act((("Attack",),)) or arguments.has(Party, "が")))
    act = joined(act, arguments.take(Act, "で", lambda one: one.without) or ANY_ACT)
    if arguments.verb.voice == "passive":
        # An action is used as it is declared.
        return Event("Acts", Party("anyone", place=arguments.need(Place, "で")), act)
    return Event(_by_tense(arguments, "Acts", "Acted"), act=act)


@happening("move, perform, do", "plain")
def _moves(arguments: Arguments) -> Event:
    going = None if arguments.verb.sense == "move" else arguments.need(Going, f"を {BARE}")
    ensure(not (going and (going.squares or going.forced)) and not arguments.verb.voice)
    # With nobody named, it is the move just described.
    ensure(arguments.verb.tense != "past" or arguments.has(Party, "が"))
    return Event(_by_tense(arguments, "Moves", "Moved"), words=going.types if going else ())


@happening("become", "plain")
def _falls_to(arguments: Arguments) -> Event:
    figure, number = (
        arguments.need(Figure, "が"),
        arguments.need(Number, "に と", lambda one: one.bound.startswith("<")),
    )
    act = arguments.take(Act, "で", lambda one: one.which == "this") or ANY_ACT
    return Event("Falls To", Party(figure.who), act, (figure.name,), Compare(figure, number.bound, number.formula))


@happening("declare", "plain")
def _stands_by(arguments: Arguments) -> Event:
    return Event("Gains", words=arguments.need(Things, "を", lambda things: things.names == ("Standby",)).names)


rule("event_argument", "<argument>")
rule("event_argument", "<figure><case>", lambda value, case: Marked(case, value))
rule(
    "event_argument",
    "(?:行った)?(?:攻撃の|この)?ダメージロールの結果(?:として)?、?",
    Marked("adverb", "by a damage roll"),
)
rule(
    "event_argument",
    "その(?:方法|手段)に(?:かか|関)わらず|何らかの(?:理由|方法|手段)で|あらゆる(?:手段|方法)であれ",
    Marked("adverb", "by any means"),
)
rule(
    "event_argument",
    "<period?>攻撃を行い、その対象に",
    lambda span: Marked("で", Act((("Attack",),), span=span or Span())),
)
rule("event_argument", "あなた以外を(?:目標|対象)(?:として|にして|に)", Marked("で", Act(without=("At Self",))))
rule("event_argument", "攻撃宣言ステップ(?:において|で)、?<event_argument>")
rule("event_argument", "移動を", Marked("を", Going(())))
rule("happening", "<event_argument*><verb>", happening.read)
rule("subject", "<party>が、?")


def _idiom(pattern: str, kind: EventKind) -> None:
    rule("happening", f"<subject?>(?:{pattern})", lambda who: Event(kind, who or SOMEONE))


_idiom(r"\[阻止能力\](?:の対象[とに]なった|を受けた|で移動を阻止された)", "Hindered")
_idiom(r"(?:エネミー|敵)を\[戦闘不能\](?:にするか|もしくは)\[死亡\]させた", "Defeats")
_idiom(r"\[移動\]タグを持つ行動によって移動する", "Moves")
_idiom("シーンに登場(?:した|する)", "Scene Start")
_idiom("メインプロセスを開始(?:した|する)", "Turn Start")
_idiom("メインプロセスを終了(?:した|する)", "Turn End")

_TABLES = {"体力": "Stamina", "気力": "Energy", "物品": "Item", "金銭": "Money"}
_TABLE = f"(?:{'|'.join(_TABLES)})"
rule(
    "happening",
    f"<subject?>「消耗表:({_TABLE}(?:、{_TABLE})*)」をロール(?:する|した)",
    lambda who, tables: Event(
        "Exhaustion Roll", who or SOMEONE, words=tuple(_TABLES[one] for one in tables.split("、"))
    ),
)
rule(
    "happening",
    "<subject?>強制的(?:な移動を受け[たる]|に移動させられ[たる])",
    lambda who: Event("Moves", who or SOMEONE, words=("forced",)),
)
rule(
    "happening",
    r"<subject?>(?:「)?\[モブ\](?:タグを持つ対象が即座に\[戦闘不能\]になる効果」|を\[戦闘不能\]もしくは\[死亡\]させる攻撃)を受けた",
    lambda who: Event("Hit", who or SOMEONE, Act((("Slays Mobs",),))),
)

_TAIL = "(?:には|にのみ|に限り|に限って|において|のみ|だけ|に|は)?、?"
_TURN_END = "メインプロセスの?終了(?:時|後)"
rule(
    "occasion",
    "<happening>(?:直後のイニシアチブプロセス|時点で|時|直後|直前|場合|後|たび|ごと|瞬間|(?<=た)(?:なら|ら))",
)
rule("occasion", f"<happening>{_TURN_END}", lambda event: event.but(late=True))
rule("occasion", "(?:シーン(?:への|に)?)?登場時|(?:シーン|戦闘)の?開始時", Event("Scene Start"))
rule(
    "occasion",
    "あなた以外の攻撃による(?:HP)?ダメージの適用直前",
    Event("Suffers", TARGET, test=negated(Happened("self", Event("Acts", act=Act((("Attack",),)))))),
)
rule("occasion", "移動時", Event("Moves"))
rule("occasion", "<act>(?:の使用)?と同時", lambda act: Event("Acts", Party(act.by), act.but(by="")))
rule("occasion", "いつでも(?:好きな時)?", Event("Any Time"))


@JAPANESE("occasion", "<quantity>(?:時|の?直前|の時|の際|(の?直後))")
def _at_a_roll(made: Quantity, after: str | None) -> Event:
    return happening.read((Marked("を", made),), Verb("do", tense="past" if after else ""))


@JAPANESE("occasion", "<event_argument+><verb>と(?!同時|とも)")
def _as_soon_as(marked: tuple[Marked, ...], verb: Verb) -> Event:
    ensure(not verb.tense)
    return happening.read(marked, verb.but(tense="past"))


rule("round_of", "[毎各](?:ラウンドの?、?|(?=セットアップ|クリンナップ))", "each")
rule("round_of", "(?:この|その)ラウンドの?", "this")
rule("round_of", "<rounds>の")
rule("round_of", "ラウンドの?", "")
rule("occasion", "次のラウンドの?(?:開始時|セットアップ(?:プロセス)?)", Event("Setup", which="this"))


@JAPANESE(
    "occasion",
    "<round_of?>(セットアップ|クリンナップ|開始時|終了時)(?:プロセス)?(?:の?(?:開始|終了)?時)?(ごと|のたび)?(?!まで)",
)
def _in_the_round(which: str | Test | None, moment: str, each: str | None) -> Event:
    ensure(which is not None or not moment.endswith("時"))
    event = Event("Setup" if moment in ("セットアップ", "開始時") else "Cleanup")
    if which and not isinstance(which, str):
        return event.but(which="each", test=which)
    return event.but(which="each" if each else which or "")


@JAPANESE("occasion", "([こそ]の|現在の)?<possessor?>メインプロセスの?(終了|開始)(時|後)(?!まで)")
def _in_the_turn(this: str | None, who: Role | None, moment: str, when: str) -> Event:
    event = Event("Turn End" if moment == "終了" else "Turn Start", Party(who or ""), which="this" if this else "")
    return event.but(late=when == "後")


rule("setting", f"<occasion>{_TAIL}", lambda event: Marked("when", event))
rule(
    "setting",
    f"<test>(?:場合|時|なら|限り|(?<=た)ら|(?<=ない)と(?=使用|実行|指定)){_TAIL}",
    lambda test: Marked("if", test),
)
rule("setting", "あなたがシーンに(?:存在する|いる|登場している)(?:限り|間)、?", Marked("span", Span()))
rule("setting", f"<rounds>で?{_TAIL}", lambda test: Marked("if", test))
rule("setting", r"(?:あなたが)?\[従者召喚\]特技の効果中のみ", Marked("if", Has("self", ("Servant Summon",))))
rule("setting", f"<test>(?:間|うち){_TAIL}", lambda test: Marked("span", Span(during=test)))
rule("setting", r"この(?:\[(?:援護歌|構え|支援|従者召喚)\]|特技)の効果(?:発揮)?中、?", Marked("span", Span()))
rule(
    "setting",
    r"あなたが移動開始時に<things>だった場合、?(?=\[通常移動\]は)",
    lambda things: Marked("if", Has("self", things.names)),
)
rule(
    "setting", "<figure><number>で(?=使用)", lambda figure, n: Marked("if", Compare(figure, n.bound or "=", n.formula))
)


@JAPANESE("setting", "<state>、?かつ<occasion>に?")
def _occasion_in_a_state(state: tuple[Test, bool], event: Event) -> Marked:
    return Marked("when", event.but(test=all_of(state[0], event.test)))


@JAPANESE("setting", "<things>を(?:解除しない限り|受けている間)、?", "<things>が解除されるまで(?:の間)?、?")
def _while_it_is_held(things: Things) -> Marked:
    return Marked("span", Span(during=Has("", things.names)))
