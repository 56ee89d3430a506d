"""What one viewer is shown. Templates and the API see these types and never a state.

Everything here is frozen and hashable, so that the app can push only what changed and cache fragments by value.
"""

import json
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NewType

from engine.words import Wording

if TYPE_CHECKING:
    from engine.board.view import BoardView

# What a click does, as JSON text: with "do" it sends that command, and with "open" it asks for that dialog.
Act = NewType("Act", str)
Tone = Literal["", "party", "enemy", "hate", "good", "bad", "mine", "quiet"]

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def act(**fields: object) -> Act:
    """act(do="end_turn", unit="mio") or act(open="sheet", unit="mio"). Fields that are None are left out."""
    return Act(_encode({name: value for name, value in fields.items() if value is not None}))


@dataclass(frozen=True, slots=True)
class Face:
    """How a unit is recognised, on the map and in every list. `mark` tells copies apart."""

    id: str
    name: str
    side: str
    glyph: str
    picture: str = ""
    mark: str = ""
    # What a newcomer chooses a character by, such as its class.
    role: Wording = ""


@dataclass(frozen=True, slots=True)
class Chip:
    """A small label, such as a status. `hint` explains it on hover or tap."""

    label: Wording
    tone: Tone = ""
    hint: Wording = ""
    glyph: str = ""
    spent: bool = False


@dataclass(frozen=True, slots=True)
class Token:
    """A unit on the map. A click opens its sheet. `veiled` marks one that some viewers do not see."""

    face: Face
    at: str
    chips: tuple[Chip, ...] = ()
    gauge: tuple[int, int] | None = None
    ring: str = ""
    active: bool = False
    crowned: bool = False
    down: bool = False
    veiled: bool = False


@dataclass(frozen=True, slots=True)
class PropToken:
    """A prop on the map, drawn in each of its squares. A click opens the dialog "prop"."""

    id: str
    name: str
    glyph: str
    at: tuple[str, ...]
    shape: Literal["terrain", "wall", "space", "object"] = "object"
    tint: Literal["plain", "plant", "water", "fire", "poison", "ice", "dark", "magic", "stone", "wood"] = "plain"
    broken: bool = False
    veiled: bool = False


@dataclass(frozen=True, slots=True)
class Button:
    """With `why_not` it is unavailable, and says so. With `submits` it sends its card's fields as well."""

    label: Wording
    act: Act
    detail: Wording = ""
    glyph: str = ""
    why_not: Wording | None = None
    primary: bool = False
    submits: bool = False


@dataclass(frozen=True, slots=True)
class ActionBar:
    """The offers: what this viewer may do, and why not. `more` waits behind one button; `controls` end the turn."""

    title: Wording = ""
    my_turn: bool = False
    budget: tuple[Chip, ...] = ()
    offers: tuple[Button, ...] = ()
    more: tuple[Button, ...] = ()
    controls: tuple[Button, ...] = ()
    # Whose actions these are.
    face: Face | None = None
    # What is going on, when there is nothing to offer.
    note: Wording = ""


@dataclass(frozen=True, slots=True)
class Row:
    label: Wording
    value: Wording = ""
    tone: Tone = ""
    strong: bool = False
    dice: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Toggle:
    """A tick box. Its act gives the same dialog with the tick changed, or sends a command."""

    label: Wording
    checked: bool
    act: Act
    aside: Wording = ""


@dataclass(frozen=True, slots=True)
class Field:
    """An input. With `options`, pairs of value and label, it is a menu."""

    name: str
    label: Wording
    value: str | int | bool = ""
    options: tuple[tuple[str, Wording], ...] = ()


@dataclass(frozen=True, slots=True)
class Mark:
    """A lit square. `via` is the square before it on the path there. A click or a drop on it does `act`."""

    square: str
    kind: Literal["range", "reach", "far", "area", "path"]
    act: Act | None = None
    via: str = ""


@dataclass(frozen=True, slots=True)
class Pick:
    """A unit or prop that a click chooses, on the map or in a panel."""

    id: str
    act: Act
    chosen: bool = False
    prop: bool = False


@dataclass(frozen=True, slots=True)
class Part:
    """Data for one of the ruleset's own templates: "hate" is templates/rulesets/<name>/hate.html."""

    template: str
    data: Hashable
    # Tells it from the other rows of a panel.
    key: str = ""


@dataclass(frozen=True, slots=True)
class Card:
    """A small dialog beside the map: aiming an action, or a prompt. With `draft`, a changed field asks for it again."""

    title: Wording
    kicker: Wording = ""
    detail: Wording = ""
    figure: Part | None = None
    toggles: tuple[Toggle, ...] = ()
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
    text: str


Dialog = Card | Sheet | Download


@dataclass(frozen=True, slots=True)
class PromptView:
    id: str
    unit: str | None
    choices: tuple[str, ...]
    card: Card


@dataclass(frozen=True, slots=True)
class Panel:
    """A live region with this id: in the side column (a tab on a phone), or on the stage where a map would be."""

    id: str
    title: Wording
    part: Part
    place: Literal["side", "stage"] = "side"
    # List items below `part`. One that changes is pushed alone.
    rows: tuple[Part, ...] = ()


@dataclass(frozen=True, slots=True)
class Heading:
    """The top of the page. `brief` and `badge` stand in for the stages on a phone."""

    title: Wording = ""
    stages: tuple[Wording, ...] = ()
    current: int | None = None
    brief: Wording = ""
    badge: Chip | None = None
    subtitle: Wording = ""


@dataclass(frozen=True, slots=True)
class Grip:
    """A token that this viewer may drag: freely, to `place` it, or among the marks of the card that `aim` opens.

    An `aim` that is a command is sent with the `square` of the drop.
    """

    unit: str
    aim: Act | None = None


@dataclass(frozen=True, slots=True)
class View:
    heading: Heading
    faces: tuple[Face, ...]
    # Always the same panels, in the same order, for one ruleset.
    panels: tuple[Panel, ...]
    bar: ActionBar
    prompts: tuple[PromptView, ...] = ()
    # Who the table waits for, as far as this viewer may know.
    waiting: Wording = ""
    menu: tuple[Button, ...] = ()
    board: "BoardView | None" = None
    tokens: tuple[Token, ...] = ()
    props: tuple[PropToken, ...] = ()
    grips: tuple[Grip, ...] = ()
    fighting: bool = False
    # One side is down, as far as this viewer knows. Only the GM ends the fight.
    decided: bool = False
    # Pairs of squares joined by a line, such as those of two duellists.
    links: tuple[tuple[str, str], ...] = ()
