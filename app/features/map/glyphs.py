"""The glyph picker's shelves. A search looks through every vendored glyph; each one shown costs a request."""

from typing import NamedTuple

from app.rendering.renderer import glyph_names
from engine.core.reading import fold
from engine.core.words import Wording, say

MOST_FOUND = 60


class Shelf(NamedTuple):
    label: Wording
    names: str


SHELVES = {
    "people": Shelf(
        say("People"),
        """visored-helm black-knight-helm brutal-helm viking-helmet spartan-helmet samurai-helmet barbarian swordman
        swordwoman pikeman archer bowman ninja-head ninja-mask rogue robber bandit hood cowled hooded-assassin
        hooded-figure cultist executioner-hood wizard-face witch-face warlock-hood pointy-hat monk-face nun-face
        woman-elf-face elf-helmet dwarf-face dwarf-helmet dwarf-king king queen-crown pirate-captain robin-hood-hat
        jester-hat plague-doctor-profile farmer miner blacksmith cook""",
    ),
    "monsters": Shelf(
        say("Monsters"),
        """goblin-head orc-head ogre troll cyclops minotaur centaur lizardman fish-monster harpy medusa-head werewolf
        slime mimic-chest gargoyle golem-head rock-golem ice-golem robot-golem evil-tree carnivorous-plant eyeball
        skeleton shambling-zombie mummy-head ghost spectre grim-reaper crowned-skull vampire-dracula female-vampire imp
        oni daemon-skull djinn ifrit fairy mermaid dragon-head spiked-dragon-head wyvern hydra sea-serpent
        kraken-tentacle""",
    ),
    "beasts": Shelf(
        say("Beasts"),
        """wolf-head fox-head cat sitting-dog bear-head boar lion tiger-head horse-head unicorn pegasus griffin-symbol
        stag-head bull ram-profile rabbit rat bat monkey gorilla elephant frog turtle snake cobra croc-jaws shark-jaws
        giant-squid crab scorpion spider-face ant wasp-sting praying-mantis scarab-beetle centipede worm-mouth owl raven
        eagle-head chicken""",
    ),
    "arms": Shelf(
        say("Arms and magic"),
        """broadsword katana stiletto crossed-swords battle-axe warhammer mace-head flail halberd spear-hook trident
        scythe whip fist bow-arrow crossbow shuriken shield checked-shield magic-shield wizard-staff crescent-staff
        spell-book crystal-ball magic-swirl fireball frostfire lightning-arc healing holy-symbol ankh round-potion
        poison-bottle lyre harp flute""",
    ),
}


def glyphs_for(shelf: str, search: str) -> list[str]:
    if search:
        return sorted(name for name in glyph_names() if fold(search) in fold(name))[:MOST_FOUND]
    return SHELVES[shelf].names.split()
