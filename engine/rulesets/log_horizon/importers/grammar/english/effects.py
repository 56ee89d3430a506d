"""English clauses that do something, and those that lead up to them."""

import re

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.grammar import actions, revising
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, Draft, ensure
from engine.rulesets.log_horizon.importers.grammar.english import conditions, words
from engine.rulesets.log_horizon.importers.grammar.english.words import (
    ATTACKS,
    COUNT,
    DAMAGE_TYPE,
    FORMULA,
    NAMES,
    PLAIN_STATUSES,
    SIGNED,
    STATS,
    TAGS,
    WHO,
    WHOSE,
    bracketed,
    formula,
)
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses

clause = Clauses(re.IGNORECASE)
_MOVE = r"\[(?P<how>Normal Move|Safe Move|Teleport)(?P<forced> \(forced\))?\]"
_AIM = r"\[(?:Target: (?P<target>[^/\[\]]+?))?(?: / )?(?:Range: (?P<reach>[^\[\]]+))?\]"
_CLEANUP = "during (?:each Cleanup Process|the Cleanup Process of (?:every|each) round)"
_STATS = (
    rf"(?:(?:the|(?P<owner>{WHOSE})) )?(?P<next>next )?(?:(?P<attacks>{ATTACKS}) )?"
    rf"(?:with the (?P<tagged>{TAGS}) tag )?(?P<stats>{STATS})"
    rf"(?: of attacks (?:that have|with) the (?P<tags>{TAGS}) tag| (?:with|of|for) (?P<later>{ATTACKS}))?"
    rf"(?: (?:when (?:using|you use)|of) (?P<names>{NAMES}))?"
)


@clause.link(r",|and\b|immediately\b")
def pause(draft: Draft) -> None:
    pass


@clause.link(r"(?:also|then|after that|afterwards)\b")
def go_on(draft: Draft) -> None:
    draft.go_on()


@clause.link(r"to the targets?\b|on the targets?\b")
def to_the_target(draft: Draft) -> None:
    ensure(not draft.pending and draft.verb == "give")


@clause.link(r"while (?:in this stance|this \[(?P<tag>[\w ]+)\] is in effect),?")
def while_sustained(draft: Draft, tag: str = "Stance") -> None:
    ensure(draft.sustained and words.trait(tag) in draft.tags)


@clause.lead(rf"(?P<who>{WHO})(?!')")
def subject(draft: Draft, who: str) -> None:
    draft.name_subject(words.who(who) or draft.actor)
    draft.verb = ""


def _owned_by(draft: Draft, owner: str) -> None:
    if owner:
        draft.name_subject(words.who(owner) or draft.actor)


@clause.lead(r"(?:when|while|if) (?P<test>[^,]{5,120}),")
def provided(draft: Draft, test: str) -> None:
    draft.conditions += (conditions.stated(test),)


@clause.lead(
    "(?P<turn>(?:during|for|until the end of) this Main Process),?",
    "(?P<round>until the end of (?:the|this) round),?",
    "(?P<scene>until the end of (?:the|this) scene),?",
)
def duration(draft: Draft, **until: str) -> None:
    (draft.until,) = until
    draft.states_duration = True


@clause.lead("at the end of this Main Process,?")
def at_turn_end(draft: Draft) -> None:
    ensure(draft.timing in ("Move", "Minor", "Major", "Instant", "Main Process"))
    actions.on(draft, "Turn End", until="turn")


@clause.lead(f"{_CLEANUP},?")
def each_cleanup(draft: Draft) -> None:
    actions.on(draft, "Cleanup")


@clause(_CLEANUP)
def that_each_cleanup(draft: Draft) -> None:
    actions.repeat_last(draft, "Cleanup")


@clause.lead("(?:when combat begins|at the (?:start|beginning) of (?:the|each|a) scene),?")
def on_entering(draft: Draft) -> None:
    ensure(draft.constant)
    actions.on(draft, "Scene Start")


@clause.lead(
    r"(?:a )?secondary targets? within (?:a )?range of \[Target: (?P<target>[^/]+) / Range: (?P<reach>[^\[\]]+)\] "
    "(?:from you|centered on yourself)"
)
def secondary(draft: Draft, target: str, reach: str) -> None:
    actions.pick_secondary(draft, blocks.target(target), blocks.reach(reach))


@clause.lead(r"(?:deals?|inflicts?|apply|applies|gives?)\b(?: the targets?\b)?")
def giving(draft: Draft) -> None:
    draft.verb = "give"


@clause.lead(r"(?:takes?|gains?|receives?|suffers?|becomes?)\b(?: an?\b)?")
def receiving(draft: Draft) -> None:
    draft.verb = "receive"


