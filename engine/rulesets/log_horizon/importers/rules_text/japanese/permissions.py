"""The frames of main clauses on what someone is spared, may not do, or may do at once."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Hurt, Quantity, named
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Marked
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, main, subject
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    TARGET,
    USER,
    Act,
    Tag,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Avoidable,
    Change,
    Forbid,
    Immune,
    Mark,
    Ref,
    Reshape,
    Rolls,
    Status,
    Use,
    Void,
)


def _ward(arguments: Arguments, *words: str) -> Said:
    return (Clause(Immune(words), subject(arguments)),)


@main("become, do, receive", "not, cannot")
def _never_gets(arguments: Arguments) -> Said:
    things = arguments.need(Things, {"become": "に と には", "do": BARE}.get(arguments.verb.sense, "を は も"))
    ensure(all(isinstance(thing, Status) for thing in things.items) and not (things.this or things.owner))
    return _ward(arguments, *things.names)


@main("negate", "plain")
def _ignores(arguments: Arguments) -> Said:
    things = arguments.need(Things, "を", lambda one: not (one.this or one.owner))
    ensure(not any(getattr(thing, "count", "") for thing in things.items))
    return _ward(arguments, *things.names)


rule(
    "idiom",
    "あなたに対する<things>は(?:無効[とに]なる|効果を発揮しない)",
    lambda things: Clause(Immune(things.names), USER),
)


@main("negate", "plain, may")
@main("receive", "not, need not")
def _is_spared(arguments: Arguments) -> Said:
    if ref := arguments.take(Ref, "を", lambda one: one.kind in ("", "damage")):
        return (Clause(Void(ref), subject(arguments)),)
    if hurt := arguments.take(Hurt, "を は"):
        groups = [group for group in hurt.act.groups if group != ("Attack",)]
        ensure(len(groups) == 1 and hurt.act == Act(hurt.act.groups) and all(isinstance(tag, Tag) for tag in groups[0]))
        return _ward(arguments, *groups[0])
    return _ward(arguments, *arguments.need(Immune, "を は").words)


_PROPS = "(?:タグを持つ|タグの|の)?プロップ"
rule(
    "noun",
    f"<tags>{_PROPS}(?:からの?|の|による)(?:望まない|不利な)?(?:効果|影響)(?:の全体もしくは一部)?",
    lambda listed: Immune(tuple(f"{tag} Prop" for tag in listed[0])),
)
rule("noun", r"\[高さ\]タグの影響", Immune(("Height Prop",)))
rule("noun", "【暗闇】や類似効果のうち望まない効果", Immune(("Darkness Prop",)))
rule("noun", "<rateds>の効果", lambda listed: Immune(listed[0]))
rule("noun", "強制(?:的な)?移動(?:の効果)?", Immune(("Forced Movement",)))
# That is what the Aquatic tag does.
rule(
    "idiom",
    r"<whose?>\[水泳\](?:状態)?(?:による|の)(?:不利益|ペナルティ|不利な効果)を受けない",
    lambda who: Clause(Mark("Aquatic"), who or SOMEONE),
)
rule("noun", r"\[阻止能力\](?:の影響|の効果)?", Immune(("Hinder",)))
rule("noun", "ヘイトダメージ", Immune(("Hate Damage",)))
rule("act_head", r"\[阻止能力\]", named("Hinder"))
rule("noun", "<act>を(?:実行する|行う)(?:能力|権利)")


@main("use, perform, do", "cannot")
@main("have", "not")
@main("lose", "plain")
def _may_not(arguments: Arguments) -> Said:
    act = arguments.need(Act, f"を が は {BARE}", lambda one: (one.groups or one.test) and not (one.which or one.by))
    if arguments.verb.sense in ("have", "lose"):
        ensure(act.groups in ((("Move",),), (("Minor",),), (("Major",),), (("Hinder",),)) and not act.span)
    return (Clause(Forbid(act), subject(arguments)),)


@main("spend", "cannot")
def _may_not_spend(arguments: Arguments) -> Said:
    arguments.need(Things, "を", Things((Change("fate", ""),)).__eq__)
    return (Clause(Forbid(named("Fate")), subject(arguments)),)


@main("spend", "may")
def _may_pay(arguments: Arguments) -> Said:
    (fate,) = (price := arguments.need(Things, "を", lambda one: len(one.items) == 1)).items
    ensure(isinstance(fate, Change) and fate.amount.isdecimal() and subject(arguments) == TARGET and not price.owner)
    return (Clause(Avoidable(int(getattr(fate, "amount", 0)), ahead=True)),)


@main("roll", "plain, must")
def _rolls(arguments: Arguments) -> Said:
    dice = arguments.need(Number, "を", lambda one: one == Number(one.formula) and one.formula in ("1D", "2D"))
    return (Clause(Rolls(dice.formula), subject(arguments)),)


rule("number", "ダイス([12])つ", lambda dice: Number(f"{dice}D"))


@JAPANESE("argument", "<aim>に変更して")
def _with_other_lines(aim: object) -> Marked:
    return Marked("with", Reshape(Act(which="that")).but(aim=aim))


@JAPANESE("argument", "<quantity>に<number>を得て")
def _with_a_bonus(quantity: Quantity, number: Number) -> Marked:
    ensure(number.sign in ("+", "-") and quantity == Quantity(quantity.stats[:1]))
    return Marked("with", Change(quantity.stats[0], number.signed))


@main("use, perform", "plain, may")
def _uses(arguments: Arguments) -> Said:
    act = arguments.need(Act, "を", lambda one: one.groups and not (one.which or one.by or one.span))
    number = arguments.take(Number, BARE, lambda one: one.unit in ("time", "count") and one.formula.isdecimal())
    arguments.said("again")
    use = Use(act, number.formula if number else "", tuple(arguments.every("with")))
    return (Clause(use, subject(arguments)),)
