"""The figures of a stat block, and the three sizes of penalty."""

from typing import NamedTuple, TypeAlias

from engine.core.words import Phrase, Wording, say
from engine.rulesets.speedy.model.units import Ability

MINOR, STANDARD, MAJOR = -1, -2, -4
Modifier: TypeAlias = tuple[Wording, int]


class Figure(NamedTuple):
    name: Phrase
    abilities: tuple[Ability, ...]


FIGURES = {
    "ac": Figure(say("AC"), ("dexterity",)),
    "touch_ac": Figure(say("Touch AC"), ("dexterity",)),
    "cmd": Figure(say("CMD"), ("strength", "dexterity")),
    "cmb": Figure(say("CMB"), ("strength",)),
    "melee": Figure(say("Melee"), ("strength",)),
    "ranged": Figure(say("Ranged"), ("dexterity",)),
    "initiative": Figure(say("Initiative"), ("dexterity",)),
    "fortitude": Figure(say("Fortitude"), ("constitution",)),
    "reflex": Figure(say("Reflex"), ("dexterity",)),
    "will": Figure(say("Will"), ("wisdom",)),
    "concentration": Figure(say("Concentration"), ()),
    "acrobatics": Figure(say("Acrobatics"), ("dexterity",)),
    "stealth": Figure(say("Stealth"), ("dexterity",)),
    "perception": Figure(say("Perception"), ("wisdom",)),
    "heal": Figure(say("Heal"), ("wisdom",)),
    "intimidate": Figure(say("Intimidate"), ("charisma",)),
    "diplomacy": Figure(say("Diplomacy"), ("charisma",)),
    "stabilise": Figure(say("Stabilise"), ("constitution",)),
}
DEFENCES = ("ac", "touch_ac", "cmd")
ATTACKS = ("melee", "ranged", "cmb")
SAVES = ("fortitude", "reflex", "will")
SKILLS = ("acrobatics", "stealth", "perception", "heal", "intimidate", "diplomacy")
PRINTED = tuple(name for name in FIGURES if name != "stabilise")

CHECKS = (*SAVES, *SKILLS, "concentration")
