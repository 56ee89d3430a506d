import math
from random import Random

import pytest

from engine.board import BoardFields, Square, export_board, in_sight, known_board, reach
from engine.board.edits import BoardEdit, edit_board
from engine.core.errors import Refusal
from engine.core.reading import read
from engine.core.viewer import GM
from engine.formats.uvtt import convert_uvtt, is_uvtt, read_uvtt


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(*walls, doors=(), origin=(0, 0), size=(10, 10), closed=True):
    return {
        "format": 0.3,
        "resolution": {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 64},
        "line_of_sight": [points(*wall) for wall in walls],
        "portals": [{"bounds": points(*door), "closed": closed, "rotation": 0} for door in doors],
    }


def room_of(file, square):
    return {str(each) for each in reach(read_uvtt(file).board, Square.parse(square), 10_000)}


def test_walls_and_doors_on_grid_lines_land_on_their_edges():
    file = uvtt([(2, 0), (2, 1), (2, 1)], [(2, 2), (2, 3), (1, 3)], doors=[[(2, 1), (2, 2)]])
    converted = convert_uvtt(file)["board"]
    assert is_uvtt(file)
    assert converted == {"size": [10, 10], "walls": ["B1|C1", "B3|B4", "B3|C3"], "doors": ["B2|C2"]}
    assert read(BoardFields, converted).build() == read_uvtt(file).board


def test_a_cropped_export_is_shifted_and_clipped():
    file = uvtt([(22, -500), (22, 32), (-900, 32)], [(70, 70), (80, 80)], origin=(20, 30))
    assert room_of(file, "A1") == {"A1", "B1", "A2", "B2"}


def test_a_room_whose_walls_run_through_centres_stays_closed():
    diamond = uvtt([(5.5, 1.5), (9.5, 5.5), (5.5, 9.5), (1.5, 5.5), (5.5, 1.5)], size=(12, 12))
    assert "A1" not in room_of(diamond, "F6")


@pytest.mark.parametrize("seed", range(20))
def test_a_room_of_any_shape_stays_closed(seed):
    random = Random(seed)
    radii = [random.uniform(2, 4.2) for _ in range(9)]
    corners = [(5 + r * math.cos(n * math.tau / 9), 5 + r * math.sin(n * math.tau / 9)) for n, r in enumerate(radii)]
    file = uvtt(corners, doors=[[corners[-1], corners[0]]])
    assert "A1" not in room_of(file, "F6")


def test_a_hairline_crack_between_walls_is_no_doorway():
    assert "J1" not in room_of(uvtt([(3, 0), (3, 4.45)], [(3, 4.55), (3, 10)]), "A1")


def test_a_doorway_one_square_wide_stays_open_off_the_grid_too():
    assert "J1" in room_of(uvtt([(3, 0), (3, 4.5)], [(3, 5.5), (3, 10)]), "A1")


def test_a_narrow_door_between_centres_is_still_a_door():
    board = read_uvtt(uvtt([(3, 0), (3, 4.7)], [(3, 5.3), (3, 10)], doors=[[(3, 4.7), (3, 5.3)]])).board
    assert (len(board.doors), len(board.walls)) == (1, 9)


def test_a_portal_without_two_ends_does_not_spoil_the_map():
    file = uvtt([(2, 0), (2, 1)], doors=[[], [(4, 4)], [(2, 1), (2, 2), (2, 3)]])
    board = convert_uvtt(file)["board"]
    assert (board["walls"], board["doors"]) == (["B1|C1"], ["B2|C2", "B3|C3"])


def test_an_open_portal_is_an_open_door():
    assert convert_uvtt(uvtt(doors=[[(2, 1), (2, 2)]], closed=False))["board"]["open_doors"] == ["B2|C2"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (uvtt(size=(101, 5)), "101 squares"),
        (uvtt(size=(0, 5)), "0 squares"),
        (uvtt([(0, 0), (float("nan"), 1)]), r"line_of_sight\[1\]\[2\].x"),
        (uvtt([(0, 0), (99, 99)] * 2000, size=(100, 100)), "more walls"),
        ({"resolution": {}}, "map_size: is missing"),
    ],
)
def test_a_faulty_map_is_refused_with_its_cause(file, cause):
    with pytest.raises(Refusal, match=cause):
        read_uvtt(file)


def test_an_open_portal_may_be_a_window_which_stops_movement_and_not_sight():
    file = uvtt([(2, 0), (2, 1)], [(2, 2), (2, 10)], doors=[[(2, 1), (2, 2)]], closed=False)
    board = read_uvtt(file).with_windows().board
    assert Square.parse("C2") not in reach(board, Square.parse("A2"), 100)
    assert in_sight(board, Square.parse("A2"), Square.parse("E2"))
    assert not board.doors
    assert read(BoardFields, export_board(board)).build() == board


def test_a_window_is_built_over_and_hidden_by_fog_as_a_wall_is():
    board = read(BoardFields, {"doors": ["A1|B1"], "open_doors": ["A1|B1"], "walls": ["A2|B2"]}).build()
    glazed = edit_board(board, read(BoardEdit, {"windows": ["A1|B1", "A2|B2"], "fog": ["A2:B2"]}), GM)
    assert (len(glazed.windows), glazed.walls | glazed.doors | glazed.open_doors) == (2, frozenset())
    assert export_board(known_board(glazed, False))["windows"] == ["A1|B1"]
    assert not edit_board(glazed, read(BoardEdit, {"walls": ["A1|B1"], "clear": ["A2|B2"]}), GM).windows
