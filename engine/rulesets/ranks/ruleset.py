"""Ranks, as the table sees it."""

from engine.core.ruleset import Ruleset
from engine.core.words import say
from engine.rulesets.boardless.secrets import knowledge_of
from engine.rulesets.ranks.commands import chat, handlers
from engine.rulesets.ranks.model import encounter, upgrades
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.party import PARTY
from engine.rulesets.ranks.rules import choices
from engine.rulesets.ranks.views import report, sheets, table
from engine.ui.cards import Dialog
from engine.ui.view import View

RULESET: Ruleset[State, View, Dialog] = Ruleset(
    id="ranks",
    title=say("Ranks"),
    summary=say("Opposed percentile rolls on a colour chart, with counters and botches. No map."),
    state_type=State,
    demo=encounter.demo,
    start=encounter.start,
    apply=handlers.apply,
    party=PARTY,
    faces=lambda state, _: tuple(unit.face for unit in state.units.values()),
    project=table.project,
    dialog=sheets.dialog,
    report=report.report,
    prompts=lambda state: state.flow.prompts,
    export=encounter.export,
    to_act=choices.to_act,
    choices=choices.choices,
    outcome=choices.outcome,
    knowledge=lambda state, viewer: knowledge_of(state.units, viewer),
    upgrades={2: upgrades.to_format_2},
    chat=chat.command,
    has_builder=True,
)
