"""Who "it" is, and how far a condition, a moment or a duration reaches."""

from dataclasses import dataclass, field
from itertools import groupby

from engine.rulesets.log_horizon.importers.rules_text.passes.outcomes import with_its_outcome
from engine.rulesets.log_horizon.importers.rules_text.setting import DEPENDS, UNCLEAR, Setting, Unread, blaming, need
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    ENDLESS,
    SOMEONE,
    TARGET,
    THAT,
    USER,
    Event,
    Party,
    Rider,
    Role,
    Span,
    Test,
    about,
    all_of,
    is_a_blow,
    leaves,
    negated,
    roles_in,
)
from engine.rulesets.log_horizon.model.statuses import BAD, STAGES

# Moments of the round happen to nobody in particular.
MOMENTS = ("Scene Start", "Setup", "Cleanup", "Turn Start", "Turn End")
# Numbers of an action, and so its user's unless the text says otherwise.
OF_AN_ACTION = ("damage", "hit", "checks", "range", "move", "healing", "hate_cost", "rating", "count", "")
_GOES_ON = ("then", "also", "meanwhile", "else")


@dataclass
class _Scope:
    """What a sentence has set up so far."""

    tests: tuple[Test, ...] = ()
    event: Event | None = None
    later: Event | None = None
    limit: str = ""
    span: Span = ENDLESS
    topic: Party | None = None
    # The tests describe the target, and are no condition for anyone else.
    describes: bool = False
    avoided_by: int = 0
    clauses: list[Clause] = field(default_factory=list)


@dataclass
class _Passage:
    setting: Setting
    topic: Party | None = None
    group: Party | None = None
    follows_unread: bool = False
    # The passage before ended with the user as its subject.
    follows_user: bool = False
    before: _Scope = field(default_factory=_Scope)


def resolve(clauses: list[Clause], setting: Setting) -> list[Clause]:
    resolved, passage = [], _Passage(setting)
    for _, of_passage in groupby(clauses, lambda clause: clause.passage):
        passage = _Passage(setting, follows_user=passage.topic == USER)
        for _, sentence in groupby(of_passage, lambda clause: clause.sentence):
            scope = _Scope()
            for clause in sentence:
                with blaming(clause):
                    scope.clauses.append(_resolved(clause, scope, passage))
            resolved += scope.clauses
            passage.follows_unread = isinstance(scope.clauses[-1].says, says.Manual)
            passage.topic = None if passage.follows_unread else scope.topic or passage.topic
            passage.before = scope
    return resolved


def _resolved(clause: Clause, scope: _Scope, passage: _Passage) -> Clause:
    if isinstance(clause.says, says.Manual):
        return clause
    clause = _of_damage_taken(with_its_outcome(clause, passage.setting), passage)
    clause = _with_its_check(_of_its_own_check(clause, passage.setting), scope, passage)
    if clause.who == THAT:
        who = _spoken_of(clause, scope, passage)
        clause = clause.but(who=who, topic=clause.topic and who.role)
    if clause.topic:
        scope.topic = clause.who if clause.topic == "anyone" else Party(clause.topic)
    if not scope.clauses and clause.link in _GOES_ON:
        need(not passage.follows_unread, DEPENDS)
        if not (clause.link == "also" and clause.topic):
            scope.tests, scope.event = passage.before.tests, passage.before.event
            scope.later, scope.limit = passage.before.later, passage.before.limit
            # "That damage" is still the one of this Main Process.
            scope.span = passage.before.span if getattr(clause.says, "act", ANY_ACT).which == "that" else ENDLESS
    if clause.who.by and clause.span and not clause.event:
        # "Whoever it damages in this Main Process": it is the trigger that lasts so long.
        lasting = clause.who.by.but(act=clause.who.by.act.but(span=clause.span))
        clause = clause.but(event=lasting, span=ENDLESS)
    if clause.who.by and passage.setting.constant and clause.event and clause.event.kind in MOMENTS:
        # "Whoever hits it takes 5 at the end of that Main Process."
        need(clause.event.which != "each" and not (clause.later or clause.event.test), UNCLEAR)
        clause = clause.but(event=None, later=clause.event)
    if clause.who.by:
        stands = passage.setting.constant or clause.who.by.act.span
        event = clause.event or (clause.who.by if stands and not scope.event else None)
        clause = clause.but(who=clause.who.but(by=None), event=event)
    clause = _in_scope(clause, scope, passage)
    if not isinstance(clause.says, says.Effect | says.Void):
        return clause.but(says=_of_the_skill(clause.says))
    who = _party(clause, scope, passage)
    if who.role == "anyone":
        passage.group = who
    elif who.test:
        described = about(who.test, who.role)
        kept = () if scope.describes else scope.tests
        own = [test for test in clause.tests if test not in scope.tests or test in kept]
        clause, who = clause.but(tests=(*own, described)), who.but(test=None)
        scope.tests, scope.describes = (*kept, described), who.role == "target"
    need(not scope.describes or who.role == "target" or _of_an_action(clause), UNCLEAR)
    clause = _of_the_same_actions(clause, scope)
    return clause.but(who=who, implied=clause.who.role in ("", "object") and not scope.topic)


