"""Log Horizon, as the table sees it."""

from engine.errors import Refusal
from engine.reading import Json
from engine.ruleset import Context, Query, Ruleset, dispatch
from engine.rulesets.log_horizon import encounter
from engine.rulesets.log_horizon.campaign import hooks as campaign
from engine.rulesets.log_horizon.commands import handlers
from engine.rulesets.log_horizon.editing import hooks as editing
from engine.rulesets.log_horizon.importing import hooks as importing
from engine.rulesets.log_horizon.live import cards
from engine.rulesets.log_horizon.live.report import report
from engine.rulesets.log_horizon.live.view import project
from engine.rulesets.log_horizon.model.state import State
from engine.view import Dialog
from engine.words import say

HANDLERS = handlers.HANDLERS | editing.HANDLERS | importing.HANDLERS | campaign.HANDLERS
DIALOGS = cards.DIALOGS | editing.DIALOGS | importing.DIALOGS | campaign.DIALOGS


def apply(state: State, command: Json, context: Context) -> State:
    return handlers.settled(state, dispatch(HANDLERS, state, command, context), context)


def dialog(state: State, query: Query) -> Dialog:
    if query.name not in DIALOGS:
        raise Refusal("unknown_dialog", say("There is no dialog “{name}”.", name=query.name[:80]))
    return DIALOGS[query.name](state, query)


RULESET = Ruleset(
    id="log-horizon",
    title=say("Log Horizon"),
    summary=say("Tactical fights on a grid, with Hate, Cover and Fate."),
    state_type=State,
    demo=editing.demo,
    start=encounter.start,
    apply=apply,
    carry=encounter.carry,
    project=project,
    dialog=dialog,
    report=report,
    prompts=lambda state: state.flow.prompts,
    export=encounter.export,
    chat=campaign.chat,
    has_builder=True,
    options_by_language={"ja": {"reading": "japanese"}},
)
