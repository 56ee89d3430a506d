"""What one viewer is shown. Templates and the API see these types and never a state.

Everything here is frozen and hashable, so that the app can push only what changed and cache fragments by value.
What every command makes and compares is a named tuple, which does both several times faster than a dataclass.
"""

from typing import NamedTuple

from engine.board.view import BoardView
from engine.core.looks import Face
from engine.core.words import Wording
from engine.ui.buttons import ActionBar, Button
from engine.ui.cards import PromptView
from engine.ui.panels import Heading, Panel
from engine.ui.tokens import Grip, PropToken, Token


class View(NamedTuple):
    heading: Heading
    faces: tuple[Face, ...]
    # Always the same panels, in the same order, for one ruleset.
    panels: tuple[Panel, ...]
    bar: ActionBar
    prompts: tuple[PromptView, ...] = ()
    # Who the table waits for, as far as this viewer may know.
    waiting: Wording = ""
    menu: tuple[Button, ...] = ()
    board: BoardView | None = None
    tokens: tuple[Token, ...] = ()
    props: tuple[PropToken, ...] = ()
    grips: tuple[Grip, ...] = ()
    fighting: bool = False
    # One side is down, as far as this viewer knows. Only the GM ends the fight.
    decided: bool = False
    # Pairs of squares joined by a line, such as those of two duellists.
    links: tuple[tuple[str, str], ...] = ()
    # Something short of a fight is being played on the map or the field, so a story scene's picture makes way.
    tactical: bool = False
