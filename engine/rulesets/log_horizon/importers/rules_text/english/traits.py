"""A bestiary's set phrases: what an enemy is spared, how it gets about, and how a Gimmick works."""

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.rules_text.english.nouns import Name, named
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import phrase, rule, series, words
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Said
from engine.rulesets.log_horizon.importers.rules_text.english.things import said
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import USER, Act, Event
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Change,
    Forbid,
    Happens,
    Immune,
    Line,
    Mark,
    Reminder,
    Reshape,
)

# Props

_UNWANTED = "(unwanted | undesired | undesirable | negative | harmful | adverse | detrimental)"
_IN_PART = "((all | some | any | part) or (all | some | part) of | all of?)"
_EFFECTS = f"{_IN_PART}? (the | any)? {_UNWANTED}? (effect~ | influence | penalties) (of | from | caused by)"
rule("props", "<tags> tagged? prop~", lambda tags: tags.items)
rule("props", "prop~ with the? <tags> tag~?", lambda tags: tags.items)
rule(
    "of_props", f"({_EFFECTS})? (all | any)? <props> <users_choice?>", lambda tags, _: tuple(f"{t} Prop" for t in tags)
)
rule("of_props", "<props> effect~", lambda tags: tuple(f"{tag} Prop" for tag in tags))
rule("of_props", f"({_EFFECTS})? the? ([ height ] | height) tag~?", ("Height Prop",))
rule("of_props", f"({_EFFECTS})? ([ darkness ] | darkness) ((and | or) similar effects)?", ("Darkness Prop",))
# Height matters only to a move.
rule("while_moving", "(when | while | during) (it | you)? (moving | move~ | movement)", True)


@phrase("hazard", "<of_props> <while_moving?>")
def _props(props: tuple[str, ...], moving: bool | None) -> tuple[str, ...]:
    ensure(not moving or props == ("Height Prop",))
    return props


@phrase("spared", "<immunity>")
def _ignored(immunity: Said) -> Said:
    """To ignore Cancel is to get past another's, and to ignore Hate Damage may be not to deal it."""
    held = {word for one in immunity for word in getattr(one.says, "words", ())}
    ensure(held.isdisjoint(("Cancel", "Barrier", "Regen", "Hidden", "Flying", "Weakness", "Hate Damage", "Swimming")))
    return immunity


rule("predicate", "(ignore~ | disregard~) <spared>")
# Nobody would choose to suffer them.
rule("benefit", "(choose to)? ignore <hazards>", lambda listed: _only_props(sum(listed.items, ())))


def _only_props(hazards: tuple[str, ...]) -> Immune:
    ensure(all(word.endswith(" Prop") for word in hazards))
    return Immune(hazards)


rule(
    "predicate",
    "((does | do) not (suffer | take | receive) any? | (suffer~ | take~) no | ignore~ the?) "
    "(penalty | penalties | disadvantage~) (from | of | for | while) swimming",
    said(Mark("Aquatic")),
)
rule(
    "benefit",
    "choose not to (be affected by | suffer | receive) <hazards>",
    lambda listed: _only_props(sum(listed.items, ())),
)
rule(
    "benefit",
    "((see | detect) (and target)? | target) hidden (characters | targets | enemies)",
    Happens("ignore", "Hidden"),
)
rule(
    "predicate",
    "(does | do) not lose (its | your | the) (ability to hinder | hinder ability?) even? "
    "(while | when) dazed (or | and) in? rigor",
    said(Happens("ignore", "Hinder Limits")),
)
rule("benefit", "(move | pass) through (walls | [ wall~ ] props?)", Immune(("Wall",)))

# Getting about

rule("statement", "your (movement | move~) cannot be hindered", (Clause(Immune(("Hinder",)), USER),))
rule("predicate", "(is | are) not subject to <immunity>")
rule(
    "predicate",
    "((does | do) not have | has no | lacks) the? (ability to hinder | hinder ability)",
    said(Forbid(named("Hinder"))),
)
_NORMAL = "((your | all your? | any)? normal move~ (made by you | you (make~ | perform~))? | your movement)"
_SAFE = Clause(Reshape(Act(), move_type="safe"), link="always")
rule(
    "statement",
    f"{_NORMAL} always? (is | are | become~ | count~) always? (treated | considered)? as? a? safe move~",
    (_SAFE,),
)
rule("predicate", f"treat~ {_NORMAL} as a? safe move~", (_SAFE,))
rule(
    "predicate",
    "(is not affected by | ignores) the? [ height ] tag? when (making a | it makes a)? safe move",
    (Clause(Immune(("Height Prop",)), event=Event("Moves", words=("safe",))),),
)
words("basic_action", {name.replace("_", " "): name for name in terms.BASIC_ACTIONS.values()})
rule("basic", "<basic_action>")
rule("basic", "[ <basic_action> ]")
rule("basic", "<name>", lambda name: _basic(name))
series("basics", "basic")


