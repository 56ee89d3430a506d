"""What is in a character's hands, and the words that an item answers to."""

from engine.rulesets.log_horizon.model.items import SLOTS, Item
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.vocabulary import key, keys

RANGED = ("Ranged Attack", "Bow", "Throwing", "Artillery")
THIS_ITEM = key("This Item")


@per_record
def words_of(item: Item) -> frozenset[str]:
    kinds = []
    if item.is_weapon:
        ranged = any(tag in RANGED for tag in item.tags)
        kinds = ["Weapon", *["Ranged Weapon"] * ranged, *["Melee Weapon"] * ("Melee Attack" in item.tags or not ranged)]
    size = ["One-Handed"] if item.slot == "hand" and item.size == 1 else []
    return keys((item.name, item.slot, *item.tags, *kinds, *size))


def main_weapon(items: list[Item]) -> Item | None:
    return next((item for item in items if item.is_weapon), None)


def in_hand(items: list[Item]) -> list[Item]:
    """The main hand's first: weapons before anything else."""
    return sorted((item for item in items if item.slot == "hand"), key=lambda item: not item.is_weapon)


def free_hands(items: list[Item]) -> int:
    return max(0, SLOTS["hand"] - sum(item.size for item in in_hand(items)))


def magic_focus(items: list[Item]) -> Item | None:
    """The one that gives Magic Power."""
    spare = [item for item in items if item.is_weapon][1:]
    return max((item for item in items if item.magic and item not in spare), key=lambda item: item.magic, default=None)


def empty_handed(items: list[Item]) -> bool:
    """A hand full of anything at all is not unarmed."""
    return all(item.slot != "hand" for item in items)


def share(items: list[Item], stat: str) -> int:
    """What they give to one of the figures that a `refit` can change."""
    weapon = main_weapon(items)
    match stat:
        case "weapon_range":
            return weapon.range if weapon else 0
        case "magic":
            return focus.magic if (focus := magic_focus(items)) else 0
        case "attack":
            return sum(item.attack for item in items if item is weapon or not item.is_weapon)
    return sum(getattr(item, stat) for item in items)


def number(items: list[Item], name: str) -> int:
    """One of the names that a formula has for equipment."""
    weapons = [item for item in items if item.is_weapon]
    match name:
        case "Weapon Attack":
            return weapons[0].attack if weapons else 0
        case "Weapon Magic":
            return weapons[0].magic if weapons else 0
        case "Off Hand Attack":
            return weapons[1].attack if weapons[1:] else 0
        case "Off Hand Range":
            return weapons[1].range if weapons[1:] else 0
        case "Free Hands":
            return free_hands(items)
        case "Encumbrance":
            return -sum(min(0, item.initiative) for item in items)
    shields = [item for item in items if "Shield" in item.tags]
    return max((one.magic_defense if "Magic" in name else one.physical_defense for one in shields), default=0)


NAMES = frozenset(
    (
        "Weapon Attack",
        "Weapon Magic",
        "Off Hand Attack",
        "Off Hand Range",
        "Free Hands",
        "Encumbrance",
        "Shield Defense",
        "Shield Magic Defense",
    )
)
