"""Whether an effect of the action under way takes place."""

from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.effects import ChangeProp, Effect, Manual, Move, PlaceProp, Summon
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting

_WHATEVER_HAPPENS = ("Effect", "Failure", "Fumble")


def scope_for(state: State, blow: Blow | None = None) -> Scope:
    """In a reaction or a triggered effect, `Action:` asks about the action that caused it."""
    action = state.actions[-1]
    scope = acting(state, action, blow)
    caused = len(state.actions) > 1 and (action.reaction or action.id.startswith("on "))
    return scope.but(action=state.actions[-2]) if caused else scope


def _needs_a_target(action: Action, effect: Effect) -> bool:
    """Used at no target, an action only has its costs. What is aimed at a square needs nobody there."""
    aimed = action.timing and action.skill.target.kind not in ("Self", "Refer")
    return bool(aimed) and not isinstance(effect, Summon | PlaceProp | ChangeProp | Move | Manual)


def earned(state: State, effect: Effect, blow: Blow | None) -> bool:
    """Whether its condition holds, and the action went well enough."""
    action = state.actions[-1]
    blows = (blow,) if blow else action.blows
    if effect.when.mentions("Bonus") or (not action.blows and _needs_a_target(action, effect)):
        return False
    if effect.when.mentions("Success"):
        went_well = any(one.hit for one in blows)
    else:
        went_well = any(one.succeeded for one in blows) or not (blows or action.skill.check.rolled)
    if not (went_well or effect.when.mentions(*_WHATEVER_HAPPENS)):
        return False
    if effect.when.reads_target and blows and (met := blows[0].met) is not None and effect in action.skill.effects:
        return effect.when.text in met
    return not effect.when.text or scope_for(state, blow).holds(effect.when)
