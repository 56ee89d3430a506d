"""A check from the chat, with every penalty applied: !check stealth, or !r will 16."""

import re

from engine.errors import Refusal
from engine.reading import tidy
from engine.ruleset import Context
from engine.rulesets.speedy import commands
from engine.rulesets.speedy.state import State
from engine.words import say

_CHECK = re.compile(r"! ?(?:r|roll|check) ([a-z]+)(?: (?:dc ?)?(-?\d+))?")


def command(state: State, text: str, speaker: str | None, context: Context) -> State | None:
    match = _CHECK.fullmatch(tidy(text).lower())
    if match is None:
        return None
    if speaker is None:
        raise Refusal("no_speaker", say("Speak as a character to roll one of their stats."))
    return commands.apply(state, {"do": "check", "unit": speaker, "check": match[1], "dc": match[2]}, context)
