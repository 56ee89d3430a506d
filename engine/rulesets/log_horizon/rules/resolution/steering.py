"""A move that an effect gives, and asking where it goes."""

from engine.board import path_to
from engine.core.errors import Illegal
from engine.core.flow import Prompt
from engine.core.knowledge import EVERYTHING
from engine.core.words import say
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.steps import Steering
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public, knowledge
from engine.rulesets.log_horizon.rules.queries.movement import objections_to, route
from engine.rulesets.log_horizon.rules.queries.questions import destinations, steering, stopping_places
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.statuses import immune
from engine.rulesets.log_horizon.rules.resolution import movement
from engine.rulesets.log_horizon.rules.resolution.game import Game


def move(game: Game, step: Steering) -> None:
    state, action = game.state, game.action
    effect, mover, _ = steering(state, step)
    forced = effect.forced or not action.user
    if (forced and immune(Scope(state, mover), ("Forced Movement",))) or (mover.down and not forced):
        return
    if action.path is not None and mover.id == action.user and action.skill.target.kind == "Self" and not effect.toward:
        game.change_action(path=None, square=None)
        movement.move_along(game, mover.id, action.path, effect)
        return
    within = destinations(state, step, EVERYTHING)
    if effect.toward:
        goal = action.user if effect.toward == "self" else next((b.target for b in action.blows if not b.prop), "")
        there = state.units[goal].at if goal else action.square
        nearest = min(within, key=there.distance) if there else mover.at
        movement.move_along(game, mover.id, path_to(within, nearest) if nearest else (), effect)
    elif action.square in within and action.square and not action.skill.target.is_area:
        game.change_action(square=None)
        movement.move_along(game, mover.id, path_to(within, action.square), effect)
    elif len(within) > 1:
        # A player must not be handed the steering of somebody whom they cannot see.
        steerer = (action.user or None) if forced else mover.id
        choices = ("move",) if effect.must else ("move", "stay")
        game.ask(step, [(steerer if is_public(state, mover) else mover.id, "Move", choices, choices[-1])])


def answer(game: Game, question: Steering, prompt: Prompt, choice: str, orders: Orders) -> None:
    effect, mover, distance = steering(game.state, question)
    known, path = knowledge(game.state, game.context.actor), orders.path or ()
    if choice == "move":
        ends = stopping_places(game.state, question, known)
        if orders.path is None and (square := orders.square or (ends[0] if effect.must else None)):
            path = route(game.state, mover, effect.type, distance, square, known)
        if effect.must and (path[-1] if path else mover.at) not in ends:
            game.context.uphold([Illegal("too_short", say("This move must go as far as it can."))])
        game.context.uphold(objections_to(game.state, mover, effect.type, distance, path, known))
        movement.move_along(game, mover.id, path, effect)
