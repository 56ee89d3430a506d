"""The ongoing effects that a character has of itself: from its equipment and its skills."""

from collections.abc import Iterator
from functools import lru_cache

from engine.core.words import term
from engine.core.work import Exhausted, spend
from engine.rulesets.log_horizon.model.effects import ActionTag, Effect, GiveStatus, Immune, Modify, Ongoing
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import Reading, State
from engine.rulesets.log_horizon.model.statuses import StatusFormula
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.hands import empty_handed, magic_focus
from engine.rulesets.log_horizon.rules.queries.stacking import stacks

_ITEM_NUMBERS = ("accuracy", "initiative", "physical_defense", "magic_defense", "inventory_slots")
UNARMED = "Unarmed"


def equipped(state: State, unit: Unit) -> list[Item]:
    return [state.items[item] for item in unit.equipment]


def prefix_works(reading: Reading, rank: int, item: Item) -> bool:
    return not item.prefix or rank - item.rank <= reading.prefix_gap


@lru_cache(1024)
def _modify(stat: str, amount: int | str, set_to: bool) -> Modify:
    return Modify(modify=stat, by=Formula.of(amount), set=set_to)


def _bonus(unit: str, source: str, stat: str, amount: int | str, set_to: bool = False) -> Iterator[Lasting]:
    if amount or set_to:
        yield Lasting(_modify(stat, amount, set_to), source, unit)


def _from_equipment(
    unit: str, rank: int, needs_equipment: bool, items: list[Item], reading: Reading
) -> Iterator[Lasting]:
    weapons = [item for item in items if item.is_weapon]
    focus = magic_focus(items)
    if weapons:
        yield from _bonus(unit, weapons[0].name, "attack", weapons[0].attack)
        yield from _bonus(unit, weapons[0].name, "weapon_range", weapons[0].range, set_to=True)
    elif needs_equipment and empty_handed(items):
        yield from _bonus(unit, UNARMED, "attack", "STR")
    if focus:
        yield from _bonus(unit, focus.name, "magic", focus.magic)
    elif needs_equipment and empty_handed(items):
        yield from _bonus(unit, UNARMED, "magic", "INT")
    if len(weapons) > 1:
        yield Lasting(GiveStatus(status=StatusFormula("Dual Wielding")), weapons[1].name, unit)
    for item in items:
        for stat in _ITEM_NUMBERS if item.is_weapon else (*_ITEM_NUMBERS, "attack"):
            yield from _bonus(unit, item.name, stat, getattr(item, stat))
    for place, item in enumerate(items):
        _charge(item)
        earlier = items[:place]
        if prefix_works(reading, rank, item) and (stacks(item) or all(other.name != item.name for other in earlier)):
            # A weapon lends its tags only to the blows that are struck with it.
            idle = ActionTag if item.is_weapon and any(other.is_weapon for other in earlier) else ()
            held = (effect for effect in item.effects if isinstance(effect, Ongoing) and not isinstance(effect, idle))
            yield from (Lasting(effect, item.name, unit, alone=not stacks(item)) for effect in held)


def _charge(entry: Skill | Item) -> None:
    try:
        spend(1 + 3 * len(entry.effects))
    except Exhausted as exhausted:
        exhausted.blame(term(entry.name), public=False)
        raise


def innate_passives(
    unit: str,
    rank: int,
    needs_equipment: bool,
    equipment: tuple[str, ...],
    learnt: tuple[tuple[str, int], ...],
    skills: dict[str, Skill],
    items: dict[str, Item],
    reading: Reading,
) -> tuple[Lasting, ...]:
    found = list(_from_equipment(unit, rank, needs_equipment, [items[item] for item in equipment], reading))
    for skill_id, skill_rank in learnt:
        skill = skills[skill_id]
        _charge(skill)
        style, alone = "Style" if "Style" in skill.tags else "", not stacks(skill)
        for effect in (effect for effect in skill.effects if isinstance(effect, Ongoing)):
            bonus = effect.when.mentions("Bonus")
            # A Style that is used at some timing keeps what it always gives under Bonus, and only while it is active.
            if bonus and not (style and skill.timing != "Constant"):
                found.append(Lasting(effect, skill.name, unit, skill_rank, alone=alone))
            elif bonus or skill.timing == "Constant":
                found.append(Lasting(effect, skill.name, unit, skill_rank, "", style, skill.requires, alone=alone))
    return tuple(found)


def radiates(effect: Effect) -> bool:
    return isinstance(effect, Ongoing) and (effect.aura is not None or effect.to in ("party", "allies", "opponents"))


def in_circle(centre: Unit, to: str, unit: Unit) -> bool:
    """Whether the unit is among the centre's party, allies or opponents."""
    if to == "opponents":
        return unit.side != centre.side
    return unit.side == centre.side and to != "attacker" and not (to == "allies" and unit.id == centre.id)


def names_of(prop: Prop) -> tuple[str, ...]:
    """What an immunity may call it."""
    return prop.kind, *prop.tags, *(f"{tag} {kind}" for tag in prop.tags for kind in ("Prop", prop.kind))


def ignores(unit: Unit, held: tuple[Lasting, ...], prop: Prop) -> bool:
    """Flying ignores Terrain, Aquatic ignores Liquid, and an immunity may name a prop's tag or kind."""
    effects = [lasting.effect for lasting in held if not lasting.effect.when.text]
    kept_up = (effect.status.name for effect in effects if isinstance(effect, GiveStatus))
    if prop.kind == "Terrain" and (unit.holds("Flying") or "Flying" in kept_up):
        return True
    immunities = keys(word for e in effects if isinstance(e, Immune) and not e.only for word in e.immune)
    at_home = "Liquid" in prop.tags and "Aquatic" in unit.tags
    return at_home or not immunities.isdisjoint(keys(names_of(prop)))
