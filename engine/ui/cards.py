"""Dialogs: small cards beside the map, and large sheets."""

from dataclasses import dataclass
from typing import Literal

from engine.core.copies import frozen
from engine.core.words import Wording
from engine.ui.buttons import Act, Button, Chip, Toggle, Tone
from engine.ui.panels import Part


@frozen(slots=True)
class Row:
    label: Wording
    value: Wording = ""
    tone: Tone = ""
    strong: bool = False
    dice: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Field:
    """An input. With `options`, pairs of value and label, it is a menu."""

    name: str
    label: Wording
    value: str | int | bool = ""
    options: tuple[tuple[str, Wording], ...] = ()
    # What a short input shows while it is empty.
    example: str = ""


@dataclass(frozen=True, slots=True)
class Mark:
    """A lit square. `via` is the square before it on the path there. A click or a drop on it does `act`."""

    square: str
    kind: Literal["range", "reach", "far", "safe", "area", "path"]
    act: Act | None = None
    via: str = ""


@dataclass(frozen=True, slots=True)
class Pick:
    """A unit or prop that a click chooses, on the map or in a panel."""

    id: str
    act: Act
    chosen: bool = False
    prop: bool = False
    # A target that takes a move first, or one that is hardly meant, such as an ally for an attack.
    kind: Literal["", "far", "unlikely"] = ""


@frozen()
class Card:
    """A small dialog beside the map: aiming an action, or a prompt. With `draft`, a changed field asks for it again."""

    title: Wording
    kicker: Wording = ""
    detail: Wording = ""
    figure: Part | None = None
    toggles: tuple[Toggle, ...] = ()
    # Notes that say what to type, and so stand above the fields.
    instructions: tuple[Chip, ...] = ()
    fields: tuple[Field, ...] = ()
    rows: tuple[Row, ...] = ()
    notes: tuple[Chip, ...] = ()
    buttons: tuple[Button, ...] = ()
    footer: tuple[Toggle, ...] = ()
    marks: tuple[Mark, ...] = ()
    picks: tuple[Pick, ...] = ()
    draft: Act | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    """A large dialog, such as a character sheet or an editor, drawn by one of the ruleset's own templates."""

    title: Wording
    template: str
    data: object
    wide: bool = False


@dataclass(frozen=True, slots=True)
class Download:
    """A dialog that is a file to save, such as an exported character."""

    filename: str
    text: str | bytes


Dialog = Card | Sheet | Download


@frozen(slots=True)
class PromptView:
    id: str
    unit: str | None
    choices: tuple[str, ...]
    card: Card
