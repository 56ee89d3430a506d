"""Normal Moves, Safe Moves and Teleports, a square at a time."""

from itertools import pairwise

from engine.board import Square
from engine.core.copies import replace
from engine.core.facts import Fact, walk
from engine.core.knowledge import EVERYTHING
from engine.core.words import say
from engine.rulesets.log_horizon.model.steps import Halt, Hinder, Moment, SetOff, Stride, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.rulesets.log_horizon.rules.queries.facts import veiled_squares
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public
from engine.rulesets.log_horizon.rules.queries.movement import Path, ground_for
from engine.rulesets.log_horizon.rules.queries.props import touched
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.statuses import immune
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen


def move_along(game: Game, course: Course, path: Path) -> None:
    if not path:
        return
    mover, effect, start = course.mover, course.effect, course.start
    # A move that the GM forced goes through walls too.
    leaping = effect.type == "teleport" or (game.context.force and not _passable(course.scope, path))
    forced = effect.forced or not game.action.user
    first = Stride(mover.id, "teleport" if leaping else effect.type, path[-1:] if leaping else path, forced=forced)
    first = replace(first, carried=_carried(game, mover)) if effect.carry else first
    if game.awaits("Starts Moving"):
        length = start.distance(path[-1]) if leaping else len(path)
        happen(game, "Starts Moving", mover.id, game.action.user if forced else "", _words(first), length)
    game.then(first, *(Halt(unit, start, effect.but(forced=True)) for unit in first.carried))
    way = () if leaping or game.context.unlogged else (start, *path)
    game.then(Halt(mover.id, start, effect, way, way and veiled_squares(game.state, mover, way)))


def _carried(game: Game, mover: Unit) -> tuple[str, ...]:
    def comes(unit: Unit) -> bool:
        planted = unit.side != mover.side and immune(Scope(game.state, unit), ("Forced Movement",))
        return unit.id != mover.id and unit.at == mover.at and not planted

    # Ahead of the check, nobody has been hit yet.
    judged = any(blow.hit or blow.roll for blow in game.action.blows) or game.action.skill.check.kind == "None"
    aimed = (blow.target for blow in game.action.blows if not blow.prop and (blow.hit or not judged))
    return tuple(unit for unit in aimed if comes(game.unit(unit)))


def _words(step: Stride) -> tuple[str, ...]:
    return step.type, "Forced" if step.forced else "Willing"


def _passable(scope: Scope, path: Path) -> bool:
    assert scope.unit and scope.unit.at
    board, barred = ground_for(scope, EVERYTHING)
    return all(
        board.can_step(here, there) and not barred(here, there) for here, there in pairwise((scope.unit.at, *path))
    )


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
    now = game.state.round
    moved, starts = dict(now.moved), {mover.id: mover.at} | dict(now.starts)
    moved[mover.id] = moved.get(mover.id, 0) + mover.at.distance(square)
    met = [(mover.id, unit.id) for unit in game.state.units.values() if unit.at in (mover.at, square)]
    game.change_round(
        moved=tuple(moved.items()), starts=tuple(starts.items()), passed=tuple(dict.fromkeys((*now.passed, *met)))
    )
    return game.change(mover.id, at=square)


def _scope(game: Game, unit_id: str) -> Scope:
    """With what shapes the action under way."""
    return Scope(game.state, game.unit(unit_id), action=game.action)


def stride(game: Game, step: Stride) -> None:
    if not step.cleared and step.type == "normal" and game.state.fighting:
        game.then(Window(Moment.HINDER, step.unit, passed=step.carried), replace(step, cleared=True))
    elif not step.announced and game.awaits("Leaves"):
        happen(game, "Leaves", step.unit, "", _words(step))
        game.then(replace(step, cleared=True, announced=True))
    else:
        _advance(game, step)


def _advance(game: Game, step: Stride) -> None:
    state, mover, square, scope = game.state, game.unit(step.unit), step.path[0], _scope(game, step.unit)
    assert mover.at
    entered: list[str] = []
    if step.type == "teleport":
        square = square if state.board.standable(square) else mover.at
    elif mover.down and mover.id == game.action.user:
        return
    elif not _passable(scope, (square,)):
        tell(game, "blocked", say("Something blocks {unit}'s way.", unit=mover.named), mover)
        return
    arrived = _step_to(game, mover, square)
    happen(game, "Enters", mover.id, "", _words(step), left=mover.at)
    if step.type != "teleport":
        entered = touched(game.state, arrived, mover.at, f"{step.type} move")
    game.then(*[SetOff(prop_id, (mover.id,)) for prop_id in entered if "Touch" in state.props[prop_id].trigger])
    for unit in step.carried:
        if game.unit(unit).at == mover.at:
            game.then(Stride(unit, "teleport" if step.type == "teleport" else "safe", (square,), forced=True))
    holding = [
        prop for name in entered if (prop := state.props[name]).stops and not (step.forced and prop.spares_forced)
    ]
    if step.path[1:] and not holding:
        game.then(replace(step, path=step.path[1:], cleared=False, announced=False))


def _fact_of(game: Game, step: Halt, mover: Unit) -> Fact:
    if step.effect.type == "teleport":
        return Fact("leap", mover.id, squares=(str(mover.at),))
    return walk(mover.id, step.way, mover.at, step.veiled if is_public(game.state, mover) else ())


def halt(game: Game, step: Halt) -> None:
    if game.unit(step.unit).at == step.start:
        return
    scope = Scope(game.state, game.unit(step.unit), action=game.action if game.state.actions else None)
    stealthy = step.effect.stay_hidden or immune(scope, ("Exposure by Moving",))
    if step.effect.type != "teleport" and not stealthy:
        take(game, step.unit, "Hidden")
    mover = game.unit(step.unit)
    if not game.context.unlogged:
        words = say("{unit} moves to {square}.", unit=mover.named, square=str(mover.at))
        tell(game, "moved", words, mover, fact=_fact_of(game, step, mover))
    happen(
        game, "Moved", mover.id, "", (step.effect.type, "Forced" if step.effect.forced else "Willing"), left=step.start
    )
