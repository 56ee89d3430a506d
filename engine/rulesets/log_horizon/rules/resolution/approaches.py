"""The action that was ordered together with a move."""

from contextlib import suppress

from engine.core.errors import Refusal
from engine.core.words import say
from engine.rulesets.log_horizon.model.steps import Begin, FollowThrough
from engine.rulesets.log_horizon.rules.queries.declaration import declare, known_action, objections_to_company
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge_for
from engine.rulesets.log_horizon.rules.queries.veils import as_known
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.misjudgements import borne_out


def follow_through(game: Game, step: FollowThrough) -> None:
    """It is declared only now, so a move that went wrong has cost nothing else."""
    state, unit = game.state, game.unit(step.unit)
    # Whoever answered the last question must not be refused for what became of the target meanwhile.
    with suppress(Refusal):
        usable = known_action(state, unit, step.action)
        known = knowledge_for(state, unit)
        believed = as_known(state, known)
        action, faults = declare(believed, known, unit, usable, step.orders)
        if unit.at == step.square and not faults and not any(objections_to_company(believed, action)):
            if believed is not state:
                action = borne_out(game, action, step.orders, lambda given: declare(state, known, unit, usable, given))
            game.then(Begin(action))
            return
    tell(game, "stopped_short", say("{unit} stops there, and does not go on to act.", unit=unit.named), unit)
