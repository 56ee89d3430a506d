"""Who, which action, on what condition, at what moment and for how long."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure

# "" is unsaid: the topic in a clause, and the one described in a party's test. "object" is unsaid too, but is acted on,
# as in "deal 5 damage". "other" is the other party of an event or an action, and "anyone" is known by description.
Role = Literal["", "self", "target", "other", "object", "anyone"]
# The end of a Main Process is "Turn End". "Suffers" comes before the damage, "Damaged" after it.
# fmt: off
EventKind = Literal[
    "Scene Start", "Setup", "Cleanup", "Turn Start", "Turn End", "Hit", "Suffers", "Damaged", "Deals Damage",
    "Rolls Damage", "Rolled Damage", "Checks", "Checked", "Passed", "Failed", "Fumbled", "Critical", "Gains", "Loses",
    "Sets Off", "Defeats", "Acts", "Acted", "Hindered", "Moves", "Moved", "Falls To", "Any Time",
    "Round End", "Hinders",
    "Exhaustion Roll", "Targeted", "Leaves", "Enters", "Hits", "Misses", "Healed", "Hate Changes", "Purged",
]
# fmt: on


class Tag(str):
    """A word that the front end does not know. It is read only if something at the table can have it as a tag."""

    __slots__ = ()


@dataclass(frozen=True)
class Node:
    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


@dataclass(frozen=True)
class Has(Node):
    """Any of these statuses, tags or names."""

    who: Role
    words: tuple[str, ...]
    # It is enough that one of an action's targets has, or one that is an enemy.
    among: Literal["", "all", "enemies"] = ""


@dataclass(frozen=True)
class Equipped(Node):
    """`count` items, each with a tag of every group, and with `alone` no other in the slot. "Empty" is no item."""

    who: Role
    groups: tuple[tuple[str, ...], ...]
    count: int = 1
    slot: str = ""
    alone: bool = False


@dataclass(frozen=True)
class On(Node):
    """In the square of a prop with this name or tag."""

    who: Role
    prop: str


@dataclass(frozen=True)
class Figure(Node):
    """A name that formulas read of a unit, such as "HP" or "Cancel(Flame)"."""

    who: Role
    name: str


@dataclass(frozen=True)
class Compare(Node):
    left: Figure | str
    sign: str
    right: Figure | str


@dataclass(frozen=True)
class Present(Node):
    """How many of the party are at its place."""

    party: "Party"
    sign: str = ">="
    count: int = 1


@dataclass(frozen=True)
class Rider(Node):
    """One of the book's terms, as the notation spells it. `repeat` tells apart riders of one price."""

    name: str
    number: int | None = None
    repeat: int = 1


@dataclass(frozen=True)
class Happened(Node):
    """The event has happened at least so often in that period."""

    who: Role
    event: "Event"
    period: Literal["turn", "round", "last round"] = "turn"
    times: int = 1


@dataclass(frozen=True)
class Joined(Node):
    word: Literal["and", "or", "not"]
    parts: tuple["Test", ...]


@dataclass(frozen=True)
class Lacking(Node):
    """A test or a statement that is understood, and that the notation has no way to say."""

    mechanism: str


@dataclass(frozen=True)
class Span(Node):
    """It lasts `until` a duration of the notation, `during` a test, or to the first of `ends`, whichever is soonest."""

    until: str = ""
    counts_as: Literal["", "bad status", "combat status", "life status", "other status"] = ""
    during: "Test | None" = None
    ends: tuple["Event", ...] = ()
    # With "afterwards" it outlasts `during`, and only then can be cured.
    cure: Literal["", "none", "not by fate", "afterwards"] = ""
    # The Fate with which its bearer can end it.
    price: int = 0
    tags: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self != ENDLESS


ENDLESS = Span()


@dataclass(frozen=True)
class Act(Node):
    """Actions, or their damage: those with a word of every group and none of `without`. As a test, the one in hand."""

    groups: tuple[tuple[str, ...], ...] = ()
    without: tuple[str, ...] = ()
    by: Role = ""
    # "this" is the skill's own action, and "that" the one which it answers or has just named.
    which: Literal["", "this", "that"] = ""
    # Holds as it is made. Whoever is at its other end is "other".
    test: "Test | None" = None
    span: Span = ENDLESS

    def __bool__(self) -> bool:
        return self != ANY_ACT


ANY_ACT = Act()
Test: TypeAlias = Has | Equipped | On | Compare | Present | Rider | Happened | Act | Joined | Lacking


@dataclass(frozen=True)
class Place(Node):
    """The squares within these distances of someone. With no bounds it is the whole scene."""

    centre: Role = "self"
    nearest: int = 0
    farthest: int | None = None


