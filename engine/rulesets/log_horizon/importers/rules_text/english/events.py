"""When and for how long: what happens to somebody, the moments of a round, and durations."""

from engine.rulesets.log_horizon.importers.rules_text.english.nouns import joined, named
from engine.rulesets.log_horizon.importers.rules_text.english.parties import IT, whoever
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import Series, phrase, rule, series, words
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    USER,
    Act,
    Compare,
    Event,
    EventKind,
    Figure,
    Has,
    Party,
    Span,
    sooner,
)
from engine.rulesets.log_horizon.model.statuses import GROUPS, STAGES, STATUSES
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES

words("check_name", {name: name for name in ATTRIBUTES if name != "accuracy"})
words("check_name", {"hit": "hit", "attack": "hit", "accuracy": "hit", "dodge": "dodge", "defense": "dodge"})
rule("check", "(an | a)? <check_name> check~")
series("checks", "check", gap=",")
rule("some_check", "<checks>", lambda checks: checks.any_of())
rule("some_check", "(a | any) check", ())

# Damage, by what it is and where it comes from.
rule("source", "(from | by | with) <act>", lambda act: _anothers(act))
rule("source", "from the target", Act(test=Has("other", ("Target",))))


def _anothers(act: Act) -> Act:
    ensure(not (act.by or act.which))
    return act


@phrase("harm", "(any | at least 1 (point of)?)? <damage_words?> hp? damage <source?>")
def _harm(kinds: Series[str] | None, source: Act | None) -> Act:
    return joined(named(*kinds.items) if kinds else None, source)


_TAKES = "(take~ | receive~ | suffer~ | taking | receiving)"
rule("befalls", f"would? {_TAKES} <harm>", lambda act: Event("Suffers", act=act))
rule("befalls", "(has | have) just? (taken | received) <harm>", lambda act: Event("Damaged", act=act))
rule("befalls", "(is | are)? damaged by <damage_words>", lambda kinds: Event("Damaged", act=named(*kinds.items)))
rule("befalls", "(is | are | being)? damaged <source?>", lambda act: Event("Damaged", act=act or Act()))
rule("befalls", "(is | are | get~ | being)? hit <source>", lambda act: Event("Hit", act=act))
rule("befalls", "(is | are | get~) (hit | attacked)", Event("Hit"))
rule("befalls", "(deal~ | inflict~) <harm>", lambda act: Event("Deals Damage", act=act))
rule(
    "befalls",
    "(deal~ | inflict~) <harm> to (a | the) target <source?>",
    lambda *acts: Event("Deals Damage", act=joined(*acts)),
)
rule("befalls", "(make~ | making | roll~) <some_check>", lambda checks: Event("Checks", words=checks))
rule("befalls", "make~ a damage roll", Event("Rolls Damage"))
rule("befalls", "fail~ <some_check>", lambda checks: Event("Failed", words=checks))
rule("befalls", "(succeed~ (at | on | in) | pass~) <some_check>", lambda checks: Event("Passed", words=checks))
rule("befalls", "successfully? dodge~ (an attack)?", Event("Passed", words=("dodge",)))
rule("befalls", "successfully? (dodge~ | evade~) <act>", lambda act: _dodges(act))
rule("befalls", "(is | are | being) incapacitated", Event("Gains", words=("Incapacitated",)))
rule("befalls", "roll~ a fumble on <some_check>", lambda checks: Event("Fumbled", words=checks))
rule("befalls", "roll~ a critical on <some_check>", lambda checks: Event("Critical", words=checks))
rule(
    "befalls",
    "would? (become~ | becoming | gain~ | receive~ | receiving | take~ | declare~ | suffer~ | enter~) <state>",
    lambda state: _status_event("Gains", state),
)
rule("befalls", "(is | are) (afflicted with | inflicted with | given) <state>", lambda one: _status_event("Gains", one))
rule("befalls", "lose~ <state>", lambda state: _status_event("Loses", state))
rule(
    "befalls",
    "(is | are) (defeated | killed) | die~ | death | dying | defeat",
    Event("Gains", words=("Incapacitated", "Dead")),
)
rule("befalls", "(make~ | render~) an enemy incapacitated or dead | (defeat~ | kill~) an enemy", Event("Defeats"))
rule(
    "befalls",
    "(use~ | using | make~ | perform~ | (attempt~ | tries) (to (use | perform | take))?) <act>",
    lambda act: Event("Acts", act=_anothers(act)),
)
rule("befalls", "(is | are) hindered", Event("Hindered"))
rule("befalls", "move~", Event("Moves"))
rule("befalls", "(begin~ | start~) (your | their | its) turn", Event("Turn Start"))
rule("befalls", "(enter~ | entering | (appear~ | appearing) (in | on)) (the | a) scene", Event("Scene Start"))
words("table", {name: name for name in ("Stamina", "Energy", "Money")} | {"item": "Items", "items": "Items"})
series("tables", "table", gap=",")
rule("befalls", "roll~ on the? [ exhaustion table : <tables> ]", lambda one: Event("Exhaustion Roll", words=one.items))


def _dodges(act: Act) -> Event:
    ensure(act != named("Attack"))
    return Event("Passed", act=_anothers(act), words=("dodge",))


def _status_event(kind: EventKind, state: Series[str]) -> Event:
    ensure(all(word in (*STATUSES, *STAGES, *GROUPS) for word in state.items))
    return Event(kind, words=state.any_of())


