"""Changes to numbers and to actions, and sentences that amend what an earlier one gave."""

from engine.rulesets.log_horizon.importers.rules_text.english.parties import IT, THEY
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import ENGLISH, Series, phrase, rule
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Quantity, Said
from engine.rulesets.log_horizon.importers.rules_text.english.things import said
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import SOMEONE, Act, Aim, Event, Party, Span, sooner
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Alter,
    Avoidable,
    Change,
    Lasts,
    Ref,
    Reminder,
    Reshape,
    Unique,
    Void,
)
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS

_THIS = Act(which="this")
_DEFENSES = Change("physical_defense", ""), Change("magic_defense", "")

# Numbers

_UP, _DOWN = "(increase~ | raise~)", "(reduce~ | decrease~ | lower~)"
_BY = "(by (an additional | another)? | an additional)"
_MUCH = "(point~ | sq)?"
rule("floor", "[ (minimum | min) 0 ]", said(Reminder("not below zero")))
rule("floor", "[ (you? may | can) exceed the (max | maximum) sr ]", said(Reminder("past max rank")))


def _added(quantity: Quantity, amount: str, floor: Said | None = None) -> Said:
    if amount.startswith("-") and quantity == Quantity((Change("damage", ""),)):
        # Nobody lessens their own damage without saying so.
        quantity = Quantity((Change("damage_taken", ""),))
    return quantity.by(amount) + (floor or ())


rule("predicate", f"{_UP} <quantity> {_BY} <more> {_MUCH} <floor?>", _added)
rule("predicate", f"{_DOWN} <quantity> {_BY} <less> {_MUCH} <floor?>", _added)
rule("predicate", "add~ <formula> to <quantity>", lambda amount, quantity: quantity.by(amount))
rule("gets", f"((is | are) (increased | raised) | increase~ | (goes | go) up) {_BY} <more> {_MUCH}")
rule("gets", f"((is | are) (reduced | decreased | lowered) | decrease~ | (goes | go) down) {_BY} <less> {_MUCH}")
rule("gets", "(gain~ | get~ | take~ | receive~) <modifier>")
rule("gets", "(is | are)? <signed> sq?")
rule("statement", "<quantity> <gets> <floor?>", _added)
rule("statement", "<quantity> (is | are) doubled", lambda quantity: quantity.by("2", how="times"))
rule("predicate", "double~ <quantity>", lambda quantity: quantity.by("2", how="times"))

_BECOMES = (
    "(become~ | (change~ | increase~ | (is | are) (changed | set | increased | reduced)) to | (is | are) equal to)"
)
rule("old_amount", ",? instead of a? <any_amount> bonus?")
rule("any_amount", "<signed>")
rule("any_amount", "<formula>")
ENGLISH.rule("any_amount", r"\[ ~ x (\d{1,3}) \] ", lambda factor: f"~ x {factor}")


@phrase("statement", f"<quantity> {_BECOMES} <formula> sq? <old_amount?>")
@phrase("predicate", f"({_UP} | {_DOWN} | set~ | change~) <quantity> to <formula> sq? <old_amount?>")
def _set(quantity: Quantity, amount: str, old: str | None) -> Said:
    return quantity.by(amount, how="replace", old=old) if old else quantity.by(amount, how="set")


