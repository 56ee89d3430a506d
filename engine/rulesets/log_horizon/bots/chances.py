"""How likely a check is to win, and a condition to hold."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod, sqrt
from typing import TypeAlias

from engine.rulesets.log_horizon.model.actions import Roll
from engine.rulesets.log_horizon.model.conditions import Clause, Condition, DiceRider, Has, Joined, Rider
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.rules.queries.checks import Pool, beats
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.throws import outcomes, throws

# A check that has been rolled, or its dice and whether the roller is Overconfident.
Throw: TypeAlias = Roll | tuple[Amount, bool]
_MOST_DICE = 12
# Given a hit. A miss is rare enough, and usually brings little enough, to be counted as a share of one.
_OF_THE_OUTCOME = {"Success": 1.0, "Failure": 0.3, "Critical": 0.05, "Fumble": 0.03, "Result": 0.4, "Extra": 0.5}
_OF_THE_MOMENT = ("Action", "Damage", "Check", "Event")


def mean(amount: Amount) -> float:
    return amount.flat + 3.5 * amount.dice


def excess(amount: Amount, over: float) -> float:
    """By how much a roll exceeds that, on average. The dice are taken as an even spread of the same variance."""
    margin, spread = mean(amount) - over, 3 * sqrt(abs(amount.dice))
    return max(0.0, margin) if abs(margin) >= spread else (margin + spread) ** 2 / (4 * spread)


def throw_of(pool: Pool) -> Throw:
    return pool.amount, pool.overconfident


def changed(throw: Throw, by: Amount) -> Throw:
    if isinstance(throw, Roll):
        return Roll((), throw.total + int(mean(by)), throw.critical, throw.fumble)
    amount, overconfident = throw
    if not amount.dice:
        return Amount(amount.flat + by.flat + 3 * by.dice), overconfident
    return Amount(amount.flat + by.flat, max(1, amount.dice + by.dice)), overconfident


def _results(throw: Throw) -> Iterable[tuple[Roll, int]]:
    if isinstance(throw, Roll):
        return ((throw, 1),)
    amount, extra = throw[0], max(0, throw[0].dice - _MOST_DICE)
    return outcomes(Amount(amount.flat + int(3.5 * extra), max(0, amount.dice - extra)), throw[1]).items()


@lru_cache(maxsize=4096)
def hit_chance(attack: Throw, dodge: Throw) -> float:
    pairs = [(a * b, beats(one, other)) for one, a in _results(attack) for other, b in _results(dodge)]
    return sum(ways for ways, hit in pairs if hit) / sum(ways for ways, _ in pairs)


def chance_against(throw: Throw, difficulty: int | str, margin: int) -> float:
    """Of a basic check that must pass it by the margin. The difficulty may be "Auto" or "Impossible"."""
    if isinstance(difficulty, str):
        return difficulty != "Impossible"
    return hit_chance(throw, Roll((), difficulty + margin - 1))


def likelihood(condition: Condition, scope: Scope, answering: bool) -> float:
    """With `answering`, the action or the happening that it may ask about is another's."""
    return _likelihood(condition.clause, scope, answering)


def _likelihood(clause: Clause, scope: Scope, answering: bool) -> float:
    match clause:
        case Rider(name) if name in _OF_THE_OUTCOME:
            return _OF_THE_OUTCOME[name]
        case Joined("not", (part,)):
            return 1 - _likelihood(part, scope, answering)
        case Joined("or", parts):
            return 1 - prod(1 - _likelihood(part, scope, answering) for part in parts)
        case Joined(_, parts):
            return prod(_likelihood(part, scope, answering) for part in parts)
        case DiceRider(dice, least, most):
            return sum(ways for (total, _, _), ways in throws(dice).items() if least <= total <= most) / (6.0**dice)
        case Has(subject) if answering and subject in _OF_THE_MOMENT:
            return 0.5
    return float(scope.holds(Condition("?", clause)))
