"""A Goodie or a Baddie, and what it has left of its turn."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from engine.board import Square
from engine.core.looks import Face, Look, Side
from engine.core.words import Name, Phrase, say
from engine.rulesets.fanwar.model.chart import Spot
from engine.rulesets.fanwar.model.gear import Gear
from engine.rulesets.fanwar.model.markers import CANT_ATTACK, DAMAGED, DEAD, DOWN, FROZEN, Marker

INTELLIGENCE: dict[str, tuple[int, Phrase]] = {
    "stupid": (-3, say("Stupid")),
    "dense": (-2, say("Dense")),
    "low": (-1, say("Low INT")),
    "animal": (0, say("Animal INT")),
    "normal": (0, say("Normal INT")),
    "high": (1, say("High INT")),
    "very high": (2, say("Very High INT")),
    "extreme": (4, say("Extreme INT")),
} | {f"extreme {bonus}": (bonus, say("Extreme INT")) for bonus in range(5, 9)}

Openings = Literal["ask", "always", "never"]
Defends = Literal["hits", "always", "never"]


@dataclass(frozen=True, slots=True)
class Response:
    """An ability used on the other side's turn, which stops an attack. A timed one needs a reaction speed roll."""

    name: str
    timed: bool = False
    # In each fight. None is without limit.
    uses: int | None = None
    used: int = 0

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(0, self.uses - self.used)


@dataclass(frozen=True, slots=True)
class Hit:
    row: str
    spot: Spot


@dataclass(frozen=True, slots=True)
class Turn:
    actions: int = 0
    non_attack: int = 0
    spaces: int = 0
    done: bool = True
    readied: int = 0
    # Enemies whose perimeter attacks land together with the unit's next action.
    exposed_to: tuple[str, ...] = ()
    # Where it has been this turn, for picking up what it threw.
    passed: tuple[Square, ...] = ()
    # Who has attacked it during this side's turn, and which of them in melee.
    assailants: tuple[str, ...] = ()
    in_melee: tuple[str, ...] = ()
    # The first of them has said that an ally attacks it too.
    ganged: bool = False


@dataclass(frozen=True, slots=True)
class Unit:
    id: str
    name: str
    side: Side
    at: Square | None = None
    look: Look = field(default_factory=Look)
    # With a maximum of 0 its hits are not counted, and it drops only when somebody says so.
    hp: int = 0
    max_hp: int = 0
    av: int = 0
    intelligence: str = "normal"
    gear: Gear = field(default_factory=Gear)
    # In hand. None is not counted.
    missiles: int | None = None
    # Where each missile that it shot or threw now lies.
    thrown: tuple[Square, ...] = ()
    responses: tuple[Response, ...] = ()
    markers: tuple[Marker, ...] = ()
    hits: tuple[Hit, ...] = ()
    hidden: bool = False
    notes: str = ""
    lets_allies_pass: bool = True
    openings: Openings = "ask"
    defends: Defends = "hits"
    # For a Baddie that a player plays: the unit that holds that player's hand.
    cards_with: str | None = None
    turn: Turn = field(default_factory=Turn)

    @property
    def called(self) -> Name:
        return Name(self.name, self.side)

    @property
    def face(self) -> Face:
        return self.look.face(self.id, self.name, self.side)

    @property
    def wits(self) -> int:
        """The INT modifier to all its rolls."""
        return INTELLIGENCE[self.intelligence][0]

    @property
    def standing(self) -> bool:
        return not self.has(DOWN, DEAD)

    @property
    def can_attack(self) -> bool:
        return not self.has(DOWN, DEAD, FROZEN, CANT_ATTACK)

    def has(self, *names: str) -> bool:
        return any(marker.name in names for marker in self.markers)

    def marked(self, marker: Marker) -> Self:
        superseded = (DOWN, DEAD, DAMAGED) if marker.name in (DOWN, DEAD) else (marker.name,)
        return replace(self, markers=(*self.without(*superseded).markers, marker))

    def without(self, *names: str) -> Self:
        return replace(self, markers=tuple(marker for marker in self.markers if marker.name not in names))

    def at_hp(self, hp: int) -> Self:
        """With the counter at this value, and the Damaged and Down markers to match."""
        unit = replace(self, hp=max(0, min(hp, self.max_hp)))
        if not unit.max_hp or unit.has(DEAD):
            return unit
        if not unit.hp:
            return unit if unit.has(DOWN) else unit.marked(Marker(DOWN))
        if unit.hp > self.hp:
            unit = unit.without(DOWN)
        if unit.hp == unit.max_hp:
            return unit.without(DAMAGED)
        return unit if unit.has(DOWN, DAMAGED) else unit.marked(Marker(DAMAGED))
