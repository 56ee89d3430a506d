"""The ways to aim a tool that are worth looking at, each with the best square to do it from."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from engine.board import Square, wide
from engine.core.reading import Json
from engine.rulesets.log_horizon.bots.kit import Tool
from engine.rulesets.log_horizon.bots.stands import Reach, Stand, Stands
from engine.rulesets.log_horizon.bots.uses import Use
from engine.rulesets.log_horizon.model.effects import GiveStatus
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.sight import has_sight, hidden_from

# The fields of a command that aim it from a square, if it can be done from there.
Serves: TypeAlias = Callable[[Square], Json | None]
# In a crowd, only so many of the nearest are looked at, and so many ways to lay an area.
_MOST_TARGETS, _MOST_AREAS = 16, 6


class Shot(NamedTuple):
    worth: float
    use: Use
    targets: tuple[Unit, ...]
    stand: Stand
    aim: Json

    @property
    def struck(self) -> list[Unit]:
        """The foes among its targets."""
        return [unit for unit in self.targets if unit.side != self.use.situation.me.side]


def _at(unit: Unit, use: Use, square: Square) -> Square:
    return square if unit is use.situation.me or unit.at is None else unit.at


def _in_view(use: Use, square: Square, target: Unit, reach: int) -> bool:
    there, tool = _at(target, use, square), use.tool
    distance = abs(square[0] - there[0]) + abs(square[1] - there[1])
    if distance > reach or (tool.distant and not distance):
        return False
    if tool.approach and distance > tool.reach - tool.approach:
        # It must get there, too.
        return use.situation.me.tactic != "hold" and has_sight(use.situation.state, square, there)
    return not distance or has_sight(use.situation.state, square, there)


def candidates(use: Use) -> list[Unit]:
    """Those whom it might want to pick."""
    situation, me = use.situation, use.situation.me
    if use.tool.skill.is_attack:
        found = situation.quarry
    else:
        fallen = (
            unit for unit in situation.state.units.values() if unit.side == me.side and unit.present and unit.down
        )
        found = [*(one for one in situation.friends if not hidden_from(situation.state, one, me)), *situation.quarry]
        found += (unit for unit in fallen if not unit.holds("Dead"))
    if len(found) > _MOST_TARGETS:
        found = sorted(found, key=lambda unit: unit.at.distance(me.at) if unit.at and me.at else 0)[:_MOST_TARGETS]
    return [unit for unit in found if use.fits(unit)]


def _shot(use: Use, stands: Stands, targets: tuple[Unit, ...], serves: Serves) -> Shot | None:
    tool, first = use.tool, targets[0]
    reach = tool.reach + tool.size * tool.target.is_area
    near = Reach(first.at, reach) if first.at and first is not use.situation.me else None
    if (found := stands.best(serves, use, near)) is None:
        return None
    stand, aim = found
    return Shot(use.worth(targets) + stand.worth, use, targets, stand, aim)


def shot_at(use: Use, stands: Stands, target: Unit) -> Shot | None:
    aim, reach = {"targets": [target.id]}, use.tool.reach
    return _shot(use, stands, (target,), lambda square: aim if _in_view(use, square, target, reach) else None)


def breach(use: Use, stands: Stands, goal: Square) -> Shot | None:
    """An attack on the wall that is most in the way, of those that can be broken."""
    state, tool = use.situation.state, use.tool
    walls = [(name, prop) for name, prop in state.props.items() if prop.hp and prop.blocks(prop.blocks_movement)]
    for name, prop in sorted(walls, key=lambda wall: min(map(goal.distance, wall[1].squares), default=0)):

        def serves(square: Square, name: str = name, squares: tuple[Square, ...] = prop.squares) -> Json | None:
            near = (at for at in squares if square.distance(at) <= tool.reach - tool.approach)
            return {"targets": [f"prop:{name}"]} if any(has_sight(state, square, at) for at in near) else None

        if found := stands.best(serves, use):
            return Shot(0, use, (), *found)
    return None


def is_single(use: Use) -> bool:
    return use.tool.target.kind == "Count" and use.tool.size == 1


def _is_fair_game(use: Use, unit: Unit) -> bool:
    """What it brings besides may be worth any target, but a curse is never laid on its own side for that."""
    spared = unit.side == use.situation.me.side and (use.on(unit) < 0 or _curses(use.tool))
    return use.on(unit) > 0 or (bool(use.tool.once) and not spared)


def _curses(tool: Tool) -> bool:
    return any(isinstance(effect, GiveStatus) and effect.status.name in BAD for effect in tool.on_each)


def shots(use: Use, stands: Stands, rank: Callable[[Unit], float]) -> list[Shot]:
    """The lower its `rank`, the more a foe is wanted."""
    tool, me = use.tool, use.situation.me
    if tool.target.kind == "Self":
        found = [_shot(use, stands, (me,), lambda square: {})]
    elif is_single(use):
        found = [shot_at(use, stands, unit) for unit in candidates(use) if _is_fair_game(use, unit)]
    else:
        return _at_several(use, stands, rank)
    return [shot for shot in found if shot]


def _at_several(use: Use, stands: Stands, rank: Callable[[Unit], float]) -> list[Shot]:
    situation, found = use.situation, list[Shot]()

    def promise(way: tuple[tuple[Unit, ...], Serves]) -> tuple[float, float]:
        """The lower the better. An attack is weighed only once it is known to be possible."""
        if not use.tool.skill.is_attack:
            return -sum(map(use.on, way[0])), 0
        foes = [rank(unit) for unit in way[0] if situation.sign(unit) < 0]
        return 2 * len(way[0]) - 3 * len(foes), min(foes, default=0)

    laid = _areas(use, stands) if use.tool.target.is_area else _groups(use, stands, rank)
    ways = [(promise(way), way) for way in laid]
    best = None
    for hope, (targets, serves) in sorted(ways, key=lambda way: way[0]):
        lone = use.tool.skill.is_attack and len(targets) == 1
        if len(found) >= (1 if situation.simple else _MOST_AREAS) or (lone and best is not None and hope[1] > best):
            break
        if shot := _shot(use, stands, targets, serves):
            found.append(shot)
            best = hope[1] if best is None else min(best, hope[1])
    return found


def _wanted(use: Use) -> list[Unit]:
    return [unit for unit in candidates(use) if use.tool.skill.is_attack or use.on(unit) > 0]


def _groups(use: Use, stands: Stands, rank: Callable[[Unit], float]) -> Iterator[tuple[tuple[Unit, ...], Serves]]:
    """Several targets, picked one by one. An attack takes the most wanted first."""
    tool = use.tool
    wanted = sorted(_wanted(use), key=lambda unit: (rank(unit) if tool.skill.is_attack else 0, -use.on(unit)))
    # Whom a skill of the target Refer is for is in its text, so one is the safe guess.
    most = 1 if tool.target.kind == "Refer" else tool.size
    groups: dict[tuple[int, ...], set[Square]] = {}
    for square in dict.fromkeys(stand.square for stand in stands.every) if wanted else ():
        near = [place for place, unit in enumerate(wanted) if _in_view(use, square, unit, tool.reach)]
        groups.setdefault(tuple(near[:most]), set()).add(square)
    for places, squares in groups.items():
        if targets := tuple(wanted[place] for place in places):
            aim = {"targets": [unit.id for unit in targets]}
            yield targets, dict.fromkeys(squares, aim).get


def _layouts(use: Use, stands: Stands, wanted: list[Unit]) -> Iterator[tuple[Square, str]]:
    """Each centre of an area, or each start and direction of a line, that takes in somebody who is wanted."""
    tool, board, here = use.tool, use.situation.state.board, stands.here.square
    squares = list(dict.fromkeys(_at(unit, use, here) for unit in wanted))
    if tool.target.kind == "Line":
        for start in dict.fromkeys(stand.square for stand in stands.every):
            ways = (
                start.direction_to(at) or "north" * (at == start) for at in squares if start.distance(at) <= tool.size
            )
            yield from ((start, way) for way in dict.fromkeys(ways) if way)
    elif not tool.size:
        yield from ((square, "") for square in squares)
    elif not tool.reach:
        yield from ((square, "") for square in dict.fromkeys(stand.square for stand in stands.every))
    else:
        around = (at for square in (*squares, here) for at in wide(board, square, min(tool.size, 3)))
        yield from ((square, "") for square in dict.fromkeys((*squares, *around)) if board.standable(square))


def _covers(size: int, centre: Square, way: str, square: Square) -> bool:
    distance = centre.distance(square)
    return distance <= size and (not (way and distance) or centre.direction_to(square) == way)


def _areas(use: Use, stands: Stands) -> Iterator[tuple[tuple[Unit, ...], Serves]]:
    tool, situation = use.tool, use.situation
    me, here, size, wanted = situation.me, stands.here.square, tool.size, _wanted(use)
    everyone = wanted if tool.target.pick else [u for u in (*situation.friends, *situation.foes) if use.fits(u)]
    # The user may yet move. An area that lies where it stands always has it inside.
    centred = not tool.reach or tool.target.kind == "Line"
    others, selfish = [unit for unit in everyone if unit is not me], any(unit is me for unit in everyone)
    groups: dict[tuple[int, ...], list[tuple[Square, str]]] = {}
    for centre, way in _layouts(use, stands, wanted) if wanted else ():
        inside = [place for place, unit in enumerate(others) if _covers(size, centre, way, unit.at or here)]
        if centred:
            inside = [place for place in inside if _in_view(use, centre, others[place], size)]
        groups.setdefault(tuple(inside), []).append((centre, way))
    for places, layouts in groups.items():
        members = tuple(others[place] for place in places)
        for with_me in (False,) if not selfish else (True,) if centred else (False, True):
            if targets := (*members, me) if with_me else members:
                # Those who are picked can leave the user out, wherever it stands.
                inside_too = with_me if selfish and (with_me or not tool.target.pick) else None
                yield targets, _server(use, targets, layouts, inside_too)


def _server(use: Use, targets: tuple[Unit, ...], layouts: list[tuple[Square, str]], with_me: bool | None) -> Serves:
    tool, state = use.tool, use.situation.state
    picked = {"targets": [unit.id for unit in targets]} if tool.target.pick else {}

    def serves(square: Square) -> Json | None:
        for centre, way in layouts:
            distance = abs(square[0] - centre[0]) + abs(square[1] - centre[1])
            if distance > (0 if way else tool.reach) or with_me not in (None, distance <= tool.size):
                continue
            if not has_sight(state, square, centre):
                continue
            if all(_in_view(use, square, unit, tool.reach + tool.size) for unit in targets):
                return picked | ({"direction": way} if way else {"square": str(centre)})
            return None
        return None

    return serves
