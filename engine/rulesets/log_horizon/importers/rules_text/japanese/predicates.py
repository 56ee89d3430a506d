"""The frames of main clauses that give, take, move and forbid."""

from collections.abc import Iterator
from functools import reduce

from engine.rulesets.log_horizon.importers.rules_text.formulas import times
from engine.rulesets.log_horizon.importers.rules_text.grammar import Misfit, ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import CHECKS, Going, Hurt, Quantity, named
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Frames, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.parties import BOTH
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Thing, Things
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
    Place,
    Rider,
    Span,
    Test,
    all_of,
    negated,
    sooner,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    ALL,
    Alter,
    Avoidable,
    Change,
    Damage,
    Forbid,
    Happens,
    Heal,
    Immune,
    Mark,
    Move,
    Price,
    Ref,
    Remove,
    Reshape,
    Rolls,
    Statement,
    Status,
    Use,
    UsedOn,
    Void,
)

Said = tuple[Clause, ...]

_LINKS = {
    "then": "その後|そして|攻撃後|攻撃の後",
    "also": "さらに|同時に",
    "meanwhile": "この時|ただし",
    "always": "常に",
    "apart": "また(?!は)|加えて",
    "else": "そうでない場合は?|それ以外の(?:場合は?|(?=対象))",
}
_ORDERS = {
    "before the check": "(?:攻撃|効果発揮|判定)の?直?前に|ダメージを与える前に",
    "after the move": "(?:この)?移動(?:終了後に?|(?:終了)?した(?:時点で|後に?)|後に?)",
    "with the move": "(?:あなたの|この)移動と同時に",
}
for _name, _pattern in (_LINKS | _ORDERS).items():
    adverb(_pattern, _name)
adverb("即座に", "at once")
adverb("再び", "again")
adverb("それを維持したまま", "stays so")
adverb("コストとして", "as a cost")


def finish(arguments: Arguments, said: Said) -> Said:
    """What any clause may have: a link, conditions, a moment, a duration and a party announced as its target."""
    verb = arguments.verb
    ensure(not verb.tense or (verb.tense, verb.voice) == ("state", "passive"))
    arguments.said("at once")
    links = [name for name in _LINKS if arguments.said(name)]
    orders = [name for name in _ORDERS if arguments.said(name)]
    tests, events, span = _settings(arguments)
    ensure(len(orders) <= 1 and len(events) <= 1)
    if arguments.said("as a cost"):
        said = tuple(Clause(_price(clause)) for clause in said)
    if per := arguments.take(str, "per"):
        said = tuple(clause.but(says=_for_each(clause.says, per)) for clause in said)
    aimed = arguments.take(Party, "を対象に")
    link = "always" if "always" in links else next(iter(links), "")
    clauses = []
    for clause in said:
        who = aimed if aimed and clause.who in (SOMEONE, OBJECT, TARGET) else clause.who
        ensure(not aimed or who == aimed)
        done = clause.but(who=who, topic=arguments.topic, tests=(*tests, *clause.tests), span=sooner(clause.span, span))
        done = done.but(event=next(iter(events), clause.event), optional=verb.mood == "may" or clause.optional)
        done = done.but(link=clause.link or link, order=next(iter(orders), clause.order))
        clauses += [done.but(who=TARGET), done.but(who=USER)] if who == BOTH else [done]
    return tuple(clauses)


def _price(clause: Clause) -> Price:
    ensure(clause.who in (SOMEONE, USER))
    match clause.says:
        case Status("Fatigue", amount):
            return Price("Fatigue", amount)
        case Change("hate", amount, "add") if not amount.startswith("-"):
            return Price("Hate", amount)
        case Remove((tag,), count, True) if count != ALL:
            return Price("Tag", count or "1", (tag,))
    raise Misfit


def _for_each(statement: Statement, count: str) -> Statement:
    if isinstance(statement, Status | Mark):
        return statement.but(count=count if statement.count in ("", "1") else times(statement.count, count))
    ensure(isinstance(statement, Change | Damage | Heal) and getattr(statement, "how", "add") == "add")
    amount = str(getattr(statement, "amount", ""))
    return statement.but(amount="-" * amount.startswith("-") + times(amount.removeprefix("-"), count))


