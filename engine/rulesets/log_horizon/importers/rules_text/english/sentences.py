"""A predicate with its subject, the conditions and durations around it, and clauses joined into a sentence."""

from dataclasses import dataclass, replace
from functools import reduce

from engine.rulesets.log_horizon.importers.rules_text.english.parties import GAINER, IT, OTHER, THEY
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import ENGLISH, phrase, rule
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Said
from engine.rulesets.log_horizon.importers.rules_text.english.things import said
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.passes.references import OF_AN_ACTION
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    OBJECT,
    SOMEONE,
    USER,
    Act,
    Compare,
    Event,
    Party,
    Rider,
    Span,
    Test,
    about,
    all_of,
    negated,
    sooner,
)
from engine.rulesets.log_horizon.model.statuses import BAD

# A condition, a moment, a duration, or the name of a link or an order.
Adverbial = Test | Event | Span | str


@dataclass(frozen=True)
class _Part:
    """What one verb says."""

    clauses: Said
    subject: Party | None = None
    # Whether it is a bare predicate, which may share the subject of the part before.
    open: bool = False
    # Whether its verb ends in -s.
    inflected: bool = False
    modal: bool = False
    before: tuple[Adverbial, ...] = ()
    after: tuple[Adverbial, ...] = ()
    # Whether a comma parts it from the one before.
    set_off: bool = False


# Adverbials

rule("adverbial", "<event>")
rule("adverbial", "<span>")
rule("adverbial", "only? (if | when | whenever) <test>")
rule("adverbial", "unless <test>", negated)
rule("adverbial", "if the target (takes | took | receives) any? hp? damage", Event("Deals Damage", USER))
rule("adverbial", "if <happening>", lambda event: _standing_if(event))
rule("adverbial", "(on | upon) a? (successful? hit | success)", Rider("Success"))
rule("adverbial", "(on | upon) a? (miss | failure)", Rider("Failure"))
rule("adverbial", "(on | upon) a? (critical hit? | crit)", Rider("Critical"))
rule("adverbial", "(on | upon) a? fumble", Rider("Fumble"))
rule("adverbial", "hit or miss | even (on a miss | if (it | the attack) misses)", Rider("Effect"))
rule("adverbial", "only? (during | in | for) the first round (of (a | the) scene)?", Compare("Round", "=", "1"))
rule("adverbial", "before (this skill takes effect | the attack | attacking)", "before the check")
rule("adverbial", "(after | at the end of) (moving | (the | this) (move | movement))", "after the move")
rule("adverbial", "after (attacking | (the | this) attack | using this skill)", "then")
rule("adverbial", "at all times", "")
rule("link", "also | additionally | in addition | furthermore", "also")
rule("link", "then | after that | afterward~ | immediately after", "then")
rule("link", "otherwise", "else")
rule("link", "at (this | that) time", "meanwhile")
rule("link", "however | but", "")
rule("lead", "<adverbial> (, | :)?")
rule("lead", "against <opponent> ,", lambda act: about(act.test, "target", was="other"))
rule("lead", "<link> ,?")
rule("trail", ",? <adverbial>")


def _standing_if(event: Event) -> Event:
    """ "If you use X" may as well be about what was done earlier."""
    ensure(event.kind in ("Deals Damage", "Suffers", "Hit") and event.who.role == "self")
    return event


# Subjects and verbs

ENGLISH.rule("inflection", r"(?=(?:also |then |immediately |always |additionally )*([a-z]+s )?)", bool)
rule("adverb", "immediately | also | then | always | additionally", True)
rule("mood", "may | can", "may")
rule("mood", "must | will", "must")
rule("verbal", "<predicate>")
rule("verbal", "(use~ | perform~ | make~) <grant> immediately?", said)


@phrase("verb_phrase", "<inflection> <adverb*> <mood?> <adverb*> <verbal>")
def _verb_phrase(inflected: bool, early: tuple[bool], mood: str | None, late: tuple[bool], clauses: Said) -> _Part:
    if mood == "may":
        clauses = tuple(map(_allowed, clauses))
    # A bare "use ..." begins a sentence on when the skill is used.
    ensure(mood or early or late or inflected or not isinstance(clauses[0].says, says.Use))
    return _Part(clauses, open=True, inflected=inflected, modal=bool(mood))


def _allowed(clause: Clause) -> Clause:
    statement = clause.says
    return clause.but(says=statement.but(exact=False) if isinstance(statement, says.Move) else statement, optional=True)


rule("verb_phrase", "(can | may | become~ able to) <benefit>", lambda one: _Part(said(one), open=True, modal=True))
rule("core", "<statement>", _Part)
rule("core", "<party> <verb_phrase>", lambda who, part: replace(part, subject=who, open=False))
rule("core", "<verb_phrase>")
rule("core", "this (attack | skill) <verb_phrase>", lambda part: _of_the_skill(part))
rule(
    "core",
    "(any | a) (character | pc | one) (that | who) hits you <source?> <verb_phrase>",
    lambda *parts: _of_who_hits(*parts),
)
# A spreadsheet's cell often has no verb.
rule("core", "<extra_damage>", lambda more: _Part(said(more)))
rule("core", "always <gifts>", lambda gifts: _fragment(gifts))
rule("core", "<gifts>", lambda gifts: _fragment(gifts))


def _of_the_skill(part: _Part) -> _Part:
    ensure(all(one.who.role for one in part.clauses))
    return replace(part, open=False)


