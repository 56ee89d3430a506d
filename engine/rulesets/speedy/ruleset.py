"""Speedy, as the table sees it."""

from engine.core.ruleset import Ruleset
from engine.core.words import say
from engine.rulesets.speedy.commands import chat, chat_dice, handlers
from engine.rulesets.speedy.model import encounter, upgrades
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.party import PARTY
from engine.rulesets.speedy.rules import secrets, turns
from engine.rulesets.speedy.views import report, sheets, table
from engine.ui.cards import Dialog
from engine.ui.view import View

RULESET: Ruleset[State, View, Dialog] = Ruleset(
    id="speedy",
    title=say("Speedy"),
    summary=say("d20 house rules: declared actions on a front line, bodily harm, and library research. No map."),
    state_type=State,
    demo=encounter.demo,
    start=encounter.start,
    apply=handlers.apply,
    party=PARTY,
    hides_enemy_dice=True,
    faces=lambda state, _: tuple(unit.face for unit in state.units.values()),
    project=table.project,
    dialog=sheets.dialog,
    report=report.report,
    prompts=lambda state: [question.prompt for question in state.questions],
    export=encounter.export,
    to_act=turns.to_act,
    choices=turns.choices,
    outcome=turns.outcome,
    knowledge=secrets.knowledge,
    upgrades={2: upgrades.to_format_2},
    chat=chat.command,
    chat_rolled=chat_dice.keep,
    has_builder=True,
)