def _basic(name: Name) -> str:
    ensure((action := "_".join(name.lower().split())) in terms.BASIC_ACTIONS.values())
    return action


rule(
    "predicate",
    "cannot (use | perform | make)? (a | the)? <basics> action~?",
    lambda all_: said(Forbid(named(*all_.items))),
)


@phrase("predicate", "((has | have) no | (does | do) not (have | get) (a | any)?) <timing> action~")
def _lacks_an_action(timing: str) -> Said:
    ensure(timing in ("Move", "Minor", "Major"))
    return said(Forbid(named(timing)))


# Gimmicks

_THEIR_BONUS = "(the | a | any | their)? hate under 's? (defense | defensive | dodge | dodge check)? (bonus | bonuses)"
_A_BONUS = "(the | a | any | their)? (defense | defensive | dodge | dodge check)? bonus"
_WHOM = "(characters | targets | pcs)"
_GET = "(get | gain | receive | grant | give | allow | provide | benefit from)"
_HATE_DAMAGE = "(hate damage | [ hate damage ])"
rule(
    "no_hate_damage",
    "(your attacks | attacks (from | by | made by) you | you) "
    f"((do | does) not (deal | cause | inflict | generate | trigger) | (deal~ | cause~) no) {_HATE_DAMAGE}",
    True,
)
rule("no_bonus", f"{_WHOM}? ((do | does) not | cannot) {_GET} {_THEIR_BONUS}", True)
rule(
    "no_bonus",
    f"(hate under {_WHOM} | {_WHOM} (with | in | who are) hate under) (do not | cannot) {_GET} {_A_BONUS}",
    True,
)
rule("no_bonus", f"{_WHOM}? (do not | cannot) {_GET} {_A_BONUS} (from | for | of) being? hate under", True)
rule("no_bonus", f"{_THEIR_BONUS} (does not apply | is not (applied | gained | granted))", True)
rule(
    "whole_sentence",
    "<no_hate_damage> ,? (and | but) <no_bonus> (against (them | it | you | (its | your) attacks))? (,? either)?",
    said(Reminder("gimmick attacks")),
)
rule(
    "statement",
    f"this (attack | skill) (does not (deal | cause | inflict) | (deals | causes) no) {_HATE_DAMAGE}",
    (Clause(Change("hate_multiplier", "0", "set", act=Act(which="this")), USER),),
)

rule("difficulty", "(disable | disarm)? difficulty (of | :)? <digits>", int)
rule("stated_difficulty", "(with | at | of | against)? a? <difficulty>")
rule("stated_difficulty", "(with | at | of | against)? a? [ <difficulty> ]")
rule("disabling", "a? successful? <basic> (action | check)? <stated_difficulty>", lambda *parts: _disabling(*parts))
rule("disabled", ",? then? (you | it) (become~ | is | are) incapacitated", True)


def _disabling(action: str, difficulty: int) -> Said:
    ensure(action == "prop_disable")
    return (Clause(Line("disable_difficulty", difficulty), USER),)


for _pattern in (
    "(if | when) <disabling> (succeeds | is successful | is successfully used) (against | on) you <disabled>",
    "(if | when) you? (is | are)? (targeted by | the target of) <disabling> <disabled>",
    (
        "(if | when) (a character | a pc | someone) succeeds (at | on | in) <disabling> (against | "
        "on | targeting) you <disabled>"
    ),
    "you (can be | become~ | is | are) incapacitated (by | with | on | through) <disabling>",
    "<disabling> (against you | on you)? (incapacitates you | (makes | renders) you incapacitated)",
):
    rule("whole_sentence", f"<link?> ,? {_pattern}", lambda _, line, *__: line)

rule(
    "whole_sentence",
    "this (action | skill) (is treated | counts) as an? ([ ex power ] | ex power)",
    said(Line("tag", "EX Power")),
)

# What an attack gets past

rule(
    "statement",
    "this (attack | skill | damage) (ignores | bypasses | cannot be reduced by) (the target 's)? cancel",
    (Clause(Happens("ignore", "Cancel", Act(which="this")), USER),),
)
rule(
    "statement",
    "this (attack | skill) (can | may) (also | even)? target hidden (characters | targets | enemies)",
    (Clause(Happens("ignore", "Hidden", Act(which="this")), USER),),
)
rule(
    "statement",
    "this (attack | skill) (can | may) (also | even)? be used (at close range | (on | against) targets in the same sq)",
    (Clause(Happens("ignore", "Point Blank", Act(which="this")), USER),),
)
