"""The frames of clauses that say how things stand."""

from dataclasses import dataclass
from typing import Literal

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Hurt
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Frames
from engine.rulesets.log_horizon.importers.rules_text.japanese.parties import beside, merged
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Thing, Things
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    TARGET,
    Act,
    Compare,
    Equipped,
    Event,
    Figure,
    Happened,
    Has,
    Joined,
    Node,
    On,
    Party,
    Place,
    Present,
    Role,
    Span,
    Test,
    about,
    any_of,
    negated,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import UNPAID, UNSPENT, Mark, Status


@dataclass(frozen=True)
class Gear(Node):
    groups: tuple[tuple[str, ...], ...]
    count: int = 1
    alone: bool = False


@dataclass(frozen=True)
class Slot(Node):
    name: str
    owner: Role = ""


@dataclass(frozen=True)
class Company(Node):
    """The square that someone of this party is in."""

    party: Party


@dataclass(frozen=True)
class Prop(Node):
    name: str


@dataclass(frozen=True)
class Rounds(Node):
    test: Test


@dataclass(frozen=True)
class Half(Node):
    of: Figure
    bound: str


@dataclass(frozen=True)
class Besides(Node):
    role: Role


def _finish(arguments: Arguments, test: Test) -> Test:
    arguments.said("already")
    return negated(test) if arguments.verb.mood == "not" else test


state: Frames[Test] = Frames(_finish)


def _subject(arguments: Arguments) -> Role:
    party = arguments.take(Party, "が", lambda one: one == Party(one.role) and one.role != "anyone")
    return party.role if party else ""


def _held(who: Role, thing: Thing, least: str) -> Test:
    ensure(isinstance(thing, Status) and thing.against and not (thing.amount or thing.count))
    assert isinstance(thing, Status)
    return Compare(Figure(who, f"{thing.name}({', '.join(thing.against)})"), ">=", least or "1")


def holding(who: Role, things: Things) -> Test:
    ensure(not (things.this or things.picked) and things.owner in ("", who))
    if things.least or any(isinstance(one, Status) and one.against for one in things.items):
        return any_of(*(_held(who, one, things.least) for one in things.items))
    names = things.names
    ensure(not any(getattr(one, "count", "") for one in things.items))
    return Joined("and", tuple(Has(who, (name,)) for name in names)) if things.each else Has(who, names)


def _how_many(who: Role, things: Things, number: Number) -> Test:
    ensure(len(things.names) == 1 and number.unit == "count")
    name = things.names[0]
    counted = {"Bad Status": "Bad Statuses", "Combat Status": "Combat Statuses"}.get(name)
    ensure(counted or isinstance(things.items[0], Mark))
    return Compare(Figure(things.owner or who, counted or f"Tags({name})"), number.bound or ">=", number.formula)


@state("have, receive, gain", "plain, not")
def _has(arguments: Arguments) -> Test:
    ensure(arguments.verb.sense == "have" or arguments.verb.tense == "state")
    who, things = _subject(arguments), arguments.need(Things, "を")
    number = arguments.take(Number, BARE)
    return _how_many(who, things, number) if number else holding(who, things)


@state("be", "plain, not")
def _is_in_a_state(arguments: Arguments) -> Test:
    return holding(_subject(arguments), arguments.need(Things, BARE))


@state("do", "plain, not")
def _is_doing_a_status(arguments: Arguments) -> Test:
    ensure(arguments.verb.tense == "state")
    return holding(_subject(arguments), arguments.need(Things, BARE))


@state("exist, become", "plain, not")
def _stands_in_a_state(arguments: Arguments) -> Test:
    ensure(arguments.verb.sense == "exist" or arguments.verb.tense == "state")
    if owner := arguments.take(Party, "に", lambda one: one == Party(one.role)):
        return holding(owner.role, arguments.need(Things, "が"))
    return holding(_subject(arguments), arguments.need(Things, "に"))


