"""The live parts of the page around the map."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from engine.core.words import Wording
from engine.ui.buttons import Chip


class Part(NamedTuple):
    """Data for one of the ruleset's own templates: "hate" is templates/rulesets/<name>/hate.html."""

    template: str
    data: Hashable
    # Tells it from the other rows of a panel.
    key: str = ""


class Panel(NamedTuple):
    """A live region with this id: in the side column (a tab on a phone), or on the stage where a map would be."""

    id: str
    title: Wording
    part: Part
    place: Literal["side", "stage"] = "side"
    # List items below `part`. One that changes is pushed alone.
    rows: tuple[Part, ...] = ()


class Heading(NamedTuple):
    """The top of the page. `brief` and `badge` stand in for the stages on a phone."""

    title: Wording = ""
    stages: tuple[Wording, ...] = ()
    current: int | None = None
    brief: Wording = ""
    badge: Chip | None = None
    subtitle: Wording = ""
    # Where the game stands apart from any fight, which is all that a story scene shows.
    phase: Wording = ""
