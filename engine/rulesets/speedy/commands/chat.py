"""A check from the chat, with every penalty applied: !check stealth, or !r will 16."""

import re

from engine.core.errors import Refusal
from engine.core.reading import tidy
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.speedy.commands import handlers
from engine.rulesets.speedy.model.state import State

_CHECK = re.compile(r"! ?(?:r|roll|check) ([a-z]+)(?: (?:dc ?)?(-?\d+))?")
# Dice after !roll are the chat's to explain.
_MEANT = re.compile(r"! ?(?:check(?: .*)?|(?:r|roll)(?: (?!d?[0-9]).*)?)")


def command(state: State, text: str, speaker: str | None, context: Context) -> State | None:
    line = tidy(text).lower()
    match = _CHECK.fullmatch(line)
    if match is None:
        if _MEANT.fullmatch(line):
            raise Refusal("bad_command", say("Name one save or skill, as in !check stealth or !check will 16."))
        return None
    if speaker is None:
        raise Refusal("no_speaker", say("Speak as a character to roll one of their stats."))
    return handlers.apply(state, {"do": "check", "unit": speaker, "check": match[1], "dc": match[2]}, context)
