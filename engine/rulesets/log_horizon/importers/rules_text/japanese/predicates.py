"""The frames of main clauses that give, take, heal and move."""

from collections.abc import Iterator

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import CHECKS, Quantity, named
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, agent, main, subject
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import GROUPS, Thing, Things, kept_up
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    OBJECT,
    SOMEONE,
    USER,
    Act,
    Event,
    Party,
    Place,
    Rider,
    Span,
    negated,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    ALL,
    Change,
    Damage,
    Happens,
    Heal,
    Mark,
    Ref,
    Remove,
    Status,
    UsedOn,
)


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
    if number := arguments.take(Number, f"{BARE} を", lambda one: not (one.sign or one.bound)):
        rated = isinstance(last, Status) and number.unit == "point"
        field = "amount" if rated or isinstance(last, Damage | Change) else "count"
        ensure(not getattr(last, field) and (number.unit == "count") == (field == "count"))
        last = last.but(**{field: number.formula})
    for thing in (*others, last):
        ensure(not isinstance(thing, Damage | Change) or thing.amount)
        ensure(not isinstance(thing, Status | Mark) or thing.count != ALL)
        yield thing


_KINDS = {"physical": "物理", "magic": "魔法", "penetrating": "貫通", "direct": "直接"}


def given(arguments: Arguments, who: Party, things: Things) -> Said:
    number = Number("1", "count")
    if things.picked == "1" or (things.either and (len(things.items) > 2 or arguments.has(Number, BARE))):
        arguments.take(Number, BARE, number.__eq__)
        first, *others = _measured(arguments, things.but(picked=""))
        return Clause(first, who), *(Clause(other, who, link="or") for other in others)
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
    amount = arguments.take(Number, "ではなく") if isinstance(first, Damage) else None
    if amount:
        return Ref("damage")
    if old_ref := arguments.take(Ref, "ではなく"):
        return old_ref
    if arguments.said("instead"):
        return Ref("damage" if isinstance(first, Damage) else "status")
    return None


adverb("(?:それらの|それの|その)?代わりに", "instead")
rule(
    "argument",
    r"(?:対象に)?\[<status_name><status_rating?>\]を(?:与える代わりに|与えず、?|\d[つ個]ではなく、?)",
    lambda name, _: Marked("ではなく", Ref("status", (name,))),
)


@main("give, add", "plain, may")
def _gives(arguments: Arguments) -> Said:
    agent(arguments)
    arguments.take(Act, "は で", Act(which="this").__eq__)
    things = arguments.need(Things, "を も")
    ensure(
        not arguments.verb.voice
        and (arguments.verb.sense == "give" or all(isinstance(t, Mark | Status) for t in things.items))
    )
    recipient = arguments.take(Party, "に には") or arguments.take(Party, "も", lambda one: one.test)
    # A tag that is added to nothing named goes to the action that the sentence is about.
    ensure(recipient or arguments.verb.sense == "give" or isinstance(things.items[0], Status))
    return given(arguments, recipient or OBJECT, things)


@main("do", "plain")
def _deals(arguments: Arguments) -> Said:
    things = arguments.need(Things, BARE, lambda one: all(isinstance(thing, Damage) for thing in one.items))
    return given(arguments, arguments.take(Party, "に") or OBJECT, things)


@main("receive, gain, have", "plain, may, must")
def _receives(arguments: Arguments) -> Said:
    return given(arguments, subject(arguments), arguments.need(Things, "を も"))


@main("become, do, treat, be", "plain, may")
def _becomes(arguments: Arguments) -> Said:
    verb = arguments.verb
    # "It is Flying and moves" would say only how it moves.
    ensure(verb.sense != "be" or (arguments.has(Party, "は") and not verb.open))
    transitive = verb.sense == "do" and not verb.voice and arguments.has(Things, "に と")
    things = arguments.need(Things, f"に と {BARE}" if verb.sense != "treat" else "として")
    ensure(all(isinstance(thing, Status | Mark) and not getattr(thing, "amount", "") for thing in things.items))
    ensure(set(GROUPS.values()).isdisjoint(things.names))
    if verb.sense != "become" and (made := arguments.take(Party, "を")):
        agent(arguments)
        anyone = made in (Party("target"), Party("anyone"), Party("anyone", side="pc", place=Place()))
        if things.names == ("Hate Top",) and anyone and verb.sense == "treat":
            own = arguments.take(Act, "は で", lambda one: one.which == "this")
            return (Clause(Happens("rule", "all hate top", own or Act()), USER),)
        return given(arguments, made, things)
    makes = verb.voice == "causative" or (transitive and not arguments.has(Party, "は"))
    return given(arguments, OBJECT if makes else arguments.take(Party, "が") or subject(arguments), things)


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


