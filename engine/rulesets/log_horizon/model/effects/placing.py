"""Effects that put units and props on the board, or change the props that are there."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from engine.core.errors import Unreadable
from engine.core.looks import Glyph
from engine.core.reading import Count, Id, Label, Many, one_of
from engine.core.words import say
from engine.rulesets.log_horizon.model.effects.base import Effect, Effects, Ongoing
from engine.rulesets.log_horizon.model.formulas import ONE, Formula
from engine.rulesets.log_horizon.model.notation import Notation
from engine.rulesets.log_horizon.model.scenery import PropKind, PropTime, TintField, Triggers
from engine.rulesets.log_horizon.model.tables.enemies import TYPES
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, NUMBERS, Tags, among, word_in


@dataclass(frozen=True, slots=True)
class Figure(Notation):
    """One number of a described unit: "Max HP: CR x 10"."""

    stat: str
    value: Formula

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := re.fullmatch("([^:=]+)[:=](.+)", text)):
            raise Unreadable(say("“{value}” is not a figure such as Max HP: 30", value=text))
        stat = word_in((*NUMBERS, *ATTRIBUTES), found[1].strip(), {"hp": "max_hp"})
        return cls(stat, Formula.parse(found[2].strip()))

    def __str__(self) -> str:
        return f"{self.stat}: {self.value}"


class Summon(Effect):
    """Copies of a unit of the table or an enemy of the library, by its id or name; or of one that it describes."""

    summon: Id
    count: Formula = ONE
    acted: bool = True
    # The bounds of its distance from the user, or with `at_target` from the first target.
    nearest: Count = 0
    farthest: Count | None = None
    at_target: bool = False
    extra_hp: Count = 0
    # The user may place so many of this other enemy in the stead of each copy. With `pick`, it may be "Mob".
    instead: Label = ""
    instead_count: Count = 1

    # The user picks any ordinary enemy, or with `mob` any Mob, that has one of the tags and at most the rank.
    pick: bool = False
    tags: Tags = ()
    # By default the user's.
    rank: Formula | None = None
    mob: bool = False
    # The enemy builder's type, which gives whatever `figures` leaves unsaid, and an attack.
    role: Annotated[str, one_of("", *TYPES)] = ""
    figures: Annotated[Many[Figure], Field(max_length=40)] = ()
    # Those of its attack.
    effects: Effects = ()

    @property
    def described(self) -> bool:
        return bool(self.role or self.figures or self.effects)


class PlaceProp(Effect):
    """A copy of a prop of the table or of the library, by its id or name. With `prop_kind`, it describes its own."""

    place_prop: Id
    # So many connected squares or, `on_edges`, edges. With `fill`, the action's whole area.
    count: Formula = ONE
    on_edges: bool = False
    fill: bool = False
    # The squares are any of the action's area, and need not be connected.
    in_area: bool = False
    until: PropTime = ""
    # What it has in place of the copied one's.
    rank: Formula | None = None
    tags: Tags = ()

    prop_kind: Annotated[PropKind | Literal[""], among("", *get_args(PropKind))] = ""
    trigger: Triggers = ()
    stops: bool = False
    spares_forced: bool = False
    height: Count = 0
    # The user can Hinder those who stand in it.
    hinders: bool = False
    hp: Formula | None = None
    tint: TintField = "plain"
    glyph: Glyph = ""
    effects: Effects = ()

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if not self.prop_kind and (self.trigger or self.effects or self.stops or self.height or self.hp):
            raise Unreadable(say("A prop that is described here needs its kind, such as Terrain."))
        if (self.fill or self.in_area) and self.on_edges:
            raise Unreadable(say("A prop fills an area or stands on edges, but not both."))
        return self


class ChangeProp(Effect):
    """For the props that are targeted, in the action's area, or in sight `within` so many squares."""

    change_prop: Annotated[Literal["stop", "reveal", "analyze"], one_of("stop", "reveal", "analyze")]
    # Only those with one of these names, tags or kinds.
    named: Tags = ()
    within: Count | None = None
    # What comes off their Analyze and Disable Difficulties.
    easier: Count = 0
    # A stopped prop then works again.
    until: PropTime = ""


class Detect(Ongoing):
    """The bearer finds Concealed props and Hidden Gimmicks with one of these tags just by seeing them."""

    detect: Tags
