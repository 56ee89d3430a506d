"""The frames of main clauses that change a number, an action, or what the text said earlier."""

from engine.rulesets.log_horizon.importers.rules_text.formulas import minus
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import (
    CHECKS,
    Going,
    Hurt,
    Quantity,
    joined,
    named,
)
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, main, subject
from engine.rulesets.log_horizon.importers.rules_text.japanese.parties import line
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things, with_other
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, Verb, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    OBJECT,
    SOMEONE,
    TARGET,
    Act,
    Aim,
    Has,
    Party,
    Span,
    about,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    ALL,
    Alter,
    Change,
    Damage,
    Lasts,
    Mark,
    Ref,
    Reshape,
    Void,
)

_THIS = Act(which="this")
_ABOUT = f"に を は が から には の {BARE}"


def _against_whom(arguments: Arguments, quantity: Quantity) -> Quantity:
    """An attacker's number may be against some targets, and a defender's against some attacks."""
    stats = set(quantity.stats)
    if stats <= {"damage", "hit"} and (victim := arguments.take(Party, "に には", lambda one: one.test)):
        if victim.role != "target":
            return quantity.but(act=joined(quantity.act, with_other(victim)))
        ensure(victim == Party("target", victim.test))
        arguments.left += [Marked("if", about(victim.test, "target"))] if victim.test else []
    defends = stats <= {"dodge", "evasion", "resistance", "physical_defense", "magic_defense"} and not quantity.act
    if defends and (attack := arguments.take(Act, "に には") or arguments.take(Act, "で", _THIS.__eq__)):
        theirs = (attack == _THIS or attack.by == "self") and quantity.owner == SOMEONE
        unsaid = theirs and not arguments.topic
        return quantity.but(act=attack, against=True, owner=OBJECT if unsaid else quantity.owner)
    return quantity


def _changes(arguments: Arguments, quantity: Quantity, amount: str, how: str, old: str = "") -> Said:
    party = subject(arguments)
    quantity = _against_whom(arguments, quantity)
    owner = party if quantity.owner == SOMEONE else quantity.owner
    if party != SOMEONE and quantity.owner not in (SOMEONE, party):
        # "自身の" is the subject's own.
        ensure(party.role == "self" or quantity.owner.role == "self")
        owner = party if quantity.owner.role == "self" else owner
    act = quantity.act
    if hurt := arguments.take(Hurt, "に", lambda one: one.act and quantity.stats[0].endswith("defense")):
        act = joined(act, hurt.act)
    if act == ANY_ACT:
        act = arguments.take(Act, "は で", lambda one: one == _THIS or (one.groups and not one.by)) or ANY_ACT
    change = Change("", amount, old=old, act=act.but(span=Span()), against=quantity.against)
    change = change.but(how=how, flow=quantity.flow)
    instead = arguments.take(Ref, "ではなく")
    return tuple(
        Clause(change.but(stat=stat, status=status), owner, span=act.span, instead_of=instead)
        for stat in quantity.stats
        for status in quantity.statuses or ("",)
    )


def _quantity(arguments: Arguments) -> Quantity:
    if things := arguments.take(Things, "は", lambda one: len(one.items) == 1 and one.names == ("Pursuit",)):
        ensure(any(isinstance(one.value, Number) and one.value.unit == "count" for one in arguments.left))
        return Quantity(("count",), statuses=things.names)
    return arguments.take(Quantity, _ABOUT) or Quantity(("",))


def _plain(number: Number) -> bool:
    return not number.bound and number.formula != "all" and number.unit not in ("body", "time")


@main("do, gain, receive, check, add, give, have", "plain, may")
def _adds(arguments: Arguments) -> Said:
    quantity, old = _quantity(arguments), arguments.take(Number, "ではなく")
    number = arguments.need(Number, f"を {BARE}", lambda one: one.sign in ("+", "-") and _plain(one))
    if arguments.verb.sense == "check":
        ensure(quantity.stats == ("",))
        quantity = Quantity(("checks",), act=Act(which="that"))
    ensure(arguments.verb.voice != "causative")
    how = "replace" if old or arguments.said("instead") else "add"
    return _changes(arguments, quantity, number.signed, how, old.signed if old else "")


def _checks_with(who: Party, number: Number, made: Quantity) -> Clause:
    ensure(number.sign in ("+", "-") and made == Quantity(made.stats[:1]) and made.stats[0] in CHECKS)
    return Clause(Change(made.stats[0], number.signed), who)


rule("argument", "<number>を得て(?=判定)", lambda number: Marked(BARE, number))
rule("argument", "<number>の(?:修正|ボーナス|ペナルティ)[をが]", lambda number: Marked("を", number))
rule(
    "idiom",
    "<whose?><number>を得て<quantity>を行う",
    lambda who, number, made: _checks_with(who or SOMEONE, number, made),
)
rule("verb", "して使用<suru>", lambda verb: verb.but(sense="do"))
rule("verb", "判定を(?=行)<verb>", lambda verb: verb.but(sense="check"))
rule("argument", r"(\+\d+D?)点?の?(?=ダメージ$)", lambda amount: Marked(BARE, Number(amount[1:], sign="+")))


