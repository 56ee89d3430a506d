"""Sentences about the skill as a whole: who may have it, when and on whom it is used, and what it costs."""

from engine.rulesets.log_horizon.importers.rules_text.english.parties import whoever
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import Series, phrase, rule, series, words
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Said
from engine.rulesets.log_horizon.importers.rules_text.english.things import said
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    TARGET,
    USER,
    Compare,
    Event,
    Party,
    about,
    leaves,
    negated,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Happens,
    Line,
    Price,
    Reminder,
    Requires,
    Statement,
    Targets,
    UsedOn,
)

_IT = "(this (skill | ability | item | attack | action) | this | it)"
_CAN = "(may | can)"
_USED = (
    f"({_IT}? {_CAN} only? be used | (you {_CAN} only?)? use {_IT}? | {_IT} is used | only? "
    "(used | usable | activate~ | triggers | triggered | activated)) only?"
)
_BARRED = f"({_IT}? cannot be used | you cannot use {_IT})"
_IF = "(when | while | if)"


def _says(pattern: str, *statements: Statement) -> None:
    rule("usage", pattern, said(*statements))


# Learning it

rule(
    "usage",
    f"({_IT} {_CAN})? only? be? (available | acquired) (at | with) cr <digits> or (higher | above)",
    lambda rank: said(Line("min_rank", int(rank))),
)
rule(
    "usage",
    "you must have either? <names> (in order)? to acquire this skill",
    lambda names: said(Line("needs", names.any_of())),
)

# When

rule("usage", f"{_USED} {_IF} <test>", lambda test: said(Requires(test)))
rule("usage", f"{_BARRED} {_IF} <test>", lambda test: said(Requires(negated(test))))
_says(f"{_BARRED} (in | during | on) the first round", Requires(negated(Compare("Round", "=", "1"))))
rule("usage", f"{_BARRED} unless <test>", lambda test: said(Requires(test)))
rule("usage", f"{_USED} <event>", lambda event: said(UsedOn(event)))
rule("usage", f"{_USED} <event> {_IF} <test>", lambda event, test: said(Requires(test), UsedOn(event)))
_says(f"{_USED} (at any time | whenever you want)", UsedOn(Event("Any Time")))

_WORKS = f"{_IT}? (only ((produce~ | produced | has) an effect | work~) | is? only (active | effective))"
rule("usage", f"{_WORKS} {_IF} <test>", lambda test: said(Requires(test, to_work=True)))
rule("usage", f"{_IT} is (active | effective) only {_IF} <test>", lambda test: said(Requires(test, to_work=True)))


@phrase("usage", f"{_WORKS} (against | on | if it targets) <party>")
def _works_against(party: Party) -> Said:
    ensure(party.test and party.side in ("", "enemy") and not (party.place or party.aim or party.besides))
    assert party.test
    return said(Requires(about(party.test, "target"), to_work=True))


# How often

rule("times", "once", "1")
rule("times", "twice", "2")
rule("times", "<count> time~")
words("limit_period", {name: name for name in ("round", "scene", "scenario")})
rule("limit", "<times> (per | a | each) <limit_period>", lambda count, per: said(Line("limit", f"{count}/{per}")))
rule("whole_sentence", "(limit :?)? <limit>")
rule("whole_sentence", "<digits> / <limit_period>", lambda count, per: said(Line("limit", f"{count}/{per}")))
rule("usage", f"{_USED} <limit>")
_says(f"{_USED} once (in response to (a single | any given) | per) attack", Reminder("once an attack"))
_says(f"{_USED} multiple times (in | during) the same turn", Line("repeatable", True))
_says(
    "((if | when) you have (reached | used up) (your | the | its) limit ((for | of) this skill)? ,)? "
    f"(you? {_CAN} (pay (this | the) cost to)? use {_IT} | {_IT}? {_CAN} be used) (again | (one "
    "more | an additional) time | once more) (in? this (scene | round))? "
    f"| reusable | {_IT}? {_CAN} be reused",
    Happens("regain use", "paid"),
)
rule(
    "statement",
    "(the | this) use (of this skill)? does not count toward~ (your | its | the) limit "
    "| no (limit | use) of this skill is (consumed | spent) | the limit of this skill is not (used | consumed) "
    "| (regain | recover | restore) (a | one | 1) use of this skill "
    "| do~ not (consume | spend) (the number of uses | a use) of this skill",
    said(Happens("regain use")),
)

