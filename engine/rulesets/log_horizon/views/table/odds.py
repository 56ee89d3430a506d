"""The exact chance that an action hits, and the HP that it can be expected to take."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from engine.rulesets.log_horizon.model.actions import Action, Blow, Roll
from engine.rulesets.log_horizon.model.conditions import DiceRider
from engine.rulesets.log_horizon.model.effects import Damage
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries import throws as dice_throws
from engine.rulesets.log_horizon.rules.queries.checks import OWN
from engine.rulesets.log_horizon.rules.queries.damage import (
    barrier,
    planned,
    prop_defense,
    protections,
    weakness,
    with_surcharges,
)
from engine.rulesets.log_horizon.rules.queries.effects import earned
from engine.rulesets.log_horizon.rules.queries.scope import acting, suffering

Spread = dict[int, Fraction]


class Odds(NamedTuple):
    chance: Fraction
    expected: Fraction


def _as_fated(outcomes: Counter[Roll], action: Action, slot: int) -> Counter[Roll]:
    found, below = Counter[Roll](), 0
    for roll in sorted(outcomes, key=checks.merit):
        # The better of two is this one in all the ways that neither is better, less those in which both are worse.
        ways = (below + outcomes[roll]) ** 2 - below**2 if (slot, "best of two") in action.fated else outcomes[roll]
        found[checks.as_fated(action, slot, roll)] += ways
        below += outcomes[roll]
    return found


def _spread(amount: Amount) -> Spread:
    ways: Counter[int] = Counter()
    for (total, _, _), count in dice_throws.throws(abs(amount.dice)).items():
        ways[amount.flat + (total if amount.dice > 0 else -total)] += count
    return {total: Fraction(count, 6 ** abs(amount.dice)) for total, count in ways.items()}


def _combined(first: Spread, second: Spread, sign: int = 1) -> Spread:
    spread: Spread = {}
    for one, chance in first.items():
        for other, other_chance in second.items():
            spread[one + sign * other] = spread.get(one + sign * other, 0) + chance * other_chance
    return spread


def _not_below_0(spread: Spread) -> Spread:
    nothing = sum((chance for total, chance in spread.items() if total <= 0), Fraction(0))
    return ({0: nothing} if nothing else {}) | {total: chance for total, chance in spread.items() if total > 0}


@lru_cache(maxsize=512)
def _net(amount: Amount, protections: tuple[Amount, ...]) -> Spread:
    spread = _not_below_0(_spread(amount))
    for protection in protections:
        spread = _combined(spread, _spread(protection), -1)
    return _not_below_0(spread)


def _past_protections(state: State, action: Action, blow: Blow, bearer: Unit, amount: Amount) -> Spread:
    found = protections(suffering(state, action, blow, bearer), blow.damage_type)
    return _net(amount, tuple(protection for _, protection, _ in found))


def _mean_loss(spread: Spread, spared: int, most: int) -> Fraction:
    return sum((min(most, max(0, total - spared)) * chance for total, chance in spread.items()), Fraction(0))


def _surcharges(blow: Blow) -> int:
    return blow.hate_damage + blow.pursuit + blow.weakness


def loss(state: State, action: Action, blow: Blow, bearer: Unit) -> int:
    """To a blow whose damage is known. If a protection has dice to roll, on average."""
    try:
        net = _past_protections(state, action, blow, bearer, Amount(blow.damage or 0))
    except dice_throws.TooManyDice:
        net = _spread(Amount())
    return round(_mean_loss(net, barrier(bearer) - _surcharges(blow), bearer.hp))


def _later_damage(state: State, action: Action, blow: Blow) -> Spread:
    """What the action's other damage effects bring past the target's protections, once the blow has gone so."""
    during, total = replace(state, actions=(*state.actions, action)), _spread(Amount())
    for index, effect in enumerate(action.skill.effects):
        if not isinstance(effect, Damage) or effect.to not in ("", "target") or index == blow.main:
            continue
        if earned(during, effect, blow):
            later, target = Blow(blow.target, damage_type=effect.type), state.units[blow.target]
            amount = acting(state, action, blow).amount(effect.damage)
            weak = weakness(suffering(state, action, later, target)) if effect.weakness else 0
            total = _combined(total, _past_protections(state, action, later, target, amount))
            total = _combined(total, _spread(Amount(weak)))
    return total


def _expected_loss(state: State, action: Action, blow: Blow) -> Fraction:
    plan = planned(state, action, blow) if blow.hit else None
    if blow.prop:
        prop = state.props[blow.target]
        rolled = _spread(plan.amount if plan else Amount())
        return _mean_loss(rolled, prop_defense(prop, plan.type if plan else ""), prop.hp - prop.wounds)
    target, net = state.units[blow.target], _spread(Amount())
    if plan:
        blow = replace(blow, damage=0, damage_type=plan.type, main=action.skill.effects.index(plan.effect))
        net = _past_protections(state, action, blow, target, plan.amount)
    blow = with_surcharges(state, action, blow) if blow.hit else blow
    shield, expected = barrier(target), Fraction(0)
    # What follows the main damage depends on whether that reached HP.
    for reached in (False, True):
        if part := {total: chance for total, chance in net.items() if (total > shield) == reached}:
            later = _later_damage(state, action, replace(blow, dealt=int(reached)))
            expected += _mean_loss(_combined(part, later), shield - _surcharges(blow), target.hp)
    return expected


def _rider_rolls(action: Action) -> list[tuple[tuple[int, ...], Fraction]]:
    """Faces that stand for each way in which the riders' one roll can fall, with its chance."""
    riders = [leaf for effect in action.skill.effects for leaf in effect.when.leaves() if isinstance(leaf, DiceRider)]
    # By the sum so far and the riders that are met, a throw that gives them and how many do.
    kinds: dict[tuple[int, tuple[bool, ...]], tuple[tuple[int, ...], int]] = {(0, ()): ((), 1)}
    dice = max((rider.dice for rider in riders), default=0)
    for count in range(1, dice + 1):
        before, kinds = kinds, {}
        for (total, met), (faces, ways) in before.items():
            for face in range(1, 7):
                now = tuple(rider.least <= total + face <= rider.most for rider in riders if rider.dice == count)
                kind = total + face if count < dice else 0, met + now
                kinds[kind] = (*faces, face), kinds.get(kind, ((), 0))[1] + ways
    return [(faces, Fraction(ways, 6**dice)) for faces, ways in kinds.values()]


