"""What a subject does, or an imperative asks. A clause whose party is left unsaid is about the subject."""

from engine.rulesets.log_horizon.importers.rules_text.english.nouns import Name, named
from engine.rulesets.log_horizon.importers.rules_text.english.parties import GAINER, IT
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import Series, phrase, rule, series, words
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Said
from engine.rulesets.log_horizon.importers.rules_text.english.things import said
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    OBJECT,
    SOMEONE,
    Act,
    Aim,
    Compare,
    Event,
    Figure,
    Party,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Benefit,
    Change,
    Damage,
    Forbid,
    Happens,
    Heal,
    Immune,
    Mark,
    Ref,
    Reminder,
    Remove,
    Reshape,
    Status,
    Use,
)


def to(who: Party, clauses: Said) -> Said:
    ensure(all(one.who in (SOMEONE, GAINER, who) or one.who.role == "" for one in clauses))
    return tuple(one.but(who=who) if one.who in (SOMEONE, GAINER) or who.role else one for one in clauses)


def _only(clauses: Said, *kinds: type) -> Said:
    ensure(all(isinstance(one.says, kinds) for one in clauses))
    return clauses


# Giving and receiving

_GIVES = "(inflict~ | apply | applies | give~ | grant~ | cause~)"
rule("recipient", "(to | on) <party>")
rule("gift", "<things> <recipient?>", lambda things, who: to(who or OBJECT, things))
rule("next_gift", ",? and <gift>")
rule("gifts", "<gift> <next_gift?>", lambda first, second: first + (second or ()))
rule("predicate", f"{_GIVES} <gifts>")
rule("predicate", "(deal~ | do~) <gifts>", lambda gifts: _only(gifts, Damage, Status))
rule("predicate", f"({_GIVES} | deal~) <party> <things>", to)
rule("predicate", "(deal~ | do~ | gain~ | get~ | add~) <extra_damage>", said)
rule("predicate", "(make~ | render~ | leave~) <party> <things>", lambda who, things: to(who, _only(things, Status)))
rule("predicate", "(set~ | put~) <party> (to | in | into) <things>", lambda who, one: to(who, _only(one, Status, Mark)))
rule("predicate", "(inflict~ | afflict~) <party> with <things>", lambda who, things: to(who, _only(things, Status)))
rule("predicate", "add~ <bonus>")
rule("predicate", "add~ <gifts>", lambda gifts: _only(gifts, Status))
_STRIKES = "(attack~ | hit~ | strike~ | bite~ | slash~ | stab~ | shoot~ | blast~ | smash~)"
rule("predicate", f"{_STRIKES} <person> for <damage>", lambda who, damage: (Clause(damage, who),))
rule("predicate", "(take~ | suffer~ | receive~) <things>")
rule(
    "predicate",
    "(become~ | enter~ | return~ to | (is | are) (also | now | always | immediately)? "
    "(put? in | under the effect~ of | (inflicted | afflicted) with | given | treated as "
    "being? | considered (to be)?)?) <things> again?",
    lambda one: _only(one, Status, Mark),
)


@phrase("predicate", "(gain~ | get~ | obtain~ | has | have) <things>")
def _gains(things: Said) -> Said:
    return tuple(one.but(who=GAINER) if one.who == SOMEONE else one for one in _only(things, Status, Mark, Change))


@phrase("predicate", "(take~ | receive~ | suffer~) <extra_amount> <harm>")
def _takes_more(amount: str, harm: Act) -> Said:
    ensure(amount.startswith("-"))
    return said(Change("damage_taken", amount, act=harm))


@phrase(
    "predicate",
    "(start~ | begin~ | enter~ | appear~ (in | on)) ((the | each | a) scene | the? combat | "
    "the? battle) (with | in)? <things>",
)
def _enters_with(things: Said) -> Said:
    return tuple(one.but(event=Event("Scene Start")) for one in _only(things, Status))


rule("predicate", "die~", said(Status("Dead")))

# HP

