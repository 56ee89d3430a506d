"""English riders, and the conditions that sentences state."""

import re

from engine.rulesets.log_horizon.importers.grammar.draft import Misfit, both, ensure, negated
from engine.rulesets.log_horizon.importers.grammar.english import words
from engine.rulesets.log_horizon.importers.grammar.english.words import TAGS, bracketed
from engine.rulesets.log_horizon.model.conditions import NUMBERED_RIDERS, PLAIN_RIDERS
from engine.rulesets.log_horizon.model.vocabulary import word_in

# What opens a rider, whether or not it can be read.
HEADING = (
    rf"(?:(?:{'|'.join(NUMBERED_RIDERS)}):? ?\d+|{'|'.join(PLAIN_RIDERS)}|Extra|Touch|Stay"
    r"|(?:Self|Target|Connection|Activate|\dD) ?:)"
)


def rider(heading: str) -> tuple[str, ...]:
    conditions, subject = [], ""
    for part in re.split(" ?& ?", words.normal(heading).rstrip(": ")[1:-1]):
        if found := re.fullmatch(rf"(?i)({'|'.join(NUMBERED_RIDERS)}):? ?(\d{{1,3}})", part):
            conditions.append(f"{word_in(NUMBERED_RIDERS, found[1])} {int(found[2])}")
        elif found := re.fullmatch(r"(?i)(Self|Target) ?: ?(.+)", part):
            subject = found[1].title()
            conditions.append(_described(subject, found[2]))
        elif subject and not re.fullmatch(HEADING, part):
            conditions.append(_described(subject, part))
        else:
            conditions.append(word_in((*PLAIN_RIDERS, "Extra"), part))
    return tuple(conditions)


def _described(subject: str, text: str) -> str:
    parts = (re.sub(r"(?i)^any (Bad Status|BS)$", "Bad Status", part.strip("[] ")) for part in re.split(",| or ", text))
    return f"{subject}: {', '.join(words.trait(part) for part in parts if part)}"


def stated(text: str) -> str:
    """A condition such as "you are [Hidden]", without the word for "when"."""
    if len(parts := re.split(r"(?i),? and (?=you|the target)", text)) > 1:
        return both(*map(stated, parts))
    gear = rf"you (?:are (not )?equipped with (?:an? )?({TAGS})|(do not )?have (?:an? )?({TAGS}) equipped)"
    if found := re.fullmatch(gear, text, re.IGNORECASE):
        return _any("Equipped", found[2] or found[4], bool(found[1] or found[3]))
    verb = "(?:(?:are|is) (not )?|(do(?:es)? not )?ha(?:ve|s) )"
    state = rf"(you|the target) {verb}(?:an? |the )?({TAGS})(?: tags?| status)?"
    if found := re.fullmatch(state, text, re.IGNORECASE):
        return _any("Self" if found[1].lower() == "you" else "Target", found[4], bool(found[2] or found[3]))
    if re.fullmatch(r"(?i)the target's HP is equal to (?:its|their) \[Max HP\]", text):
        return "Target HP = Target Max HP"
    raise Misfit


def _any(subject: str, tags: str, lacking: bool) -> str:
    ensure(" and " not in tags)
    condition = f"{subject}: {', '.join(bracketed(tags))}"
    return negated(condition) if lacking else condition
