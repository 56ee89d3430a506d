"""Speedy, as the table sees it."""

from engine.core.ruleset import Ruleset
from engine.core.words import say
from engine.rulesets.speedy import chat, chat_dice, commands, encounter
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.party import PARTY
from engine.rulesets.speedy.shown import report, sheets, view

RULESET = Ruleset(
    id="speedy",
    title=say("Speedy"),
    summary=say("d20 house rules: declared actions on a front line, bodily harm, and library research. No map."),
    state_type=State,
    demo=encounter.demo,
    start=encounter.start,
    apply=commands.apply,
    party=PARTY,
    faces=lambda state, viewer: view.project(state, viewer).faces,
    project=view.project,
    dialog=sheets.dialog,
    report=report.report,
    prompts=lambda state: [question.prompt for question in state.questions],
    export=encounter.export,
    chat=chat.command,
    chat_rolled=chat_dice.keep,
    has_builder=True,
)