rule("healing", "(an additional)? <more> (points of)? hp", Heal)
rule("healing", "hp <equal_to>", Heal)
rule("predicate", "(recover~ | regain~) <healing>", lambda heal: (Clause(heal, GAINER),))
rule("predicate", "heal~ for? <healing>", lambda heal: (Clause(heal, GAINER),))
rule("predicate", "(restore~ | heal~) <healing> to <party>", lambda heal, who: (Clause(heal, who),))
rule("predicate", "heal~ <party> (for | by) <more> hp?", lambda who, amount: (Clause(Heal(amount), who),))
rule("predicate", "restore~ <healing>", lambda heal: (Clause(heal, GAINER),))
rule("predicate", "(recover~ | restore~ | heal~) <owner> hp by <more>", lambda who, hp: (Clause(Heal(hp), who),))
rule("restored", "(restore~ | set~) <owner> hp to <formula>", lambda who, hp: (Clause(Heal(hp, up_to=True), who),))
rule("predicate", "(remove~ | cure~) incapacitated from <person> ,? and <restored>", lambda *parts: _revives(*parts))


def _revives(who: Party, heal: Said) -> Said:
    return (Clause(Remove(("Incapacitated",)), who), *heal)


rule("predicate", "lose~ <count> fate", lambda amount: said(Change("fate", f"-{amount}")))

# Removing

rule("removable", "<status_name> (status~ | condition~ | state | effect~)?")
series("removables", "removable")
rule("removal", "(all | any | the | this | your | their | its)? <removables>", lambda listed: Remove(listed.all_of()))
rule("removal", "(all | any) (of? (your | their | its))? <status_group>", lambda group: Remove((group,)))
rule("removal", "(any | up to)? <count> <status_group>", lambda count, group: Remove((group,), count))
rule("removal", "<tagged>", lambda tags: Remove(tags.all_of(), tags=True))
rule("holder", "currently? affecting it", SOMEONE)
rule("holder", "(from | on | currently? affecting) <party>")


@phrase("removal", "<count> (of | stack~ of)? <removables>")
def _some_of(count: str, listed: Series[str]) -> Remove:
    return Remove(listed.any_of(), count)


@phrase("predicate", "(remove~ | cure~ | lose~ | recover~ from | clear~) <removal> <holder?> <users_choice?>")
def _removes(removal: Remove, who: Party | None, _: object) -> Said:
    return (Clause(removal, who or SOMEONE),)


@phrase("predicate", "(remove~ | cure~ | clear~) (up to)? <count> of <owner> <status_group> <users_choice?>")
def _removes_some(count: str, who: Party, group: str, _: object) -> Said:
    return (Clause(Remove((group,), count), SOMEONE if who == IT else who),)


rule("predicate", "cure~ <party> of <removal>", lambda who, removal: (Clause(removal, who),))
rule("predicate", "(remove~ | negate~ | cure~) that (bad | combat)? status", said(Happens("negate", "status")))
rule("statement", "that (bad | combat)? status is immediately? (removed | negated)", said(Happens("negate", "status")))
rule("statement", "the? <status_name> (status | state)? is then? (removed | lost)", lambda name: said(Remove((name,))))


@phrase("predicate", "(remove~ | cure~) (a | one)? <rated> (condition | status)? with a rating of <bound>")
def _removes_a_weak_one(status: str, bound: tuple[str, str]) -> Said:
    ensure(status in ("Decay", "Regen", "Barrier"))
    return (Clause(Remove((status,)), tests=(Compare(Figure("", status), *bound),)),)


# What somebody is spared, or may not do

rule("hazard", "<status_name> (status | condition)?", lambda name: (name,))
rule("hazard", "(all | any)? bad status~", ("Bad Status",))
rule("hazard", "forced (movement | move~)", ("Forced Movement",))
rule("hazard", "hinder | hindered", ("Hinder",))
rule("hazard", "hate damage", ("Hate Damage",))
rule("hazard", "the chosen (condition | status)", ("Chosen",))
rule("hazard", "<elements> damage", lambda listed: listed.items)
series("elements", "element")
series("hazards", "hazard")
rule("immunity", "<hazards>", lambda listed: said(Immune(sum(listed.items, ()))))
rule("predicate", "(is | are | become~)? (immune to | unaffected by | not affected by) <immunity>")
rule("predicate", "(has | have | gain~) immunity to <immunity>")
rule(
    "predicate",
    "cannot (be (subjected to | affected by | the target of | targeted by | given | (inflicted "
    "| afflicted) with)? | become) <immunity>",
)
rule("predicate", "((does | do | will) not | cannot | never) (take~ | receive~ | suffer~ | become~) <immunity>")
rule("predicate", "(take~ | suffer~ | receive~) no <immunity>")
rule("predicate", "cannot be (pushed or pulled | forcibly? moved | forced to move)", said(Immune(("Forced Movement",))))
rule(
    "predicate",
    "(take~ | suffer~) no damage from <elements> (damage | attacks)?",
    lambda all_: said(Immune(all_.items)),
)
rule("predicate", "cannot move", said(Forbid(named("Normal Move", "Safe Move", "Teleport"))))
rule("predicate", "cannot hinder", said(Forbid(named("Hinder"))))
rule("predicate", "cannot (spend | use) fate", said(Forbid(named("Fate"))))


