"""What an action will do to the Hate table, and its exact odds."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from engine.rulesets.log_horizon.combat import checks, damage
from engine.rulesets.log_horizon.combat.checks import OWN, Pool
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


def outcomes(pool: Pool) -> dict[Roll, Fraction]:
    """Each distinct result of a check, with its chance."""
    dice, found = pool.amount.dice, Counter[Roll]()
    for (total, sixes, one), ways in _throws(dice).items():
        fumble = one and (pool.overconfident or total == dice)
        found[Roll((), total + pool.amount.flat, sixes > 1 and not fumble, fumble)] += ways
    return {roll: Fraction(ways, 6**dice) for roll, ways in found.items()}


def loss(state: State, action: Action, blow: Blow, bearer: Unit) -> int:
    """The HP that the bearer would lose to a blow whose damage is known. A die of protection counts as 3."""
    scope = suffering(state, action, blow, bearer)
    stopped = sum((amount for _, amount, _ in damage.protections(scope, blow.damage_type)), Amount())
    main = max(0, (blow.damage or 0) - stopped.flat - checks.FIXED_DIE * stopped.dice)
    besides = blow.hate_damage + blow.pursuit + blow.weakness
    return min(bearer.hp, max(0, main + besides - damage.barrier(bearer)))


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
        losses = {
            rolled: loss(state, action, replace(blow, damage=rolled), state.units[blow.target]) for rolled in sums
        }
    return Fraction(sum(losses[rolled] * ways for rolled, ways in sums.items()), 6**amount.dice)


def odds(state: State, action: Action, slot: int) -> tuple[Fraction, Fraction] | None:
    """The chance to hit that target and the HP that it can expect to lose, if nobody reacts. They use secrets."""
    blow, rolled = action.blows[slot], action.skill.check.rolled
    pools = [checks.pool(state, action, OWN)] if rolled else []
    if rolled and checks.answers_with_a_roll(state, action, blow):
        pools.append(checks.pool(state, replace(action, fate_dice=0), slot))
    if any(pool.amount.dice > _MOST_DICE for pool in pools):
        return None
    certain: dict[Roll | None, Fraction] = {None: Fraction(1)}
    attacks, answers = (*(outcomes(pool).items() for pool in pools), certain.items(), certain.items())[:2]
    chance, expected = Fraction(0), Fraction(0)
    losses: dict[tuple[Amount, str] | None, Fraction] = {}
    for attack, likelihood in attacks:
        made = replace(action, roll=attack)
        hits = likelihood * sum(p for answer, p in answers if checks.succeeds(state, made, replace(blow, roll=answer)))
        struck = replace(blow, hit=True, failed_dodge=len(pools) > 1 and action.skill.check.dodged)
        plan = damage.planned(state, made, struck)
        if plan and plan.amount.dice > _MOST_DICE:
            return None
        if (kind := (plan.amount, plan.type) if plan else None) not in losses:
            losses[kind] = _expected_loss(state, made, struck, plan)
        chance, expected = chance + hits, expected + hits * losses[kind]
    return chance, expected