@state("be", "plain, not")
def _is_of_a_kind(arguments: Arguments) -> Test:
    who, kind = _subject(arguments), arguments.need(Party, BARE)
    ensure(kind.test and kind == Party("anyone", kind.test))
    assert kind.test
    return about(kind.test, who)


def _compared(figure: Figure, number: Number, sign: str = "") -> Compare:
    ensure(not (number.sign or number.at_most or (sign and number.bound)) and number.unit in ("", "point", "count"))
    return Compare("Rolled" if figure.name == "Rolled" else figure, sign or number.bound or "=", number.formula)


def _figure(arguments: Arguments, cases: str = "が") -> Figure:
    who, figure = _subject(arguments), arguments.need(Figure, cases)
    return figure.but(who=figure.who or who)


@state("be", "plain, not")
def _amounts_to(arguments: Arguments) -> Test:
    figure = _figure(arguments, f"が {BARE}")
    if other := arguments.take(Half, BARE, lambda half: half.of.name != "Max HP" or figure.name == "HP"):
        return Compare(figure.but(name=f"{figure.name} x 2"), other.bound, other.of.but(who=other.of.who or figure.who))
    return _compared(figure, arguments.need(Number, BARE))


@state("be", "plain")
def _so_many_tags(arguments: Arguments) -> Test:
    return _how_many("", arguments.need(Things, "が"), arguments.need(Number, BARE, lambda number: number.bound))


@state("equal, above, below", "plain, not")
def _compares_with(arguments: Arguments) -> Test:
    sign = {"equal": "=", "above": ">", "below": "<"}[arguments.verb.sense]
    figure, cases = _figure(arguments), "と に" if sign == "=" else "より を"
    if other := arguments.take(Figure, cases):
        return Compare(figure, sign, other.but(who=other.who or figure.who))
    if party := arguments.take(Party, cases, lambda one: one == Party(one.role)):
        return Compare(figure, sign, figure.but(who=party.role))
    return _compared(figure, arguments.need(Number, cases), sign)


@state("be, exist", "plain")
def _so_many_targets(arguments: Arguments) -> Test:
    ensure(_subject(arguments) in ("target", *[""] * (arguments.verb.sense == "be")))
    number = arguments.need(Number, BARE, lambda one: one.unit == "body")
    return Compare("Targets", number.bound or "=", number.formula)


@state("exist, appear, be", "plain, not")
def _is_present(arguments: Arguments) -> Test:
    party = arguments.need(Party, "が", lambda one: one.role == "anyone" and not one.aim)
    if place := arguments.take(Place, "に には"):
        party = merged(party, Party(place=place))
    if besides := arguments.take(Besides, BARE):
        party = merged(party, Party(besides=besides.role))
    number = arguments.take(Number, f"{BARE} も", lambda one: one.unit == "body" and one.formula.isdecimal())
    if not party.place:
        # With nowhere said, it is the scene.
        ensure((party.test or party.side == "minion") and arguments.verb.sense != "be")
        party = party.but(place=Place())
    ensure(not party.count and (number or arguments.verb.sense != "be"))
    if number is None:
        return Present(party)
    return Present(party, number.bound or ("=" if arguments.verb.sense == "be" else ">="), int(number.formula))


@state("exist", "plain, not")
def _keeps_company(arguments: Arguments) -> Test:
    who = _subject(arguments)
    return Present(beside(arguments.need(Company, "に").party, who))


@state("exist", "plain, not")
def _is_near(arguments: Arguments) -> Test:
    who, place = _subject(arguments), arguments.need(Place, "に", lambda one: one.farthest is not None)
    ensure({who, place.centre} == {"self", "target"} and not place.nearest)
    return Compare("Distance", "<=", str(place.farthest))


@state("exist, touch", "plain, not")
def _stands_on_a_prop(arguments: Arguments) -> Test:
    return On(_subject(arguments), arguments.need(Prop, "に").name)


