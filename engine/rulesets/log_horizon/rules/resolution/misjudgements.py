"""An action that was legal for all that its player knew. The truth decides what comes of it, and it is paid for."""

from collections.abc import Callable
from contextlib import suppress

from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import GM_ONLY
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.rules.queries.guesses import is_a_free_guess
from engine.rulesets.log_horizon.rules.queries.knowledge import action_name, named
from engine.rulesets.log_horizon.rules.queries.scope import acting, target_of
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell

Declaring = Callable[[Orders], tuple[Action, list[Refusal]]]


def borne_out(game: Game, believed: Action, orders: Orders, declaring: Declaring) -> Action:
    """As much of the action as the truth allows. To refuse it would answer a question about a secret for free."""
    if is_a_free_guess(game.state, believed):
        return believed
    user, name = game.unit(believed.user), action_name(believed)
    try:
        action, faults = declaring(orders)
    except Refusal as refusal:
        action, faults = believed, [refusal]
    if not faults or (game.context.force and action is not believed):
        return action
    if all(fault.code == "unfit_target" for fault in faults):
        scope, struck = acting(game.state, action), [(blow, target_of(game.state, blow)) for blow in action.blows]
        unfit = {blow: thing for blow, thing in struck if not scope.but(target=thing).holds(action.skill.only)}
        for thing in unfit.values():
            words = say("{action} turns out not to work on {target}.", action=name, target=named(thing))
            tell(game, "misjudged", words, thing)
        if len(unfit) < len(struck):
            return replace(action, blows=tuple([blow for blow in action.blows if blow not in unfit]))
        return _in_vain(believed)
    path = believed.path or ()
    for steps in range(len(path) - 1, 0, -1):
        with suppress(Refusal):
            shorter, left = declaring(orders.model_copy(update={"square": None, "path": path[:steps]}))
            if not left:
                return shorter
    tell(game, "misjudged", say("{unit}'s {action} turns out not to work.", unit=user.named, action=name), user)
    tell(game, "overruled", faults[0].reason, audience=GM_ONLY)
    return _in_vain(believed)


def _in_vain(action: Action) -> Action:
    """It keeps only its costs and its count against a limit."""
    bare = replace(action, blows=(), boosts=(), area=(), path=None, along=(), names=(), dropped=(), picked_up=())
    return replace(bare, skill=action.skill.but(effects=()))
