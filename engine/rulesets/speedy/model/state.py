"""A Speedy table: its combatants, the fight, the libraries, and the dice just thrown."""

from dataclasses import dataclass, field
from typing import Literal

from engine.core.looks import Side
from engine.core.viewer import Viewer
from engine.core.words import Name, Phrase, say
from engine.rulesets.boardless.members import SIDES
from engine.rulesets.speedy.model.body import REGIONS, Region
from engine.rulesets.speedy.model.health import in_the_fight
from engine.rulesets.speedy.model.questions import Question
from engine.rulesets.speedy.model.research import Research
from engine.rulesets.speedy.model.stat_block import STANDARD
from engine.rulesets.speedy.model.units import Unit

# "regular" is the plain initiative order that follows Dig In.
Phase = Literal["rest", "declare", "resolve", "morale", "regular", "chase"]
Stance = Literal["fight", "run", "dig_in", "let_go"]
STANCES: dict[Stance, Phrase] = {
    "fight": say("Fight on"),
    "run": say("Break and Run"),
    "dig_in": say("Dig In"),
    "let_go": say("Let them go"),
}
TEAMS: dict[Side, Phrase] = {"party": say("The party"), "enemy": say("The enemy")}


@dataclass(frozen=True, slots=True)
class Rules:
    """The figures that the rules leave out."""

    locations: tuple[Region, ...] = tuple(REGIONS)
    bloodied: int = 50
    unlisted_penalty: int = STANDARD


@dataclass(frozen=True, slots=True)
class Team:
    size: int = 0
    stance: Stance = "fight"
    # Failed this round's morale roll, and so is demoralised in the next.
    rattled: bool = False


@dataclass(frozen=True, slots=True)
class Fight:
    phase: Phase = "rest"
    round: int = 0
    # Fastest first.
    order: tuple[str, ...] = ()
    active: str | None = None
    teams: dict[Side, Team] = field(default_factory=lambda: dict.fromkeys(SIDES, Team()))


@dataclass(frozen=True, slots=True)
class Thrown:
    """One roll. A Hero Point has been `spent` on it, perhaps to `shift` a check."""

    who: Name
    label: Phrase
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    check: bool = False
    shift: int = 0
    spent: bool = False
    # The players are told its total, and so not its faces.
    secret: bool = False

    def shown_faces(self, gm: bool) -> tuple[int | str, ...]:
        return ("?",) * len(self.faces) if self.secret and not gm else self.faces


@dataclass(frozen=True, slots=True)
class Moment:
    """The last command that threw dice, and what it changed as that was before, so that it can be played again."""

    id: str
    command: str
    actor: Viewer
    forced: bool
    rolls: tuple[Thrown, ...]
    draws: tuple[int, ...]
    units: tuple[Unit, ...]
    fight: Fight
    questions: tuple[Question, ...]
    research: Research | None
    # Then `command` is the line that was typed.
    in_chat: bool = False
    # The party's units and research as the command left them. Another scene can change those, and then it is too late.
    units_left: tuple[Unit, ...] = ()
    research_left: Research | None = None


@dataclass(frozen=True, slots=True)
class State:
    units: dict[str, Unit] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)
    fight: Fight = field(default_factory=Fight)
    research: Research = field(default_factory=Research)
    questions: tuple[Question, ...] = ()
    moment: Moment | None = None
    # The ideas that have earned a Nerd Bonus.
    ideas: tuple[str, ...] = ()

    @property
    def fighting(self) -> bool:
        return self.fight.phase != "rest"

    @property
    def speedy(self) -> bool:
        return self.fight.phase in ("declare", "resolve", "morale")

    @property
    def decided(self) -> bool:
        return self.fight.phase == "chase" or (self.fighting and any(not self.standing(side) for side in SIDES))

    def side(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def standing(self, side: str) -> list[Unit]:
        return [unit for unit in self.side(side) if in_the_fight(unit)]

    def in_order(self) -> list[Unit]:
        """Fastest first, then those who have not rolled."""
        return [self.units[unit] for unit in dict.fromkeys((*self.fight.order, *self.units)) if unit in self.units]
