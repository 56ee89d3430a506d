"""What a clause owes to what the text has given or summoned, and what it still lacks once the whole text is read."""

from engine.rulesets.log_horizon.importers.rules_text.setting import UNCLEAR, Setting, need
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ENDLESS,
    SOMEONE,
    TARGET,
    Act,
    Has,
    Joined,
    Party,
    Present,
    Span,
    Test,
    all_of,
    sooner,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Change
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import BAD


def of_its_minions(done: list[Clause], clause: Clause) -> Clause:
    """They are the kinds that the text has brought in, if it names them all."""
    summons = [one.says for one in done if isinstance(one.says, says.Summon)]
    names = tuple(kind.name for one in summons for kind in (one.kind, one.instead) if kind)
    if not (names and all(names)):
        return clause

    def counted(test: Test) -> Test:
        if isinstance(test, Joined):
            return test.but(parts=tuple(map(counted, test.parts)))
        if isinstance(test, Present) and test.party.side == "minion" and not test.party.test:
            return test.but(party=test.party.but(side="", test=Has("", tuple(dict.fromkeys(names)))))
        return test

    event = clause.event and clause.event.but(test=clause.event.test and counted(clause.event.test))
    clause = clause.but(tests=tuple(map(counted, clause.tests)), event=event)
    if clause.who.side != "minion":
        return clause
    return clause.but(who=clause.who.but(side="friend", test=all_of(clause.who.test, Has("", names))))


def of_its_holder(done: list[Clause], clause: Clause) -> Clause:
    """ "Whoever has that tag" is the one who was just given it, for as long as it is held."""
    given = [one for one in done if isinstance(one.says, says.Mark | says.Status) and not one.event]
    if isinstance(held := clause.span.during, Has) and not held.who:
        holders = {one.who.role for one in given if getattr(one.says, "name", "") in held.words}
        need(not holders or clause.who.role in holders or not isinstance(clause.says, says.Effect), UNCLEAR)
    for mark in given:
        if not isinstance(mark.says, says.Mark) or mark.says.count or mark.who != TARGET:
            continue
        own, theirs = Has("", (mark.says.name,)), Has("target", (mark.says.name,))
        described = clause.who == Party("anyone", own, clause.who.side) or (
            clause.who == TARGET and theirs in clause.tests
        )
        if described and mark.passage == clause.passage and isinstance(clause.says, says.Effect):
            need(clause.event or not isinstance(clause.says, says.Status | says.Damage | says.Heal), UNCLEAR)
            tests = (*mark.tests, *(test for test in clause.tests if test != theirs))
            event = clause.event and clause.event.but(
                who=TARGET if clause.event.who.role in ("anyone", "target") else clause.event.who,
                which="each"
                if clause.event.kind in ("Setup", "Cleanup") and not clause.event.which
                else clause.event.which,
            )
            return clause.but(who=TARGET, tests=tests, event=event, span=sooner(clause.span, Span(during=own)))
    return clause


def against_this(clause: Clause, setting: Setting) -> Clause:
    """With no duration, a penalty to the dodges of "this attack's targets" is against that attack."""
    change = clause.says
    if not (isinstance(change, Change) and change.stat in ("dodge", "evasion", "resistance") and not change.act):
        return clause
    own = setting.attacks and clause.who == Party("other") and not (clause.span or clause.event)
    return clause.but(says=change.but(act=Act(which="this"), against=True), who=TARGET) if own else clause


def with_its_end(clause: Clause) -> tuple[Clause, ...]:
    """A Bad Status that can be cured and also ends when something befalls its bearer is removed by a trigger."""
    status, ends = clause.says, clause.span.ends
    if not (isinstance(status, says.Status) and status.name in BAD and status.name not in RATED and ends):
        return (clause,)
    if clause.event or clause.span.but(counts_as="") != Span(ends=ends) or clause.who != TARGET:
        return (clause,)
    if any(event.who not in (SOMEONE, TARGET) for event in ends):
        return (clause,)
    removal, held = clause.but(says=says.Remove((status.name,)), span=ENDLESS), Span(during=Has("", (status.name,)))
    after = (event.but(who=TARGET, act=event.act.but(span=held)) for event in ends)
    return clause.but(span=ENDLESS), *(removal.but(event=event) for event in after)