rule("per", r"<owner?>\[<word>\]タグ1つ", lambda who, tag: f"{'Target ' * (who == 'target')}Tags({tag})")
rule("per", "<role>と同じSqにいる<name>1体", lambda who, name: f"{'Target ' * (who == 'target')}Count(Square: {name})")
rule("argument", "<per>(?:につき|ごとに)、?", lambda count: Marked("per", count))


def _settings(arguments: Arguments) -> tuple[list[Test], list[Event], Span]:
    """A condition that follows the moment is tested then."""
    tests: list[Test] = []
    events: list[Event] = []
    for setting in arguments.every("if when"):
        if isinstance(setting, Event):
            events.append(setting)
        elif events:
            events[-1] = events[-1].but(test=all_of(events[-1].test, setting))
        else:
            tests.append(setting)
    return tests, events, reduce(sooner, arguments.every("span"), Span())


main: Frames[Said] = Frames(finish)


def subject(arguments: Arguments) -> Party:
    party = arguments.take(Party, "は も") or SOMEONE
    arguments.topic = party.role if party != BOTH else ""
    return party


def agent(arguments: Arguments) -> None:
    """It is always the user who gives."""
    if arguments.take(Party, "は", USER.__eq__):
        arguments.topic = "self"


def owned(party: Party, things: Things) -> Party:
    """ "自身の" is the subject's own."""
    if not things.owner:
        return party
    ensure(party in (SOMEONE, OBJECT) or party.role == things.owner or things.owner == "self")
    return Party(things.owner) if party in (SOMEONE, OBJECT) else party


def _measured(arguments: Arguments, things: Things) -> Iterator[Thing]:
    """A number that stands apart from the list belongs to its last."""
    ensure(not (things.this or things.picked or things.least or things.owner))
    *others, last = things.items
    if number := arguments.take(Number, BARE, lambda one: not (one.sign or one.bound)):
        field = "amount" if isinstance(last, Damage | Change) else "count"
        ensure(not getattr(last, field) and (number.unit == "count") == (field == "count"))
        last = last.but(**{field: number.formula})
    for thing in (*others, last):
        ensure(not isinstance(thing, Damage | Change) or thing.amount)
        ensure(not isinstance(thing, Status | Mark) or thing.count != ALL)
        yield thing


_KINDS = {"physical": "物理", "magic": "魔法", "penetrating": "貫通", "direct": "直接"}


def given(arguments: Arguments, who: Party, things: Things) -> Said:
    items = list(_measured(arguments, things))
    instead = _replaced(arguments, items[0])
    if not things.either:
        return tuple(Clause(thing, who, instead_of=instead if thing is items[0] else None) for thing in items)
    ensure(len(items) == 2 and not instead and not isinstance(items[1], Mark))
    label = f"{_KINDS[items[1].type]}ダメージ" if isinstance(items[1], Damage) else str(getattr(items[1], "name", ""))
    choice = Rider(f"Choice: {label}")
    return Clause(items[0], who, tests=(negated(choice),)), Clause(items[1], who, tests=(choice,))


def _replaced(arguments: Arguments, first: Thing) -> Ref | None:
    if old := arguments.take(Things, "ではなく"):
        ensure(len(old.items) == 1 and isinstance(old.items[0], Status))
        return Ref("status", (str(getattr(old.items[0], "name", "")),))
    if old_ref := arguments.take(Ref, "ではなく"):
        return old_ref
    if arguments.said("instead"):
        return Ref("damage" if isinstance(first, Damage) else "status")
    return None


adverb("代わりに", "instead")
rule(
    "argument",
    r"(?:対象に)?\[<status_name><status_rating?>\]を(?:与える代わりに|与えず、?|\d[つ個]ではなく、?)",
    lambda name, _: Marked("ではなく", Ref("status", (name,))),
)


@main("give, add", "plain, may")
def _gives(arguments: Arguments) -> Said:
    agent(arguments)
    things = arguments.need(Things, "を も")
    ensure(
        not arguments.verb.voice and (arguments.verb.sense == "give" or all(isinstance(t, Mark) for t in things.items))
    )
    return given(arguments, arguments.take(Party, "に には") or OBJECT, things)


