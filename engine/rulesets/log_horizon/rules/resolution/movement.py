"""Normal Moves, Safe Moves and Teleports, a square at a time."""

from engine.board import Square
from engine.core.copies import replace
from engine.core.knowledge import EVERYTHING
from engine.core.words import say
from engine.rulesets.log_horizon.model.effects import Move
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Halt, Hinder, Moment, SetOff, Stride, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public
from engine.rulesets.log_horizon.rules.queries.movement import Path, barriers, objections_to
from engine.rulesets.log_horizon.rules.queries.props import touched
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.statuses import immune
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen


def move_along(game: Game, unit_id: str, path: Path, effect: Move) -> None:
    if path and (start := game.unit(unit_id).at):
        # A move that the GM forced goes through walls too.
        leaping = effect.type == "teleport" or (game.context.force and not _passable(game.state, unit_id, path))
        forced = effect.forced or not (game.state.actions and game.action.user)
        first = Stride(unit_id, "teleport" if leaping else effect.type, path[-1:] if leaping else path, forced=forced)
        if game.awaits("Starts Moving"):
            length = start.distance(path[-1]) if leaping else len(path)
            happen(game, "Starts Moving", unit_id, game.action.user if forced else "", _words(first), length)
        game.then(first)
        game.then(Halt(unit_id, start, effect))


def _words(step: Stride) -> tuple[str, ...]:
    return step.type, "Forced" if step.forced else "Willing"


def _passable(state: State, unit_id: str, path: Path) -> bool:
    return next(objections_to(state, state.units[unit_id], "normal", len(path), path, EVERYTHING), None) is None


def hinder(game: Game, step: Hinder) -> None:
    hinderer_id, mover_id, stride_ahead = step.hinderer, step.unit, game.waiting.pop()
    assert isinstance(stride_ahead, Stride)
    take(game, hinderer_id, "Hidden")
    hinderer, mover = game.unit(hinderer_id), game.unit(mover_id)
    name = hinderer.named if is_public(game.state, hinderer) else say("Something unseen")
    tell(game, "hindered", say("{unit} hinders {mover}.", unit=name, mover=mover.named), mover)
    happen(game, "Hindered", mover_id, hinderer_id)


def _step_to(game: Game, mover: Unit, square: Square) -> Unit:
    assert mover.at
    moved = dict(game.state.round.moved)
    moved[mover.id] = moved.get(mover.id, 0) + mover.at.distance(square)
    game.change_round(moved=tuple(moved.items()))
    return game.change(mover.id, at=square)


def stride(game: Game, step: Stride) -> None:
    if not step.cleared and step.type == "normal" and game.state.fighting:
        game.then(Window(Moment.HINDER, step.unit), replace(step, cleared=True))
        return
    if not step.announced and game.awaits("Leaves"):
        happen(game, "Leaves", step.unit, "", _words(step))
        game.then(replace(step, cleared=True, announced=True))
        return
    state, mover, square = game.state, game.unit(step.unit), step.path[0]
    assert mover.at
    if step.type == "teleport":
        _step_to(game, mover, square if state.board.standable(square) else mover.at)
        happen(game, "Enters", mover.id, "", _words(step), left=mover.at)
        return
    if mover.down and mover.id == game.action.user:
        return
    if not state.board.can_step(mover.at, square) or barriers(state, EVERYTHING)(mover.at, square):
        tell(game, "blocked", say("Something blocks {unit}'s way.", unit=mover.named), mover)
        return
    arrived = _step_to(game, mover, square)
    happen(game, "Enters", mover.id, "", _words(step), left=mover.at)
    entered = touched(game.state, arrived, mover.at, f"{step.type} move")
    for prop_id in entered:
        if "Touch" in state.props[prop_id].trigger:
            game.then(SetOff(prop_id, (mover.id,)))
    if step.path[1:] and not any(state.props[prop_id].stops for prop_id in entered):
        game.then(Stride(mover.id, step.type, step.path[1:], forced=step.forced))


def halt(game: Game, step: Halt) -> None:
    if game.unit(step.unit).at == step.start:
        return
    stealthy = step.effect.stay_hidden or immune(Scope(game.state, game.unit(step.unit)), ("Exposure by Moving",))
    if step.effect.type != "teleport" and not stealthy:
        take(game, step.unit, "Hidden")
    mover = game.unit(step.unit)
    tell(game, "moved", say("{unit} moves to {square}.", unit=mover.named, square=str(mover.at)), mover)
    happen(
        game, "Moved", mover.id, "", (step.effect.type, "Forced" if step.effect.forced else "Willing"), left=step.start
    )
