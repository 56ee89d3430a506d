"""Buttons that use the same checks as the commands behind them."""

from collections.abc import Iterable

from engine.core.errors import Refusal
from engine.core.words import Wording
from engine.ui.buttons import Act, Button


def offer(
    label: Wording,
    act: Act,
    objections: Iterable[Refusal],
    detail: Wording = "",
    glyph: str = "",
    primary: bool = False,
) -> Button:
    objection = next(iter(objections), None)
    return Button(label, act, detail, glyph, objection.reason if objection else None, primary)
