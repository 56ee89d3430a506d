"""Log Horizon, as the table sees it."""

from engine.reading import Json
from engine.ruleset import Context, Ruleset, dispatch
from engine.rulesets.log_horizon import encounter
from engine.rulesets.log_horizon.campaign import hooks as campaign
from engine.rulesets.log_horizon.commands import handlers
from engine.rulesets.log_horizon.editing import hooks as editing
from engine.rulesets.log_horizon.importing import hooks as importing
from engine.rulesets.log_horizon.live.report import report
from engine.rulesets.log_horizon.model.state import State
from engine.view import ActionBar, Heading, View
from engine.words import say

HANDLERS = handlers.HANDLERS | editing.HANDLERS | importing.HANDLERS | campaign.HANDLERS
DIALOGS = editing.DIALOGS | importing.DIALOGS | campaign.DIALOGS


def apply(state: State, command: Json, context: Context) -> State:
    return handlers.settled(state, dispatch(HANDLERS, state, command, context), context)


RULESET = Ruleset(
    id="log-horizon",
    title=say("Log Horizon"),
    summary=say("Tactical fights on a grid, with Hate, Cover and Fate."),
    state_type=State,
    demo=editing.demo,
    start=encounter.start,
    apply=apply,
    carry=encounter.carry,
    project=lambda state, viewer: View(Heading(), (), (), ActionBar()),
    dialog=lambda state, query: DIALOGS[query.name](state, query),
    report=report,
    prompts=lambda state: state.flow.prompts,
    export=encounter.export,
    chat=campaign.chat,
    has_builder=True,
    options_by_language={"ja": {"reading": "japanese"}},
)
