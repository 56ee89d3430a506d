"""Normal Moves, Safe Moves and Teleports, a square at a time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from engine.board import Edge, Reached, Square, known_board, path_to, reach, shortest_path, wide
from engine.board.paths import Blocked
from engine.core.errors import Illegal, Refusal
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Step
from engine.rulesets.log_horizon.model.effects import Move
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.fate import forbidden
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import hidden_from, public_prop, public_units
from engine.rulesets.log_horizon.rules.resolution.game import Game, opens, step, to
from engine.rulesets.log_horizon.rules.resolution.log import is_public, tell
from engine.rulesets.log_horizon.rules.resolution.props import set_off, touched
from engine.rulesets.log_horizon.rules.resolution.statuses import immune, take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen

Path = tuple[Square, ...]


def _known_props(state: State, gm: bool) -> list[Prop]:
    return [prop for prop in state.props.values() if not prop.broken and (gm or public_prop(state, prop))]


def _barred(state: State, gm: bool) -> Blocked:
    walls = [prop for prop in _known_props(state, gm) if prop.blocks(prop.blocks_movement)]
    squares = {square for wall in walls for square in wall.at if gm or not state.board.fogged(square)}
    edges = {edge for wall in walls for edge in wall.edges if gm or not state.board.fog.issuperset(edge)}
    return lambda start, end: end in squares or Edge.between(start, end) in edges


def can_hinder(state: State, hinderer: Unit, mover: Unit) -> bool:
    if hinderer.side == mover.side or hinderer.at != mover.at or not hinderer.standing:
        return False
    one, other = Scope(state, hinderer, mover), Scope(state, mover, hinderer)
    if one.has("Dazed") or one.has("Rigor") or forbidden(one, "Hinder") or immune(other, ("Hinder",)):
        return False
    if one.has("Swimming") and "Aquatic" not in one.tags() and not other.has("Swimming"):
        return False
    return not (other.has("Flying") and not one.has("Flying")) and not hidden_from(state, mover, hinderer)


def reachable(state: State, mover: Unit, kind: str, distance: int, gm: bool) -> dict[Square, Reached]:
    """Of equally short ways, it takes the one past the fewest hazards and opponents that the players know of."""
    assert mover.at
    board, barred, start = known_board(state.board, gm), _barred(state, gm), mover.at
    if kind == "teleport":
        open_squares = (at for at in wide(board, start, distance) if board.standable(at) and not barred(at, at))
        landings = (at for at in open_squares if gm or not board.fogged(at))
        return {at: Reached(1, start) for at in landings} | {start: Reached(0, None)}
    hazards = {at for prop in _known_props(state, False) if prop.stops or "Touch" in prop.trigger for at in prop.at}
    hazards -= state.board.fog
    opponents = (state.units[other] for other in public_units(state))
    guarded = {other.at for other in opponents if other.side != mover.side and other.standing}
    return reach(board, start, distance, blocked=barred, risk=lambda a, b: (b in hazards) + (a in guarded))


def route(state: State, mover: Unit, kind: str, distance: int, square: Square, gm: bool) -> Path:
    """A shortest way there. If there is none, `objections_to` will say why."""
    assert mover.at
    if square in (within := reachable(state, mover, kind, distance, gm)):
        return path_to(within, square)
    if kind == "teleport" or square not in state.board:
        return (square,)
    return shortest_path(known_board(state.board, gm), mover.at, square, blocked=_barred(state, gm)) or (square,)


def objections_to(state: State, mover: Unit, kind: str, distance: int, path: Path, gm: bool) -> Iterator[Refusal]:
    assert mover.at
    board, barred = known_board(state.board, gm), _barred(state, gm)
    for square in path:
        if fault := board.why_not_stand(square):
            yield Refusal("no_such_square", fault)
            return
    length = mover.at.distance(path[-1]) if kind == "teleport" and path else len(path)
    if kind == "teleport":
        if path and path[-1] != mover.at and (barred(path[-1], path[-1]) or (board.fogged(path[-1]) and not gm)):
            yield Illegal("blocked", say("There is no way to {square}.", square=str(path[-1])))
    elif stuck := next((b for a, b in pairwise((mover.at, *path)) if not board.can_step(a, b) or barred(a, b)), None):
        yield Illegal("blocked", say("There is no way to {square}.", square=str(stuck)))
    if length > distance:
        yield Illegal(
            "too_far", say("That is {length} Sq, and this move is {most} at most.", length=length, most=distance)
        )


def move_along(game: Game, unit_id: str, path: Path, effect: Move) -> None:
    if path:
        # A move that the GM forced goes through walls too.
        leaping = effect.type == "teleport" or (game.context.force and not _passable(game.state, unit_id, path))
        game.then(to(stride, unit_id, "teleport", path=path[-1:]) if leaping else _next_stride(unit_id, path, effect))
        game.then(to(come_to_rest, unit_id, path=(game.unit(unit_id).at,), effect=effect))


def _passable(state: State, unit_id: str, path: Path) -> bool:
    return next(objections_to(state, state.units[unit_id], "normal", len(path), path, True), None) is None


def _next_stride(unit_id: str, path: Path, effect: Move) -> Step:
    return to(leave_square, unit_id, effect.type, path=path)


@step
def leave_square(game: Game, step: Step) -> None:
    """Hinder is offered before every step out of a square. If it is taken, it removes the stride that follows."""
    if step.word == "normal" and game.state.fighting:
        game.then(opens("Hinder", step.unit))
    game.then(replace(step, do=stride.__name__))


def hinder(game: Game, hinderer_id: str, mover_id: str) -> None:
    stride_ahead, flow = game.state.flow.pop()
    assert stride_ahead.do == stride.__name__
    game.state = replace(game.state, flow=flow)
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


@step
def stride(game: Game, step: Step) -> None:
    state, mover, square = game.state, game.unit(step.unit), step.path[0]
    assert mover.at
    if step.word == "teleport":
        _step_to(game, mover, square if state.board.standable(square) else mover.at)
        return
    if mover.down and mover.id == game.action.user:
        return
    if not state.board.can_step(mover.at, square) or _barred(state, True)(mover.at, square):
        tell(game, "blocked", say("Something blocks {unit}'s way.", unit=mover.named), mover)
        return
    arrived = _step_to(game, mover, square)
    entered = touched(game.state, arrived, mover.at, f"{step.word} move")
    for prop_id in entered:
        if "Touch" in state.props[prop_id].trigger:
            game.then(to(set_off, mover.id, prop_id, units=(mover.id,)))
    if step.path[1:] and not any(state.props[prop_id].stops for prop_id in entered):
        game.then(to(leave_square, mover.id, step.word, path=step.path[1:]))


@step
def come_to_rest(game: Game, step: Step) -> None:
    assert isinstance(step.effect, Move)
    if game.unit(step.unit).at == step.path[0]:
        return
    stealthy = step.effect.stay_hidden or immune(Scope(game.state, game.unit(step.unit)), ("Exposure by Moving",))
    if step.effect.type != "teleport" and not stealthy:
        take(game, step.unit, "Hidden")
    mover = game.unit(step.unit)
    tell(game, "moved", say("{unit} moves to {square}.", unit=mover.named, square=str(mover.at)), mover)
    happen(game, "Moved", mover.id)
