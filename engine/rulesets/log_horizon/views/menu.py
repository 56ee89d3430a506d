"""The entries of the table's menu that are not about the fight."""

from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge
from engine.rulesets.log_horizon.views.campaign import revisions
from engine.rulesets.log_horizon.views.campaign.offers import campaign_menu
from engine.ui.buttons import Button, act

_IMPORT = Button(say("Import"), act(open="import"), glyph="open-folder")
_IMPORT_CHARACTER = Button(say("Import a character"), act(open="import"), glyph="open-folder")
_AUTOPILOT = Button(say("Autopilot"), act(open="autopilot"), glyph="gears")
_OPTIONS = Button(say("Rules options"), act(open="options"), glyph="cog")


@per_table
def _scene_effects(props: dict[str, Prop]) -> dict[str, Button]:
    """A Scene Effect has no square to click on, so it is listed here."""
    return {
        prop_id: Button(term(prop.name), act(open="prop", prop=prop_id), say("Scene Effect"), prop.glyph)
        for prop_id, prop in props.items()
        if prop.kind == "Scene Effect"
    }


def table_menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    shared = (*campaign_menu(state, viewer), _AUTOPILOT)
    if effects := _scene_effects(state.props):
        unseen = knowledge(state, viewer).unseen_props
        shared = (*(button for prop_id, button in effects.items() if prop_id not in unseen), *shared)
    return (_OPTIONS, *shared, _IMPORT, *revisions.offer(state)) if viewer.gm else (*shared, _IMPORT_CHARACTER)
