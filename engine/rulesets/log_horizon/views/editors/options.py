"""The dialog of the two readings of the rules."""

from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.commands.options import READINGS
from engine.rulesets.log_horizon.model.state import State
from engine.ui.cards import Sheet


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    return Sheet(say("Rules options"), "editing/options", {"readings": READINGS, "chosen": state.options.reading})
