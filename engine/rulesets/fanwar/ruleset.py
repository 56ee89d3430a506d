"""Fanwar at the seam."""

from engine.core.ruleset import Ruleset
from engine.core.words import say
from engine.rulesets.fanwar.commands.handlers import apply
from engine.rulesets.fanwar.content.shipped import shipped
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.party import PARTY
from engine.rulesets.fanwar.rules import encounter, legal, sight, turns
from engine.rulesets.fanwar.views import table
from engine.rulesets.fanwar.views.dialogs import dialog

RULESET = Ruleset(
    id="fanwar",
    title="Fanwar",
    summary=say("Whole teams act at once, and a d20 says where each blow lands."),
    state_type=State,
    demo=lambda: shipped("demo"),
    start=encounter.start,
    apply=apply,
    party=PARTY,
    faces=table.faces,
    project=table.project,
    dialog=dialog,
    report=table.report,
    prompts=State.prompts,
    export=encounter.export,
    to_act=turns.to_act,
    choices=legal.choices,
    outcome=turns.outcome,
    knowledge=sight.knowledge_of,
    has_builder=True,
)
