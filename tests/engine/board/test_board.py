from itertools import pairwise, product
from random import Random

import pytest
from pydantic import TypeAdapter

from engine.board import (
    Board,
    BoardFields,
    Edge,
    Square,
    export_board,
    hexes,
    in_sight,
    line,
    path_to,
    reach,
    shortest_path,
    wide,
)
from engine.core.errors import Refusal
from engine.core.reading import read

at = Square.parse


def board(**fields):
    return read(BoardFields, fields, "board").build()


def names(squares):
    return [str(square) for square in squares]


@pytest.mark.parametrize("text", ["AA12", "aa12", " aa 12 ", "ＡＡ１２", "AA012"])
def test_a_square_is_read_however_it_is_typed(text):
    assert at(text) == Square(26, 11)
    assert str(at(text)) == "AA12"


def test_an_edge_is_the_same_from_both_sides():
    assert Edge.parse("d2 ｜ c2") == Edge.parse("C2|D2")


@pytest.mark.parametrize("size", [[10, 6], "10x6", "10 × 6", ["１０", "6"]])
def test_a_size_is_read_however_it_is_typed(size):
    assert board(size=size) == Board(10, 6)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"walls": ["B2|D2"]}, "board.walls: B2 and D2 do not share an edge"),
        ({"doors": ["H1|I1"]}, "board.doors: I1 is off the board, which ends at H8"),
        ({"solid": ["A9"]}, "board.solid: A9 is off"),
        ({"solid": ["2B"]}, "“2B” is not a square"),
        ({"walls": ["B2"]}, "“B2” is not an edge"),
        ({"size": [101, 8]}, "at most 100"),
        ({"size": 8}, "columns and rows"),
        ({"fog": ["A1:ZZ999"]}, "larger than any board"),
        ({"picture": {"upload": "a", "left": 0.5, "right": 0.5}}, "margins are too large"),
    ],
)
def test_a_faulty_board_is_refused_with_its_place_and_cause(fields, named):
    with pytest.raises(Refusal, match=named):
        board(**fields)


def test_a_board_survives_export_and_saving():
    built = board(
        size=[30, 9],
        walls="B2|C2, AA1|AB1",
        doors=["C3|D3"],
        open_doors=["C4|D4"],
        solid="E5",
        fog=["A1:C3", "H8"],
        ground="Cave",
        picture={"upload": "abc", "width": 1000, "height": 500, "left": 10, "top": 10},
        drawings=[{"points": [[1, 1], [2.5, 2]], "ink": "red"}, {"points": [[3, 3]], "text": "Altar"}],
    )
    saved = TypeAdapter(Board)
    assert board(**export_board(built)) == built == saved.validate_json(saved.dump_json(built))
    assert (built.picture.left, built.picture.top) == (0.01, 0.02)


def test_walls_closed_doors_and_solid_squares_block_sight_and_steps():
    for blocked in (board(walls=["B2|C2"]), board(doors=["B2|C2"]), board(solid=["C2"])):
        assert not in_sight(blocked, at("A2"), at("E2"))
        assert not blocked.can_step(at("B2"), at("C2"))


def test_an_open_door_blocks_nothing():
    opened = board(open_doors=["B2|C2"])
    assert in_sight(opened, at("A2"), at("E2"))
    assert opened.can_step(at("B2"), at("C2"))


@pytest.mark.parametrize(
    ("fields", "open_"),
    [
        ({"walls": ["B2|C2"]}, True),
        ({"walls": ["B2|C2", "C2|C3"]}, True),
        ({"walls": ["B2|C2", "B3|C3"]}, False),
        ({"walls": ["B2|C2", "B2|B3"]}, False),
        ({"solid": ["C2"]}, True),
        ({"solid": ["C2", "B3"]}, False),
    ],
)
def test_an_exact_corner_is_blocked_only_if_both_ways_round_are(fields, open_):
    assert in_sight(board(**fields), at("A1"), at("D4")) is open_
    assert board(**fields).can_step(at("B2"), at("C3"), diagonals=True) is open_


def test_a_rulesets_own_blockers_hide_what_is_behind_them_but_not_themselves():
    assert in_sight(Board(), at("A1"), at("C1"), squares={at("C1")})
    assert not in_sight(Board(), at("A1"), at("D1"), squares={at("C1")})
    assert not in_sight(Board(), at("A1"), at("D1"), edges={Edge.parse("B1|C1")})


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_sight_is_the_same_in_both_directions(grid):
    bare, random = Board(6, 6, grid), Random(1)
    edges = sorted({Edge.between(one, other) for one in bare.squares() for other in bare.neighbours(one)})
    walled = Board(6, 6, grid, walls=frozenset(random.sample(edges, 14)))
    seen = {pair: in_sight(walled, *pair) for pair in product(bare.squares(), repeat=2)}
    assert all(seen[one, other] == seen[other, one] for one, other in seen)
    assert set(seen.values()) == {True, False}


def test_wide_covers_a_diamond_within_the_board():
    assert [len(wide(Board(), at("D4"), radius)) for radius in (0, 1, 2, 20)] == [1, 5, 13, 64]
    assert names(wide(Board(), at("A1"), 1)) == ["A1", "B1", "A2"]


def test_a_line_is_the_users_square_and_n_more():
    assert names(line(Board(), at("B3"), "east", 2)) == ["B3", "C3", "D3"]
    assert names(line(Board(), at("B2"), "north", 5)) == ["B2", "B1"]


def test_a_path_goes_round_a_wall():
    walled = board(walls=["A1|B1"])
    assert names(shortest_path(walled, at("A1"), at("B1"))) == ["A2", "B2", "B1"]
    assert at("B1") not in reach(walled, at("A1"), 2)
    assert shortest_path(board(walls=["A1|B1", "A1|A2"]), at("A1"), at("B1")) is None


def test_of_equally_short_ways_the_least_risky_is_taken():
    for danger, way in (("B1", "A2"), ("A2", "B1")):
        reached = reach(Board(), at("A1"), 2, risk=lambda _, there, danger=danger: there == at(danger))
        assert names(path_to(reached, at("B2"))) == [way, "B2"]


def test_a_ruleset_may_forbid_steps():
    assert names(reach(Board(3, 1), at("A1"), 5, blocked=lambda _, there: there == at("C1"))) == ["A1", "B1"]


def test_diagonals_cost_one_step_where_they_are_allowed():
    assert len(reach(Board(), at("D4"), 1, diagonals=True)) == 9
    assert len(shortest_path(Board(), at("A1"), at("E5"), diagonals=True)) == 4


def test_hex_distance_is_the_number_of_steps():
    honeycomb = board(grid="hex")
    reached = reach(honeycomb, at("D4"), 20)
    assert len(wide(honeycomb, at("D4"), 1)) == 7
    for square in honeycomb.squares():
        assert reached[square].steps == honeycomb.distance(at("D4"), square)
        assert honeycomb.containing(hexes.centre(square)) == square
        crossed = (at("D4"), *hexes.crossed(at("D4"), square, 1e-6))
        assert all(hexes.distance(*step) == 1 for step in pairwise(crossed))
