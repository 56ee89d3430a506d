"""Props: terrain, walls, spaces, objects and scene effects."""

from functools import cached_property
from typing import Annotated, get_args

from pydantic import model_validator

from engine.board import Edge, Square, Squares
from engine.board.squares import Edges, entries
from engine.core.reading import Count, Label, fold
from engine.rulesets.log_horizon.model.block import Check, Difficulty
from engine.rulesets.log_horizon.model.scenery import PropKind, PropTime, TintField, Triggers
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.vocabulary import among

_SHORT_NAMES = {f"{name}difficulty": name for name in ("detection", "analyze", "disable")} | {"defence": "defense"}


class Prop(Entry):
    """With no trigger, its effects hold for whoever is in it, as a Constant skill's would."""

    kind: Annotated[PropKind, among(*get_args(PropKind))] = "Object"
    at: Squares = ()
    # A Wall may stand on edges in place of squares. In a file they can be given under `at` too.
    edges: Edges = ()
    rank: Count = 0
    tint: TintField = "plain"
    trigger: Triggers = ()
    check: Check = Check("Automatic")
    # It breaks once it has been set off.
    once: bool = False
    # Entering it ends a move.
    stops: bool = False
    # It does not stop those who are forced through it.
    spares_forced: bool = False
    # What it adds to the Height of whoever stands on it.
    height: Count = 0
    # Unless stated, a Wall that is not Passable blocks both, and nothing else blocks either.
    blocks_movement: bool | None = None
    blocks_sight: bool | None = None

    detection: Difficulty = "Auto"
    analyze: Difficulty = "Auto"
    disable: Difficulty = "Auto"
    # With no HP it cannot be attacked.
    hp: Count = 0
    defense: Count = 0

    wounds: Count = 0
    detected: bool = False
    analyzed: bool = False
    broken: bool = False
    # It is gone at the end of that; and if it was stopped for a time, it works again at the end of that.
    until: PropTime = ""
    resumes: PropTime = ""
    # The unit that can Hinder those who stand in it.
    hinderer: Label = ""
    # Whose skill placed it.
    placer: Label = ""

    @model_validator(mode="before")
    @classmethod
    def _sort_places(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        fields = {_SHORT_NAMES.get(fold(str(name)), name): value for name, value in data.items()}
        at = next((name for name in fields if fold(str(name)) == "at"), None)
        places = entries(fields[at]) if at else []
        if edges := [place for place in places if isinstance(place, Edge) or "|" in fold(str(place)[:80])]:
            fields |= {at: [place for place in places if place not in edges[:400]], "edges": edges}
        return fields

    @property
    def concealed(self) -> bool:
        return self.detection != "Auto" and not self.detected

    @property
    def understood(self) -> bool:
        return not self.concealed and (self.analyzed or self.analyze == "Auto")

    @property
    def placed(self) -> bool:
        return bool(self.at or self.edges) or self.kind == "Scene Effect"

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        """Where it can be reached. A wall on an edge is at Close range from both sides."""
        return (*self.at, *(square for edge in self.edges for square in edge))

    def covers(self, square: Square | None) -> bool:
        return square is not None and (self.kind == "Scene Effect" or square in self.at)

    def blocks(self, stated: bool | None) -> bool:
        """Call with `blocks_movement` or `blocks_sight`."""
        return not self.broken and (self.kind == "Wall" and "Passable" not in self.tags if stated is None else stated)
