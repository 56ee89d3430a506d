"""Where to go with a move that is not a turn's own: one that an effect gives, forces or puts before an attack."""

from engine.board import Square
from engine.core.copies import replace
from engine.core.knowledge import EVERYTHING
from engine.core.reading import Json
from engine.rulesets.log_horizon.bots.aims import Shot
from engine.rulesets.log_horizon.bots.ground import Walk
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.stands import Footing
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.sight import has_sight


def best_walk(
    situation: Situation, course: Course, marks: tuple[Square, ...] = (), reach: int = 0
) -> tuple[float, Walk]:
    """With what it gains over staying. With `marks`, what counts is to have those squares within the reach."""
    mover, state = course.mover, situation.state
    footing, kit, sign = Footing(situation, mover), situation.kit_of(mover), situation.sign(mover)
    others = [other.at for other in footing.opponents if other.at]
    reaches = {(int(tool.distant), tool.reach) for tool in kit.attacks} or {(0, 0)}

    def worth(square: Square) -> float:
        found = footing.squares.get(square, 0)
        if marks:
            near = (square.distance(mark) <= reach and has_sight(state, square, mark) for mark in marks)
            return sign * found + kit.power * (2 * sum(near) - 0.01 * square.distance(marks[0]) * (not reach))
        distances = [(square.distance(at), at) for at in others]
        if any(
            least <= far <= most and has_sight(state, square, at) for far, at in distances for least, most in reaches
        ):
            return sign * (found + 0.2 * kit.power)
        return sign * (found - 0.04 * kit.power * min(distances, default=(0,))[0])

    staying = worth(course.start)
    rooted = mover is situation.me and mover.tactic == "hold" and not course.compulsory
    walks = {} if rooted else footing.walks(course)
    gains = [
        (worth(square) - staying - (footing.toll(walk) if sign > 0 else -situation.loss(mover, walk.harm)), walk)
        for square, walk in walks.items()
    ]
    if not (gains and course.compulsory):
        gains.insert(0, (0, Walk(False, 0, 0, ())))
    return max(gains, key=lambda gain: gain[0])


def path_of(walk: Walk) -> Json:
    return {"path": [str(square) for square in walk.path]}


def orders_of(shot: Shot) -> Json:
    """One that moves first and picks its targets afterwards is declared as that move."""
    use, tool, situation = shot.use, shot.use.tool, shot.use.situation
    if not (tool.move and tool.move.aim_after and shot.targets and shot.targets[0].at):
        return tool.orders | shot.aim
    me = replace(situation.me, at=shot.stand.square)
    course = Course.of(acting(situation.state.with_unit(me), use.action), tool.move, me, EVERYTHING)
    return tool.orders | path_of(best_walk(situation, course, (shot.targets[0].at,), tool.reach - tool.approach)[1])
