"""Items. An equipped one adds its numbers and holds its `effects` as a Constant skill would."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from engine.core import limits
from engine.core.reading import Count, Label, Number, Text, one_of
from engine.rulesets.log_horizon.model.block import Difficulty
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.effects import MOST_EFFECTS, Effect, Lend, Manual, every_effect
from engine.rulesets.log_horizon.model.effects.powers import LENT_LINES
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.vocabulary import WEAPON_TYPES, Tags

Slot = Annotated[Literal["", "hand", "armor", "accessory", "bag"], one_of("", "hand", "armor", "accessory", "bag")]
SLOTS = {"hand": 2, "armor": 1, "accessory": 3, "bag": 1}


class Item(Entry):
    # With no slot it cannot be equipped. The tag Two-Handed takes both hands.
    slot: Slot = ""
    rank: Count = 0
    price: Count = 0
    attack: Number = 0
    magic: Number = 0
    accuracy: Number = 0
    initiative: Number = 0
    physical_defense: Number = 0
    magic_defense: Number = 0
    # In squares. 0 is Close.
    range: Count = 0
    inventory_slots: Count = 0
    # It can be equipped only if this holds with it on: "Self: Guardian".
    requires: Condition = ALWAYS
    # What using it does. With the tag Consumable it is used from the inventory, and lost.
    action: Skill | None = None
    # The name of its prefix. Its `effects` then work only within the rank limit.
    prefix: Label = ""
    recipe: Text = ""
    # Until it is appraised, players see only its name.
    analyze: Difficulty = "Auto"

    @cached_property
    def is_weapon(self) -> bool:
        return self.slot == "hand" and (self.attack > 0 or any(tag in WEAPON_TYPES for tag in self.tags))

    @property
    def size(self) -> int:
        return 2 if self.slot == "hand" and "Two-Handed" in self.tags else 1


class Prefix(Entry):
    """Crafting adds its `tags` and `effects` to an item that has one of the tags in `fits`."""

    grade: Count = 1
    fits: Tags = ()
    action: Skill | None = None


def with_prefix(base: Item, prefix: Prefix) -> Item:
    """The rules of both. An item has one action, so if both bring one it lends the base's."""
    effects = (*base.effects, *prefix.effects)
    if prefix.action and (own := base.action):
        lent = Lend(lend=(base.name,)).but(**{line: getattr(own, line) for line in LENT_LINES})
        fits = base.slot and own.effects and not (own.on or own.only or own.choose)
        effects += (lent if fits else Manual(manual=base.text or base.name),)
    return base.but(
        text="\n".join(text for text in (prefix.text, base.text) if text)[: limits.TEXT_LENGTH],
        tags=tuple(dict.fromkeys((*base.tags, *prefix.tags)))[:64],
        effects=effects[:MOST_EFFECTS],
        action=prefix.action or base.action,
        prefix=prefix.name,
        automation=None,
    )


class Drop(Record):
    """A row of an enemy's drop table: the faces `least` to `most` (0: and above) of the roll, or always if `fixed`."""

    name: Label = ""
    least: Count = 1
    most: Count = 0
    fixed: bool = False
    count: Count = 1
    price: Count = 0
    # Its price is rolled as it drops: `per_pip` more for each pip of so many dice.
    dice: Annotated[Count, Field(le=limits.DICE)] = 0
    per_pip: Count = 1
    tags: Tags = ()
    text: Text = ""


def all_effects(entry: Entry) -> list[Effect]:
    """With those of an item's action, and all that are nested."""
    action = entry.action.effects if isinstance(entry, Item) and entry.action else ()
    return every_effect((*entry.effects, *action))
