"""Whom "it", "they" and the unsaid subject of "gain" mean, judged by the clauses around them."""

from collections.abc import Iterator

from engine.rulesets.log_horizon.importers.rules_text.english.amounts import THEIR
from engine.rulesets.log_horizon.importers.rules_text.english.parties import GAINER, THEY, Pronoun, opposed
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Said
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.passes.references import OF_AN_ACTION
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    OBJECT,
    SOMEONE,
    TARGET,
    USER,
    Party,
    roles_in,
)
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT


def resolved(clauses: Said, previous: Said, whole: Said) -> Said:
    """One sentence's, given those of the sentence before and of the whole text. Raises Misfit."""
    done: list[Clause] = []
    for clause in clauses:
        who = clause.who
        if who == GAINER:
            who = _gainer(clause, whole)
        elif isinstance(who, Pronoun):
            who = _antecedent(who, (*done, clause), previous)
        ensure(who != SOMEONE or not _may_be_anothers(clause.says))
        done.append(_with_figures(clause.but(who=who if _helps(clause) else opposed(who))))
    return tuple(done)


def _may_be_anothers(statement: says.Statement) -> bool:
    """In "Ranged Attacks deal 5 less damage", nothing says whose they are."""
    if not (isinstance(statement, says.Change) and statement.stat in ("damage", "hit", "accuracy")):
        return False
    return statement.amount.startswith("-") and bool(statement.act.groups) and not statement.act.which


def _named(clauses: Said) -> Iterator[Party]:
    for clause in clauses:
        yield from (Party(role) for test in (*clause.tests, clause.span.during) for role in roles_in(test))
        yield from (clause.event.who,) if clause.event else ()
        yield clause.who
        # "Use when this enemy falls. It ..."
        yield from (USER,) * (isinstance(clause.says, says.UsedOn) and clause.says.event.who == USER)


def _antecedent(pronoun: Pronoun, sentence: Said, previous: Said) -> Party:
    for clauses in (sentence, previous):
        named = {party for party in _named(clauses) if party.role and (pronoun != THEY or party != USER)}
        if named:
            # Where the text only implies its target, "it" may as well be the user.
            ensure(pronoun == THEY or named != {OBJECT})
            meant = {TARGET if party == OBJECT else party for party in named}
            ensure(len(meant) == 1)
            return meant.pop()
    ensure(pronoun == THEY or sentence[-1].event or sentence[-1].tests)
    return TARGET if pronoun == THEY else SOMEONE


def _gainer(clause: Clause, whole: Said) -> Party:
    """An imperative speaks to the user, but on a skill for an ally "Recover 20 HP" is said of the target."""
    if isinstance(clause.says, says.Change) and clause.says.stat in OF_AN_ACTION:
        return SOMEONE
    aimed = [one for one in whole if one.who in (TARGET, OBJECT)]
    if any(isinstance(one.says, says.Damage) or getattr(one.says, "name", "") in BAD for one in aimed):
        ensure(getattr(clause.says, "name", "") not in BAD)
        return USER
    ensure(not aimed or isinstance(clause.says, says.Heal))
    return SOMEONE


def _helps(clause: Clause) -> bool:
    match clause.says:
        case says.Status(name):
            return name in COMBAT
        case says.Change(stat, amount):
            return stat != "hate" and amount.startswith("-") == (stat == "damage_taken")
    return isinstance(clause.says, says.Heal | says.Immune)


def _with_figures(clause: Clause) -> Clause:
    amount = getattr(clause.says, "amount", "")
    if THEIR not in amount:
        return clause
    ensure(clause.who in (USER, TARGET) and not clause.event)
    return clause.but(says=clause.says.but(amount=amount.replace(THEIR, "Target " * (clause.who == TARGET))))
