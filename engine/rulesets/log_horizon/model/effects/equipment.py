"""Effects on what a character holds, wears and carries."""

from typing import Literal

from engine.rulesets.log_horizon.model.effects.base import Effect, Ongoing
from engine.rulesets.log_horizon.model.formulas import ZERO, Formula
from engine.rulesets.log_horizon.model.vocabulary import Tags


class Refit(Ongoing):
    """Rewrites the first equipped item that answers to any of the words. Its numbers are added, or with `set` set."""

    refit: Tags
    item_tags: Tags = ()
    attack: Formula | None = None
    magic: Formula | None = None
    range: Formula | None = None
    physical_defense: Formula | None = None
    magic_defense: Formula | None = None
    set: bool = False
    # It becomes the main weapon, and with `from_inventory` it is one that is only carried.
    wield: bool = False
    from_inventory: bool = False
    # Only an item from this rank up to the bearer's own.
    least_rank: Formula | None = None


class Equip(Ongoing):
    """The bearer may equip items with these tags, up to `above` ranks over its own, and with `in_hand` in a hand."""

    equip: Tags
    above: Formula = ZERO
    in_hand: bool = False
    # It lifts only the limit on their rank, and not that of the bearer's class.
    rank_only: bool = False


class Pouch(Ongoing):
    """Inventory slots that hold only items with these tags."""

    pouch: Tags
    slots: Formula = ZERO
    # What is in them is never lost to Exhaustion.
    safe: bool = False


class SwapHands(Effect):
    """The other weapon becomes the main one."""

    swap_hands: Literal[True]


class LoseItem(Effect):
    """The recipient picks one item of its inventory with any of these tags or names, and loses it."""

    lose_item: Tags