_COUNTED = "(treated | calculated | counted | considered) (as | to be)?"
rule("figured", "<quantity>")
rule("figured", "<owner?> defense", lambda who: Quantity(_DEFENSES, who or SOMEONE))
rule("set_to", "x? <formula>")
rule("statement", f"<figured> (is | are) {_COUNTED} <set_to>", lambda quantity, amount: _set(quantity, amount, None))
rule(
    "statement",
    f"<figured> (is | are) {_COUNTED} 0 against <harm>",
    lambda quantity, harm: tuple(one.but(event=Event("Suffers", one.who, harm)) for one in _set(quantity, "0", None)),
)
rule("predicate", "(treat~ | calculate~) <figured> as <set_to>", lambda quantity, amount: _set(quantity, amount, None))
rule("statement", f"<owner?> defense {_BECOMES} 0", lambda who: _set(Quantity(_DEFENSES, who or SOMEONE), "0", None))
rule("statement", "<owner> initiative is 0", lambda who: _set(Quantity((Change("initiative", ""),), who), "0", None))
rule(
    "statement",
    f"<owner?> hate multiplier ({_BECOMES} | is) x <digits>",
    lambda who, factor: _set(Quantity((Change("hate_multiplier", ""),), who or SOMEONE), factor, None),
)
rule("statement", "<rating> is <formula>", lambda rating, amount: rating.by(amount, how="set"))
rule("earlier_bonus", "(the | this)? multiplier? (bonus | penalty | modifier)", "")
rule("earlier_bonus", "the? (damage roll? bonus | bonus to damage roll~?)", "damage")


@phrase("statement", f"<earlier_bonus> ({_BECOMES} | is) <any_amount> <old_amount?>")
@phrase("predicate", "(increase~ | change~) <earlier_bonus> to <any_amount> <old_amount?>")
def _other_bonus(stat: str, amount: str, old: str | None) -> Said:
    ensure(old or "~" not in amount)
    return said(Change(stat, amount, "replace", old or ""))


rule("predicate", "change~ <any_amount> to <any_amount>", lambda old, new: said(Change("", new, "replace", old)))
rule("statement", "<signed> <old_amount>", lambda new, old: said(Change("", new, "replace", old)))

# Actions


def _reshaped(act: Act, **fields: object) -> Said:
    ensure(act)
    return (Clause(Reshape(act.but(by="", span=Span())).but(**fields), Party(act.by), span=act.span),)


def _reaimed(act: Act, aim: Aim, optional: bool = False) -> Said:
    return tuple(one.but(optional=optional) for one in _reshaped(act, aim=aim))


_CHANGES_TO = "(become~ | (change~ | (is | are) changed) to)"
rule("statement", f"<act> {_CHANGES_TO} <aim>", _reaimed)
rule("predicate", "change~ <act> to <aim>", _reaimed)
rule("predicate", "change~ to <aim>", lambda aim: _reaimed(_THIS, aim))
rule("statement", "<act> (may | can) be (used with | changed to) <aim>", lambda act, aim: _reaimed(act, aim, True))
rule("statement", "you (may | can) use this skill with <aim>", lambda aim: _reaimed(_THIS, aim, True))
_OWN = "this (skill | attack)"
rule("statement", f"{_OWN} 's (target | range | timing) {_CHANGES_TO} <aim>", lambda aim: _reaimed(_THIS, aim))
rule(
    "statement",
    f"({_OWN} 's target | the? target (of {_OWN})?) {_CHANGES_TO} <targeting>",
    lambda aim: _reaimed(_THIS, aim),
)
rule(
    "predicate",
    f"change~ (({_OWN} 's target | the target (of {_OWN})?) to | to target :) <targeting>",
    lambda aim: _reaimed(_THIS, aim),
)
rule(
    "statement",
    "(the | this) damage (becomes | is) <damage_type> damage?",
    lambda one: _reshaped(_THIS, damage_type=one),
)
rule("statement", f"{_OWN} targets <targeting> instead?", lambda aim: _reaimed(_THIS, aim))
rule("statement", "<act> deal~ <damage_type> damage instead", lambda act, kind: _reshaped(act, damage_type=kind))
rule("statement", "<act> gain~ <tagged>", lambda act, tags: _tagged(act, tags))
rule("statement", "(in addition)? to that damage ,? add <tagged>", lambda tags: _tagged(Act(which="that"), tags))


def _tagged(act: Act, tags: Series[str]) -> Said:
    """Only an element means something on an action that is under way."""
    ensure(set(tags.all_of()) <= {*ELEMENTS, "Chosen"})
    return _reshaped(act, tags=tags.items)


