"""What a unit is in either game, whatever its figures."""

from dataclasses import dataclass
from typing import TypeVar

from engine.core.events import EVERYONE, GM_ONLY, Audience
from engine.core.looks import Face, Look, Side
from engine.core.words import Name

SIDES: tuple[Side, Side] = ("party", "enemy")


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    id: str
    name: str
    side: Side
    look: Look = Look()  # noqa: RUF009 (frozen)

    @property
    def label(self) -> Name:
        return Name(self.name, self.side)

    @property
    def face(self) -> Face:
        return self.look.face(self.id, self.name, self.side)

    @property
    def secret(self) -> bool:
        return self.side == "enemy"

    @property
    def confidants(self) -> Audience:
        """Who may read a line of the log that holds this unit's figures."""
        return GM_ONLY if self.secret else EVERYONE


M = TypeVar("M", bound=Member)
