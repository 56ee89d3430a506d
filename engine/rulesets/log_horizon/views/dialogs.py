"""Every dialog, by name."""

from collections.abc import Callable

from engine.core import absences
from engine.core.ruleset import Query
from engine.rulesets.log_horizon.commands.editors import edit
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.veils import as_shown
from engine.rulesets.log_horizon.views.campaign import dialogs as campaign
from engine.rulesets.log_horizon.views.editors import editor, options, tray
from engine.rulesets.log_horizon.views.engagement import engage
from engine.rulesets.log_horizon.views.imports import template
from engine.rulesets.log_horizon.views.sheets import props, units
from engine.rulesets.log_horizon.views.table import cards
from engine.ui.cards import Dialog

DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {
    **cards.DIALOGS,
    **campaign.DIALOGS,
    "sheet": units.sheet,
    "engage": engage,
    "prop": props.sheet,
    "tray": tray.tray,
    "grant": tray.giving,
    "options": options.dialog,
    "import_template": template,
    **{f"edit_{kind}": editor.editor for kind in edit.EDITORS},
}


def dialog(state: State, query: Query) -> Dialog:
    if query.name not in DIALOGS:
        raise absences.no_dialog(query.name)
    return DIALOGS[query.name](as_shown(state, query.viewer, typed=True), query)
