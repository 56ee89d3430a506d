"""What can be picked in an `ask`, and what an `avoid` costs."""

from engine.rulesets.log_horizon.model.effects import Avoid, Choose, Effect
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Branch
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.scope import Scope

PASS = "pass"


def scope_of(state: State, step: Branch) -> Scope:
    blow = next((blow for blow in state.actions[-1].blows if blow.bearer == step.units[0] and not blow.prop), None)
    return scope_for(state, blow)


def labels(effect: Effect) -> list[str]:
    return [rider.label for rider in effect.when.riders() if rider.name == "Choice"]


def alternatives(state: State, step: Branch) -> dict[str, list[Effect]]:
    """What each pick would bring, by its rider or else by its place from 1. One that brings nothing is left out."""
    assert isinstance(step.effect, Choose)
    scope, found = scope_of(state, step), dict[str, list[Effect]]()
    named = any(map(labels, step.effect.effects))
    for place, effect in enumerate(step.effect.effects, 1):
        for name in labels(effect) if named else (str(place),):
            scope.paid = (name,)
            if name not in step.taken and scope.holds(effect.when):
                found.setdefault(name, []).append(effect)
    return found


def picked(step: Branch) -> tuple[Effect, ...]:
    """Where riders name the alternatives, each effect's own condition will tell."""
    assert isinstance(step.effect, Choose)
    if any(map(labels, step.effect.effects)):
        return step.effect.effects
    return tuple(effect for place, effect in enumerate(step.effect.effects, 1) if str(place) in step.taken)


def dues(state: State, step: Branch) -> list[tuple[str, int]]:
    assert isinstance(step.effect, Avoid)
    scope = scope_of(state, step)
    return [(price.resource, max(0, scope.number(price.amount))) for price in step.effect.avoid.prices]


def can_pay(state: State, step: Branch) -> bool:
    unit = state.units[step.units[0]]
    return all(fate_of(state, unit) >= due if resource == "Fate" else unit.is_pc for resource, due in dues(state, step))
