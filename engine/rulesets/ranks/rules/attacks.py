"""Which attacks a character can make, how many, and on whom."""

from collections.abc import Iterator, Sequence

from engine.core.errors import Illegal, Refusal
from engine.core.reading import fold
from engine.core.words import say
from engine.rulesets.ranks.model.chart import FEEBLE, shifted
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import KINDS, Attack, Kind, Unit
from engine.rulesets.ranks.rules.turns import turn_objections


def chosen_attack(unit: Unit, kind: Kind | None, name: str) -> Attack:
    if not name:
        return Attack(kind or "melee")
    for attack in unit.attacks:
        if fold(attack.name) == fold(name) and kind in (None, attack.kind):
            return attack
    raise Refusal("unknown_attack", say("{unit} has no such attack as “{name}”.", unit=unit.label, name=name))


def arsenal(unit: Unit) -> list[Attack]:
    """Those on the sheet that a command can name, then the plain one of each kind."""
    named = dict.fromkeys(chosen_attack(unit, attack.kind, attack.name) for attack in unit.attacks)
    return [*named, *map(Attack, KINDS)]


def most_attacks(unit: Unit, attack: Attack) -> int:
    if attack.kind == "magic" or attack.rolled not in ("fighting", "agility"):
        return 1
    return max(1, unit.rank(attack.rolled) - FEEBLE)


def ranks_rolled(unit: Unit, attack: Attack, count: int) -> list[int]:
    rank = unit.rank(attack.rolled)
    return [rank] if count == 1 else [shifted(rank, -nth) for nth in range(1, count + 1)]


def attacker_objections(state: State, unit: Unit, attack: Attack) -> Iterator[Refusal]:
    if state.is_out(unit):
        yield Refusal("out", say("{unit} is out of the fight.", unit=unit.label))
    yield from turn_objections(state, unit)
    if unit.attacked and state.active == unit.id:
        yield Illegal("already_attacked", say("{unit} has attacked this turn.", unit=unit.label))
    if attack.kind == "melee" and unit.distant:
        yield Illegal("out_of_range", say("{unit} is out of melee range.", unit=unit.label))


def target_objections(state: State, unit: Unit, attack: Attack, target: Unit) -> Iterator[Refusal]:
    if target.id == unit.id:
        yield Refusal("self_target", say("Nobody can attack themselves."))
    if state.is_out(target):
        yield Refusal("out", say("{unit} is out of the fight.", unit=target.label))
    if attack.kind == "melee" and target.distant:
        yield Illegal("out_of_range", say("{unit} is out of melee range.", unit=target.label))


def in_reach(state: State, unit: Unit, attack: Attack) -> list[Unit]:
    """Opponents first."""
    units = (other for other in state.units.values() if not any(target_objections(state, unit, attack, other)))
    return sorted(units, key=lambda other: other.side == unit.side)


def objections(state: State, unit: Unit, attack: Attack, targets: Sequence[Unit], count: int) -> Iterator[Refusal]:
    yield from attacker_objections(state, unit, attack)
    if not targets:
        yield Refusal("no_target", say("Choose a target."))
    if len(targets) > count:
        yield Refusal("invalid", say("There are more targets than attacks."))
    for target in dict.fromkeys(targets):
        yield from target_objections(state, unit, attack, target)
    if count > 1 and (attack.kind == "magic" or attack.rolled not in ("fighting", "agility")):
        yield Illegal("single_attack", say("Only Fighting and Agility allow more than one attack."))
    elif count > most_attacks(unit, attack):
        yield Illegal("too_many_attacks", say("That many attacks would go below Feeble."))
