"""From choices to buttons."""

from collections.abc import Iterable
from typing import Any, TypeVar

from engine.core.choices import Choice
from engine.core.knowledge import EVERYTHING
from engine.core.words import Wording
from engine.ui.buttons import Button, act

C = TypeVar("C")


def of_kind(kind: type[C], choices: Iterable[object]) -> list[C]:
    return [choice for choice in choices if isinstance(choice, kind)]


def button(choice: Choice[Any], state: object, label: Wording, **looks: Any) -> Button:
    """For a choice that is carried out in only one way."""
    return Button(label, act(**next(choice.commands(state, EVERYTHING))), why_not=choice.why_not, **looks)
