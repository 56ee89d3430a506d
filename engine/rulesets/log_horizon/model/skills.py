"""A skill: its data block, its effects, and what a builder or an importer keeps about it."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from engine.core.looks import Glyph
from engine.core.reading import Count, Label, Text, one_of
from engine.rulesets.log_horizon.model.block import Check, Cost, Limit, Range, Target
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition, Rider
from engine.rulesets.log_horizon.model.effects import (
    AlsoAt,
    Choose,
    Damage,
    Effect,
    Effects,
    Lend,
    Manual,
    UseAction,
    every_effect,
)
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.origins import Origin
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, HappeningField, Tags, TimingField, key, keys

Automation = Annotated[Literal["full", "partial", "manual"], one_of("full", "partial", "manual")]
Category = Annotated[Literal["", "combat", "general", "basic"], one_of("", "combat", "general", "basic")]
_ALL_IN_SIGHT = Target.parse("Wide 20 (All)")


class Entry(Record):
    """What every skill, item, prop and prefix has. `source` keys an import, and `edited` shields it from the next."""

    name: Label = ""
    text: Text = ""
    glyph: Glyph = ""
    tags: Tags = ()
    effects: Effects = ()
    # Whether its lasting effects add to those of its own name. Unsaid, see `rules.queries.stacking.stacks`.
    stacks: bool | None = None
    automation: Automation | None = None
    source: Annotated[Text, Field(max_length=200)] = ""
    edited: bool = False
    origin: Origin | None = None
    meta: Annotated[dict[Label, Text], Field(max_length=32)] = {}  # noqa: RUF012

    @property
    def automated(self) -> str:
        """The stated `automation`, or else what its effects show."""
        manual = [isinstance(effect, Manual) for effect in every_effect(self.effects)]
        return self.automation or ("full" if not any(manual) else "manual" if all(manual) else "partial")


class Skill(Entry):
    timing: TimingField = "Major"
    check: Check = Check()
    target: Target = Target()
    range: Range = Range()
    cost: Cost = Cost()
    limit: Limit = Limit()
    # The user picks one of these words, or with "Skill: Harmony" one of its skills. Effects call it Chosen.
    choose: Tags = ()
    # It can be used, or if Constant is in effect, only while this holds.
    requires: Condition = ALWAYS
    # While this holds, its user cannot pass when it is offered.
    compulsory: Condition = ALWAYS
    # Who can be its target.
    only: Condition = ALWAYS
    # Which items can pay its cost. `Action:` asks about using the item.
    item_only: Condition = ALWAYS
    # For a Refer or an After Damage skill: it is offered when this happens to its user.
    on: HappeningField | None = None
    # It answers what happens to anyone of whom this holds, and is aimed at that one or with `culprit` the other party.
    watch: Condition = ALWAYS
    culprit: bool = False
    # Exempt from the rule against using one action twice in a process.
    repeatable: bool = False

    # The name of the basic action that it is another printing of. Everyone has that, so it adds no action.
    stands_for: Label = ""

    category: Category = ""
    max_rank: Count = 1
    # The classes, archetypes or races that may learn it. Empty means anyone.
    learners: Tags = ()
    # The least Character Rank that may learn it.
    min_rank: Count = 0
    # The name of the skill that it takes over from at `min_rank`. It then answers to that name too.
    replaces: Label = ""
    # To learn it, a character needs a skill of one of these names, or to be Male or Female.
    needs: Tags = ()
    # Its learners start with it.
    starting: bool = False

    @cached_property
    def is_attack(self) -> bool:
        damaging = any(isinstance(effect, Damage) and effect.to != "self" for effect in self.effects)
        return self.check.dodged or damaging or any(tag in ATTACK_TAGS for tag in self.tags)

    @cached_property
    def searches(self) -> bool:
        """As Detect Unusual does: its targets are whatever is Hidden or Concealed in sight."""
        return self.check.against == "detection" and self.target == _ALL_IN_SIGHT

    @cached_property
    def optional_riders(self) -> tuple[Rider, ...]:
        riders = (rider for effect in self.effects for rider in declared_riders(effect))
        chosen = keys(self.choose)
        return tuple(dict.fromkeys(rider for rider in riders if key(rider.word) not in chosen))

    @cached_property
    def leaves_a_choice(self) -> bool:
        """Besides its targets."""
        pays_an_item = any(price.resource == "Item" for price in self.cost.prices)
        return bool(self.optional_riders or self.choose or self.cost.variable or pays_an_item)


def declared_riders(effect: Effect) -> list[Rider]:
    """The optional riders, of it and of those within it, that are taken as its action is declared."""
    if isinstance(effect, AlsoAt):
        return []
    riders = [*effect.when.riders(), *(effect.only.riders() if isinstance(effect, UseAction) else ())]
    # Those of a lent skill are taken when that one is used.
    for inner in () if isinstance(effect, Lend) else effect.__dict__.get("effects", ()):
        riders += (one for one in declared_riders(inner) if one.name != "Choice" or not isinstance(effect, Choose))
    return [rider for rider in riders if rider.optional]
