"""Every number that a d20 is rolled with or against, and each penalty on it."""

from collections.abc import Iterator

from engine.core.words import say
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import PARTS
from engine.rulesets.speedy.model.conditions import CONDITIONS, DOWN
from engine.rulesets.speedy.model.health import has
from engine.rulesets.speedy.model.stat_block import (
    ATTACKS,
    DEFENCES,
    FIGURES,
    MAJOR,
    MINOR,
    SAVES,
    SKILLS,
    STANDARD,
    Modifier,
)
from engine.rulesets.speedy.model.units import SIZES, Ability, Attack, Unit

_SIZE_BONUS = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))


def _abilities(unit: Unit, figure: str) -> tuple[Ability, ...]:
    if figure == "concentration":
        return (unit.casts_with if unit.caster_level else "constitution",)
    return FIGURES[figure].abilities


def base(unit: Unit, figure: str) -> int:
    """The figure of the unit when unhurt."""
    if figure in unit.totals:
        return unit.totals[figure]
    size = _SIZE_BONUS[unit.size]
    rest = {
        "ac": 10 + unit.armour + size,
        "touch_ac": 10 + size,
        "cmd": 10 + unit.bab - size,
        "cmb": unit.bab - size,
        "melee": unit.bab + size,
        "ranged": unit.bab + size,
        "concentration": unit.caster_level or unit.hd,
    }
    return rest.get(figure, 0) + sum(unit.modifier(ability) for ability in _abilities(unit, figure))


def _from_injuries(unit: Unit, figure: str, unlisted: int) -> Iterator[Modifier]:
    # A region, whether it must be crippled, the figures that suffer, and by how much.
    table = (
        ("eye", False, (*ATTACKS, "perception"), unlisted),
        ("head", False, (*ATTACKS, "cmd", "reflex", "will"), MINOR),
        ("arm", True, ("cmb", "cmd"), MAJOR),
        ("hand", True, ("cmb", "cmd"), MINOR),
        ("leg", False, ("acrobatics", "stealth"), MAJOR),
        ("foot", False, ("ac", "touch_ac"), unlisted),
    )
    for region, badly, figures, penalty in table:
        if figure in figures:
            yield from ((PARTS[part], penalty) for part in unit.hurt(region, badly=badly))


def _from_conditions(unit: Unit, figure: str) -> Iterator[Modifier]:
    checks = (*ATTACKS, *SAVES, *SKILLS, "initiative", "stabilise")
    table = (
        ("shaken", checks, STANDARD),
        ("negative level", (*checks, "cmd"), MINOR),
        ("stunned", ("ac", "touch_ac"), STANDARD),
        ("blinded", ("ac", "touch_ac"), STANDARD),
        ("blinded", ("acrobatics", "stealth"), MAJOR),
        ("prone", ("melee", "cmb"), MAJOR),
    )
    yield from ((CONDITIONS[name][0], by) for name, figures, by in table if figure in figures and has(unit, name))
    if figure in DEFENCES and has(unit, "stunned", "blinded", *DOWN):
        dexterity = unit.modifier("dexterity") + health.ability_penalty(unit, "dexterity")
        yield say("No Dex bonus"), -max(0, dexterity)
    if figure not in DEFENCES and unit.place.demoralised:
        yield say("Demoralised"), STANDARD


def modifiers(unit: Unit, figure: str, unlisted: int) -> list[Modifier]:
    """`unlisted` is the penalty of the injuries for which the rules give no figure."""
    damage = sum(health.ability_penalty(unit, ability) for ability in _abilities(unit, figure))
    found = (*_from_injuries(unit, figure, unlisted), *_from_conditions(unit, figure), (say("Ability damage"), damage))
    return [modifier for modifier in found if modifier[1]]


def total(unit: Unit, figure: str, unlisted: int) -> int:
    return base(unit, figure) + sum(amount for _, amount in modifiers(unit, figure, unlisted))


def sides_used(unit: Unit, attack: Attack) -> tuple[str, ...]:
    return ((), (unit.main_hand,), ("left", "right"))[attack.hands]


def wielding(unit: Unit, attack: Attack) -> list[Modifier]:
    """What this attack adds to the wielder's figure: its own bonus, and the arms that hold a weapon."""
    own = 0 if attack.bonus is None else attack.bonus - base(unit, attack.kind)
    arms = [f"{side} arm" for side in sides_used(unit, attack)] if attack.spell_level is None else []
    return [(attack.title, own), *((PARTS[arm], MAJOR) for arm in arms if arm in unit.injuries)]


def attack_bonus(unit: Unit, attack: Attack, unlisted: int) -> int:
    return total(unit, attack.kind, unlisted) + sum(amount for _, amount in wielding(unit, attack))