@phrase("statement", "<act> (gain~ | get~ | has | have | take~) <things>")
def _action_gains(act: Act, things: Said) -> Said:
    changes = tuple(
        one.says for one in things if isinstance(one.says, Change) and one.but(who=IT) == Clause(one.says, IT)
    )
    ensure(len(changes) == len(things) and act and all(one.who in (SOMEONE, IT, THEY) for one in things))
    return tuple(one for change in changes for one in Quantity((change,)).during(act).by(change.amount))


rule("statement", "<act> (deal~ | do~ | gain~) <extra_damage>", lambda act, more: _action_gains(act, said(more)))

# How long, and as what

rule("earlier", "(this | these | the) effect~ | this | it", Ref())
rule("earlier", "(this | these | the) (bonus | penalty)", Ref())
rule("earlier", "(this | the) <status_name> (effect | status)?", lambda name: Ref("status", (name,)))
rule("earlier", "(this | the) tag", Ref("tag"))
rule("group_span", "(an | a)? bad status~", Span(counts_as="bad status"))
rule("group_span", "(an | a)? combat status~", Span(counts_as="combat status"))
rule("group_span", "(an | a)? (life status | ls) with the [ seal~ ] tag", Span(counts_as="life status", tags=("Seal",)))
rule("used_up", "(is removed | ends) after (being (applied | used) | applying (its effects)?) once", Span("once"))
rule("that_used_up", "that <used_up>")
rule("counted_as", "as <group_span> <that_used_up?>", lambda group, once: sooner(group, once or Span()))
rule("lasting", "(last~ | continue~) <span>")
rule("lasting", "((is | are) (treated | handled) | count~) <counted_as>")
rule("lasting", "<used_up>")
rule("lasting", "cannot be (removed | cured) (with | by | by spending) fate", Span(cure="not by fate"))
rule(
    "lasting",
    "cannot be (removed | cured) (by (normal | the usual | ordinary) (means | methods) | normally)",
    Span(cure="none"),
)
rule("lasting", "(is removed | ends | is lost) (when | if | once) <parting>", lambda span: span)
rule(
    "lasting",
    "((is | can) only be? removed | is removed only | only ends) (when | if | once) <parting>",
    lambda span: span.but(cure="none"),
)
rule("next_lasting", ",? and <lasting>")


@phrase("statement", "<earlier?> <lasting> <next_lasting?>")
def _lasts(ref: Ref | None, span: Span, more: Span | None) -> Said:
    ensure(span)
    return said(Lasts(ref or Ref(), sooner(span, more or Span())))


rule("statement", "treat <earlier?> <counted_as>", lambda ref, span: said(Lasts(ref or Ref(), span)))
rule("whole_sentence", "until <ending>", lambda span: _lasts(None, span, None))
rule("statement", "(this effect | this | it)? (does not | do not | cannot) stack", said(Unique()))
rule("statement", "this (item | skill) has no effect", said(Void()))
rule("statement", "this additional effect cannot be (activated | used)", said(Void(Ref("rider"))))
rule(
    "statement",
    "the target (may | can) (spend | pay | consume) <digits> fate to (avoid | negate) (this effect? | it)",
    lambda fate: said(Avoidable(int(fate))),
)


@phrase(
    "statement",
    "this <rated> does not overwrite <rated> effect~? the target is affected by , and instead adds to its rating",
)
def _adds_up(name: str, held: str) -> Said:
    ensure(name == held)
    return said(Alter(Ref("status", (name,)), (("adds", True),)))


rule(
    "statement",
    "pursuit (triggered | activated) by this (attack | skill | damage) is not (removed | consumed)",
    said(Alter(Ref("damage"), (("keeps_pursuit", True),))),
)
rule("set_off", "weakness", (("weakness", True),))
rule("set_off", "pursuit once", (("pursuit", "one"),))
rule("set_off", "all (stacks of | of)? (the target 's)? pursuit~", (("pursuit", "all"),))
rule(
    "statement",
    "this (damage | attack) (triggers | activates) <set_off> (on the secondary? target)? "
    "(,? as if (they | the target) had failed (a | their) (dodge | defense) check)?",
    lambda fields: said(Alter(Ref("damage"), fields)),
)
