"""What can be dealt, given or gained: damage, statuses, tags, bonuses and penalties."""

from engine.rulesets.log_horizon.importers.rules_text.english.nouns import named
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import Series, phrase, rule, series
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Quantity, Said
from engine.rulesets.log_horizon.importers.rules_text.formulas import minus
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import OBJECT, Act, Rider, Span, negated
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Change,
    Damage,
    Mark,
    Ref,
    Statement,
    Status,
)
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import CONDITIONAL


def said(*statements: Statement) -> Said:
    return tuple(map(Clause, statements))


def _dealt(damage: Damage) -> Said:
    return (Clause(damage, OBJECT),)


rule("equal_to", "(equal to | of) <more>")

# Damage

rule(
    "damage_kind", "<damage_type> <element?> damage", lambda kind, element: Damage("", kind, (element,) * bool(element))
)
rule("damage_kind", "<element> <damage_type> damage", lambda element, kind: Damage("", kind, (element,)))
rule("damage", "<formula> (points? of | point of | as)? <damage_kind>", lambda amount, kind: kind.but(amount=amount))
rule("damage", "<damage_kind> <equal_to>", lambda kind, amount: kind.but(amount=amount))
rule("damage_kind", "<damage_type> damage [ <element> ]", lambda kind, element: Damage("", kind, (element,)))
rule("damage", "<damage_kind> :? [ <formula> ]", lambda kind, amount: kind.but(amount=amount))
rule("whole_sentence", "damage : <formula> <damage_type>", lambda amount, kind: _dealt(Damage(amount, kind)))
rule("thing", "<damage>", said)
rule("thing", "<damage> with <rated_status>", said)


@phrase("thing", "(an additional | an extra | another) <damage>")
def _more_damage(damage: Damage) -> Said:
    """More damage of another type may be meant as a part of the Damage Roll."""
    ensure(damage.type == "direct")
    return said(damage)


@phrase("thing", "<formula> <damage_type> or <damage_type> damage <users_choice>")
def _either_damage(amount: str, one: str, other: str, _: object) -> Said:
    return _either(Damage(amount, one), Damage(amount, other), f"{other.title()} damage")


def _either(one: Statement, other: Statement, label: str) -> Said:
    choice = Rider(f"Choice: {label}")
    return Clause(one, tests=(negated(choice),)), Clause(other, tests=(choice,))


rule("users_choice", "of (your | its | the gm 's) choice", True)
rule("users_choice", "[ (your choice | you (choose | select) | the? gm ('s choice | chooses | decides)) ]", True)

# Statuses

rule("ward_word", "<damage_type> damage?", str.title)
rule("ward_word", "<tag> (damage | attack~)?")
rule("ward_word", "non-close range? attack~", "Distant")
rule("ward_word", "attack~ (not from | from (outside of? | beyond) | other than) close range?", "Distant")
rule("ward_word", "the? (chosen | selected) tag", "Chosen")
series("ward_words", "ward_word", gap="(, | /)")
rule("ward", "[ <ward_words> ]", lambda listed: Status("", against=listed.items))
rule("ward", "[ attacks (from | by) <opponent> ]", lambda act: Status("", only=named("Attack").but(test=act.test)))
rule("stated_rating", ":? <formula>")


@phrase("bare_status", "<status_name> <ward?> <stated_rating?>")
def _status(name: str, ward: Status | None, rating: str | None) -> Status:
    ensure((name in CONDITIONAL or not ward) and (name in RATED or not rating))
    return (ward or Status("")).but(name=name, amount=rating or "")


rule("status", "<bare_status> ((bad | combat)? status | state | condition)?")
rule("status", "[ <bare_status> ] ((bad | combat)? status | state | condition)?")
rule("later_rating", "(with a? rating is?)? <equal_to>")


@phrase("rated_status", "<status> <later_rating?>")
def _rated(status: Status, rating: str | None) -> Status:
    ensure(not rating or (status.name in RATED and not status.amount))
    return status.but(amount=rating or status.amount)


