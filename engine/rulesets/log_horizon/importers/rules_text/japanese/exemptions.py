"""Clauses on whom a skill spares, what stops counting for a while, and what a standing rule adds to attacks."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Hurt
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import Arguments, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, main, subject
from engine.rulesets.log_horizon.importers.rules_text.japanese.predicates import given, owned
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    TARGET,
    USER,
    Act,
    Event,
    Party,
    Span,
    about,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Immune, Lasts, Ref, Remove, Status, Void

_THIS = Act(which="this")

rule(
    "argument",
    "(?:対象に)?(?:この)?ダメージ(?:を(?:受ける|与える)|の)代わりに、?",
    Marked("ではなく", Ref("damage")),
)


@main("give", "not")
def _spares(arguments: Arguments) -> Said:
    arguments.take(Act, "は", _THIS.__eq__)
    arguments.need(Hurt, "を", Hurt(ANY_ACT).__eq__)
    if arguments.has(object, "if") and not arguments.has(Party, "に には"):
        return (Clause(Void(Ref("damage"))),)
    spared = arguments.need(Party, "に には", lambda one: one.test and one == Party(one.role, one.test, one.side))
    assert spared.test
    return (Clause(Void(Ref("damage")), tests=(about(spared.test, "target"),)),)


def _set_aside(arguments: Arguments, things: Things) -> Said:
    ensure(arguments.has(Span, "span") and all(isinstance(thing, Status) for thing in things.items))
    return (Clause(Remove(things.names), owned(subject(arguments), things.but(this=False))),)


@main("receive", "cannot")
def _gets_no_good_of(arguments: Arguments) -> Said:
    words = arguments.need(Immune, "を", lambda one: set(one.words) <= {"Regen", "Cancel"}).words
    return _set_aside(arguments, Things(tuple(map(Status, words))))


@main("lose", "plain")
def _loses_its_effect(arguments: Arguments) -> Said:
    ensure(arguments.said("its force"))
    return _set_aside(arguments, arguments.need(Things, "は が の"))


@main("negate", "plain")
def _is_void_for_a_while(arguments: Arguments) -> Said:
    things = arguments.need(
        Things, "は が を", lambda one: one.owner and set(one.names) <= {"Regen", "Cancel", "Flying"}
    )
    return _set_aside(arguments, things)


adverb("効果[をが](?=失)", "its force")


@main("remove", "not, cannot")
def _stays_for_good(arguments: Arguments) -> Said:
    things = arguments.need(Things, "は", lambda one: one.this and "Hidden" not in one.names)
    ensure(not arguments.left)
    return (Clause(Lasts(things.ref, Span(cure="none"))),)


@main("give, add", "plain")
def _comes_with_its_attacks(arguments: Arguments) -> Said:
    """What an attack gives besides needs its damage to have reached HP."""
    act = arguments.need(
        Act, "は に には", lambda one: not one.which and (one.by == "self" or one.span) and "Attack" in str(one.groups)
    )
    things = arguments.need(Things, "を", lambda one: all(isinstance(thing, Status) for thing in one.items))
    arguments.take(Party, "に", TARGET.__eq__)
    ensure(not (arguments.verb.voice or arguments.has(Event, "when") or arguments.has(Span, "span")))
    event = Event("Deals Damage", USER, act.but(by=""), ("Main Damage",))
    return tuple(clause.but(event=event) for clause in given(arguments, Party("other"), things))
