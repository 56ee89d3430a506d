"""The entries of the table's menu that are not about the fight."""

from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.views.campaign.offers import campaign_menu
from engine.ui.buttons import Button, act

_IMPORT = Button(say("Import"), act(open="import"), glyph="open-folder")
_IMPORT_CHARACTER = Button(say("Import a character"), act(open="import"), glyph="open-folder")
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


def table_menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    return (*_menu(state.props, viewer.gm), *campaign_menu(state, viewer), _IMPORT if viewer.gm else _IMPORT_CHARACTER)
