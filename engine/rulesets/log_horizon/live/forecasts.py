"""What an action will do to the Hate table, and its exact odds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from engine.rulesets.log_horizon.combat import checks, damage
from engine.rulesets.log_horizon.combat.checks import OWN
from engine.rulesets.log_horizon.combat.hate import hate_top
from engine.rulesets.log_horizon.combat.passives import in_circle
from engine.rulesets.log_horizon.combat.scope import acting, suffering
from engine.rulesets.log_horizon.model.actions import Action, Blow, Roll
from engine.rulesets.log_horizon.model.effects import ChangeHate
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit

# Past this many dice the odds are left out, rather than keep the table waiting.
_MOST_DICE = 40


@dataclass(frozen=True, slots=True)
class HateForecast:
    """Each PC whose Hate changes, with its new value, and who is Top then."""

    changes: tuple[tuple[Unit, int], ...]
    top: tuple[Unit, ...]


def hate_forecast(state: State, action: Action) -> HateForecast:
    """If the action succeeds."""
    hate = {unit.id: unit.hate for unit in state.party if unit.standing and state.fighting}
    hoped = replace(action, blows=tuple(replace(blow, hit=True) for blow in action.blows))
    for effect in (effect for effect in action.skill.effects if isinstance(effect, ChangeHate)):
        for unit_id, blow in _hate_recipients(state, hoped, effect):
            scope = acting(state, hoped, blow)
            if unit_id in hate and scope.holds(effect.when):
                hate[unit_id] = max(0, scope.number(effect.hate) + (0 if effect.set else hate[unit_id]))
    for payer, cost in action.hate_costs:
        hate[payer] = hate.get(payer, 0) + cost
    after = {unit_id: replace(state.units[unit_id], hate=value) for unit_id, value in hate.items()}
    changes = ((state.units[unit_id], value) for unit_id, value in hate.items() if value != state.units[unit_id].hate)
    return HateForecast(tuple(changes), tuple(state.units[unit_id] for unit_id in hate_top(after)))


def _hate_recipients(state: State, action: Action, effect: ChangeHate) -> list[tuple[str, Blow | None]]:
    if effect.to in ("", "target"):
        return [(blow.target, blow) for blow in action.blows if not blow.prop]
    user = state.units[action.user]
    circle = [user] if effect.to == "self" else [unit for unit in state.party if in_circle(user, effect.to, unit)]
    return [(unit.id, None) for unit in circle]


@lru_cache(maxsize=64)
def _throws(dice: int) -> Counter[tuple[int, int, bool]]:
    """How many throws give each sum, number of sixes (2 standing for more), and with or without a 1."""
    if not dice:
        return Counter({(0, 0, False): 1})
    throws: Counter[tuple[int, int, bool]] = Counter()
    for (total, sixes, one), ways in _throws(dice - 1).items():
        for face in range(1, 7):
            throws[total + face, min(2, sixes + (face == 6)), one or face == 1] += ways
    return throws


@lru_cache(maxsize=256)
def _outcomes(amount: Amount, overconfident: bool) -> Counter[Roll]:
    """In how many ways a check comes to each distinct result."""
    found = Counter[Roll]()
    for (total, sixes, one), ways in _throws(amount.dice).items():
        fumble = one and (overconfident or total == amount.dice)
        found[Roll((), total + amount.flat, sixes > 1 and not fumble, fumble)] += ways
    return found


def _taken(state: State, action: Action, blow: Blow, bearer: Unit, rolled: Iterable[int]) -> dict[int, int]:
    """The HP that the bearer would lose to each amount of damage. A die of protection counts as 3."""
    scope = suffering(state, action, blow, bearer)
    protection = sum((amount for _, amount, _ in damage.protections(scope, blow.damage_type)), Amount())
    stopped = protection.flat + checks.FIXED_DIE * protection.dice
    besides = blow.hate_damage + blow.pursuit + blow.weakness - damage.barrier(bearer)
    return {amount: min(bearer.hp, max(0, max(0, amount - stopped) + besides)) for amount in rolled}


def loss(state: State, action: Action, blow: Blow, bearer: Unit) -> int:
    """To a blow whose damage is known."""
    return _taken(state, action, blow, bearer, [blow.damage or 0])[blow.damage or 0]


def _expected_loss(state: State, action: Action, blow: Blow, plan: damage.Planned | None) -> Fraction:
    blow = damage.with_surcharges(state, action, replace(blow, damage_type=plan.type if plan else ""))
    amount = plan.amount if plan else Amount()
    sums: Counter[int] = Counter()
    for (total, _, _), ways in _throws(amount.dice).items():
        sums[max(0, total + amount.flat)] += ways
    if blow.prop:
        prop = state.props[blow.target]
        defense = damage.prop_defense(prop, blow.damage_type)
        losses = {rolled: min(prop.hp - prop.wounds, max(0, rolled - defense)) for rolled in sums}
    else:
        losses = _taken(state, action, blow, state.units[blow.target], sums)
    return Fraction(sum(losses[rolled] * ways for rolled, ways in sums.items()), 6**amount.dice)


def odds(state: State, action: Action, slot: int) -> tuple[Fraction, Fraction] | None:
    """The chance to hit that target and the HP that it can expect to lose, if nobody reacts. They use secrets."""
    blow, rolled = action.blows[slot], action.skill.check.rolled
    pools = [checks.pool(state, action, OWN)] if rolled else []
    if rolled and checks.answers_with_a_roll(state, action, blow):
        pools.append(checks.pool(state, replace(action, fate_dice=0), slot))
    if any(pool.amount.dice > _MOST_DICE for pool in pools):
        return None
    if not pools:
        return _if_hit(state, action, blow, False, Fraction(1))
    answers = _outcomes(pools[1].amount, pools[1].overconfident) if len(pools) > 1 else None
    throws = 6 ** sum(pool.amount.dice for pool in pools)
    # Results that set off the same riders deal the same damage, so one of each kind stands for the rest.
    riders = [rider for effect in action.skill.effects for rider in effect.when.riders()]
    marks = [rider.number + state.reading.margin for rider in riders if rider.name == "Result"]
    kinds: dict[tuple[bool, ...], tuple[Roll, int]] = {}
    for attack, ways in _outcomes(pools[0].amount, pools[0].overconfident).items():
        if answers is None:
            hits = int(checks.succeeds(state, replace(action, roll=attack), blow))
        else:
            hits = sum(count for answer, count in answers.items() if checks.beats(attack, answer))
        kind = attack.critical, attack.fumble, *(attack.total >= mark for mark in marks)
        kinds[kind] = attack, kinds.get(kind, (attack, 0))[1] + ways * hits
    dodged = answers is not None and action.skill.check.dodged
    parts = [
        _if_hit(state, replace(action, roll=attack), blow, dodged, Fraction(hits, throws))
        for attack, hits in kinds.values()
        if hits
    ]
    known = [part for part in parts if part]
    chance, expected = (sum((part[index] for part in known), Fraction(0)) for index in (0, 1))
    return (chance, expected) if len(known) == len(parts) else None


def _if_hit(
    state: State, action: Action, blow: Blow, dodged: bool, chance: Fraction
) -> tuple[Fraction, Fraction] | None:
    struck = replace(blow, hit=True, failed_dodge=dodged)
    plan = damage.planned(state, action, struck)
    if plan and plan.amount.dice > _MOST_DICE:
        return None
    return chance, chance * _expected_loss(state, action, struck, plan)