@main("do", "plain")
def _deals(arguments: Arguments) -> Said:
    things = arguments.need(Things, BARE, lambda one: all(isinstance(thing, Damage) for thing in one.items))
    return given(arguments, arguments.take(Party, "に") or OBJECT, things)


@main("receive, gain, have", "plain, may")
def _receives(arguments: Arguments) -> Said:
    return given(arguments, subject(arguments), arguments.need(Things, "を も"))


@main("become, do, treat", "plain, may")
def _becomes(arguments: Arguments) -> Said:
    verb = arguments.verb
    things = arguments.need(Things, f"に と {BARE}" if verb.sense != "treat" else "として")
    ensure(all(isinstance(thing, Status | Mark) and not getattr(thing, "amount", "") for thing in things.items))
    if verb.sense != "become" and (made := arguments.take(Party, "を")):
        agent(arguments)
        if things.names == ("Hate Top",) and made in (Party("target"), Party("anyone")) and verb.sense == "treat":
            return (Clause(Happens("rule", "all hate top"), USER),)
        return given(arguments, made, things)
    ensure(verb.sense != "treat")
    return given(arguments, OBJECT if verb.voice == "causative" else subject(arguments), things)


@main("appear", "plain")
def _enters_in_a_state(arguments: Arguments) -> Said:
    arguments.take(Event, "when", lambda event: event.kind == "Scene Start")
    arguments.take(Place, "に", Place().__eq__)
    said = given(arguments, subject(arguments), arguments.need(Things, "で"))
    ensure(not arguments.has(Event, "when"))
    return tuple(clause.but(event=Event("Scene Start")) for clause in said)


def _removals(who: Party, things: Things, count: str) -> Iterator[Clause]:
    ensure(not things.least and not (things.picked and count))
    if things.picked or (things.either and count):
        yield Clause(Remove(things.names, things.picked or count), who)
        return
    *others, last = things.items
    ensure(count in ("", ALL) or not (len(others) or str(getattr(last, "count", ""))))
    for thing in things.items:
        if isinstance(thing, Change):
            ensure(thing.amount or count)
            yield Clause(thing.but(amount=f"-{thing.amount or count}"), who)
            continue
        (name,) = Things((thing,)).names
        yield Clause(Remove((name,), getattr(thing, "count", "") or count, isinstance(thing, Mark)), who)


@main("remove, lose", "plain, may")
def _removes(arguments: Arguments) -> Said:
    verb, party = arguments.verb, subject(arguments)
    things = arguments.need(Things, "は が" if verb.voice == "passive" else "を")
    # "This Cancel ends when..." says how long it lasts.
    ensure(
        not (
            things.this and verb.voice == "passive" and arguments.has(Event, "when") and not arguments.has(object, "if")
        )
    )
    source = arguments.take(Party, "から")
    ensure(source is None or party in (SOMEONE, USER))
    number = arguments.take(
        Number, BARE, lambda one: not (one.sign or one.bound) and one.unit in ("count", "point", "")
    )
    # To lose either is to lose whichever it has, if they are what fells it.
    ensure(not things.either or number or things.picked or set(things.names) == {"Incapacitated", "Dead"})
    who = source or (Party(things.owner) if things.owner == "target" else owned(party, things))
    return tuple(_removals(who, things, number.formula if number else ""))


@main("recover", "plain, may")
def _heals(arguments: Arguments) -> Said:
    party, hp = subject(arguments), arguments.need(Quantity, f"を は が {BARE}", lambda one: one.stats == ("hp",))
    number = arguments.need(Number, f"を {BARE}", lambda one: one.unit in ("point", "") and not (one.sign or one.bound))
    ensure(not hp.act)
    instead = arguments.take(Ref, "ではなく")
    return (
        Clause(Heal(number.formula, number.at_most), party if hp.owner == SOMEONE else hp.owner, instead_of=instead),
    )