def _hand_over(draft: Draft, thing: Json) -> None:
    ensure(draft.verb)
    actions.give(draft, TARGET if draft.verb == "give" else draft.actor, thing)


@clause(
    rf"(?P<amount>{FORMULA}) (?:as )?(?P<kind>{DAMAGE_TYPE}) damage",
    rf"(?P<kind>{DAMAGE_TYPE}) damage (?:equal to|of) (?P<amount>{FORMULA})",
)
def damage(draft: Draft, amount: str, kind: str) -> None:
    _hand_over(draft, {"damage": formula(amount), "type": kind.lower()})


@clause(rf"direct damage equal to the rating of their \[(?P<name>{words.STATUS_NAME})\]")
def damage_by_rating(draft: Draft, name: str) -> None:
    ensure(draft.actor == TARGET)
    _hand_over(draft, {"damage": f"Target {name}", "type": "direct"})


@clause(
    rf"(?:(?P<count>{COUNT}) (?:stacks? of )?)?{words.STATUS}(?: status)?"
    rf"(?: with a rating (?:equal to|of) (?P<later>{FORMULA}))?"
)
def status(draft: Draft, name: str, against: str = "", rating: str = "", count: str = "", later: str = "") -> None:
    ensure(not (rating and later) and (not count or name.title() == "Pursuit"))
    _hand_over(draft, words.status(name, against, rating or later) | ({"count": words.count(count)} if count else {}))


@clause(rf"the (?P<tags>{TAGS}) tags?")
def tags(draft: Draft, tags: str) -> None:
    ensure(" or " not in tags)
    _hand_over(draft, {"tag": bracketed(tags)})


@clause(r"\+? ?(?P<amount>\d) \[Fate(?: Points?)?\]")
def fate(draft: Draft, amount: str) -> None:
    _hand_over(draft, {"fate": amount})


@clause(r"\[Incapacitated\] or \[Dead\] \(your choice\)")
def finish_off(draft: Draft) -> None:
    ensure(draft.verb and draft.actor == TARGET)
    actions.finish_off(draft, "Dead")


@clause.lead(r"this (?:skill|attack)(?= gains)")
def this_action(draft: Draft) -> None:
    ensure(not draft.constant)
    draft.this_action = True


@clause(
    rf"(?:an? )?(?P<amount>{SIGNED}) (?:(?:bonus|penalty) )?(?:to |on |(?=\[)){_STATS}",
    rf"adds? (?P<amount>{SIGNED}) to {_STATS}",
    rf"(?:increase|reduce|decrease) {_STATS} by (?:an additional )?(?P<amount>{SIGNED})(?: Sq)?",
    rf"increase {_STATS} by (?P<amount>{FORMULA})(?: Sq)?",
    rf"{_STATS} (?:gains? an?|increases? by) (?P<amount>{SIGNED})(?: bonus)?",
)
def modify(
    draft: Draft, amount: str, stats: str, owner: str = "", next: str = "", names: str = "", **actions_with: str
) -> None:
    named = words.stats(stats)
    draft.narrowing += (f"Action: {', '.join(words.actions(names))}",) if names else ()
    ensure("checks" not in named or draft.reacts or stats.lower() == "all checks")
    if not draft.this_action:
        _owned_by(draft, owner)
    draft.narrowing += tuple(f"Action: {', '.join(bracketed(tags))}" for tags in actions_with.values())
    draft.until = "once" if next else draft.until
    actions.modify(draft, named, formula(amount))


@clause(
    rf"(?:reduce|decrease) {_STATS} by (?P<amount>(?![+-]){FORMULA})",
    rf"{_STATS} (?:is reduced|decreases) by (?:- ?)?(?P<amount>{FORMULA})",
)
def lower(draft: Draft, amount: str, **rest: str) -> None:
    modify(draft, f"-({amount})", **rest)


@clause(rf"(?P<owner>{WHOSE}) (?P<stats>{STATS}) becomes (?P<amount>\d+)")
def set_to(draft: Draft, owner: str, stats: str, amount: str) -> None:
    _owned_by(draft, owner)
    actions.modify(draft, words.stats(stats), amount, set_to=True)


@clause(
    r"reduce the (?:expected HP damage|(?:expected )?HP damage (?:that )?"
    r"(?P<who>you|the target) would (?:receive|take)) "
    rf"by (?:- ?)?(?P<amount>{FORMULA})"
)
def reduce_damage(draft: Draft, amount: str, who: str = "") -> None:
    ensure(draft.timing == "Before Damage")
    draft.add(words.who(who) or draft.actor, {"reduce_damage": formula(amount)})