@JAPANESE("idiom", r"<whose?><single>を(?:受け|得)るが、それ以外の\[<status_name>\][はが]すべて解除される")
def _in_place_of_the_others(who: Party | None, status: Thing, name: str) -> Said:
    ensure(getattr(status, "name", "") == name and who)
    return tuple(Clause(one, who or SOMEONE, topic=who.role if who else "") for one in (Remove((name,)), status))


@main("spend", "plain")
def _spends_tags(arguments: Arguments) -> Said:
    said = _removes(arguments)
    ensure(all(isinstance(one.says, Remove) and one.says.tags for one in said))
    return said


@main("remove, lose", "plain, may, must")
def _removes(arguments: Arguments) -> Said:
    verb, party = arguments.verb, subject(arguments)
    things = arguments.need(Things, "は が も" if verb.voice == "passive" else "を も")
    # "This Cancel ends when..." says how long it lasts.
    ensure(
        not (
            things.this and verb.voice == "passive" and arguments.has(Event, "when") and not arguments.has(object, "if")
        )
    )
    # "That Bad Status" is one of them, and not all.
    ensure(not (things.this and {getattr(thing, "name", "") for thing in things.items} <= set(GROUPS.values())))
    source = arguments.take(Party, "から")
    ensure(source is None or party in (SOMEONE, USER))
    number = arguments.take(
        Number, BARE, lambda one: not (one.sign or one.bound) and one.unit in ("count", "point", "")
    )
    # To lose either is to lose whichever it has, if they are what fells it.
    ensure(not things.either or number or things.picked or set(things.names) == {"Incapacitated", "Dead"})
    who = source or (Party(things.owner) if things.owner == "target" else owned(party, things))
    return tuple(_removals(who, things, number.formula if number else ""))


@main("work", "not")
def _is_set_aside(arguments: Arguments) -> Said:
    ensure(arguments.said("its effect") and arguments.has(Span, "span"))
    things = arguments.need(Things, "は", lambda one: one.owner and not one.this)
    return (Clause(Remove(things.names), Party(things.owner)),)


@main("recover", "plain, may")
def _heals(arguments: Arguments) -> Said:
    party, hp = subject(arguments), arguments.need(Quantity, f"を は が {BARE}", lambda one: one.stats == ("hp",))
    number = arguments.need(Number, f"を {BARE}", lambda one: not (one.sign or one.bound))
    ensure(number.unit in ("point", "") or number.formula == ALL)
    owner = "Target " * ("target" in (party.role, hp.owner.role))
    # Healing stops at Max HP anyway.
    number = Number(f"{owner}Max HP") if number.formula == ALL else number
    ensure(not hp.act)
    instead = arguments.take(Ref, "ではなく")
    return (
        Clause(Heal(number.formula, number.at_most), party if hp.owner == SOMEONE else hp.owner, instead_of=instead),
    )


rule("argument", "<number>の(?=【HP】)", lambda number: Marked(BARE, number))


@main("recover", "plain")
def _regains_fate(arguments: Arguments) -> Said:
    return given(
        arguments, subject(arguments), arguments.need(Things, "を", lambda one: isinstance(one.items[0], Change))
    )


@main("reroll", "plain, may, must")
def _rerolls(arguments: Arguments) -> Said:
    made = arguments.need(Quantity, "を", lambda one: set(one.stats) <= set(CHECKS) and one.owner in (SOMEONE, USER))
    ensure(subject(arguments) in (SOMEONE, USER) or made.stats == ("checks",))
    arguments.take(Number, BARE, Number(ALL, "count").__eq__)
    which = Event("Checked", USER, made.act.but(which=""), made.stats)
    return (*[Clause(UsedOn(which))] * (made.stats != ("checks",)), Clause(Happens("outcome", "reroll")))


rule("quantity", "あなたが直前に行った判定|その判定のダイス", Quantity(("checks",)))
rule(
    "idiom",
    r"<tags>タグを持つ(?:特技|行動)の効果を受けている対象は、?その効果を失う",
    lambda listed: Clause(Remove(kept_up(listed).names), Party("target")),
)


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
