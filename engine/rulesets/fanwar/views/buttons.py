"""Buttons, whose reasons for being unavailable all come from the rules."""

from collections.abc import Iterable

from engine.core.choices import Choice
from engine.core.errors import Refusal
from engine.core.words import Wording
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.rules.legal import why_not
from engine.ui.buttons import Act, Button


def offer(choice: Choice[State], label: Wording, act: Act, detail: Wording = "", glyph: str = "") -> Button:
    return Button(label, act, detail, glyph, choice.why_not)


def confirm(label: Wording, act: Act, objections: Iterable[Refusal], submits: bool = False) -> Button:
    """Ends a card in which a choice was filled in, so the objections are those to the whole command."""
    return Button(label, act, why_not=why_not(objections), primary=True, submits=submits)