@main("do, perform, receive", "plain, may, must")
def _moves(arguments: Arguments) -> Said:
    verb = arguments.verb
    going = arguments.need(Going, f"を {BARE}", lambda one: len(one.types) == 1)
    ensure(verb.sense != "receive" or going.forced)
    who = arguments.take(Party, "を")
    forced = going.forced or (who is not None and verb.voice == "causative" and who.role == "target")
    if who is None:
        who = subject(arguments)
        who = OBJECT if who == SOMEONE and (forced or verb.voice == "causative") else who
    else:
        agent(arguments)
    number = arguments.take(Number, BARE, lambda one: one.unit == "square" and not (one.sign or one.bound))
    place = arguments.take(Place, "に まで", lambda one: one.farthest == 0)
    ensure(bool(number) + bool(going.squares) + bool(place) == 1)
    at_most = going.at_most or (number and number.at_most) or verb.mood == "may" or place
    move = Move(
        number.formula if number else going.squares, going.types[0], forced, not at_most, place.centre if place else ""
    )
    flight = arguments.take(Things, "で", lambda things: things.names == ("Flying",))
    moved = Clause(move.but(stay_hidden=arguments.said("stays so")), who)
    return (Clause(Status("Flying"), who), moved, Clause(Remove(("Flying",)), who)) if flight else (moved,)


def _ward(arguments: Arguments, *words: str) -> Said:
    return (Clause(Immune(words), subject(arguments)),)


@main("become, do, receive", "not, cannot")
def _never_gets(arguments: Arguments) -> Said:
    things = arguments.need(Things, {"become": "に と には", "do": BARE}.get(arguments.verb.sense, "を は"))
    ensure(all(isinstance(thing, Status) for thing in things.items) and not (things.this or things.owner))
    return _ward(arguments, *things.names)


@main("negate", "plain")
def _ignores(arguments: Arguments) -> Said:
    things = arguments.need(Things, "を", lambda one: not (one.this or one.owner))
    ensure(not any(getattr(thing, "count", "") for thing in things.items))
    return _ward(arguments, *things.names)


@main("receive", "not, need not")
def _is_spared(arguments: Arguments) -> Said:
    if ref := arguments.take(Ref, "を", lambda one: one.kind in ("", "damage")):
        return (Clause(Void(ref), subject(arguments)),)
    if hurt := arguments.take(Hurt, "を は"):
        ensure(len(hurt.act.groups) == 1 and hurt.act == Act(hurt.act.groups))
        return _ward(arguments, *hurt.act.groups[0])
    return _ward(arguments, *arguments.need(Immune, "を は").words)


_PROPS = "(?:タグを持つ)?プロップ"
rule(
    "noun",
    f"<tags>{_PROPS}(?:から(?:の)?望まない効果|の影響(?:の全体もしくは一部)?|の効果)",
    lambda listed: Immune(tuple(f"{tag} Prop" for tag in listed[0])),
)
rule("noun", r"\[高さ\]タグの影響", Immune(("Height Prop",)))
rule("noun", "【暗闇】や類似効果のうち望まない効果", Immune(("Darkness Prop",)))
rule("noun", "<rateds>の効果", lambda listed: Immune(listed[0]))
rule("noun", "強制的な移動|強制移動", Immune(("Forced Movement",)))
rule("noun", r"\[水泳\]状態による不利益", Immune(("Swimming",)))
rule("noun", "ヘイトダメージ", Immune(("Hate Damage",)))
rule("act_head", r"\[阻止能力\]", named("Hinder"))
rule("noun", "<act>を(?:実行する|行う)(?:能力|権利)")


@main("use, perform, do", "cannot")
@main("have", "not")
@main("lose", "plain")
def _may_not(arguments: Arguments) -> Said:
    act = arguments.need(Act, f"を が は {BARE}", lambda one: (one.groups or one.test) and not (one.which or one.by))
    if arguments.verb.sense in ("have", "lose"):
        ensure(act.groups in ((("Move",),), (("Minor",),), (("Major",),), (("Hinder",),)) and not act.span)
    return (Clause(Forbid(act), subject(arguments)),)


@main("spend", "cannot")
def _may_not_spend(arguments: Arguments) -> Said:
    arguments.need(Things, "を", Things((Change("fate", ""),)).__eq__)
    return (Clause(Forbid(named("Fate")), subject(arguments)),)


