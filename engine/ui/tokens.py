"""What stands on the map."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.core.looks import Face
from engine.ui.buttons import Act, Chip


class Token(NamedTuple):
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


class Grip(NamedTuple):
    """A token that this viewer may drag: freely, to `place` it, or among the marks of the card that `aim` opens.

    An `aim` that is a command is sent with the `square` of the drop. The GM may always drag freely instead.
    """

    unit: str
    aim: Act | None = None
