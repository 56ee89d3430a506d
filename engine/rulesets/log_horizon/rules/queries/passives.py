"""Every ongoing effect that reaches a character: its skills, its equipment, what it was given, auras and props."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.board import Board
from engine.core.copies import replace
from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.effects import Effect, GiveStatus, Immune, Modify, Ongoing
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import Options, Reading, State
from engine.rulesets.log_horizon.model.statuses import StatusFormula
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.memo import by_unit, for_every_unit

_ITEM_NUMBERS = ("accuracy", "initiative", "physical_defense", "magic_defense", "inventory_slots")
UNARMED = "Unarmed"
_NO_BOARD = Board()


class Surroundings(NamedTuple):
    """What reaches units from outside themselves, and the passives of those that have been asked about."""

    auras: tuple[tuple[Unit, Lasting], ...]
    ambient: tuple[Prop, ...]
    known: dict[int, tuple[Unit, tuple[Lasting, ...]]]


def equipped(state: State, unit: Unit) -> list[Item]:
    return [state.items[item] for item in unit.equipment]


def main_weapon(state: State, unit: Unit) -> Item | None:
    return next((item for item in equipped(state, unit) if item.is_weapon), None)


def prefix_works(reading: Reading, unit: Unit, item: Item) -> bool:
    return not item.prefix or unit.rank - item.rank <= reading.prefix_gap


def _bonus(unit: Unit, source: str, stat: str, amount: int | str, set_to: bool = False) -> Iterator[Lasting]:
    if amount or set_to:
        yield Lasting(Modify(modify=stat, by=Formula.of(amount), set=set_to), source, unit.id)


def _from_equipment(unit: Unit, items: list[Item], reading: Reading) -> Iterator[Lasting]:
    weapons = [item for item in items if item.is_weapon]
    focus = max((item for item in items if item not in weapons[1:]), key=lambda item: item.magic, default=None)
    if weapons:
        yield from _bonus(unit, weapons[0].name, "attack", weapons[0].attack)
        yield from _bonus(unit, weapons[0].name, "weapon_range", weapons[0].range, set_to=True)
    elif unit.needs_equipment:
        yield from _bonus(unit, UNARMED, "attack", "STR")
    if focus and focus.magic:
        yield from _bonus(unit, focus.name, "magic", focus.magic)
    elif unit.needs_equipment and not weapons:
        yield from _bonus(unit, UNARMED, "magic", "INT")
    if len(weapons) > 1:
        yield Lasting(GiveStatus(status=StatusFormula("Dual Wielding")), weapons[1].name, unit.id)
    for item in items:
        for stat in _ITEM_NUMBERS if item.is_weapon else (*_ITEM_NUMBERS, "attack"):
            yield from _bonus(unit, item.name, stat, getattr(item, stat))
    for item in {item.name: item for item in items if prefix_works(reading, unit, item)}.values():
        yield from (Lasting(effect, item.name, unit.id) for effect in item.effects if isinstance(effect, Ongoing))


@by_unit
def _own(state: State, unit: Unit) -> tuple[Lasting, ...]:
    found = list(_from_equipment(unit, equipped(state, unit), state.reading))
    for skill_id, rank in unit.skills:
        skill = state.skills[skill_id]
        style = "Style" if "Style" in skill.tags else ""
        for effect in (effect for effect in skill.effects if isinstance(effect, Ongoing)):
            if effect.when.mentions("Bonus"):
                found.append(Lasting(effect, skill.name, unit.id, rank))
            elif skill.timing == "Constant":
                found.append(Lasting(effect, skill.name, unit.id, rank, "", style, skill.requires))
    return (*found, *unit.lasting)


def radiates(effect: Effect) -> bool:
    return isinstance(effect, Ongoing) and (effect.aura is not None or effect.to in ("party", "allies", "opponents"))


@by_unit
def own_passives(state: State, unit: Unit) -> tuple[Lasting, ...]:
    return tuple(lasting for lasting in _own(state, unit) if not radiates(lasting.effect))


def _radiated(state: State, unit: Unit) -> tuple[Lasting, ...]:
    return tuple(lasting for lasting in _own(state, unit) if radiates(lasting.effect)) if unit.standing else ()


def in_circle(centre: Unit, to: str, unit: Unit) -> bool:
    """Whether the unit is among the centre's party, allies or opponents."""
    if to == "opponents":
        return unit.side != centre.side
    return unit.side == centre.side and not (to == "allies" and unit.id == centre.id)


