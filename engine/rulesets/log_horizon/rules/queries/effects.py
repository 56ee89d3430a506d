"""Whether an effect of the action under way takes place."""

from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.effects import Effect
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting

_WHATEVER_HAPPENS = ("Effect", "Failure", "Fumble")


def scope_for(state: State, blow: Blow | None = None) -> Scope:
    """In a reaction or a triggered effect, `Action:` asks about the action that caused it."""
    action = state.actions[-1]
    scope = acting(state, action, blow)
    caused = len(state.actions) > 1 and (action.reaction or action.id.startswith("on "))
    return scope.but(action=state.actions[-2]) if caused else scope


def earned(state: State, effect: Effect, blow: Blow | None) -> bool:
    """Whether its condition holds, and the action went well enough."""
    action = state.actions[-1]
    blows = (blow,) if blow else action.blows
    if effect.when.mentions("Bonus"):
        return False
    if effect.when.mentions("Success"):
        went_well = any(one.hit for one in blows)
    else:
        went_well = any(one.succeeded for one in blows) or not (blows or action.skill.check.rolled)
    return (went_well or effect.when.mentions(*_WHATEVER_HAPPENS)) and scope_for(state, blow).holds(effect.when)