def _of_the_same_actions(clause: Clause, scope: _Scope) -> Clause:
    """ "+2 to the Hit Check of its Melee Attacks, and +5 to the damage" is theirs too."""
    last, change = scope.clauses[-1].says if scope.clauses else None, clause.says
    if not (isinstance(last, says.Change | says.Reshape) and isinstance(change, says.Change)):
        return clause
    stats = {getattr(last, "stat", "damage"), change.stat}
    follows = stats <= {"hit", "damage", "range"} and last.act.groups and not (change.act or clause.link)
    follows = follows and clause.who == SOMEONE and not last.act.by
    return clause.but(says=change.but(act=last.act)) if follows else clause


def _with_its_check(clause: Clause, scope: _Scope, passage: _Passage) -> Clause:
    """A bare "if it succeeds" is said of the check at which the skill is used."""
    event = clause.event
    if not (event and event.kind in ("Passed", "Failed") and not event.words):
        return clause
    used = [one.says.event for one in (*passage.before.clauses, *scope.clauses) if isinstance(one.says, says.UsedOn)]
    if used and used[-1].kind == "Checks" and event.who == SOMEONE:
        return clause.but(event=event.but(who=used[-1].who, words=used[-1].words))
    return clause


def _of_damage_taken(clause: Clause, passage: _Passage) -> Clause:
    """Before Damage, "that damage" is what someone is about to take."""
    change, setting = clause.says, passage.setting
    if setting.timing != "Before Damage" or not isinstance(change, says.Change) or change.stat != "damage":
        return clause
    if clause.who != SOMEONE or clause.span or change.act.but(which="") or (setting.aims and not change.act.which):
        return clause
    answers = [one.says.event.who for one in passage.before.clauses if isinstance(one.says, says.UsedOn)]
    need(not (setting.aims and USER in answers), UNCLEAR)
    return clause.but(says=change.but(stat="damage_taken", act=ANY_ACT))


def _of_its_own_check(clause: Clause, setting: Setting) -> Clause:
    """In an attack, a bare "+2 Accuracy" is for its Hit Check."""
    change = clause.says
    if isinstance(change, says.Change) and change == says.Change("accuracy", change.amount.lstrip("-")):
        bare = setting.attacks and clause.who == SOMEONE and not (clause.span or clause.event)
        return clause.but(says=change.but(stat="hit")) if bare else clause
    return clause


