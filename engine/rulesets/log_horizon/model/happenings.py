"""Something that has just happened to a character, and what a fight remembers of it."""

from dataclasses import dataclass

from engine.board import Square
from engine.core.copies import frozen
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Lasting

# The same happening, as its other party sees it.
MIRRORS = {
    "Hit": "Hits",
    "Dodged": "Misses",
    "Damaged": "Deals Damage",
    "Pursued": "Pursues",
    "Healed": "Heals",
    "Hindered": "Hinders",
    "Gains Status": "Gives Status",
    "Loses Status": "Removes Status",
    "Incapacitated": "Defeats",
}


@frozen(slots=True)
class Occurrence:
    """It happened to `unit`. `Event:` asks about its `words`, and `Event Amount` is its `amount`."""

    happening: str
    unit: str
    other: str = ""
    words: tuple[str, ...] = ()
    amount: int = 0
    # How many actions were under way.
    depth: int = 0
    # The square that a step began in.
    left: Square | None = None
    # What was gained or lost, and the statuses of that name that there were before. With these it can be undone.
    status: Status | None = None
    before: tuple[Status, ...] = ()
    lasting: tuple[Lasting, ...] = ()


@dataclass(frozen=True, slots=True)
class Deed:
    """An occurrence that `Times` can count. `turn` tells the processes of a round apart, and `words` are keys."""

    round: int
    turn: str
    unit: str
    other: str
    words: tuple[str, ...]
