"""What this package adds to the ruleset."""

from collections.abc import Callable

from engine.ruleset import Handler, Query, handler
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.editing import editors, granting, options, placing, tray
from engine.rulesets.log_horizon.editing.sheets import props, units
from engine.rulesets.log_horizon.model.state import Options, State
from engine.view import Button, Dialog, act
from engine.viewer import Viewer
from engine.words import say

__all__ = ["DIALOGS", "HANDLERS", "demo", "menu"]

HANDLERS: dict[str, Handler[State]] = {
    "add": handler(placing.Add, placing.add),
    "remove": handler(placing.Selection, placing.remove),
    "duplicate": handler(placing.Selection, placing.duplicate),
    "edit": handler(editors.Edit, editors.edit),
    "grant": handler(granting.Grant, granting.grant),
    "options": handler(Options, options.choose),
}
DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {
    "sheet": units.sheet,
    "prop": props.sheet,
    "tray": tray.tray,
    "grant": tray.giving,
    "options": options.dialog,
    **{f"edit_{kind}": editors.editor for kind in editors.EDITORS},
}
_GM_MENU = (
    Button(say("Add to the map"), act(open="tray"), glyph="three-friends"),
    Button(say("Rules options"), act(open="options"), glyph="cog"),
)


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    return _GM_MENU if viewer.gm else ()