def _reaches(centre: Unit, effect: Effect, unit: Unit) -> bool:
    assert isinstance(effect, Ongoing)
    near = effect.aura is None or bool(centre.at and unit.at and centre.at.distance(unit.at) <= effect.aura)
    return near and in_circle(centre, effect.to, unit)


def names_of(prop: Prop) -> tuple[str, ...]:
    """What an immunity may call it."""
    return prop.kind, *prop.tags, *(f"{tag} Prop" for tag in prop.tags)


def ignores(unit: Unit, held: tuple[Lasting, ...], prop: Prop) -> bool:
    """Flying ignores Terrain, Aquatic ignores Liquid, and an immunity may name a prop's tag or kind."""
    effects = [lasting.effect for lasting in held if not lasting.effect.when]
    kept_up = (effect.status.name for effect in effects if isinstance(effect, GiveStatus))
    if prop.kind == "Terrain" and (unit.holds("Flying") or "Flying" in kept_up):
        return True
    immunities = keys(word for e in effects if isinstance(e, Immune) and not e.only for word in e.immune)
    at_home = "Liquid" in prop.tags and "Aquatic" in unit.tags
    return at_home or not immunities.isdisjoint(keys(names_of(prop)))


@per_table
def _darkness(props: dict[str, Prop]) -> tuple[Prop, ...]:
    return tuple(prop for prop in props.values() if "Darkness" in prop.tags and not prop.broken)


def in_the_dark(state: State, unit: Unit) -> bool:
    return any(prop.covers(unit.at) for prop in _darkness(state.props))


@per_table
def _ambient(props: dict[str, Prop]) -> tuple[Prop, ...]:
    return tuple(prop for prop in props.values() if prop.effects and not (prop.trigger or prop.broken))


@per_table
def _surroundings(
    units: dict[str, Unit], skills: dict[str, Skill], items: dict[str, Item], props: dict[str, Prop], options: Options
) -> Surroundings:
    state = State(options, _NO_BOARD, units, skills, items, props)
    # A unit is also weighed alone, in a state with none. That must not make the table's own be worked out again.
    radiated = for_every_unit(_radiated, state) if units else {}
    auras = tuple([(units[name], lasting) for name, held in radiated.items() if held for lasting in held])
    return Surroundings(auras, _ambient(props), {})


def surroundings(state: State) -> Surroundings:
    return _surroundings(state.units, state.skills, state.items, state.props, state.options)


def passives(state: State, unit: Unit) -> tuple[Lasting, ...]:
    """Their conditions are not yet tested."""
    auras, ambient, known = surroundings(state)
    if not (auras or ambient):
        return own_passives(state, unit)
    if id(unit) not in known:
        known[id(unit)] = unit, _with_surroundings(own_passives(state, unit), unit, auras, ambient)
    return known[id(unit)][1]


def _with_surroundings(
    own: tuple[Lasting, ...], unit: Unit, auras: tuple[tuple[Unit, Lasting], ...], ambient: tuple[Prop, ...]
) -> tuple[Lasting, ...]:
    held = own
    for centre, lasting in auras:
        if _reaches(centre, lasting.effect, unit):
            held += (lasting if lasting.giver else replace(lasting, giver=centre.id),)
    for prop in ambient:
        if prop.covers(unit.at) and not ignores(unit, held, prop):
            effects = (effect for effect in prop.effects if isinstance(effect, Ongoing))
            held += tuple(Lasting(effect, prop.name, rank=prop.rank) for effect in effects)
    if held is own:
        return own
    # Two sources of one name do not stack.
    givers = {lasting.source: lasting.giver for lasting in reversed(held)}
    return tuple(lasting for lasting in held if givers[lasting.source] == lasting.giver)
