"""A skill from its data block and its rules text, whichever format they came in."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from engine.core import limits
from engine.core.errors import Refusal, Unreadable
from engine.core.reading import Json, read
from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.replacements import replacement
from engine.rulesets.log_horizon.importers.rules_text.english import front_end as english
from engine.rulesets.log_horizon.importers.rules_text.japanese import front_end as japanese
from engine.rulesets.log_horizon.importers.rules_text.lowering.skill import Reading
from engine.rulesets.log_horizon.importers.rules_text.reading import read_rules
from engine.rulesets.log_horizon.importers.rules_text.setting import Setting
from engine.rulesets.log_horizon.model.block import Check
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS

_DEFAULTS = {"check": "None", "range": "Close", "cost": "", "limit": ""}


@dataclass(frozen=True, slots=True)
class Compiled:
    skill: Json
    # The lines of the data block that were not understood, by name.
    unread: dict[str, str] = field(default_factory=dict)
    # Fields of the unit that has the skill.
    bearer: Mapping[str, int] = field(default_factory=dict)
    # Why each sentence that stays manual does, with its words.
    causes: tuple[tuple[str, str], ...] = ()


def is_japanese(text: str) -> bool:
    return re.search("[ぁ-んァ-ヶ【〔]", text) is not None


def tags_named(text: str) -> frozenset[str]:
    return frozenset(japanese.tags_named(text) if is_japanese(text) else english.tags_named(text))


def compile_skill(
    name: str,
    lines: Mapping[str, str],
    text: str,
    tags: Iterable[str] = (),
    bearer_tags: Iterable[str] = (),
    rules: str | None = None,
    known_tags: Iterable[str] = (),
) -> Compiled:
    """`rules` is the part of the text that is not flavour, where the two are mixed. Raises Refusal.

    `known_tags` are those that the bearer's other skills speak of.
    """
    known = read(Skill, {"name": name, "text": text, "tags": [terms.tag(tag) for tag in tags]})
    rules = known.text if rules is None else rules
    succession, rules = replacement(rules)
    block, unread = read_block(lines, rules, not set(known.tags).isdisjoint(ATTACK_TAGS))
    block |= succession
    setting = Setting(block, known.tags, tuple(bearer_tags), frozenset(known_tags), known.name)
    reading = _read(setting, rules) if rules.strip() else Reading(block, known.tags, [{"manual": known.name}])
    try:
        return _finished(known, reading, unread)
    except Refusal:
        # Read in full, it would pass a limit on its effects or its conditions.
        manual = [{"manual": rules[: limits.TEXT_LENGTH]}]
        return _finished(known, Reading(block, known.tags, manual, causes=(("too long", rules),)), unread)


def _read(setting: Setting, rules: str) -> Reading:
    return read_rules(japanese.read if is_japanese(rules) else english.read, setting, rules)


def _finished(known: Skill, reading: Reading, unread: dict[str, str]) -> Compiled:
    notes = [f"{line.title()}: {value}"[: limits.NAME_LENGTH] for line, value in unread.items()]
    fields = {line: value for line, value in reading.fields.items() if value != _DEFAULTS.get(line)}
    skill: Json = {"name": known.name, "text": known.text, "tags": list(reading.tags), **fields}
    skill |= {"effects": [*reading.effects, *({"manual": note} for note in notes)]}
    causes = (*reading.causes, *(("the data block", note) for note in notes))
    return Compiled(skill | {"automation": read(Skill, skill).automated}, unread, reading.bearer, causes)


def read_block(lines: Mapping[str, str], rules: str, tagged_attack: bool) -> tuple[dict[str, str], dict[str, str]]:
    block: dict[str, str] = {}
    unread = {}
    for line, reader in blocks.LINES.items():
        if len(text := lines.get(line, "")) > limits.FORMULA_LENGTH:
            unread[line] = text[: limits.FORMULA_LENGTH]
        elif not blocks.is_blank(text):
            try:
                block[line] = reader(text)
            except Unreadable:
                unread[line] = text
    for line, text in list(unread.items()):
        if (meant := blocks.misplaced(text)) and block.setdefault(*meant) == meant[1]:
            del unread[line]
    block = dict.fromkeys(unread, "Refer") | block
    if "timing" not in block and (timing := blocks.timing_before(lines.get("check", "")[: limits.FORMULA_LENGTH])):
        block["timing"] = timing
    unaimed = tagged_attack and "target" not in block and block.get("timing") in ("Major", "Main Process")
    if unaimed or (block.get("target", "Self") == "Self" and Check.of(block.get("check", "")).dodged):
        # Nobody attacks themselves: the targets are in the text, or were left out.
        block["target"] = "Refer"
        block.setdefault("range", "Refer")
    if "timing" not in block:
        block["timing"] = _likely_timing(block, rules)
    return block, unread


def _likely_timing(block: Mapping[str, str], rules: str) -> str:
    """Some official enemies' skills have none. One that is never "used" and has no block is a trait."""
    used = re.search(r"使\s?用|(?i:\buse)", rules)
    if not used and Check.of(block.get("check", "")).dodged:
        return "Major"
    return "Refer" if block or used else "Constant"
