"""Hit points and conditions. What an injury causes is worked out here and never stored, so surgery undoes it."""

from engine.core.memo import per_table
from engine.core.words import Phrase, say
from engine.rulesets.speedy.body import VITAL
from engine.rulesets.speedy.model.units import ABILITIES, Ability, Unit

# Each with its name and what it does.
CONDITIONS: dict[str, tuple[Phrase, Phrase]] = {
    "shaken": (say("Shaken"), say("−2 to attacks, saves, skills and ability checks.")),
    "stunned": (say("Stunned"), say("No actions; drops what they hold; −2 AC and no Dex bonus.")),
    "dazed": (say("Dazed"), say("No actions.")),
    "staggered": (say("Staggered"), say("Acts in every second speedy round.")),
    "nauseated": (say("Nauseated"), say("May only Backpedal or take a move action.")),
    "blinded": (say("Blinded"), say("Misses half the time; −2 AC and no Dex bonus; half speed.")),
    "prone": (say("Prone"), say("−4 to melee attacks; AC −4 against melee and +4 against ranged attacks.")),
    "bleed": (say("Bleed"), say("Loses HP every second speedy round, until first aid or healing.")),
    "stable": (say("Stable"), say("Unconscious, but no longer dying.")),
    "unconscious": (say("Unconscious"), say("No actions.")),
    "dead": (say("Dead"), say("No actions.")),
    "disabled": (say("Disabled"), say("At 0 HP: staggered, at half speed, and a standard action costs 1 HP.")),
    "dying": (say("Dying"), say("Below 0 HP: loses 1 HP a round until a Con check succeeds.")),
    "negative level": (say("Negative level"), say("−1 to attacks, CMD, saves and checks, and −5 HP.")),
}
GIVEN = tuple(name for name in CONDITIONS if name not in ("disabled", "dying", "negative level"))
DOWN = frozenset(("dead", "dying", "stable", "unconscious"))
ROUND, MINUTE = 2, 20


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