@state("be", "plain, not")
def _is_such_a_round(arguments: Arguments) -> Test:
    return arguments.need(Rounds, BARE).test


@state("equip", "plain, not")
def _wears(arguments: Arguments) -> Test:
    who, slot = _subject(arguments), arguments.take(Slot, "に")
    if arguments.said("nothing"):
        ensure(slot and arguments.verb.mood == "not")
        return Equipped(who, (), slot=slot.name if slot else "")
    gear, number = arguments.need(Gear, "を"), arguments.take(Number, BARE, lambda one: one.formula.isdecimal())
    return Equipped(
        who, gear.groups, int(number.formula) if number else gear.count, slot.name if slot else "", gear.alone
    )


@state("be empty", "plain")
def _has_room(arguments: Arguments) -> Test:
    slot, number = arguments.need(Slot, "が"), arguments.need(Number, BARE, lambda one: one.unit == "count")
    if number.formula.isdecimal():
        return Equipped(slot.owner, (("Empty",),), int(number.formula), slot.name)
    return negated(Equipped(slot.owner, (), slot=slot.name))


@state("move", "plain, not")
def _has_moved(arguments: Arguments) -> Test:
    ensure(arguments.verb.tense)
    who, period = _subject(arguments), _period(arguments)
    if period != "turn":
        return Happened(who, Event("Moved"), period)
    number = arguments.take(Number, BARE, lambda one: one.unit == "square" and one.bound)
    return Compare(Figure(who, "Squares Moved"), number.bound if number else ">=", number.formula if number else "1")


@state("do, use, perform, receive, give, attack", "plain, not")
def _has_happened(arguments: Arguments) -> Test:
    verb = arguments.verb
    ensure(verb.tense == "state" or verb.mood == "not")
    who, period = _subject(arguments), _period(arguments)
    arguments.take(Number, "も", lambda one: one.formula == "1")
    arguments.take(Number, BARE, lambda one: (one.formula, one.bound) == ("1", ">="))
    if verb.sense in ("receive", "give"):
        act = arguments.need(Hurt, "を").act
        victim = arguments.take(Party, "に", TARGET.__eq__) if verb.sense == "give" else None
        if victim:
            act = act.but(test=Has("other", ("Target",)))
        return Happened(who, Event("Damaged" if verb.sense == "receive" else "Deals Damage", act=act), period)
    act = Act((("Attack",),)) if verb.sense == "attack" else arguments.need(Act, f"を {BARE}")
    return Happened(who, Event("Acts", act=act), period)


def _period(arguments: Arguments) -> Literal["turn", "round", "last round"]:
    if arguments.said("last round"):
        return "last round"
    span = arguments.need(Span, "span", lambda one: one in (Span("turn"), Span("round")))
    return "turn" if span.until == "turn" else "round"


@state("receive", "plain, not")
def _is_under_a_prop(arguments: Arguments) -> Test:
    ensure(arguments.verb.tense == "state")
    return On(_subject(arguments), arguments.need(Prop, "を").name)


@state("exist", "plain, not")
def _a_prop_is_there(arguments: Arguments) -> Test:
    place = arguments.need(Place, "に", lambda one: one.farthest == 0)
    return On(place.centre, arguments.need(Prop, "が").name)


@state("spend", "not, cannot")
def _does_not_pay(arguments: Arguments) -> Test:
    """Denied once more on the way out."""
    return negated(UNPAID) if arguments.verb.mood == "not" else UNSPENT


@state("include", "plain")
def _is_among_the_targets(arguments: Arguments) -> Test:
    arguments.need(Party, "に", lambda one: one in (Party("other"), Party("target")))
    kind = arguments.need(Party, "が", lambda one: one.role == "anyone" and one.test and one.place is None)
    ensure(isinstance(kind.test, Has) and kind.side in ("", "enemy"))
    assert isinstance(kind.test, Has)
    return kind.test.but(who="other", among="enemies" if kind.side else "all")