@phrase("happening", "<party?> <befalls>")
def _happening(party: Party | None, event: Event) -> Event:
    return event.but(who=SOMEONE if party in (None, IT) else whoever(party))


@phrase(
    "happening", "your hp (drop~ to | fall~ to | becomes | is reduced to | reaches) <formula> or (less | lower | below)"
)
def _falls_to(amount: str) -> Event:
    return Event("Falls To", USER, words=("HP",), test=Compare(Figure("self", "HP"), "<=", amount))


@phrase("happening", "your hp (drop~ | fall~) to? <half_bound>")
def _falls_to_half(sign: str) -> Event:
    ensure(sign in ("<", "<="))
    bound = "Max HP / 2" if sign == "<=" else "(Max HP - 1) / 2"
    return Event("Falls To", USER, words=("HP",), test=Compare(Figure("self", "HP"), "<=", bound))


rule("happening", "this (attack | skill) (deal~ | inflict~) <harm>", lambda act: Event("Deals Damage", USER, act))
rule("happening", "(combat | the (scene | battle)) (begins | starts)", Event("Scene Start"))

_OVER: dict[str, EventKind] = {
    "Suffers": "Damaged",
    "Checks": "Checked",
    "Rolls Damage": "Rolled Damage",
    "Acts": "Acted",
    "Moves": "Moved",
}


@phrase("event", "(just | immediately | right)? before <happening>")
def _before(event: Event) -> Event:
    ensure(event.kind in _OVER or event.kind == "Exhaustion Roll")
    return event


rule("event", "(immediately? when | whenever | upon | (each | every) time | at the same time as?) <happening>")
rule("event", "at the same time as <act>", lambda act: Event("Acts", USER, _anothers(act)))
rule(
    "event", "(just | immediately | right)? after <happening>", lambda one: one.but(kind=_OVER.get(one.kind, one.kind))
)

# Moments

rule("process", "cleanup (process | phase)?", "Cleanup")
rule("process", "setup (process | phase)?", "Setup")
_AT = "(during | at | in | on | at the (start | beginning) of)"
rule("event", f"{_AT} (each | every) <process>", lambda kind: Event(kind, which="each"))
rule("event", f"{_AT} the? <process> (of? (each | every) round)", lambda kind: Event(kind, which="each"))
rule("event", f"{_AT} the? <process> of this round", lambda kind: Event(kind, which="this"))
rule("event", f"{_AT} this round 's <process>", lambda kind: Event(kind, which="this"))
rule("event", f"{_AT} the? <process>", Event)
rule("event", "at the end of (each | every) round", Event("Cleanup", which="each"))
rule("event", "at the (start | beginning) of (each | every) round", Event("Setup", which="each"))
rule("event", "at the (start | beginning) of (the | each | a | every)? (scene | combat | battle)", Event("Scene Start"))
rule("event", "(at | after) the end of (this | the current | the) turn", Event("Turn End", which="this"))
rule("event", "after (this | the current) turn ends?", Event("Turn End", which="this"))
rule("event", "at the (start | beginning) of (each of)? your turn~", Event("Turn Start", USER, which="each"))
rule("event", "at the end of each of your turns", Event("Turn End", USER, which="each"))

# Durations

words("period", {name: name for name in ("turn", "round", "scene", "scenario")})
words("period", {"combat": "scene", "battle": "scene", "next round": "next round"})
rule("ending", "the? end of (the | this)? <period>", Span)
rule("ending", "(the | this) <period> ends", Span)
rule("ending", "(the | this round 's)? cleanup (process | phase)?", Span("round"))
rule("ending", "the (start | beginning) of your next turn | your next turn", Span("next turn"))
rule("ending", "the end of (the target 's | their) next turn | the target finishes their next turn", Span("their turn"))
rule("ending", "it (has been | is) (applied | used) once", Span("once"))
rule("ending", "the target leaves (the sq you are in | your sq)", Span(during=Has("other", ("Close",))))
rule("ending", "the target (consumes | spends | pays) <digits> fate", lambda fate: Span(price=int(fate)))
_BOTH = "(the target and you | you and the target)"
rule(
    "parting",
    f"{_BOTH} (are (in different sq | no longer in the same sq) | (move | separate) (to | into) different sq) "
    "| the target (leaves your sq | is no longer in the same sq as you)",
    Span(during=Has("other", ("Close",))),
)
rule(
    "parting",
    "you (become~ | is | are) <state>",
    lambda state: Span(ends=(_status_event("Gains", state).but(who=USER),)),
)
rule("ending", "<parting>")
rule("next_ending", ",? or until? <ending>")
rule("span", "until <ending> <next_ending?>", lambda one, other: sooner(one, other or Span()))
rule("span", "(during | for | in | for the rest of)? this <period>", Span)
rule("span", "for (the (rest | remainder | duration) of)? the <period>", Span)
rule("span", "during your first turn of? this round", Span("their turn"))
rule("span", "(while | as long as) <test>", lambda test: Span(during=test))
rule("span", "during the? <mount> state?", lambda mount: Span(during=Has("self", (mount,))))
# What a Stance, a Harmony or a mount gives lasts as long as it does anyway.
rule("span", "while (you are)? in this (stance | state)", Span())
rule("span", "while this ([ (harmony | stance | enchantment) ] | harmony | stance) is (in effect | active)", Span())
