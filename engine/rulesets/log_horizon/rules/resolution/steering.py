"""A move that an effect gives, and asking where it goes."""

from engine.board import Square, path_to
from engine.core.errors import Illegal
from engine.core.flow import Prompt
from engine.core.knowledge import EVERYTHING
from engine.core.words import say
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.steps import Steering
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.rulesets.log_horizon.rules.queries.declaration import is_declared
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public, knowledge, knowledge_for
from engine.rulesets.log_horizon.rules.queries.movement import Path
from engine.rulesets.log_horizon.rules.queries.positions import start_of
from engine.rulesets.log_horizon.rules.queries.questions import course_of
from engine.rulesets.log_horizon.rules.queries.statuses import immune
from engine.rulesets.log_horizon.rules.resolution import movement
from engine.rulesets.log_horizon.rules.resolution.game import Game


def move(game: Game, step: Steering) -> None:
    state, action, effect, mover = game.state, game.action, step.effect, game.unit(step.unit)
    course, forced = course_of(state, step, EVERYTHING), effect.forced or not action.user
    if (forced and immune(course.scope, ("Forced Movement",))) or (mover.down and not forced):
        game.then(*(Steering(unit, effect, step.followers[1:]) for unit in step.followers[:1]))
    elif action.path is not None and mover.id == action.user and is_declared(action.skill, effect):
        game.change_action(path=None, square=None)
        movement.move_along(game, course, action.path)
    elif effect.change_places:
        _swap(game, course)
    elif step.goal or effect.toward:
        within, there = course.reachable(), step.goal or _goal(game, course)
        _go(game, step, course, path_to(within, min(within, key=there.distance)) if there else ())
    else:
        _steer(game, step, course)


def _goal(game: Game, course: Course) -> Square | None:
    action, toward = game.action, course.effect.toward
    if toward == "start":
        return start_of(game.state, course.mover)
    unit = action.user if toward == "self" else next((blow.target for blow in action.blows if not blow.prop), "")
    return game.unit(unit).at if unit else action.square


def _swap(game: Game, course: Course) -> None:
    other = course.other
    if other and other.at and other.at in (within := course.reachable()):
        back = Course.of(course.scope, course.effect.but(forced=True), other, EVERYTHING)
        if not immune(back.scope, ("Forced Movement",)) or other.side == course.mover.side:
            path = path_to(within, other.at)
            movement.move_along(game, course, path)
            movement.move_along(game, back, (course.start, *path)[-2::-1])


def _steer(game: Game, step: Steering, course: Course) -> None:
    state, action, mover = game.state, game.action, course.mover
    by = course.effect.steered_by or ("user" if course.effect.forced or not action.user else "mover")
    steerer = {"user": action.user, "mover": mover.id, "gm": ""}[by] or None
    # A player must not be handed the steering of somebody whom they cannot see.
    steerer = steerer if is_public(state, mover) else mover.id
    within = course.reachable()
    if steerer and course.effect.onto:
        # Nor may being asked tell them that somebody unseen stands there.
        course = course_of(state, step, knowledge_for(state, game.unit(steerer)))
    ends = course.ends(within)
    if action.square and action.square in (*ends, mover.at) and not action.skill.target.is_area:
        game.change_action(square=None)
        _go(game, step, course, path_to(within, action.square))
    elif ends:
        choices = ("move",) if course.compulsory else ("move", "stay")
        game.ask(step, [(steerer, "Move", choices, choices[-1])])
    else:
        _go(game, step, course, ())


def _go(game: Game, step: Steering, course: Course, path: Path) -> None:
    movement.move_along(game, course, path)
    goal = path[-1] if path else course.start
    game.then(*(Steering(unit, step.effect, goal=goal) for unit in step.followers))


def answer(game: Game, question: Steering, prompt: Prompt, choice: str, orders: Orders) -> None:
    course, path = course_of(game.state, question, knowledge(game.state, game.context.actor)), orders.path or ()
    if choice == "move":
        ends = course.ends(course.reachable())
        if orders.path is None and (square := orders.square or (next(iter(ends), None) if course.compulsory else None)):
            path = course.route(square)
        game.context.uphold(course.objections(path))
        if course.compulsory and ends and (path[-1] if path else course.start) not in ends:
            game.context.uphold([Illegal("too_short", say("This move must go as far as it can."))])
    _go(game, question, course, path if choice == "move" else ())
