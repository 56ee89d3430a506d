"""Tags, names, statuses, lines of a data block, and kinds of action."""

import re
from collections.abc import Callable

from engine.core.errors import Unreadable
from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import (
    ENGLISH,
    Series,
    phrase,
    rule,
    series,
    words,
)
from engine.rulesets.log_horizon.importers.rules_text.grammar import Misfit, ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Act, Aim, Span, Tag, all_of, sooner
from engine.rulesets.log_horizon.model.statuses import STAGES, STATUSES
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, ELEMENTS, TAGS, TIMINGS

# Tags of official creatures and items that have no rule of their own.
_OTHER_TAGS = (
    *("Toxin", "Charm", "Scroll", "Gem", "Helm", "Cloak", "Boot", "Summon", "Nature", "Artificial", "Plant", "Goblin"),
    *("Kobold", "Orc", "Ogre", "Lizardman", "Ratman", "Sahuagin", "Gnoll", "Male", "Female", "Prop", "Seal"),
)
_KNOWN = {tag.lower(): tag for tag in (*TAGS, *terms.TAGS.values(), *_OTHER_TAGS) if tag.isascii()}
_KNOWN |= {other.lower(): tag for other, tag in terms.TAGS.items() if other.isascii()} | {"sealed": "Seal"}
_KNOWN |= {f"{word}s": tag for word, tag in _KNOWN.items()}
_OF_A_PHRASE = re.compile(
    r"\b(?:not?|non|any|all|an?|the|with|without|than|has|have|is|are|in|of|on|to|and|or|your?|slots?|checks?|moves?"
    r"|missing|damage|sq|hp|this|that|same|target|chosen|selected)\b"
)
_WORDS = r"((?:[a-z][a-z-]* ){1,3})"
_STATES = (*STATUSES, *STAGES)


class Name(str):
    """Of a skill or an enemy, in quotes."""

    __slots__ = ()


def title(text: str) -> str:
    return " ".join(word.capitalize() for word in text.split())


def tag(text: str) -> str:
    text = text.strip()
    ensure(not _OF_A_PHRASE.search(text) and text.title() not in _STATES)
    return _KNOWN.get(text) or Tag(title(text))


words("known_tag", _KNOWN)
ENGLISH.rule("bracketed_tag", rf"\[ {_WORDS}\] ", tag)
ENGLISH.rule("loose_tag", r"([a-z][a-z-]* )", tag)
ENGLISH.rule("loose_tag", r"((?:[a-z][a-z-]* ){2})", tag)
ENGLISH.rule("name", r'"([^"]+)" ', Name)
ENGLISH.rule("mount", rf"\[ riding : {_WORDS}\] ", lambda name: Tag(title(name)))
rule("tag", "(an | a)? <bracketed_tag>")
rule("tag", "(an | a)? <known_tag>")
series("tags", "tag")
series("names", "name")
rule("tagged", "the? <tags> tag~")
rule("tagged", "(the | an | a) <loose_tag> tag", lambda word: Series((word,)))
rule("tagged", "the (chosen | selected) tag", Series(("Chosen",)))
rule("with_tag", "(with | (that | which | who) (has | have)) <tagged>")

words("status_name", {name: name for name in _STATES})
rule("status_group", "bad status~", "Bad Status")
rule("status_group", "combat status~", "Combat Status")
words("element", {word: name for word, name in _KNOWN.items() if name in ELEMENTS})
rule("element", "[ <element> ]")
words("damage_type", {name: name for name in ("physical", "magic", "penetrating", "direct")})
rule("damage_word", "<damage_type>", str.title)
rule("damage_word", "<element>")
series("damage_words", "damage_word", gap=",")

# Lines of a data block


def _line(reader: Callable[[str], str], text: str) -> str:
    text = re.sub(r"\[ (p|a|pick|all) \]", r"(\1)", text).replace("[ ", "(").replace(" ]", ")")
    text = re.sub(r"\b[sc]r\b", lambda rank: rank[0].upper(), text)
    try:
        return reader(text)
    except Unreadable:
        raise Misfit from None