@main("raise, lower, add", "plain, may")
def _raises(arguments: Arguments) -> Said:
    quantity = arguments.need(Quantity, _ABOUT)
    number = arguments.need(Number, f"を {BARE}", lambda one: not one.sign and _plain(one))
    amount = minus(number.formula) if arguments.verb.sense == "lower" else number.formula
    return _changes(arguments, quantity, amount, "add")


@main("become, do, change, treat, equal", "plain, may")
def _sets(arguments: Arguments) -> Said:
    quantity, old = _quantity(arguments), arguments.take(Number, "ではなく")
    counts = quantity.stats == ("count",)
    number = arguments.need(Number, "に と として", lambda one: _plain(one.but(unit="") if counts else one))
    if number.unit == "times":
        return _changes(arguments, quantity, number.formula, "times")
    # A Hate Multiplier is written "x3".
    ensure(number.sign != "x" or quantity.stats == ("hate_multiplier",))
    replaces = old or number.sign in ("+", "-") or quantity.stats == ("",)
    return _changes(arguments, quantity, number.signed, "replace" if replaces else "set", old.signed if old else "")


@main("become, do, change, treat, use", "plain, may")
def _aims_otherwise(arguments: Arguments) -> Said:
    if arguments.verb.sense == "use":
        changed = arguments.take(Reshape, "with")
        aim = changed.aim if changed else arguments.need(Aim, "でも", lambda one: one == Aim(timing=one.timing))
    else:
        aim = arguments.need(Aim, "に と として")
    party = subject(arguments)
    arguments.take(Party, "を が", TARGET.__eq__)
    act = arguments.take(Act, "を は が") or _THIS
    ensure(arguments.verb.sense != "use" or act == _THIS)
    who = Party(act.by) if act.by else SOMEONE if party == TARGET and act == _THIS else party
    return (Clause(Reshape(act.but(by="", span=Span()), aim), who, span=act.span),)


rule("noun", "この(?:特技|攻撃)の対象(?=[をは]「)", _THIS)
rule("noun", "<act>の(?:射程|対象)(?=[をは]「)")
rule(
    "argument",
    r"(?:この(?:特技|攻撃)の)?対象[をは](?:\d体ではなく、?)?「?(\d体|単体|(?:範囲|広範囲\d+|直線\d+)\((?:選択|無差別)\))」?[にと]",
    lambda shape: Marked("に", Aim(line("対象", shape))),
)
rule("aim", r"「(\d+Sq|至近)」", lambda reach: Aim(range=line("射程", reach)))
rule("aim", r"「(\d体|単体)」", lambda count: Aim(line("対象", count)))


@main("become, do, change, treat", "plain")
def _deals_another_kind(arguments: Arguments) -> Said:
    things = arguments.need(Things, "に と として", lambda one: len(one.items) == 1)
    kind = things.items[0]
    ensure(isinstance(kind, Damage) and not kind.amount)
    assert isinstance(kind, Damage)
    if act := arguments.take(Act, "は", lambda one: one == _THIS or one.by):
        quantity = Quantity(("damage",), Party(act.by), act.but(by=""))
    elif arguments.take(Hurt, "を は", lambda one: one.act in (named("Physical"), named("Magic"))):
        quantity = Quantity(("damage",))
    else:
        quantity = arguments.need(Quantity, "は を が", lambda one: one.stats == ("damage",))
    reshape = Reshape(quantity.act.but(span=Span()) or _THIS, damage_type=kind.type)
    return (Clause(reshape, quantity.owner, span=quantity.act.span),)


@JAPANESE("clause", "<quantity>を<damage_kind>に変更し、?(?:選択した|選んだ)タグを追加する")
def _is_enchanted(quantity: Quantity, kind: str) -> tuple[Said, bool]:
    ensure(quantity.stats == ("damage",) and quantity.act.groups and not quantity.act.span)
    return (Clause(Reshape(quantity.act, damage_type=kind, tags=("Chosen",)), quantity.owner),), False


rule(
    "idiom",
    "<damage_kind>(?:ではなく|の代わりに)、?<damage_kind>(?:を与える|[にと]なる)",
    lambda _, kind: Reshape(_THIS, damage_type=kind),
)


@main("add, have, gain", "plain")
def _adds_tags(arguments: Arguments) -> Said:
    tags = arguments.need(Things, "を", lambda one: all(isinstance(thing, Mark) for thing in one.items)).names
    cases = "に には" if arguments.verb.sense == "add" else "は"
    hurt = arguments.take(Hurt, cases)
    act = hurt.act if hurt else arguments.need(Act, cases, bool)
    return (Clause(Reshape(act.but(by="", span=Span()), tags=tags), Party(act.by), span=act.span),)


rule("hurt", "その(?:ダメージ)", Hurt(Act(which="that")))
rule("hurt", r"このダメージ(?=(?:は|に|には)\[[^\[\]]+\]タグを)", Hurt(_THIS))
rule("hurt", "<giver>ダメージ", Hurt)