@main("spend", "may")
def _may_pay(arguments: Arguments) -> Said:
    (fate,) = (price := arguments.need(Things, "を", lambda one: len(one.items) == 1)).items
    ensure(isinstance(fate, Change) and fate.amount.isdecimal() and subject(arguments) == TARGET and not price.owner)
    return (Clause(Avoidable(int(getattr(fate, "amount", 0)), ahead=True)),)


@main("roll", "plain, must")
def _rolls(arguments: Arguments) -> Said:
    dice = arguments.need(Number, "を", lambda one: one == Number(one.formula) and one.formula in ("1D", "2D"))
    return (Clause(Rolls(dice.formula), subject(arguments)),)


rule("number", "ダイス([12])つ", lambda dice: Number(f"{dice}D"))


@JAPANESE("argument", "<aim>に変更して")
def _with_other_lines(aim: object) -> Marked:
    return Marked("with", Reshape(Act(which="that")).but(aim=aim))


@JAPANESE("argument", "<quantity>に<number>を得て")
def _with_a_bonus(quantity: Quantity, number: Number) -> Marked:
    ensure(number.sign in ("+", "-") and quantity == Quantity(quantity.stats[:1]))
    return Marked("with", Change(quantity.stats[0], number.signed))


@main("use, perform", "plain, may")
def _uses(arguments: Arguments) -> Said:
    act = arguments.need(Act, "を", lambda one: one.groups and not (one.which or one.by or one.span))
    number = arguments.take(Number, BARE, lambda one: one.unit in ("time", "count") and one.formula.isdecimal())
    arguments.said("again")
    use = Use(act, number.formula if number else "", tuple(arguments.every("with")))
    return (Clause(use, subject(arguments)),)


@main("set off", "plain, not")
def _sets_off(arguments: Arguments) -> Said:
    own = arguments.take(Ref, "は", Ref("damage").__eq__) or arguments.take(Act, "は", Act(which="this").__eq__)
    things = arguments.need(Things, "を が")
    number = arguments.take(Number, BARE, lambda one: one.unit == "count")
    count = str(getattr(things.items[0], "count", "")) or (number.formula if number else "1")
    arguments.said("as if undodged")
    ensure(len(things.items) == 1 and count in ("1", ALL))
    which = "none" if arguments.verb.mood == "not" else "all" if count == ALL else "one"
    if things.items[0] == Status("Weakness") and own and which == "one":
        return (Clause(Alter(Ref("damage"), (("weakness", True),))),)
    ensure(things.names == ("Pursuit",))
    if own:
        return (Clause(Alter(Ref("damage"), (("pursuit", which),))),)
    ensure(which != "none")
    return (Clause(Happens("set off pursuit", which), owned(subject(arguments), things)),)


adverb(r"(?:二次)?対象が\[防御判定\]に失敗したかのように", "as if undodged")


@main("reroll", "plain, may")
def _rerolls(arguments: Arguments) -> Said:
    made = arguments.need(Quantity, "を", lambda one: set(one.stats) <= set(CHECKS) and one.owner in (SOMEONE, USER))
    which = Event("Checked", USER, made.act.but(which=""), made.stats)
    return (*[Clause(UsedOn(which))] * (made.stats != ("checks",)), Clause(Happens("outcome", "reroll")))


rule("quantity", "あなたが直前に行った判定", Quantity(("checks",)))


@main("raise", "plain")
def _one_more_action(arguments: Arguments) -> Said:
    act = arguments.need(Act, "を", lambda one: one.groups in ((("Move",),), (("Minor",),), (("Major",),)))
    arguments.need(Number, BARE, Number("1", "time").__eq__)
    who = Party(act.by) if act.by else subject(arguments)
    return (Clause(Happens("extra action", act.groups[0][0]), who, span=act.span),)


rule(
    "noun",
    "<role>(?:の|が行う)(?:すべての|(このラウンド最初の))メインプロセスにおいて、?マイナーアクション",
    lambda who, first: named("Minor").but(by=who, span=Span("their turn" if first else "")),
)
