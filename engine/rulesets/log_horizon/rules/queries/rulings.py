"""The exceptions that a `rule` effect makes for its bearer."""

from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import Rule
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting


def ruling(scope: Scope, rule: str) -> Lasting | None:
    held = scope.held(Rule)
    return next((lasting for effect, _, lasting in held if effect.rule == rule), None) if held else None


def ruling_on(state: State, action: Action, rule: str) -> Lasting | None:
    """For the action's user."""
    user = state.units.get(action.user)
    boosted = action.boosts and Rule in [type(boost.lasting.effect) for boost in action.boosts]
    return ruling(acting(state, action), rule) if user and (boosted or Rule in profile(state, user).by_kind) else None


def sworn_to(state: State, ward: Unit) -> list[str]:
    """Those who can Cover it from the next square, and at no cost to their turn."""
    return [lasting.giver for effect, _, lasting in Scope(state, ward).held(Rule) if effect.rule == "giver covers"]


def hate_place_for(state: State, action: Action, target: Unit | None) -> str:
    """The target's place on the Hate table, as the attacker regards it."""
    place = hate_place(state, target)
    if not (place and target):
        return place
    if taunt := ruling_on(state, action, "giver hate top"):
        return "Hate Top" if taunt.giver == target.id else "Hate Under"
    return "Hate Top" if place != "Hate Top" and ruling_on(state, action, "all hate top") else place
