"""Everything that a Log Horizon scene holds."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, Self

from engine.board import Board, Square
from engine.core.copies import replace
from engine.core.flow import Flow
from engine.core.knowledge import Knowledge
from engine.core.reading import one_of
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.happenings import Deed
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.session import Session
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.steps import Step
from engine.rulesets.log_horizon.model.units import Unit

Process = Literal["", "Briefing", "Setup", "Initiative", "Main", "Cleanup"]


@dataclass(frozen=True, slots=True)
class Reading:
    """Where the English summary and the Japanese sources disagree."""

    # By how much a basic check or a Result rider must pass its number.
    margin: int
    success_needs_damage: bool
    extra_hits_all: bool
    afflicted_holds: tuple[str, ...]
    summoner_stats: tuple[int, int, int, int]
    # A prefixed item works while the character's rank is at most this far above the item's.
    prefix_gap: int


_HELD = ("Staggered", "Dazed", "Confusion", "Overconfident")
READINGS = {
    "english": Reading(1, True, False, (*_HELD, "Weakness"), summoner_stats=(1, 3, 3, 4), prefix_gap=4),
    "japanese": Reading(0, False, True, (*_HELD, "Decay"), summoner_stats=(1, 2, 3, 4), prefix_gap=5),
}


class Options(Record):
    reading: Annotated[Literal["english", "japanese"], one_of("english", "japanese")] = "english"


@dataclass(frozen=True)
class Round:
    """Round 0 is no fight."""

    number: int = 0
    process: Process = ""
    active: str | None = None
    # Whose turn has been handed to the autopilot. It goes on with it whenever nobody else is being asked.
    piloted: str = ""
    # The actions that the active unit has left.
    left: tuple[str, ...] = ()
    # Who has used which action in this process.
    used: tuple[tuple[str, str], ...] = ()
    # How many squares each has moved in this Main Process.
    moved: tuple[tuple[str, int], ...] = ()
    # Where each who has moved in this process began, and each pair who have shared a square on the way.
    starts: tuple[tuple[str, Square], ...] = ()
    passed: tuple[tuple[str, str], ...] = ()
    # The Hate that Confusion gave as the turn opened. It is taken back if the turn is put off.
    confusion_hate: int = 0
    # Whose turn has opened and been put off, by Standby or to let another go first. It starts only once.
    put_off: tuple[str, ...] = ()
    # Those whose place in the order has come this round, whether or not they could act.
    reached: tuple[str, ...] = ()
    # The Initiative of those who were removed while an effect waited for their next turn.
    vacated: tuple[tuple[str, int], ...] = ()
    surprised: tuple[str, ...] = ()
    # The Hate that each PC will start the fight with, because scouting was noticed.
    alarm: int = 0
    # What has happened in this round and the last, of the happenings that some formula of the scene counts.
    past: tuple[Deed, ...] = ()
    # What the party has said aloud: for each enemy, the sum of the Damage Rolls that hurt it, and how many they were.
    tallies: tuple[tuple[str, int, int], ...] = ()
    # For each enemy and type of damage, the highest Damage Roll that the party has seen come to nothing.
    # Under "disable" is what a Gimmick is thought to withstand.
    glances: tuple[tuple[str, str, int], ...] = ()

    @property
    def turn(self) -> str:
        """Tells this process from the others of the round."""
        return f"{self.process} {len(self.reached)}"

    def glanced_off(self, unit_id: str, kind: str) -> int:
        return next((most for *struck, most in self.glances if struck == [unit_id, kind]), 0)


@dataclass(frozen=True)
class Thread:
    """A paused action that is not the one in view. See `queries/threads.py`."""

    actions: tuple[Action, ...]
    flow: Flow[Step]


@dataclass(frozen=True, slots=True)
class Veil:
    """What the one knows for whom formulas are read, and what every player does."""

    known: Knowledge
    common: Knowledge
    # For what really happens: the auras and props of the GM's work in full, seen or not.
    felt: bool = False


@dataclass(frozen=True)
class State:
    veil: ClassVar[Veil | None] = None

    options: Options = field(default_factory=Options)
    board: Board = field(default_factory=Board)
    units: dict[str, Unit] = field(default_factory=dict)
    skills: dict[str, Skill] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    props: dict[str, Prop] = field(default_factory=dict)
    # Items that lie in a square.
    ground: tuple[tuple[Square, str], ...] = ()
    gm_fate: int = 0
    round: Round = field(default_factory=Round)
    # The innermost is last: a reaction stands on the action that it answers.
    actions: tuple[Action, ...] = ()
    flow: Flow[Step] = field(default_factory=Flow)
    session: Session = field(default_factory=Session)
    aside: tuple[Thread, ...] = ()
    # The skills and items that imports brought: see `campaign/characters/luggage.py`.
    brought: tuple[str, ...] = ()

    @property
    def reading(self) -> Reading:
        return READINGS[self.options.reading]

    @property
    def fighting(self) -> bool:
        return self.round.number > 0

    @property
    def in_rounds(self) -> bool:
        """A fight, or what happens as one starts."""
        return self.round.number > 0 or self.round.process == "Setup"

    @property
    def under_way(self) -> tuple[Action, ...]:
        """Every action that has reserved its costs."""
        if not self.aside:
            return self.actions
        return (*(action for thread in self.aside for action in thread.actions), *self.actions)

    @property
    def party(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == "party"]

    def with_unit(self, unit: Unit) -> Self:
        return replace(self, units=self.units | {unit.id: unit})

    def with_prop(self, prop_id: str, prop: Prop) -> Self:
        return replace(self, props=self.props | {prop_id: prop})


@dataclass(frozen=True)
class Veiled(State):
    """See `queries/veils.py`. It is never played on or stored. As a field, its veil outlasts any kind of copy."""

    veil: Veil | None = None  # type: ignore[misc]
