"""Where a game stands, and what the group holds in common."""

from typing import Annotated

from pydantic import Field, model_validator

from engine.core import limits
from engine.core.reading import Count, Id, Label, Number, Text, one_of, spelling
from engine.rulesets.log_horizon.model.items import Drop, Item
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.tables.build import ClassName
from engine.rulesets.log_horizon.model.tables.classes import EQUIPPABLE
from engine.rulesets.log_horizon.model.tables.difficulty import SCENARIOS
from engine.rulesets.log_horizon.model.vocabulary import Tags

# A table that does not follow the flow of a game is in free play, where every timing is open.
FREE_PLAY = ""
PRE_PLAY, AFTER_PLAY = "Pre-Play", "After Play"
PHASES = ("Opening", "Middle", "Climax", "Ending")
STAGES = (PRE_PLAY, *PHASES, AFTER_PLAY)
INTERLUDE, REST_TIME = "Interlude", "Rest Time"

MOST_LOOT = 500
MOST_TOPICS = 100
MOST_FOUND = 100
MOST_REQUESTS = 100
LONGEST_REQUEST = 500_000


class Tickets(Record):
    rank_up: Count = 0
    fate: Count = 0
    treasure: Count = 0
    other: Count = 0


class Wallet(Record):
    """One player's Log Tickets. `holder` is "seat:" and their seat, "gm", or "unit:" and a character with no player."""

    holder: Annotated[str, Field(max_length=100)]
    tickets: Tickets = Tickets()
    # The player's characters. If the seat is removed, as when its link was lost, whoever plays them has the tickets.
    heirs: Annotated[tuple[Id, ...], Field(max_length=limits.UNITS)] = ()


class Request(Record):
    """A player's command that waits for the GM, as JSON text."""

    id: Id
    seat: Label = ""
    command: Annotated[str, Field(max_length=LONGEST_REQUEST)]


class Finding(Record):
    difficulty: Count = 0
    text: Text = ""


class Inquiry(Record):
    """A topic of Gather Information. Each of `units` has one try. A finding is secret until it is `found`."""

    topic: Label = ""
    units: Annotated[tuple[Id, ...], Field(max_length=limits.UNITS)] = ()
    findings: Annotated[tuple[Finding, ...], Field(max_length=10)] = ()
    found: Annotated[tuple[Text, ...], Field(max_length=MOST_FOUND)] = ()
    connection_bonus: Number = 0
    # The GM wrote no findings, and answers aloud.
    spoken: bool = False


class Fallen(Record):
    """An enemy whose drops are still to be rolled."""

    id: Id
    name: Label
    drops: Annotated[tuple[Drop, ...], Field(max_length=100)] = ()
    unseen: bool = False


class Session(Record):
    stage: Annotated[str, one_of(FREE_PLAY, *STAGES)] = FREE_PLAY
    # The party may rest during a scene, or in the Interlude after it.
    interlude: bool = False
    resting: bool = False
    scene: Count = 0
    difficulty: Annotated[str, one_of(*SCENARIOS)] = "Normal"
    # The events of the Middle Phase, which add Prizes and Log Tickets.
    events: Count = 0
    prizes: Count = 0
    exhaustion_counter: Count = 0
    inquiries: Annotated[tuple[Inquiry, ...], Field(max_length=MOST_TOPICS)] = ()
    tickets_given: bool = False
    wallets: Annotated[tuple[Wallet, ...], Field(max_length=1000)] = ()
    # Of the scenes that the party has left.
    fallen: Annotated[tuple[Fallen, ...], Field(max_length=limits.UNITS)] = ()
    # Found, and not yet shared out.
    loot: Annotated[tuple[Item, ...], Field(max_length=MOST_LOOT)] = ()
    gold: Count = 0
    magic_for_sale: bool = False
    crafting: bool = False
    # The lists leave out the starter content.
    official_only: bool = False
    # The GM's changes to which tags each class can equip.
    equippable: Annotated[dict[ClassName, Tags], Field(max_length=len(EQUIPPABLE))] = {}  # noqa: RUF012
    requests: Annotated[tuple[Request, ...], Field(max_length=MOST_REQUESTS)] = ()

    @model_validator(mode="before")
    @classmethod
    def _with_lone_inquiry(cls, data: object) -> object:
        """Files and tables of format 1 have one topic at most, as `inquiry`."""
        if not isinstance(data, dict) or (key := spelling(data, "inquiry")) is None:
            return data
        others = {name: value for name, value in data.items() if name != key}
        return {"inquiries": [data[key]] if data[key] else []} | others

    @property
    def timings(self) -> frozenset[str]:
        """Which of the three timings outside a fight are open."""
        if self.stage == FREE_PLAY:
            return frozenset((PRE_PLAY, INTERLUDE, REST_TIME))
        if self.stage in PHASES:
            return frozenset([INTERLUDE] * self.interlude + [REST_TIME] * self.resting)
        return frozenset((PRE_PLAY, REST_TIME) if self.stage == PRE_PLAY else (REST_TIME,))

    @property
    def equippable_tags(self) -> dict[str, tuple[str, ...]]:
        return EQUIPPABLE | self.equippable

    @property
    def between_games(self) -> bool:
        return self.stage not in PHASES
