"""Log Horizon, as the table sees it."""

from engine.ruleset import Ruleset, dispatch
from engine.rulesets.log_horizon import encounter
from engine.rulesets.log_horizon.campaign import hooks as campaign
from engine.rulesets.log_horizon.editing import hooks as editing
from engine.rulesets.log_horizon.importing import hooks as importing
from engine.rulesets.log_horizon.model.state import State
from engine.view import ActionBar, Heading, View
from engine.words import say

HANDLERS = editing.HANDLERS | importing.HANDLERS | campaign.HANDLERS
DIALOGS = editing.DIALOGS | importing.DIALOGS | campaign.DIALOGS

RULESET = Ruleset(
    id="log-horizon",
    title=say("Log Horizon"),
    summary=say("Tactical fights on a grid, with Hate, Cover and Fate."),
    state_type=State,
    demo=editing.demo,
    start=encounter.start,
    apply=lambda state, command, context: dispatch(HANDLERS, state, command, context),
    carry=encounter.carry,
    project=lambda state, viewer: View(Heading(), (), (), ActionBar()),
    dialog=lambda state, query: DIALOGS[query.name](state, query),
    report=lambda state, viewer: {},
    prompts=lambda state: state.flow.prompts,
    export=encounter.export,
    chat=campaign.chat,
)
