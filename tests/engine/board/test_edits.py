import pytest

from engine.board import Board, BoardEdit, Edge, Square, board_view, edit_board, export_board, known_board
from engine.core.errors import Forbidden, Refusal
from engine.core.reading import read
from engine.core.viewer import GM, Viewer

ANN, BEN = Viewer(seat="ann"), Viewer(seat="ben")
STROKE = {"points": [[0.5, 0.5], [1.5, 1.5]]}


def edited(board=None, by=GM, **fields):
    return edit_board(board or Board(), read(BoardEdit, fields), by)


def test_an_edge_holds_one_thing():
    walled = edited(walls=["A1|B1"])
    door = edited(walled, doors=["A1|B1"])
    assert (door.walls, door.doors) == (frozenset(), walled.walls)
    assert edited(edited(door, open=["A1|B1"]), walls=["A1|B1"]) == walled
    assert edited(door, clear=["A1|B1"]) == Board()


def test_a_door_opens_and_closes():
    edge, door = Edge.parse("A1|B1"), edited(doors=["A1|B1"])
    opened = edited(door, open="a1|b1")
    assert door.shut(edge) and not opened.shut(edge)
    assert edited(opened, close="A1|B1") == door
    with pytest.raises(Refusal, match="no door at C1"):
        edited(door, open="C1|D1")


def test_shrinking_drops_what_is_left_outside():
    small = edited(edited(walls=["A1|B1", "C1|D1"], solid=["C3", "H8"], fog=["H1"]), size=[3, 3])
    assert export_board(small) == {"size": [3, 3], "walls": ["A1|B1"], "solid": ["C3"]}
    assert str(small.nearest(Square.parse("H8"))) == "C2"


def test_a_wholly_fogged_board_stays_fogged_when_it_grows():
    assert len(edited(edited(fog="A1:H8"), size=[10, 10]).fog) == 100


def test_showing_a_room_stops_at_its_doors_even_open_ones():
    house = edited(size=[4, 1], doors=["B1|C1"], open=["B1|C1"], fog="A1:D1")
    assert export_board(edited(house, reveal_room="A1"))["fog"] == ["C1:D1"]


@pytest.mark.parametrize("fields", [{"walls": "A1|B1"}, {"reveal": "A1"}, {"size": [9, 9], "draw": STROKE}])
def test_a_player_cannot_change_the_map(fields):
    with pytest.raises(Forbidden):
        edited(by=ANN, **fields)


def test_a_player_erases_only_their_own_drawings_and_the_gm_anyones():
    board = edited(edited(edited(draw=STROKE), ANN, draw=STROKE), BEN, draw=STROKE)
    every = [drawing.id for drawing in board.drawings]
    assert [drawing.seat for drawing in edited(board, ANN, erase=every).drawings] == ["", "ben"]
    assert edited(board, erase=every).drawings == ()


def test_nothing_under_the_fog_changes_a_players_view():
    fogged = edited(fog="E1:H8")
    label = {"points": [[5.5, 5.5]], "text": "Trap"}
    furnished = edited(fogged, walls="F2|G2", doors="F3|G3", open="F3|G3", solid="H8", draw=label)
    one, other = (edited(board, ANN, draw=STROKE) for board in (fogged, furnished))
    assert board_view(one, False) == board_view(other, False)
    assert board_view(one, True) != board_view(other, True)


def test_a_wall_at_the_fogs_rim_is_seen():
    board = edited(fog="E1:H8", walls="D1|E1")
    assert known_board(board, False).walls == board.walls


def test_new_ground_on_a_fogged_board_starts_fogged():
    assert export_board(edited(edited(size=[2, 1], fog="B1"), size=[4, 1]))["fog"] == ["B1:D1"]
    assert not edited(size=[10, 10]).fog


def test_a_finer_grid_keeps_the_same_picture_in_view_and_the_fogged_walls_out_of_it():
    pictured = edited(size=[4, 1], picture={"upload": "a" * 32}, fog="C1:D1")
    assert export_board(edited(pictured, size=[8, 1]))["fog"] == ["E1:H1"]
    assert export_board(edited(edited(pictured, walls="C1|D1"), size=[8, 1]))["fog"] == ["C1:H1"]
