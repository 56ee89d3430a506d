"""Ongoing effects that change the bearer or its actions."""

from engine.core.reading import Label
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.effects.base import Ongoing
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.vocabulary import (
    DamageTypeField,
    Stat,
    Tags,
)


class Modify(Ongoing):
    modify: Stat
    by: Formula
    set: bool = False
    # Of a Hate cost: the user may forgo it, so as to draw more Hate.
    optional: bool = False


class BonusDamage(Ongoing):
    bonus_damage: Formula


class ReduceDamage(Ongoing):
    reduce_damage: Formula


class Retarget(Ongoing):
    retarget: Target
    # The area is the squares of the prop of this name that the bearer has placed. With no such prop, nothing changes.
    over: Label = ""
    # Only those who have shared a square with the bearer in this process can be its targets.
    passed: bool = False


class ChangeDamageType(Ongoing):
    damage_type: DamageTypeField


class ActionTag(Ongoing):
    action_tag: Tags


class UnitTag(Ongoing):
    tag: Tags


class Immune(Ongoing):
    """To statuses, groups of them, damage with a tag, props with a tag, "Hinder", "Forced Movement", "Hate Damage"."""

    immune: Tags


class Forbid(Ongoing):
    """Actions by their name, tag or timing; also "Hinder" and "Fate"."""

    forbid: Tags