@dataclass(frozen=True)
class Aim(Node):
    """Lines of a data block, in the notation."""

    target: str = ""
    range: str = ""
    timing: str = ""
    # Only those met on the way of an earlier move.
    passed: bool = False


@dataclass(frozen=True)
class Party(Node):
    role: Role = ""
    test: Test | None = None
    # A minion is a friend who has been summoned. The table does not keep track of by whom.
    side: Literal["", "friend", "foe", "enemy", "pc", "minion"] = ""
    # Who is left out. "object" is whoever stands at the centre of its place.
    besides: Role = ""
    place: Place | None = None
    # Secondary targets, picked so from where `centre` stands.
    aim: Aim | None = None
    centre: Role = "self"
    # How many are picked. "" is all.
    count: str = ""
    # Those met on the way of the user's move, or where it ended.
    met: Literal["", "on the way", "at the end"] = ""
    # The event of which it is the other party. In a Constant skill that is when the clause happens.
    by: "Event | None" = None
    # "You and your allies". A front end makes two clauses of it.
    also: "Party | None" = None


SOMEONE, USER, TARGET, OBJECT = Party(), Party("self"), Party("target"), Party("object")
# "That character": whoever the text last spoke of.
THAT = Party("anyone", besides="anyone")


@dataclass(frozen=True)
class Event(Node):
    """`words` are the statuses gained, lost or set off, the checks made, or the kinds of move."""

    kind: EventKind
    who: Party = SOMEONE
    act: Act = ANY_ACT
    words: tuple[str, ...] = ()
    test: Test | None = None
    # Of a moment of the round: "this" one only, "each" one, or unsaid. Of a status: "this" one, just given.
    which: Literal["", "this", "each"] = ""
    # It is answered at the end of the Main Process in which it happened.
    late: bool = False


def sooner(one: Span, other: Span) -> Span:
    """What ends when either does. The scene outlasts every other duration but the scenario."""
    if {one.until, other.until} == {"once", "round"}:
        one, other = (span.but(until="once") for span in (one, other))
        other = other.but(ends=(*other.ends, Event("Round End")))
    untils = sorted({one.until, other.until} - {""}, key=lambda until: until != "once")
    until, *others = [until for until in untils if until != "scene"] or untils or [""]
    # A use that is still to come ends with its Main Process, which is when it would come.
    until = "turn" if others == ["turn"] else until
    ensure((not others or untils == ["once", "turn"]) and len({one.counts_as, other.counts_as} - {""}) <= 1)
    during, cure = all_of(one.during, other.during), one.cure or other.cure
    price, tags = one.price or other.price, one.tags + other.tags
    return Span(until, one.counts_as or other.counts_as, during, one.ends + other.ends, cure, price, tags)


def negated(test: Test) -> Test:
    return test.parts[0] if isinstance(test, Joined) and test.word == "not" else Joined("not", (test,))


def all_of(*tests: Test | None) -> Test | None:
    parts = tuple(dict.fromkeys(test for test in tests if test is not None))
    return Joined("and", parts) if len(parts) > 1 else next(iter(parts), None)


def any_of(*tests: Test) -> Test:
    return Joined("or", tests) if len(tests) > 1 else tests[0]


def leaves(test: Test | None) -> Iterator[Test]:
    if isinstance(test, Joined):
        for part in test.parts:
            yield from leaves(part)
    elif test is not None:
        yield test


def roles_in(test: Test | None) -> list[Role]:
    """Whom it is about, in the order of the text."""
    named = (leaf.left if isinstance(leaf, Compare) else leaf for leaf in leaves(test))
    return [one.who for one in named if isinstance(one, Has | Equipped | On | Figure | Happened)]


def about(test: Test, role: Role, was: Role = "") -> Test:
    """With its unsaid subjects named."""
    match test:
        case Joined(_, parts):
            return test.but(parts=tuple(about(part, role, was) for part in parts))
        case Has(who) | Equipped(who) | On(who) | Happened(who) if who == was:
            return test.but(who=role)
        case Compare(left, sign, right):
            left, right = (s.but(who=role) if isinstance(s, Figure) and s.who == was else s for s in (left, right))
            return Compare(left, sign, right)
        case Present(party) if party.place and party.place.centre == was:
            return test.but(party=party.but(place=party.place.but(centre=role)))
    return test


def is_a_blow(event: Event) -> bool:
    """Its other party is the target of an attack."""
    return event.kind == "Deals Damage" or (event.kind in ("Passed", "Critical") and event.words == ("hit",))