def _verdicts(state: State, action: Action, slot: int) -> Iterator[tuple[Roll | None, Blow, Fraction]]:
    """Each way in which the checks can go. Results that set off the same riders stand for one another."""
    blow, check = action.blows[slot], action.skill.check
    if not check.rolled:
        yield None, replace(blow, hit=True), Fraction(1)
        return
    own = checks.pool(state, action, OWN)
    answers = None
    if checks.answers_with_a_roll(state, action, blow):
        answering = checks.pool(state, replace(action, fate_dice=0), slot)
        answers = dice_throws.outcomes(answering.amount, answering.overconfident)
    throws = answers.total() if answers else 1
    riders = [rider for effect in action.skill.effects for rider in effect.when.riders()]
    marks = [rider.number + state.reading.margin for rider in riders if rider.name == "Result"]
    telling = {rider.name for rider in riders} & {"Critical", "Fumble", "Result"}
    kinds: dict[tuple[bool, ...], tuple[Roll, int]] = {}
    attacks, decided = dice_throws.outcomes(own.amount, own.overconfident), checks.verdict(action, blow)
    attacks = _as_fated(attacks, action, OWN) if action.fated else attacks
    for attack, ways in attacks.items():
        if decided is not None:
            hits = throws * decided
        elif answers:
            hits = sum(count for answer, count in answers.items() if checks.beats(attack, answer))
        else:
            hits = int(checks.succeeds(state, replace(action, roll=attack), blow))
        met = (attack.critical, attack.fumble, *(attack.total >= mark for mark in marks)) if telling else ()
        for hit, count in ((True, hits), (False, throws - hits)):
            kinds[hit, *met] = attack, kinds.get((hit, *met), (attack, 0))[1] + ways * count
    for (hit, *_), (attack, ways) in kinds.items():
        if ways:
            judged = replace(blow, hit=hit, failed_dodge=hit and answers is not None and check.dodged)
            yield attack, judged, Fraction(ways, throws * attacks.total())


def odds(state: State, action: Action, slot: int) -> Odds | None:
    """For that target, if nobody reacts and no Extra check is won. They use secrets."""
    chance = expected = Fraction(0)
    action = checks.with_own_outcomes(state, action)
    try:
        for attack, blow, likelihood in _verdicts(state, action, slot):
            chance += likelihood * blow.hit
            blows = (*action.blows[:slot], blow, *action.blows[slot + 1 :])
            for faces, share in _rider_rolls(action):
                played = replace(action, roll=attack, blows=blows, rider_faces=faces)
                expected += likelihood * share * _expected_loss(state, played, blow)
    except dice_throws.TooManyDice:
        return None
    return Odds(chance, expected)
