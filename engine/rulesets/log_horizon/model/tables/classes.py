"""The twelve classes and the eight races."""

from dataclasses import dataclass, replace

STATS = ("STR", "DEX", "POW", "INT")
WARRIOR, HEALER, WEAPON_MASTER, MAGE = ARCHETYPES = ("Warrior", "Healer", "Weapon Master", "Mage")

# In the order of STATS.
BaseStats = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class MainClass:
    name: str
    archetype: str
    stats: BaseStats
    hp: int
    hp_per_rank: int
    glyph: str


@dataclass(frozen=True, slots=True)
class Race:
    name: str
    stats: BaseStats
    hp: int
    fate: int
    # How many different base stats the player raises by one.
    free_points: int = 0


CLASSES = {
    main_class.name: main_class
    for main_class in (
        MainClass("Guardian", WARRIOR, (4, 2, 1, 3), 50, 8, "checked-shield"),
        MainClass("Samurai", WARRIOR, (4, 2, 2, 2), 50, 8, "samurai-helmet"),
        MainClass("Monk", WARRIOR, (4, 4, 2, 0), 55, 9, "fist"),
        MainClass("Cleric", HEALER, (3, 0, 4, 3), 40, 6, "flanged-mace"),
        MainClass("Druid", HEALER, (2, 1, 4, 3), 35, 5, "oak-leaf"),
        MainClass("Kannagi", HEALER, (1, 3, 4, 2), 40, 5, "shinto-shrine"),
        MainClass("Assassin", WEAPON_MASTER, (2, 4, 3, 1), 40, 5, "hooded-assassin"),
        MainClass("Swashbuckler", WEAPON_MASTER, (3, 4, 2, 1), 40, 6, "crossed-sabres"),
        MainClass("Bard", WEAPON_MASTER, (2, 4, 2, 2), 40, 5, "lyre"),
        MainClass("Sorcerer", MAGE, (0, 3, 3, 4), 35, 4, "wizard-staff"),
        MainClass("Summoner", MAGE, (1, 3, 3, 4), 35, 5, "magic-portal"),
        MainClass("Enchanter", MAGE, (2, 2, 2, 4), 35, 4, "magic-swirl"),
    )
}

RACES = {
    race.name: race
    for race in (
        Race("Human", (0, 0, 0, 0), 8, 1, free_points=2),
        Race("Elf", (0, 1, 1, 0), 8, 1),
        Race("Dwarf", (1, 0, 1, 0), 16, 0),
        Race("Half-Alv", (0, 1, 0, 1), 8, 1),
        Race("Werecat", (1, 1, 0, 0), 8, 1),
        Race("Wolf Fang", (2, 0, 0, 0), 16, 0),
        Race("Fox Tail", (0, 0, 1, 1), 8, 1),
        Race("Race of Ritual", (0, 0, 0, 2), 0, 2),
    )
}

_LIGHT = ("Light", "Light Armor")
_MEDIUM = (*_LIGHT, "Medium Armor")
_HEAVY = (*_MEDIUM, "Heavy Armor")
# Our own guess at which weapons and armour suit each class. It only ever warns, and the GM can change it.
EQUIPPABLE: dict[str, tuple[str, ...]] = {
    "Guardian": ("Blade", "Spear", "Hafted", "Throwing", "Shield", *_HEAVY),
    "Samurai": ("Blade", "Katana", "Spear", "Bow", *_HEAVY),
    "Monk": ("Martial Arts", "Staff", "Throwing", *_MEDIUM),
    "Cleric": ("Blade", "Hafted", "Staff", "Shield", *_HEAVY),
    "Druid": ("Spear", "Hafted", "Staff", "Whip", "Shield", *_MEDIUM),
    "Kannagi": ("Katana", "Spear", "Staff", "Bow", "Whip", *_MEDIUM),
    "Assassin": ("Blade", "Katana", "Spear", "Hafted", "Bow", "Throwing", "Whip", *_MEDIUM),
    "Swashbuckler": ("Blade", "Katana", "Hafted", "Throwing", "Whip", *_MEDIUM),
    "Bard": ("Blade", "Spear", "Bow", "Throwing", "Whip", *_MEDIUM),
    "Sorcerer": ("Staff", *_LIGHT),
    "Summoner": ("Staff", "Whip", *_LIGHT),
    "Enchanter": ("Staff", "Throwing", *_LIGHT),
}


def main_class(name: str, summoner_stats: BaseStats) -> MainClass:
    """The two readings differ on the Summoner alone."""
    found = CLASSES[name]
    return replace(found, stats=summoner_stats) if name == "Summoner" else found
