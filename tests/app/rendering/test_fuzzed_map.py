"""Whatever is sent, the answer is a result or a Refusal."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from app.rendering.map.layers import scenery
from engine.board import Board, BoardEdit, BoardFields, board_view, edit_board, export_board
from engine.core.errors import Refusal
from engine.core.reading import read
from engine.core.viewer import GM

WORDS = ["A1", "B2", "I9", "A1|B1", "B1|B2", "A1|B2", "A1:C3", "hex", "cave", "3x3", ":", "|", ""]
LEAVES = st.sampled_from(WORDS) | st.integers(-2, 12) | st.floats() | st.none() | st.booleans() | st.text(max_size=3)
KEYS = st.sampled_from(["upload", "left", "width", "points", "text", "size", "walls", "fog"])
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner), max_leaves=4)
SAVED = TypeAdapter(Board)


@given(st.lists(st.tuples(st.sampled_from(list(BoardEdit.model_fields)), VALUES), max_size=8))
def test_any_edits_leave_a_board_that_draws_saves_and_exports(edits):
    board = Board()
    for field, value in edits:
        with suppress(Refusal):
            board = edit_board(board, read(BoardEdit, {field: value}), GM)
    assert scenery(board_view(board, False), False).floor.columns == board.columns
    assert SAVED.validate_json(SAVED.dump_json(board)) == board
    assert read(BoardFields, export_board(board)).build().walls == board.walls