def _spoken_of(clause: Clause, scope: _Scope, passage: _Passage) -> Party:
    event = clause.event or scope.event
    if event and event.who.role in ("anyone", "target"):
        return event.who
    for earlier in reversed((*passage.before.clauses, *scope.clauses)):
        if isinstance(earlier.says, says.Effect) and earlier.who.role != "self":
            return earlier.who
    answers = [one.says.event.who.role for one in passage.before.clauses if isinstance(one.says, says.UsedOn)]
    need(passage.setting.aims and not (event or passage.follows_unread or "anyone" in answers), UNCLEAR)
    return TARGET


def _of_the_skill(statement: says.Statement) -> says.Statement:
    match statement:
        case says.Requires(test):
            return statement.but(test=about(test, "self"))
        case says.UsedOn(event):
            who = USER if event.who == SOMEONE else event.who
            return statement.but(event=event.but(who=who, test=event.test and about(event.test, who.role)))
    return statement


def _in_scope(clause: Clause, scope: _Scope, passage: _Passage) -> Clause:
    """With the conditions, moment and duration of the clauses before it, unless it has its own."""
    stated = tuple(_named(test, clause, scope, passage) for test in clause.tests)
    own = tuple(test for test in stated if not _is_a_choice(test))
    if clause.link == "else":
        need(earlier := all_of(*scope.tests), UNCLEAR)
        assert earlier
        scope.tests = (negated(earlier),)
    elif clause.link in ("always", "apart") and not _same_verb(clause, scope):
        scope.tests, scope.event, scope.span, scope.describes = (), None, ENDLESS, False
        scope.avoided_by = 0
    scope.avoided_by = clause.avoided_by or scope.avoided_by
    clause = clause.but(avoided_by=scope.avoided_by) if scope.avoided_by else clause
    waits = clause.event and clause.event.kind in MOMENTS and clause.event.which == "this"
    if waits and scope.event and scope.event != clause.event:
        # "When it is burnt it flees, and dies at that round's end."
        return clause.but(tests=scope.tests, event=scope.event, later=clause.event)
    if clause.event:
        scope.later, scope.limit = clause.later, clause.limit
        scope.event, scope.tests, scope.span = _named_event(clause.event, clause, scope, passage), own, ENDLESS
    elif scope.event and scope.event.kind == "Moves":
        scope.event = None
    event = scope.event
    if own and event and not clause.event:
        event = event.but(test=all_of(event.test, *own))
    elif own:
        scope.tests, scope.describes = own, False
    if clause.span.until not in ("once", "action") and clause.span:
        scope.span = clause.span
    span = clause.span or (scope.span if _can_last(clause.says) else ENDLESS)
    tests = (*scope.tests, *(test for test in stated if test not in own))
    clause = clause.but(later=scope.later, limit=scope.limit) if event else clause
    return clause.but(tests=tests, event=event, span=span)


def _same_verb(clause: Clause, scope: _Scope) -> bool:
    last = scope.clauses[-1] if scope.clauses else None
    return last is not None and last.link == clause.link and bool(clause.tests or clause.event)


def _is_a_choice(test: Test) -> bool:
    return any(isinstance(leaf, Rider) and leaf.name.startswith("Choice") for leaf in leaves(test))


def _can_last(statement: says.Statement) -> bool:
    """A Bad Status has its own end: a duration stated for an earlier clause is not its."""
    if isinstance(statement, says.Status):
        return statement.name not in (*BAD, *STAGES)
    if isinstance(statement, says.Change):
        return statement.stat not in ("hate", "fate", "hp")
    return isinstance(statement, says.Mark | says.Immune | says.Forbid | says.Reshape)


def _subject(clause: Clause, scope: _Scope, passage: _Passage) -> Role:
    """Whom a subordinate clause is about when it does not say."""
    if scope.topic:
        return scope.topic.role
    if tested := {role for test in scope.tests for role in roles_in(test)}:
        # "If the target is Dazed, A, and if Hidden, B."
        need(len(tested) == 1, UNCLEAR)
        return tested.pop()
    if passage.topic == TARGET and not passage.setting.constant:
        return "target"
    need(not passage.setting.aims or passage.setting.constant, UNCLEAR)
    return "self"