def _of_who_hits(act: Act | None, part: _Part) -> _Part:
    event = Event("Hit", USER, act or Act())
    return replace(part, clauses=tuple(one.but(event=event) for one in part.clauses), subject=OTHER, open=False)


def _fragment(gifts: Said) -> _Part:
    """Damage is for the targets. Whose a bonus or a status is, the data block may tell."""
    if isinstance(gifts[0].says, says.Damage):
        return _Part(gifts)
    ensure(all(isinstance(one.says, says.Change | says.Status) for one in gifts))
    return _Part(tuple(one.but(who=SOMEONE) if one.who == OBJECT else one for one in gifts))


@phrase("afflictions", "<gifts>")
def _afflictions(gifts: Said) -> Said:
    """All that a rider says, as in "(Minor): [Dazed]"."""
    ensure(all(isinstance(one.says, says.Status) and one.says.name in BAD for one in gifts))
    return gifts


rule("part", "<lead*> <core> <trail*>", lambda before, core, after: replace(core, before=before, after=after))
rule("next_part", "(, | ;) (and | but)? <part>", lambda part: replace(part, set_off=True))
rule("next_part", "and <part>")
rule("next_part", "[ <statement> ]", lambda aside: _Part(aside, before=("apart",), set_off=True))
rule("next_part", "(with | ,? and has) an initiative of 0 <span>", lambda span: _slowed(span))
rule("sentence", "<usage>")
rule("sentence", "<whole_sentence>")


@phrase("sentence", "<part> <next_part*>")
def _sentence(first: _Part, others: tuple[_Part, ...]) -> Said:
    parts = [first]
    for part in others:
        parts.append(_following(parts, part))
    return tuple(clause for part in parts for clause in _clauses(part))


def _slowed(span: Span) -> _Part:
    return _Part(said(says.Change("initiative", "0", "set")), subject=IT, after=(span,))


def _following(earlier: list[_Part], part: _Part) -> _Part:
    last = earlier[-1]
    # In "the target takes Dazed, and gain Barrier" the second verb is an imperative.
    if part.open and last.subject and (part.inflected or part.modal or not last.inflected):
        part = replace(part, subject=last.subject, inflected=last.inflected)
    if part.subject is None:
        unowned = (one.says for one in part.clauses if one.who == SOMEONE)
        ensure(all(one.stat in OF_AN_ACTION for one in unowned if isinstance(one, says.Change)))
    # What trails the last verb may be meant for the one before it too.
    if part.after and not (part.set_off or last.after):
        lasting = all(isinstance(one, Span) for one in part.after)
        ensure(all(isinstance(one.says, says.Damage) or (lasting and _is_over_at_once(one)) for one in last.clauses))
    if last.after:
        ensure(not any(one.before for one in earlier))
        part = part if "else" in part.before else replace(part, before=("apart", *part.before))
    return part


def _is_over_at_once(clause: Clause) -> bool:
    return isinstance(clause.says, says.Move) or clause.says == says.Status("Pre-Action")


def _with_subject(clause: Clause, subject: Party | None) -> Clause:
    who = clause.who
    if subject and isinstance(clause.says, says.Effect):
        if who in (SOMEONE, GAINER) or (who in (IT, THEY) and subject != USER):
            who = subject
        # Only the user does things to others.
        ensure(subject in (USER, IT, who))
    if isinstance(clause.says, says.Move):
        ensure(who not in (USER, SOMEONE) or not (clause.says.forced or clause.says.direction))
    return clause.but(who=who)


def _clauses(part: _Part) -> Said:
    adverbials = (*part.before, *part.after)
    names = [one for one in adverbials if isinstance(one, str) and one]
    spans = [one for one in adverbials if isinstance(one, Span)]
    tests, event = _conditions([one for one in adverbials if not isinstance(one, str | Span)])
    span = reduce(sooner, spans, Span())
    if event and event.kind in ("Deals Damage", "Suffers", "Hit") and span.until and span in part.before:
        # "This round, when you are hit, ..." says how long the trigger stands.
        event, span = event.but(act=event.act.but(span=span)), Span()
    order = next((name for name in names if name in ("before the check", "after the move")), "")
    links = [name for name in names if name != order and not (name == "also" and (tests or event))]
    clauses = [_with_subject(one, part.subject) for one in part.clauses]
    at_once = [one for one in clauses if isinstance(one.says, says.Damage | says.Heal)] * (not part.before)
    finished = []
    for clause in clauses:
        ensure(not (event and clause.event))
        lasts = clause.span if clause in at_once and len(at_once) < len(clauses) else sooner(clause.span, span)
        done = clause.but(tests=(*tests, *clause.tests), event=event or clause.event, span=lasts)
        finished.append(_about_its_party(done.but(link=next(iter(links), ""), order=order)))
    return tuple(finished)


def _conditions(adverbials: list[Test | Event]) -> tuple[list[Test], Event | None]:
    """A condition that follows the moment is tested then."""
    tests: list[Test] = []
    event = None
    for one in adverbials:
        if isinstance(one, Event):
            ensure(event is None)
            event = one
        elif event:
            event = event.but(test=all_of(event.test, one))
        else:
            tests.append(one)
    return tests, event


def _about_its_party(clause: Clause) -> Clause:
    """ "While Hidden" and "if it is Dazed" are said of the clause's own party."""
    role = "target" if clause.who == OBJECT else clause.who.role
    if role not in ("self", "target"):
        return clause
    during = clause.span.during and about(clause.span.during, role)
    return clause.but(tests=tuple(about(test, role) for test in clause.tests), span=clause.span.but(during=during))
