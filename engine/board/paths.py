"""Where a unit can walk to, and by which way."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from engine.board.board import Board
from engine.board.squares import Square

# Both are asked about one step, from a square to its neighbour.
Blocked: TypeAlias = Callable[[Square, Square], bool]
Risk: TypeAlias = Callable[[Square, Square], int]


class Reached(NamedTuple):
    """`via` is the square before this one, and None at the start."""

    steps: int
    via: Square | None
    risk: int = 0


def _rings(
    board: Board,
    start: Square,
    diagonals: bool,
    blocked: Blocked | None,
    risk: Risk | None,
    astray: Callable[[Square, int], bool] | None = None,
) -> Iterator[dict[Square, Reached]]:
    """The squares first reached in no steps, in one, in two, and so on, but for those `astray` at that count."""
    ring = {start: Reached(0, None)}
    seen = {start}
    while ring:
        yield ring
        following: dict[Square, Reached] = {}
        for here, so_far in ring.items():
            for there in board.neighbours(here, diagonals=diagonals):
                if there in seen or (astray and astray(there, so_far.steps + 1)):
                    continue
                if not board.can_step(here, there, diagonals=diagonals) or (blocked and blocked(here, there)):
                    continue
                total = so_far.risk + (risk(here, there) if risk else 0)
                if there not in following or total < following[there].risk:
                    following[there] = Reached(so_far.steps + 1, here, total)
        seen.update(following)
        ring = following


def reach(
    board: Board,
    start: Square,
    steps: int,
    *,
    diagonals: bool = False,
    blocked: Blocked | None = None,
    risk: Risk | None = None,
    until: Square | None = None,
) -> dict[Square, Reached]:
    """Every square within so many steps, the start included. With `until`, only as many as it takes to find that.

    Of equally short ways, the least `risk` is taken.
    """
    reached: dict[Square, Reached] = {}
    astray = until and (lambda square, taken: taken + board.distance(square, until, diagonals=diagonals) > steps)
    rings = _rings(board, start, diagonals, blocked, risk, astray)
    for _, ring in zip(range(max(steps, 0) + 1), rings, strict=False):
        reached |= ring
        if until in ring:
            break
    return reached


def path_to(reached: Mapping[Square, Reached], end: Square) -> tuple[Square, ...]:
    """The squares entered on the way to one that was reached."""
    backwards = []
    while (before := reached[end].via) is not None:
        backwards.append(end)
        end = before
    return tuple(reversed(backwards))


def shortest_path(
    board: Board,
    start: Square,
    end: Square,
    *,
    diagonals: bool = False,
    blocked: Blocked | None = None,
    risk: Risk | None = None,
) -> tuple[Square, ...] | None:
    """The squares entered, by the same way that `reach` finds; None when there is no way."""
    reached: dict[Square, Reached] = {}
    for ring in _rings(board, start, diagonals, blocked, risk):
        reached |= ring
        if end in ring:
            return path_to(reached, end)
    return None