@phrase("thing", "<count> (stack~ of | instance~ of | x)? <rated_status>")
def _stacks(count: str, status: Status) -> Said:
    ensure(count == "1" or status.name == "Pursuit")
    return said(status.but(count="" if count == "1" else count))


rule("thing", "<rated_status> x <digits>", lambda status, count: _stacks(count, status))
rule("thing", "<rated_status> twice", lambda status: _stacks("2", status))
rule("thing", "the? <rated_status>", said)


@phrase("thing", "<rated_status> against <ward_words>")
def _warded(status: Status, listed: Series[str]) -> Said:
    ensure(status.name in CONDITIONAL and not (status.against or status.only))
    return said(status.but(against=listed.items))


rule("thing", "<status> or <status> <users_choice>", lambda one, other, _: _either(one, other, other.name))
rule("thing", "<tagged>", lambda tags: said(*map(Mark, tags.all_of())))
rule("thing", "the? <mount> (state | status)?", lambda mount: said(Mark(mount, mount=True)))
rule("thing", "+? <count> {fate | hate}", lambda amount, stat: said(Change(stat.strip(), amount)))

# Bonuses and penalties

_MORE = "(an additional | an extra | another | an | a)?"
rule("modifier", f"{_MORE} <signed> (bonus | penalty | modifier)?")
rule("modifier", "(an | a) <formula> bonus")
rule("modifier", "(an | a) <formula> penalty", minus)
rule("modifier", "a bonus (of | equal to) <more>")
rule("modifier", "a penalty (of | equal to) <less>")
rule("bonus", "<modifier> (to | on) <quantity>", lambda amount, quantity: quantity.by(amount))
rule("bonus", "a bonus to <quantity> equal to <more>", Quantity.by)
rule("bonus", "<modifier> to hit", lambda amount: said(Change("hit", amount)))
rule("thing", "<bonus>")


@phrase("thing", f"{_MORE} <signed> <quantity>")
def _bare_bonus(amount: str, quantity: Quantity) -> Said:
    """ "+5 damage" can be dealt or taken, so it is left to the verb."""
    ensure(quantity.stats.isdisjoint(("damage", "damage_taken", "rating")))
    return quantity.by(amount)


rule("extra_amount", f"{_MORE} <signed> (more | extra | additional | bonus)?")
rule("extra_amount", "(an additional | an extra | another) <formula>")
rule("extra_amount", "<formula> (more | extra | additional | bonus)")
rule("extra_amount", "<formula> less", minus)
rule("versus", "(to | against) <opponent>")
rule("extra_damage", "<extra_amount> damage <versus?>", lambda amount, act: Change("damage", amount, act=act or Act()))
rule("extra_damage", "<extra_amount> damage with <bare_act>", lambda amount, act: Change("damage", amount, act=act))

rule("per_status", "(for each | for every | per) bad status (on the target | the target has)", "Target Bad Statuses")
rule("signed", "+ <digits> <per_status>", lambda amount, count: f"{amount} x {count}")
rule("extra_damage", "+ <digits> damage <per_status>", lambda amount, count: Change("damage", f"{amount} x {count}"))

series("thing_list", "thing")
rule("next_thing_list", "(& | + | plus) <thing>", lambda thing: ("and", thing))
rule("things", "<thing_list>", lambda listed: sum(listed.all_of(), ()))


@phrase("things", "<thing> ,? instead of <status>")
def _in_a_statuss_place(thing: Said, old: Status) -> Said:
    ensure(len(thing) == 1 and isinstance(thing[0].says, Status))
    return (thing[0].but(instead_of=Ref("status", (old.name,))),)


@phrase("things", "<bonus> ,? instead of <modifier>")
def _in_a_bonuss_place(bonus: Said, old: str) -> Said:
    return tuple(one.but(says=one.says.but(how="replace", old=old), span=Span()) for one in bonus)