@phrase("predicate", "cannot (use | perform | make | take) <act>")
def _may_not(act: Act) -> Said:
    ensure(act.groups and act == Act(act.groups))
    return said(Forbid(act))


_SET_OFF = "(is | are) all? immediately? (triggered | activated | set off)"
rule(
    "statement",
    f"all of? <owner?> pursuit~ {_SET_OFF}",
    lambda who: (Clause(Happens("set off pursuit", "all"), who or SOMEONE),),
)


@phrase("predicate", "(take~ | receive~ | suffer~ | become~) <status> instead")
def _suffers_instead(status: Status) -> Said:
    return (Clause(status, instead_of=Ref("status")),)


rule(
    "whole_sentence",
    "if (the | this | its) rating (becomes | is | drops to | is reduced to) 0 or (less | lower | below) ,? "
    "(it is not (applied | received) | (you | it) (do | does) not (take | receive | suffer) it)",
    said(Reminder("none at zero")),
)
rule(
    "statement",
    "(that | the target 's) (action | skill) (fails | is (negated | canceled | cancelled))",
    said(Happens("negate", "action")),
)

# Further actions


@phrase("granted", "<count?> <bare_act> once?")
def _granted(count: str | None, act: Act) -> Use:
    ensure(act.groups and act == Act(act.groups) and not isinstance(act.groups[0][0], Name))
    return Use(act, count or "")


rule("granted", "<names> once?", lambda names: Use(named(*names.any_of())))


def _reaimed(use: Use, aim: Aim) -> Use:
    ensure(not aim.timing)
    return use.but(changes=(Reshape(Act(which="that"), aim),))


rule("grant", "<granted>")
rule("grant", "<granted> with <aim>", _reaimed)
rule("predicate", "gain~ an (additional | extra) {minor | major | move} action", lambda one: _extra_action(one))


def _extra_action(timing: str) -> Said:
    return (Clause(Happens("extra action", timing.strip().title()), GAINER),)


# Goods

rule("above", "(with | that have) an ir (equal to | of) your? [ cr + <digits> ] or lower")
rule("equipment", "<tags> (items | weapons)", lambda tags: tags.items)
rule("equipment", "items <with_tag>", lambda tags: tags.items)
rule("benefit", "(use | equip) <equipment> <above>", lambda kinds, above: Benefit("equip", kinds, amount=above))
rule("benefit", "use the? ex power~ <names>", lambda names: Benefit("lend", names.all_of()))
words("treasure", {name: name for name in ("Money", "Materials", "Valuables")})
rule(
    "predicate",
    "make~ one treasure roll on the [ treasure table : <treasure> ]",
    lambda one: said(Benefit("treasure", (one,))),
)
rule("for_goods", "(for | that can only (hold | store)) <tags> items?", lambda tags: tags.items)
rule(
    "predicate",
    "(has | have | gain~) +? <count> inventory slots <for_goods> only?",
    lambda slots, kinds: said(Benefit("pouch", kinds, slots)),
)
rule(
    "predicate",
    "(obtain~ | receive~) <count> general item~ <with_tag> with an ir equal to your cr or lower",
    lambda count, tags: said(Benefit("voucher", tags.any_of(), count)),
)

# Checks

rule("predicate", "reroll~ (that | the) check", said(Happens("outcome", "reroll")))
rule(
    "predicate",
    "roll~ this skill 's check twice and (take | use) either result",
    said(Happens("outcome", "best of two")),
)
