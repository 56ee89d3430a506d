"""Moves that somebody makes, or is made to make."""

from functools import reduce

from engine.rulesets.log_horizon.importers.rules_text.english.patterns import phrase, rule
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Said
from engine.rulesets.log_horizon.importers.rules_text.english.things import said
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import TARGET, USER, Party, Span
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Alter, Change, Immune, Move, Ref

Fields = tuple[tuple[str, object], ...]

rule("move_type", "normal move~", "normal")
rule("move_type", "safe move~", "safe")
rule("move_type", "teleport~", "teleport")
rule("move_kind", "<move_type> {[ forced ]}?", lambda kind, forced: Move("", kind, bool(forced)))

rule("course", "of? up to <squares>", lambda squares: (("amount", squares),))
rule("course", "(of | by)? <squares>", lambda squares: (("amount", squares), ("exact", True)))
rule("course", "to (any | a | an) sq within <squares> (of you)?", lambda squares: (("amount", squares),))
rule("course", "up to your speed", (("amount", "Speed"),))
rule("course", "(to | into) (your sq | the sq you are in | the same sq as you)", (("toward", "self"),))
rule("course", "(to | into) (the target 's sq | the same sq as the target)", (("toward", "target"),))
rule("course", "<bearing>")
rule("course", "without losing hidden", (("stay_hidden", True),))
rule("bearing", "(toward~ | closer to) you", (("direction", "nearer"),))
rule("bearing", "away (from you)?", (("direction", "farther"),))
rule("bearing", "in a straight line", (("straight", True),))


def _along(move: Move, courses: tuple[Fields, ...]) -> Move:
    names = [name for course in courses for name, _ in course]
    move = reduce(lambda done, course: done.but(**dict(course)), courses, move)
    ensure(len(set(names)) == len(names) and (move.amount or move.toward))
    return move.but(exact=move.exact and not move.toward)


rule("move", "((make~ | perform~ | take~) (an | a)?)? <move_kind> <course+>", _along)
rule("move", "move~ <course+>", lambda courses: _along(Move("", "normal"), courses))
rule("manner", "(as | with | by | using | via) a? <move_kind>")
rule("manner", "[ <move_kind> ]")
rule("manner", "<move_kind>")
rule(
    "move",
    "(move~ | fly | flies | swim~ | leap~ | jump~) <course+> <manner>",
    lambda courses, kind: _along(kind, courses),
)
rule("move", "(make~ | perform~ | take~) an? a? <course> <move_kind>", lambda course, kind: _along(kind, (course,)))
rule("predicate", "<move>", said)


@phrase("predicate", "(make~ | cause~ | force~) <party> to? <move>")
def _makes_move(who: Party, move: Move) -> Said:
    ensure(move.forced and who != USER)
    return (Clause(move, who),)


rule("predicate", "force~ <party> to <move>", lambda who, move: _makes_move(who, move.but(forced=True)))
rule("predicate", "(is | are) <move_kind> <course+>", lambda kind, courses: said(_moved(courses, kind)))
rule("predicate", "(is | are) forced to <move>", lambda move: said(move.but(forced=True)))


def _moved(courses: tuple[Fields, ...], kind: Move | None) -> Move:
    return _along((kind or Move("", "safe")).but(forced=True), courses)


rule("moved", "<course+> <manner?>", _moved)
rule("predicate", "forcibly? move~ <party> <moved>", _makes_move)
rule("predicate", "(is | are | be) forcibly? moved <moved>", said)


@phrase("predicate", "<move_kind> <party> <course+>")
def _moves_another(kind: Move, who: Party, courses: tuple[Fields, ...]) -> Said:
    ensure(kind.forced or kind.type == "teleport")
    return _makes_move(who, _along(kind.but(forced=True), courses))


rule("shove", "push~ back? | knock~ back?", "farther")
rule("shove", "pull~ | drag~", "nearer")
rule("shoved", "pushed back? | knocked back", "farther")
rule("shoved", "pulled | dragged", "nearer")


def _shoved(direction: str, courses: tuple[Fields, ...]) -> Move:
    """The book's forced moves are Safe Moves."""
    move = _along(Move("", "safe", forced=True), courses)
    ensure(move.direction in ("", direction))
    return move if move.toward else move.but(direction=direction)


rule(
    "predicate",
    "<shove> <party> (back | away)? <course+>",
    lambda direction, who, courses: _makes_move(who, _shoved(direction, courses)),
)
rule("predicate", "knockback :? <course+>", lambda courses: (Clause(_shoved("farther", courses), TARGET),))
rule("predicate", "(is | are) <shoved> <course+>", lambda direction, courses: said(_shoved(direction, courses)))

_UNHINDERED = Clause(Immune(("Hinder",)), USER, span=Span("action"))
rule("predicate", "<move> ,? (ignoring hinder | without being hindered)", lambda move: (Clause(move), _UNHINDERED))

_THE_MOVE = "(the | this) (move | movement | normal move)"
rule(
    "statement", f"{_THE_MOVE} becomes a <move_type> instead?", lambda kind: said(Alter(Ref("move"), (("type", kind),)))
)
rule(
    "statement",
    f"({_THE_MOVE} must (be made? | bring the target) | they must move) <bearing>",
    lambda bearing: said(Alter(Ref("move"), bearing)),
)
rule(
    "statement",
    f"the first <number?> sq of {_THE_MOVE} (is | are | become~ | count~) treated? as? a? safe move~",
    lambda squares: said(Alter(Ref("move"), (("safe_for", int(squares or 1)),))),
)
rule("farther", "(an (additional | extra) | another | +) <formula> sq")
rule("farther", "<formula> (more | additional | extra) sq")
rule("farther", "<formula> sq (further | farther | more)")
rule("whole_sentence", "(you (may | can))? move <farther>", lambda squares: said(Change("move", squares)))
rule(
    "whole_sentence",
    "+ <formula> sq (to? the? (distance moved? | (move | movement) distance?))?",
    lambda squares: said(Change("move", squares)),
)
rule("statement", f"{_THE_MOVE} (cannot be hindered | ignores hinder | is not subject to hinder)", (_UNHINDERED,))
rule("statement", f"you cannot be hindered (during | in) {_THE_MOVE}", (_UNHINDERED,))
