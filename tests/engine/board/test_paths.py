from random import Random

import pytest

from engine.board import Board, Square
from engine.board.paths import path_to, reach


@pytest.mark.parametrize(("grid", "diagonals"), [("square", False), ("square", True), ("hex", False)])
def test_the_way_to_one_square_is_the_way_that_is_shown_among_all(grid, diagonals):
    random, start = Random(1), Square(3, 3)
    squares = [square for square in Board(8, 8).squares() if square != start]
    for _ in range(5):
        board, risky = Board(8, 8, grid=grid, solid=frozenset(random.sample(squares, 12))), random.sample(squares, 20)
        how = {"diagonals": diagonals, "risk": lambda _, there, risky=risky: there in risky}
        shown = reach(board, start, 4, **how)
        for end in squares:
            found = reach(board, start, 4, until=end, **how)
            assert (end in found) == (end in shown)
            assert end not in shown or path_to(found, end) == path_to(shown, end)
