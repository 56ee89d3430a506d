"""The frames of main clauses on what someone is spared, may not do, or may do at once."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Hurt, Quantity, joined, named
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, main, subject
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    OBJECT,
    SOMEONE,
    TARGET,
    USER,
    Act,
    Event,
    Party,
    Tag,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Alter,
    Avoidable,
    Change,
    Forbid,
    Happens,
    Immune,
    Mark,
    Ref,
    Reshape,
    Rolls,
    Status,
    Use,
    Void,
)


def _ward(arguments: Arguments, *words: str) -> Said:
    return (Clause(Immune(words), subject(arguments)),)


@main("become, do, receive", "not, cannot")
def _never_gets(arguments: Arguments) -> Said:
    things = arguments.need(Things, {"become": "に と には", "do": BARE}.get(arguments.verb.sense, "を は も"))
    ensure(all(isinstance(thing, Status) for thing in things.items) and not (things.this or things.owner))
    return _ward(arguments, *things.names)


@main("negate", "plain")
def _ignores(arguments: Arguments) -> Said:
    ensure(not arguments.verb.voice)
    things = arguments.need(Things, "を", lambda one: not (one.this or one.owner))
    # Of its own Cancel or Barrier nobody would say so.
    ensure({"Cancel", "Barrier", "Regen"}.isdisjoint(things.names))
    ensure(not any(getattr(thing, "count", "") for thing in things.items))
    return _ward(arguments, *things.names)


rule(
    "idiom",
    "あなたに対する<things>は(?:無効[とに]なる|効果を発揮しない)",
    lambda things: Clause(Immune(things.names), USER),
)


@main("negate", "plain, may")
@main("receive", "not, need not")
def _is_spared(arguments: Arguments) -> Said:
    if ref := arguments.take(Ref, "を", lambda one: one.kind in ("", "damage")):
        return (Clause(Void(ref), subject(arguments)),)
    if hurt := arguments.take(Hurt, "を は"):
        hurt = Hurt(joined(hurt.act, arguments.take(Act, "から で") or Act()))
        if not hurt.act.but(which=""):
            ensure(hurt.act.which != "this")
            return _ward(arguments, "All Damage")
        groups = [group for group in hurt.act.groups if group != ("Attack",)]
        ensure(len(groups) == 1 and hurt.act == Act(hurt.act.groups) and all(isinstance(tag, Tag) for tag in groups[0]))
        return _ward(arguments, *groups[0])
    return _ward(arguments, *arguments.need(Immune, "を は も").words)


_PROPS = "(?:タグを持つ|タグの|の)?プロップ"
rule(
    "noun",
    f"<tags>{_PROPS}(?:からの?|の|による)(?:望まない|不利な|あらゆる)?(?:効果|影響)(?:の(?:全体|すべて|全部)もしくは一部)?",
    lambda listed: Immune(tuple(f"{tag} Prop" for tag in listed[0])),
)
rule("noun", r"\[高さ\]タグの影響", Immune(("Height Prop",)))
rule("noun", "【暗闇】や類似効果のうち望まない効果", Immune(("Darkness Prop",)))
rule("noun", "<rateds>の効果", lambda listed: Immune(listed[0]))
rule(
    "noun",
    r"[【\[]暗闇[】\]](?:(?:や|および)類似効果)?(?:の|による)(?:望まない)?(?:影響|効果)",
    Immune(("Darkness Prop",)),
)
rule(
    "noun",
    "(?:プロップ)?【水中】(?:(?:や|および)類似の?(?:プロップ|効果)|プロップ)?(?:からの?|の|による)(?:望まない|不利な)(?:効果|影響)",
    Immune(("Liquid Prop",)),
)
rule("noun", r"【暗闇】(?:(?:や|および)類似効果)?(?=を無視)", Immune(("Darkness Prop",)))
rule("noun", "強制(?:的な)?移動(?:の効果)?", Immune(("Forced Movement",)))
# That is what the Aquatic tag does.
rule(
    "predicate",
    r"<whose?>\[水泳\](?:状態)?(?:による|の|でも|であっても)(?:不利益|ペナルティ|不利な効果)を受け(ない|ず)",
    lambda who, end: (Clause(Mark("Aquatic"), who or SOMEONE), end == "ず"),
)
rule("noun", r"\[阻止能力\](?:の影響|の効果)?", Immune(("Hinder",)))
rule("noun", "ヘイトダメージ", Immune(("Hate Damage",)))
rule("act_head", r"\[阻止能力\]", named("Hinder"))
rule("noun", "<act>を(?:実行する|行う)(?:能力|権利)")


@main("use, perform, do", "cannot")
@main("have", "not")
@main("lose", "plain")
def _may_not(arguments: Arguments) -> Said:
    act = arguments.need(Act, f"を が は {BARE}", lambda one: (one.groups or one.test) and not (one.which or one.by))
    # No action is named or tagged so.
    act = Act(test=act) if act == named("Attack") else act
    if arguments.verb.sense in ("have", "lose"):
        ensure(len(act.groups) == 1 and set(act.groups[0]) <= {"Move", "Minor", "Major", "Hinder"} and not act.span)
    return (Clause(Forbid(act), OBJECT if arguments.verb.voice == "causative" else subject(arguments)),)


@main("do, declare, perform", "cannot")
def _may_not_wait(arguments: Arguments) -> Said:
    arguments.need(Things, f"を {BARE}", lambda one: one.names == ("Standby",))
    return (Clause(Happens("rule", "no standby"), subject(arguments)),)


@main("attack, target, perform", "cannot")
def _may_not_attack(arguments: Arguments) -> Said:
    """Whom it may not attack is the one who forbids it."""
    if arguments.verb.sense == "perform":
        arguments.need(Act, "を", named("Attack").__eq__)
    kinds = [("Attack",)] * (arguments.verb.sense != "target" or arguments.said("of an attack"))
    ensure(arguments.has(Party, "は"))
    if arguments.take(Party, "を に", USER.__eq__):
        return (Clause(Forbid(Act((("Targeting",), *kinds))), subject(arguments)),)
    ensure(arguments.verb.sense != "target")
    return (Clause(Forbid(Act(test=named("Attack"))), subject(arguments)),)


adverb("攻撃の(?=対象[にと])", "of an attack")
rule(
    "idiom",
    "<whose?>(?:毎ラウンド(?:ごとに)?|各ラウンド[でに]?|1?ラウンドに1[回度](?:だけ|のみ)?)、?(?:最初に)?受け[たる]<things>を無効(?:化|に)する",
    lambda who, things: Clause(
        Happens("negate", "status"), who or USER, event=Event("Gains", who or USER, words=things.names), limit="1/round"
    ),
)


@main("lower", "cannot")
def _keeps_its_hate(arguments: Arguments) -> Said:
    arguments.need(Quantity, "を", Quantity(("hate",)).__eq__)
    return (Clause(Happens("lock", "Hate"), subject(arguments)),)


@main("perform", "may")
def _acts_twice(arguments: Arguments) -> Said:
    act = arguments.need(Act, "を", lambda one: one in (named("Move"), named("Minor"), named("Major")))
    arguments.need(Number, BARE, lambda one: (one.formula, one.unit) == ("2", "time"))
    return (Clause(Happens("extra action", act.groups[0][0]), subject(arguments)),)


@main("spend, use", "cannot")
def _may_not_spend(arguments: Arguments) -> Said:
    arguments.need(Things, "を", Things((Change("fate", ""),)).__eq__)
    return (Clause(Forbid(named("Fate")), subject(arguments)),)


@main("spend", "plain, may")
def _may_pay(arguments: Arguments) -> Said:
    (fate,) = (price := arguments.need(Things, "を", lambda one: len(one.items) == 1)).items
    ensure(isinstance(fate, Change) and fate.amount.isdecimal() and subject(arguments) == TARGET and not price.owner)
    return (Clause(Avoidable(int(getattr(fate, "amount", 0)), ahead=True)),)


@main("roll", "plain, must")
def _rolls(arguments: Arguments) -> Said:
    dice = arguments.need(Number, f"を {BARE}", lambda one: one == Number(one.formula) and one.formula in ("1D", "2D"))
    return (Clause(Rolls(dice.formula), subject(arguments)),)


rule("number", "ダイスを?([12])[つ個]", lambda dice: Number(f"{dice}D"))


@JAPANESE(
    "argument", "<aim>(?:に変更して|にして|として|で)(?=、?(?:即座に)?(?:1回)?(?:使用|実行|行))", "<aim>に変更して"
)
def _with_other_lines(aim: object) -> Marked:
    return Marked("with", Reshape(Act(which="that")).but(aim=aim))


@JAPANESE("argument", "<quantity>[にを]<number>(?:を得て|して(?=、?(?:即座に)?(?:使用|実行|《)))、?")
def _with_a_bonus(quantity: Quantity, number: Number) -> Marked:
    ensure(number.sign in ("+", "-") and quantity == Quantity(quantity.stats[:1]))
    return Marked("with", Change(quantity.stats[0], number.signed))


# What a granted action may do without, as fields of `Use`.
rule("waiver", "(?:使用回数の|使用|回数)?制限|使用回数", "past_limit")
rule("waiver", "(?:【HP】による)?(?:使用)?条件", "unconditional")
rule("waiver", "コスト", "free")
rule("next_waiver", "(?:、?および|[やと、・])<waiver>")
rule("waivers", "<waiver><next_waiver*>", lambda first, rest: tuple((field, True) for field in (first, *rest)))
rule(
    "argument",
    "<waivers>(?:を無視して?|を(?:消費せ|支払わ)ずに?|を(?:消費する|支払う)ことなく|に関係なく|なしで)、?",
    lambda waived: Marked("waived", waived),
)
rule(
    "idiom",
    "<waivers>(?:[をは]無視(?:できる|する|してもよい)|(?<=コスト)[をは](?:支払わなくても?よい|支払う必要はない|不要))",
    lambda waived: Alter(Ref("use"), waived),
)


@main("use, perform", "plain, may, must")
def _uses(arguments: Arguments) -> Said:
    act = arguments.need(Act, "を", lambda one: bool(one.groups) != bool(one.which) and not (one.by or one.span))
    number = arguments.take(Number, BARE, lambda one: one.unit in ("time", "count") and one.formula.isdecimal())
    again = arguments.said("again")
    ensure(not act.which or (again and act == Act(which="this") and arguments.has(object, "if when")))
    act = act.but(which="")
    use = Use(act, number.formula if number else "", tuple(arguments.every("with")))
    use = use.but(**{field: so for waived in arguments.every("waived") for field, so in waived})
    if arguments.take(Party, "に", TARGET.__eq__):
        if arguments.verb.voice == "causative":
            return (Clause(use, TARGET),)
        ensure(subject(arguments) in (SOMEONE, USER))
        return (Clause(use.but(same_target=True), USER),)
    # "It may take two Minor actions" grants no action at once.
    ensure(not (number and number.formula != "1" and act.groups[0] in (("Move",), ("Minor",), ("Major",))))
    return (Clause(use, subject(arguments)),)
