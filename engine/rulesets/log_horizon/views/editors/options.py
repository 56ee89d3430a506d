"""The table's choice between the two readings of the rules."""

from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context, Query
from engine.core.words import say
from engine.rulesets.log_horizon.model.state import Options, State
from engine.rulesets.log_horizon.views.editors.granting import settled
from engine.ui.cards import Sheet

_READINGS = {"english": say("The English summary"), "japanese": say("The Japanese sources")}


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    return Sheet(say("Rules options"), "editing/options", {"readings": _READINGS, "chosen": state.options.reading})


def choose(state: State, options: Options, context: Context) -> State:
    context.actor.must_be_gm()
    if options != state.options:
        text = say("The table now follows: {reading}.", reading=_READINGS[options.reading])
        context.log(Event("options", text, EVERYONE, "override"))
    return settled(replace(state, options=options), context)
