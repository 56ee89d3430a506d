"""Whom the autopilot plays at a table. These are settings, so undo leaves them alone."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.core.choices import Outcome

Mode: TypeAlias = Literal["manual", "suggest", "automatic"]
Pace: TypeAlias = Literal["slow", "steady", "fast"]


@dataclass(frozen=True, slots=True)
class Solo:
    """A table with no GM at it. The autopilot plays whoever has no player, and starts and ends the fight."""

    # How the fight ended, until it is played again.
    outcome: Outcome | None = None
    # The ids of the lessons that have come up, and of those that have been put away.
    met: tuple[str, ...] = ()
    read: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Piloting:
    # For each enemy that has no mode of its own in `units`.
    enemies: Mode = "suggest"
    units: tuple[tuple[str, Mode], ...] = ()
    # Whether those on "suggest" are automatic outside their own turns.
    reactions: bool = False
    pace: Pace = "steady"
    paused: bool = False
    solo: Solo | None = None

    @property
    def engaged(self) -> bool:
        """Whether it may take anybody's turn unasked."""
        if self.solo or self.enemies == "automatic":
            return True
        return bool(self.units) and any(mode == "automatic" for _, mode in self.units)
