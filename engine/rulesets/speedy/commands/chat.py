"""A check from the chat, with every penalty applied: !check stealth, or !r will 16."""

import re

from engine.core.errors import Refusal
from engine.core.reading import tidy
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.speedy.commands import handlers
from engine.rulesets.speedy.model.state import State

_CHECK = re.compile(r"! ?(?:r|roll|check) ([a-z]+)(?: (?:dc ?)?(-?\d+))?")


def command(state: State, text: str, speaker: str | None, context: Context) -> State | None:
    match = _CHECK.fullmatch(tidy(text).lower())
    if match is None:
        return None
    if speaker is None:
        raise Refusal("no_speaker", say("Speak as a character to roll one of their stats."))
    return handlers.apply(state, {"do": "check", "unit": speaker, "check": match[1], "dc": match[2]}, context)
