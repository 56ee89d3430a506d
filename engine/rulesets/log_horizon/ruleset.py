"""Log Horizon, as the table sees it."""

from engine.core.errors import Refusal
from engine.core.reading import Json
from engine.core.ruleset import Context, Query, Ruleset, dispatch
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import hooks as campaign
from engine.rulesets.log_horizon.commands import handlers
from engine.rulesets.log_horizon.importers import hooks as importing
from engine.rulesets.log_horizon.model import upgrades
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.party import PARTY
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge
from engine.rulesets.log_horizon.views.editors import hooks as editing
from engine.rulesets.log_horizon.views.table import cards
from engine.rulesets.log_horizon.views.table.report import report
from engine.rulesets.log_horizon.views.table.view import project
from engine.ui.cards import Dialog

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
    start=files.start,
    apply=apply,
    party=PARTY,
    faces=lambda state, viewer: project(state, viewer).faces,
    project=project,
    dialog=dialog,
    report=report,
    prompts=lambda state: state.flow.prompts,
    export=files.export,
    chat=campaign.chat,
    knowledge=knowledge,
    upgrades={2: upgrades.to_format_2},
    has_builder=True,
    options_by_language={"ja": {"reading": "japanese"}},
)