# On whom

_TARGETS = f"(({_IT} | you)? ({_CAN}? only target~ | {_CAN}? target~ only | target~) | {_IT}? {_CAN} only be used on)"


@phrase("usage", f"{_TARGETS} <party> (with this skill)?", "only <party> can be targeted (with this skill)?")
def _targets(party: Party, barred: bool = False) -> Said:
    party = whoever(party)
    ensure(party.role in ("anyone", "self") and not party.aim)
    return said(Targets(party, barred))


@phrase("usage", f"({_IT} | you)? {_CAN} target <party> (with this skill)?")
def _may_target(party: Party) -> Said:
    """ "Can target Hidden characters" allows those too, and bars nobody."""
    held = {word for test in leaves(party.test) for word in getattr(test, "words", ())}
    ensure(held.isdisjoint(("Hidden", "Flying", "Swimming")))
    return _targets(party)


rule(
    "usage",
    f"({_IT} | you)? cannot (target | be used on) <party> (with this (skill | ability))?",
    lambda party: _targets(party, barred=True),
)
_says(f"{_TARGETS} a? willing (target~ | character~) (with this skill)?", Reminder("willing targets"))
_says("the target (of this skill)? must be willing", Reminder("willing targets"))
_says(
    f"({_TARGETS} | you {_CAN} target) a character who has? just (received | taken | took) hp? damage "
    "(from an attack)? (with this skill)?",
    UsedOn(Event("Damaged", TARGET)),
)

# What it costs

rule(
    "usage",
    "(this skill 's hate cost | the hate cost? of this skill) is equal to <formula>",
    lambda one: said(Price("Hate", one)),
)
rule("price", "<count> fate", lambda fate: Price("Fate", fate))
rule("price", "<formula> hp", lambda hp: Price("HP", hp))
rule("price", "hp <equal_to>", lambda hp: Price("HP", hp))
rule("usage", "as (a | an additional) cost ,? you? (consume | spend | pay | lose) <price>", said)
rule(
    "usage",
    "when using this skill , you may spend up to <number> fate ([ 0 is okay ])?",
    lambda most: said(Price("Fate", f"0 to {most}")),
)

# Choosing a word

rule("option", "<tag>")
rule("option", "<status_name>")
series("options", "option")


@phrase(
    "usage",
    "(when using (this skill)? ,)? you? (select | choose) "
    "(one tag? (from | of) (the following tags?)? :? | either) <options>",
)
def _chooses(options: Series[str]) -> Said:
    return said(Line("choose", options.items))


_says("add the (selected | chosen) tag to (the tags of)? this skill", Line("tag", "Chosen"))

# Taking another's place

rule(
    "usage",
    "(during the [ damage apply step ] ,)? you (receive | take) the expected? hp? damage that (a | the) target "
    "{other than you}? would (have (received | taken) | receive | take) instead?",
    lambda other: (*said(Targets(USER, barred=True)) * bool(other), Clause(Happens("redirect"), TARGET)),
)
rule(
    "usage",
    "you take~ the damage that? the target would (take | have taken) instead?",
    (Clause(Happens("redirect"), TARGET),),
)
rule(
    "usage",
    "you (take~ | receive~) the damage (instead of | in place of | for) the target",
    (Clause(Happens("redirect"), TARGET),),
)
_says("the target (receives | takes) no damage", Reminder("covered takes none"))