@clause(rf"(?P<may>may )?(?P<verb>reduces?|increases?) (?P<owner>{WHOSE}) \[Hate\] by (?:[-+] ?)?(?P<amount>{FORMULA})")
def hate(draft: Draft, verb: str, owner: str, amount: str, may: str = "") -> None:
    _owned_by(draft, owner)
    change = formula(f"-({amount})" if verb.lower().startswith("reduce") else amount)
    actions.change_hate(draft, change, f"Hate {change}" if may else "")


@clause(rf"(?:recovers?|regains?) (?P<more>an additional )?(?P<amount>{FORMULA}) HP")
def heal(draft: Draft, amount: str, more: str = "") -> None:
    ensure(not more or draft.does("heal"))
    draft.add(draft.actor, {"heal": formula(amount)})


@clause(
    rf"(?:may |can )?removes? (?:any )?(?:all |(?P<count>{COUNT}) )(?P<group>Bad|Combat) Status(?:es)?"
    "(?: currently affecting (?:them|you))?",
    rf"(?:may |can )?removes? (?:all |any )?(?P<statuses>{PLAIN_STATUSES})",
)
def remove(draft: Draft, group: str = "", statuses: str = "", count: str = "") -> None:
    ensure(" or " not in statuses)
    names = [f"{group.title()} Status"] if group else bracketed(statuses)
    draft.add(draft.actor, {"remove": names} | ({"count": words.count(count)} if count else {}))


@clause(rf"(?:are|is) immune to (?P<statuses>{PLAIN_STATUSES})", r"cannot be subjected to forced movement")
def immune(draft: Draft, statuses: str = "") -> None:
    draft.add(draft.actor, {"immune": bracketed(statuses) or ["Forced Movement"]})


@clause(r"cannot be (?:\[Hindered\]|(?:targeted by|the target of) \[Hinder\])")
def unhindered(draft: Draft) -> None:
    draft.add(draft.actor, {"immune": ["Hinder"]})


@clause(
    rf"may (?:immediately )?(?P<other>make the targets? )?(?:make an? |perform an? )?{_MOVE} (?:of )?(?:up to )?"
    rf"(?P<distance>{FORMULA}) Sq"
)
def move(draft: Draft, how: str, distance: str, other: str = "", forced: str = "") -> None:
    ensure(bool(other) == bool(forced) and (draft.aims or not forced))
    actions.move(draft, TARGET if forced else draft.actor, formula(distance), how.split()[0].lower(), bool(forced))


@clause(
    "(?:(?P<may>this skill (?:may|can) be used with|you (?:may|can) use this skill with)"
    f"|this (?:skill|attack) (?:becomes|changes to)|change this (?:skill|attack) to) {_AIM}",
    rf"your (?:\[Target: (?P<aimed>[^/\[\]]+)\] )?(?P<attacks>{ATTACKS}) (?:changes? to|becomes?) {_AIM}",
)
def reaim(draft: Draft, target: str = "", reach: str = "", may: str = "", aimed: str = "", attacks: str = "") -> None:
    ensure(target or reach)
    if attacks:
        draft.name_subject(SELF)
        draft.narrowing += (f"Action: {', '.join(bracketed(attacks))}", aimed and f"Action: {blocks.target(aimed)}")
    label = " ".join(re.findall(r"\w+", f"{target} {reach}")) if may else ""
    actions.reaim(draft, target and blocks.target(target), reach and blocks.reach(reach), label)


@clause(rf"the damage becomes (?P<kind>{DAMAGE_TYPE})(?: damage)?")
def damage_type(draft: Draft, kind: str) -> None:
    ensure(draft.does("damage"))
    actions.shape(draft, {"damage_type": kind.lower()})


@clause(
    r"this damage triggers \[Weakness\](?: on the target)?,? as if (?:they|the target) had failed an? \[\w+ Check\]"
)
def sets_off_weakness(draft: Draft) -> None:
    revising.set_off_weakness(draft)


@clause(rf"(?:may )?(?:immediately )?use (?:(?P<names>{NAMES})|(?:one|an?) (?P<tag>{words.TAG}) (?:skill|action))")
def use_now(draft: Draft, names: str = "", tag: str = "") -> None:
    ensure(draft.named_subject and " and " not in names)
    draft.add(draft.actor, {"use": words.actions(names) + bracketed(tag)})


@clause(
    r"(?:during the \[Damage Apply Step\], )?you (?:receive|take) the (?:expected )?(?:HP )?damage that "
    "(?:an?|the) target other than (?:yourself|you) would (?:have received|have taken|receive|take)"
)
def redirect(draft: Draft) -> None:
    actions.redirect(draft)


@clause("the target receives no damage")
def spared(draft: Draft) -> None:
    draft.latest("redirect")
