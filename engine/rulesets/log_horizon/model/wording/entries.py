"""The words for the slots and figures of an item, and the triggers of a prop."""

from engine.core.words import Wording, say, series, term

SLOT_NAMES = {"hand": say("Hands"), "armor": say("Armor"), "accessory": say("Accessories"), "bag": say("Bag")}
ITEM_FIGURES = ("attack", "magic", "accuracy", "initiative", "physical_defense", "magic_defense", "inventory_slots")


def trigger(name: str) -> Wording:
    return series(*map(term, name.split(": ")), separator=": ")