def _named(test: Test, clause: Clause, scope: _Scope, passage: _Passage) -> Test:
    named = about(test, "self")
    return test if named == test else about(test, _subject(clause, scope, passage))


def _named_event(event: Event, clause: Clause, scope: _Scope, passage: _Passage) -> Event:
    if event.who == SOMEONE and event.kind not in MOMENTS:
        event = event.but(who=scope.topic or Party(_subject(clause, scope, passage)))
    return event.but(test=event.test and _named(event.test, clause, scope, passage))


def _of_an_action(clause: Clause) -> bool:
    statement = clause.says
    return isinstance(statement, says.Reshape) or (
        isinstance(statement, says.Change) and statement.stat in OF_AN_ACTION
    )


def _party(clause: Clause, scope: _Scope, passage: _Passage) -> Party:
    who, setting = clause.who, passage.setting
    earlier = [one for one in scope.clauses if isinstance(one.says, says.Effect)]
    last = earlier[-1] if earlier else None
    if who == Party("anyone"):
        need(passage.group, UNCLEAR)
        return passage.group or who
    if who == TARGET and last and last.who.role == "anyone" and setting.target in ("Self", "Refer"):
        return last.who
    if who.role == "object":
        acted_on = [one.who for one in earlier if one.who.role != "self"]
        if acted_on:
            return acted_on[-1]
        return Party("other") if clause.event and is_a_blow(clause.event) else TARGET
    if who.role:
        return who
    if isinstance(clause.says, says.Void):
        return who
    if _of_an_action(clause):
        if last and _of_an_action(last) and (not last.implied or last.span):
            return last.who
        answers = setting.aims and setting.timing in ("Damage Roll", "Before Check", "After Check")
        return scope.topic or (TARGET if answers else USER)
    if _is_the_users(clause, setting):
        return scope.topic or USER
    hampers = isinstance(clause.says, says.Happens) and clause.says.word in ("no turn", "no standby", "Hate")
    if isinstance(clause.says, says.Move | says.Happens | says.Rolls | says.Benefit) and not hampers:
        return scope.topic or passage.topic or USER
    # Whose HP or statuses is the last one named. Who gains something is the subject.
    if last and isinstance(clause.says, says.Heal | says.Remove | says.Change):
        return last.who
    return scope.topic or _unsaid_subject(clause, last, passage)


def _is_the_users(clause: Clause, setting: Setting) -> bool:
    """What comes ahead of its check, what only the user has, and the Hate Multiplier of its attack."""
    match clause.says:
        case says.Remove((tag,), _, True) | says.Mark(tag) if tag in setting.bearer_tags:
            return True
        case says.Change("hate_multiplier", act=act) if act.which == "this":
            return True
    return clause.order == "before the check"


def _unsaid_subject(clause: Clause, last: Clause | None, passage: _Passage) -> Party:
    setting = passage.setting
    if clause.event and clause.event.who != SOMEONE and clause.event.kind != "Deals Damage":
        return clause.event.who
    if {says.UNPAID, says.UNSPENT} & set(clause.tests):
        return TARGET
    if tested := [role for test in clause.tests for role in roles_in(test)]:
        return Party(tested[0])
    if last:
        need(last.who == USER or last.implied, UNCLEAR)
        need(last.who == USER or not setting.attacks or not isinstance(last.says, says.Damage), UNCLEAR)
        return last.who
    if passage.topic:
        return passage.topic
    if not setting.aims:
        return USER
    if isinstance(clause.says, says.Change) and clause.says.how == "replace":
        return TARGET
    # An enemy has no Hate.
    hate = setting.of_an_enemy and getattr(clause.says, "stat", "") == "hate"
    if hate or "target" in (role for rider in clause.riders for role in roles_in(rider)):
        return TARGET
    # In an attack, "recover 5 HP" is as likely said of the attacker.
    if setting.attacks or passage.follows_unread or passage.follows_user:
        raise Unread(UNCLEAR)
    return TARGET
