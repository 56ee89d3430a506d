"""What can be pressed, and the small labels beside it."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, NewType

from engine.core.looks import Face
from engine.core.shipped import escaped_in_json
from engine.core.words import Wording

# What a click does, as JSON text: with "do" it sends that command, and with "open" it asks for that dialog.
Act = NewType("Act", str)
Tone = Literal["", "party", "enemy", "hate", "good", "bad", "mine", "quiet"]
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def act(**fields: object) -> Act:
    """act(do="end_turn", unit="mio") or act(open="sheet", unit="mio"). Fields that are None are left out."""
    return Act(escaped_in_json(_encode({name: value for name, value in fields.items() if value is not None})))


class Chip(NamedTuple):
    """A small label, such as a status. `hint` explains it on hover or tap."""

    label: Wording
    tone: Tone = ""
    hint: Wording = ""
    glyph: str = ""
    spent: bool = False


class Button(NamedTuple):
    """With `why_not` it is unavailable, and says so. With `submits` it sends its card's fields as well."""

    label: Wording
    act: Act
    detail: Wording = ""
    glyph: str = ""
    why_not: Wording | None = None
    primary: bool = False
    submits: bool = False
    # It prepares or starts a fight, so a story scene keeps it under More.
    tactical: bool = False


@dataclass(slots=True, eq=False)
class Later:
    """Buttons that are worked out only if somebody looks."""

    work: Callable[..., Iterable[Button]]
    args: tuple[object, ...]

    def __iter__(self) -> Iterator[Button]:
        return iter(self.work(*self.args))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Later | tuple) and (*self,) == (*other,)


class ActionBar(NamedTuple):
    """The offers: what this viewer may do, and why not. `more` waits behind one button; `controls` end the turn."""

    title: Wording = ""
    my_turn: bool = False
    budget: tuple[Chip, ...] = ()
    offers: tuple[Button, ...] = ()
    more: tuple[Button, ...] | Later = ()
    controls: tuple[Button, ...] = ()
    # Whose actions these are.
    face: Face | None = None
    # What is going on, when there is nothing to offer.
    note: Wording = ""


@dataclass(frozen=True, slots=True)
class Toggle:
    """A tick box. Its act gives the same dialog with the tick changed, or sends a command."""

    label: Wording
    checked: bool
    act: Act
    aside: Wording = ""
    # It is one of several, of which just one is ticked.
    sole: bool = False
    # The id of the unit that its label names, so that the page can tell it from a namesake.
    unit: str = ""
