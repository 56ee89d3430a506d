"""What happened, as lines of the log. An event without an audience is the GM's alone."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.core.copies import frozen
from engine.core.facts import Fact
from engine.core.viewer import Viewer
from engine.core.words import Wording


@dataclass(frozen=True, slots=True)
class Audience:
    gm: bool = True
    players: bool = False
    units: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()

    def includes(self, viewer: Viewer) -> bool:
        if viewer.gm:
            return self.gm or viewer.seat in self.seats
        return self.players or viewer.seat in self.seats or not viewer.units.isdisjoint(self.units)


GM_ONLY = Audience()
EVERYONE = Audience(players=True)
# For the players' version of a line that the GM gets in full.
PLAYERS_ONLY = Audience(gm=False, players=True)

# A "title" opens a card in the log; the "row" and "result" lines after it fill that card. The rest stand alone.
Style = Literal["title", "row", "result", "note", "heading", "override", "chat"]


@frozen(slots=True)
class Event:
    """Drawn as: text on the left; the dice faces, the value and a quiet aside on the right."""

    code: str
    text: Wording
    audience: Audience = GM_ONLY
    style: Style = "note"
    dice: tuple[int, ...] = ()
    value: Wording = ""
    aside: Wording = ""
    # Names a template that draws this line its own way, from `data`.
    template: str = ""
    data: tuple[tuple[str, Wording], ...] = ()
    # The same happening, less what only `audience` witnessed.
    otherwise: "Event | None" = None
    fact: Fact | None = None

    @property
    def singles_out(self) -> bool:
        """Whether it is told to some seats and not to others of their kind."""
        return bool(self.audience.units or self.audience.seats or (self.otherwise and self.otherwise.singles_out))

    def told_to(self, viewer: Viewer) -> "Event | None":
        """The fullest account that this viewer may have. Whatever leaves the server has been through here."""
        if self.audience.includes(viewer):
            return self if self.otherwise is None else replace(self, otherwise=None)
        return self.otherwise and self.otherwise.told_to(viewer)
