"""Hit points and conditions. What an injury causes is worked out here and never stored, so surgery undoes it."""

from engine.core.memo import per_table
from engine.rulesets.speedy.model.body import VITAL
from engine.rulesets.speedy.model.conditions import DOWN
from engine.rulesets.speedy.model.units import ABILITIES, Ability, Unit


def ability_damage(unit: Unit, ability: Ability) -> int:
    damage = unit.ability_damage.get(ability, 0)
    if ability == "constitution":
        return damage + len(unit.hurt("chest")) + 4 * len(unit.hurt("neck", badly=True))
    return damage + (len(unit.hurt("stomach")) if ability in ("strength", "dexterity") else 0)


def ability_penalty(unit: Unit, ability: Ability) -> int:
    return -(ability_damage(unit, ability) // 2)


def negative_levels(unit: Unit) -> int:
    return len(unit.hurt("head", badly=True))


def max_hp(unit: Unit) -> int:
    return max(1, unit.hp - 5 * negative_levels(unit) + unit.hd * ability_penalty(unit, "constitution"))


def hp(unit: Unit) -> int:
    return max_hp(unit) - unit.wounds


def _is_dead(unit: Unit) -> bool:
    constitution = unit.score("constitution")
    return (
        "dead" in unit.conditions
        or hp(unit) <= -constitution
        or ability_damage(unit, "constitution") >= constitution
        or any(unit.injuries.get(part) == "severed" for part in VITAL)
    )


@per_table
def conditions(unit: Unit) -> frozenset[str]:
    if _is_dead(unit):
        return frozenset(("dead",))
    left = hp(unit)
    drained = any(ability_damage(unit, ability) >= unit.score(ability) for ability in ABILITIES)
    derived = {
        "blinded": bool(unit.hurt("eye", badly=True)),
        "staggered": bool(unit.hurt("chest", badly=True)) or unit.nonlethal == left > 0,
        "nauseated": bool(unit.hurt("stomach", "abdomen", badly=True)),
        "negative level": negative_levels(unit) > 0,
        "disabled": left == 0,
        "dying": left < 0 and "stable" not in unit.conditions,
        "unconscious": drained or unit.nonlethal > left >= 0,
    }
    stored = {name for name in unit.conditions if name != "stable" or left < 0}
    return frozenset(stored | {name for name, holds in derived.items() if holds})


def has(unit: Unit, *names: str) -> bool:
    return not conditions(unit).isdisjoint(names)


def is_down(unit: Unit) -> bool:
    return has(unit, *DOWN)


def in_the_fight(unit: Unit) -> bool:
    return not unit.place.fled and not is_down(unit)


def can_act(unit: Unit) -> bool:
    return in_the_fight(unit) and not unit.place.winded and not has(unit, "stunned", "dazed")


def is_bloodied(unit: Unit, percent: int) -> bool:
    return 100 * hp(unit) <= percent * max_hp(unit) or has(unit, "dead")


def speed(unit: Unit) -> int:
    slowed = unit.hurt("leg", "foot", badly=True) or has(unit, "disabled", "blinded")
    return unit.speed // 2 if slowed else unit.speed