_VALUE = r"((?:[^\[\]/]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])+)"
ENGLISH.rule("line", rf"targets? : {_VALUE}", lambda text: Aim(target=_line(blocks.target, text)))
ENGLISH.rule("line", rf"range : {_VALUE}", lambda text: Aim(range=_line(blocks.reach, text)))
ENGLISH.rule("line", rf"timing : {_VALUE}", lambda text: Aim(timing=_line(blocks.timing, text)))
ENGLISH.rule(
    "targeting",
    r"(\d targets |(?:area |(?:wide|line) \d+ )(?:\[ (?:p|a|pick|all) \] )?)",
    lambda text: Aim(target=_line(blocks.target, text)),
)
rule("next_line", "/ <line>")


@phrase("aim", "[ <line> <next_line*> ]")
def _aim(first: Aim, others: tuple[Aim, ...]) -> Aim:
    lines = [(name, value) for line in (first, *others) for name, value in vars(line).items() if value]
    ensure(len(dict(lines)) == len(lines))
    return Aim(**dict(lines))


# Actions


def named(*names: str) -> Act:
    return Act((names,))


def joined(*acts: Act | None) -> Act:
    """What answers to all of them."""
    whole = Act()
    for act in filter(None, acts):
        ensure(not (whole.by and act.by) and not (whole.which and act.which))
        groups, test, span = (*whole.groups, *act.groups), all_of(whole.test, act.test), sooner(whole.span, act.span)
        whole = Act(groups, whole.without + act.without, whole.by or act.by, whole.which or act.which, test, span)
    return whole


@phrase("aimed", "<aim>")
def _aimed(aim: Aim) -> Act:
    ensure(not aim.range and (aim.timing or aim.target == "Single"))
    return Act(tuple((line,) for line in (aim.timing, aim.target) if line))


_KINDS = {name.split()[0]: name for name in ATTACK_TAGS}
words("attack_kind", _KINDS)
series("attack_kinds", "attack_kind", gap=",")
rule("attack", "(an | a)? <attack_kinds> attack~", lambda kinds: kinds.items)
series("attacks", "attack")
words("timing", {timing: timing for timing in TIMINGS[5:11]})
series("timings", "timing", gap=",")

rule("act_head", "<attacks>", lambda listed: named(*(kind for kinds in listed.items for kind in kinds)))
rule("act_head", "attack~", named("Attack"))
rule("act_head", "<names> skill~?", lambda names: named(*names.items))
rule("act_head", "<timings> action~", lambda timings: named(*timings.items))
rule("act_head", "(skill~ | action~)", Act())
rule("act_head", "<attacks> (skill~ | action~)", lambda listed: named(*(kind for one in listed.items for kind in one)))
rule("act_kind", "<aimed>")
rule("act_kind", "<tags>", lambda tags: _of_tags(tags.items))
rule("act_detail", "<with_tag>", lambda tags: named(*tags.any_of()))
rule("act_detail", "(with | of) a? <aimed>")
rule("act_detail", "made? with this weapon", named("This Weapon"))
rule("act_detail", "that? you (use | make | perform | do)", Act(by="self"))
rule("bare_act", "<act_kind?> <act_head> <act_detail*>", lambda kind, head, details: joined(kind, head, *details))
rule("act", "(an | a | any | all)? <bare_act>")
rule("act", "your <bare_act>", lambda act: act.but(by="self"))
rule("act", "<bare_act> made? (by | from) you", lambda act: act.but(by="self"))
rule("act", "the next <bare_act> (in | during)? this turn", lambda act: act.but(by="self", span=Span("turn")))
rule("act", "the? target 's <bare_act>", lambda act: act.but(by="target"))
rule("act", "your next <bare_act>", lambda act: act.but(by="self", span=Span("once")))
rule("act", "this (skill | attack | action)", Act(which="this"))
rule("act", "that (skill | attack | action)", Act(which="that"))
rule("act", "this weapon", named("This Weapon"))


def _of_tags(tags: tuple[str, ...]) -> Act:
    ensure(set(tags).isdisjoint((*ATTACK_TAGS, "EX Power")))
    return named(*tags)