@main("become, change, treat", "plain")
def _moves_otherwise(arguments: Arguments) -> Said:
    new = arguments.need(Going, "に と として", lambda one: len(one.types) == 1 and not (one.squares or one.forced))
    if usual := arguments.take(Going, "は"):
        ensure(usual == Going(("normal",)))
        arguments.take(Number, BARE, Number(ALL, "count").__eq__)
        return (Clause(Reshape(Act(), move_type=new.types[0]), subject(arguments)),)
    arguments.take(Ref, "は", Ref("move").__eq__)
    arguments.take(Going, "ではなく を")
    return (Clause(Alter(Ref("move"), (("type", new.types[0]),))),)


rule("noun", "あなた(?:[のが]行う|の)<going>")


def _referred(arguments: Arguments, cases: str = "は が") -> Ref:
    if things := arguments.take(Things, cases):
        return Ref() if things.names in (("Bad Status",), ("Combat Status",)) else things.ref
    return arguments.take(Ref, cases) or Ref()


@main("last", "plain")
def _lasts(arguments: Arguments) -> Said:
    return (Clause(Lasts(_referred(arguments), arguments.need(Span, "span"))),)


@main("remove, lose", "plain, may")
def _ends(arguments: Arguments) -> Said:
    span = arguments.need(Span, "ends")
    ensure(arguments.verb.voice == "passive" if arguments.verb.mood == "plain" else span.price)
    return (Clause(Lasts(_referred(arguments), span)),)


adverb(
    "(?:通常の|あらゆる|どのような|どんな|それ以外の|他の)(?:方法|手段)(?:では|でも|によっても|によっては)",
    "by no means",
)
adverb("(?:対象の)?【因果力】(?:(?:の?(?:消費|使用))?(?:では|によっては?)|を(?:消費|使用)して[はも]?)", "by fate")
rule("setting", "(?:対象が)?あなたと別のSqに離れない限り", Marked("unless", Span(during=Has("other", ("Close",)))))


@main("remove", "not, cannot")
def _is_incurable(arguments: Arguments) -> Said:
    ref = _referred(arguments)
    if parted := arguments.take(Span, "unless"):
        return (Clause(Lasts(ref, parted.but(cure="afterwards"))),)
    if kept := arguments.take(Span, "span", lambda one: one.ends or one.during):
        return (Clause(Lasts(ref, kept.but(cure="afterwards"))),)
    if arguments.said("by fate"):
        return (Clause(Lasts(ref, Span(cure="not by fate"))),)
    ensure(arguments.said("by no means"))
    return (Clause(Lasts(ref, Span(cure="none"))),)


_GROUPS = {"BS": "bad status", "CS": "combat status", "LS": "life status", "OS": "other status"}
rule(
    "argument",
    r"(?:[BC]Sではなく、?|\[重篤\]の影響を受ける(?=BS))?<damage_tags?>(BS|CS|LS|OS)(?:として|と(?=扱)|(?=扱い))",
    lambda tags, group: Marked("group", Span(tags=tags or ()).but(counts_as=_GROUPS[group])),
)


rule(
    "predicate",
    r"この\[<status_name>\]は<tags>タグを(?:伴(う|い)|持(つ|ち))",
    lambda name, listed, *ends: (Lasts(Ref("status", (name,)), Span(tags=listed[0])), "い" in ends or "ち" in ends),
)


@main("treat", "plain")
def _counts_as(arguments: Arguments) -> Said:
    return (Clause(Lasts(_referred(arguments), arguments.need(Span, "group"))),)


@main("work", "not")
def _does_nothing(arguments: Arguments) -> Said:
    ensure(arguments.said("its effect"))
    whole = arguments.take(Act, "は", _THIS.__eq__) or not arguments.has(object, "if")
    _on_whom_not(arguments)
    return (Clause(Void(arguments.take(Ref, "は", Ref().__eq__) or (None if whole else Ref()))),)


def _on_whom_not(arguments: Arguments) -> None:
    if spared := arguments.take(Party, "に には", lambda one: one.test and one == Party(one.role, one.test, one.side)):
        assert spared.test
        arguments.left.append(Marked("if", about(spared.test, "target")))


@main("work", "not")
@main("negate", "plain")
def _this_does_nothing(arguments: Arguments) -> Said:
    ensure(arguments.verb.sense == "work" or arguments.verb.voice == "passive")
    _on_whom_not(arguments)
    return (Clause(Void(arguments.need(Ref, "は", Ref().__eq__))),)


adverb("効果[をがは](?=発揮|及ぼ|適用|ない)", "its effect")
rule("verb", "(?<=効果[がは])ない", Verb("work", "not"))
rule("verb", "(?<=S)扱い(?:とする|となる|になる)?$", Verb("treat"))
rule("idiom", "(?:この\\[..\\]|このアイテム)は効果を表わ?さない", Void())
rule("act_head", r"この\[(?:水薬|呪薬|霊符|巻物|宝珠|食料)\]", _THIS)


@JAPANESE("idiom", "<number>ではなく、?<number>移動(?:してもよい|できる|する)")
def _goes_further(old: Number, new: Number) -> Change:
    ensure(old.unit == new.unit == "square" and not (old.sign or new.sign))
    return Change("move", new.formula, "replace", old.formula)
