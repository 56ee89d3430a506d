"""What this package adds to the ruleset."""

from collections.abc import Callable

from engine.core.memo import per_table
from engine.core.ruleset import Handler, Query, handler
from engine.core.viewer import Viewer
from engine.core.words import say, term
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import Options, State
from engine.rulesets.log_horizon.views.editors import editors, granting, options, placing, tray
from engine.rulesets.log_horizon.views.sheets import props, units
from engine.ui.buttons import Button, act
from engine.ui.cards import Dialog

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
_GM_MENU = (Button(say("Rules options"), act(open="options"), glyph="cog"),)


@per_table
def _menu(all_props: dict[str, Prop], gm: bool) -> tuple[Button, ...]:
    """A Scene Effect has no square to click on, so it is listed here."""
    weather = tuple(
        Button(term(prop.name), act(open="prop", prop=prop_id), say("Scene Effect"), prop.glyph)
        for prop_id, prop in all_props.items()
        if prop.kind == "Scene Effect" and (gm or not prop.concealed)
    )
    return (*_GM_MENU, *weather) if gm else weather


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    return _menu(state.props, viewer.gm)
