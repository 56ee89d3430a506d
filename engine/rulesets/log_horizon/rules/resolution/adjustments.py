"""Adjustments by hand: the log tells of each, and an answer can make one in the action that waits for it."""

from engine.core.words import say
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.steps import Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import adjustments
from engine.rulesets.log_horizon.rules.resolution import damage, rolls
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import readers, tell


def announce(game: Game, adjustment: Adjustment, by: Unit) -> None:
    """Players hear that an enemy's action was adjusted, but not by how much."""
    name, changes = game.context.actor.name, adjustments.words(adjustment, game.action.skill)
    words = say("Adjusted by {name}: {changes}", name=name, changes=changes)
    tell(game, "adjusted", words, by, audience=readers(by), otherwise=say("Adjusted by {name}", name=name))


def adjust_waiting(game: Game, window: Window, adjustment: Adjustment, by: Unit) -> None:
    announce(game, adjustment, by)
    game.change_action(adjustments=adjustments.for_later_rolls(game.action, window, adjustment).adjustments)
    if (made := adjustments.rolled_already(window)) not in adjustment.changes:
        return
    if made == "damage":
        added = damage.rolled(game, adjustment.damage, say("Adjustment"), by)
        game.change_blow(window.slot, damage=max(0, (game.action.blows[window.slot].damage or 0) + added))
    else:
        rolls.adjust(game, window.slot, say("Adjustment"), getattr(adjustment, made), depth=-1)
