"""In an attack, "if it hits" and "if the target falls" are no triggers, but tests of how that attack came out."""

from engine.rulesets.log_horizon.importers.rules_text.setting import Setting
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    Act,
    Compare,
    Event,
    Figure,
    Happened,
    Has,
    Party,
    Rider,
    Test,
)

_OF_THE_CHECK = {"Passed": "Success", "Failed": "Failure", "Critical": "Critical", "Fumbled": "Fumble"}
_DODGES = {"dodge", "evasion", "resistance"}


def with_its_outcome(clause: Clause, setting: Setting) -> Clause:
    event = clause.event
    if event is None or not setting.attacks or setting.sustained or event.late or event.which:
        return clause
    if event.test and event.kind == "Falls To" and event.who.role == "target" and event.words == ("HP",):
        lasts = clause.span and not event.act.which
        return clause if lasts else clause.but(event=clause.later, later=None, tests=(event.test, *clause.tests))
    if event.test:
        much = event.test if isinstance(event.test, Compare) and event.test.left == "Event Amount" else None
        act = event.act.but(which="", test=None) if event.act.test in (None, Has("other", ("Target",))) else event.act
        if much and event.but(test=None, act=act) == Event("Deals Damage") and not clause.span:
            return clause.but(event=clause.later, later=None, tests=(much.but(left="Damage Dealt"), *clause.tests))
        return clause
    # With a duration, it may be a trigger that lasts so long.
    own = event.act.which == "this" or not clause.span
    plain = event.act.but(which="", test=None) == Act() and event.act.test in (None, Has("other", ("Target",)))
    test = _outcome(event, setting) if own and plain and event.who == Party(event.who.role) else None
    return clause.but(event=clause.later, later=None, tests=(test, *clause.tests)) if test else clause


def _outcome(event: Event, setting: Setting) -> Test | None:
    words = set(event.words)
    match event.kind, event.who.role:
        case kind, "" | "self" if kind in _OF_THE_CHECK and words <= {"hit", "accuracy"}:
            return Rider(_OF_THE_CHECK[kind])
        case "Deals Damage", "" | "self":
            return Compare("Damage Dealt", ">", "0")
        case "Sets Off", "":
            return Happened("target", Event("Sets Off", words=event.words))
        case "Defeats", "" | "self":
            return Compare(Figure("target", "HP"), "<=", "0")
    if event.act.which != "this":
        # What befalls the target may be meant to last, by a sentence that is still to come.
        return None
    match event.kind, event.who.role:
        case "Gains", "target" if words <= {"Incapacitated", "Dead"}:
            return Compare(Figure("target", "HP"), "<=", "0")
        case "Damaged", "target":
            return Has("target", ("Just Damaged",))
        case "Sets Off", "target":
            return Happened("target", Event("Sets Off", words=event.words))
        case "Failed", "target" if words and words <= _DODGES:
            return Rider("Success")
        case "Passed", "target" if words and words <= _DODGES and setting.target == "Single":
            return Rider("Failure")
    return None
