"""The battle map, for the rulesets that have one. It knows squares, walls and fog, and nothing of units."""

from engine.board.areas import line, wide
from engine.board.board import Board
from engine.board.edits import BoardEdit, edit_board
from engine.board.files import BoardFields, export_board
from engine.board.fog import shelter
from engine.board.paths import Reached, path_to, reach, shortest_path
from engine.board.sight import in_sight
from engine.board.squares import DIRECTIONS, Direction, DirectionField, Edge, Square, SquareField, Squares
from engine.board.view import BoardView, board_view, known_board

__all__ = [
    "DIRECTIONS",
    "Board",
    "BoardEdit",
    "BoardFields",
    "BoardView",
    "Direction",
    "DirectionField",
    "Edge",
    "Reached",
    "Square",
    "SquareField",
    "Squares",
    "board_view",
    "edit_board",
    "export_board",
    "in_sight",
    "known_board",
    "line",
    "path_to",
    "reach",
    "shelter",
    "shortest_path",
    "wide",
]
