"""The table's choice between the two readings of the rules."""

from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.commands.upkeep import settled
from engine.rulesets.log_horizon.model.state import Options, State

READINGS = {"english": say("The English summary"), "japanese": say("The Japanese sources")}


def choose(state: State, options: Options, context: Context) -> State:
    context.actor.must_be_gm()
    if options != state.options:
        text = say("The table now follows: {reading}.", reading=READINGS[options.reading])
        context.log(Event("options", text, EVERYONE, "override"))
    return settled(replace(state, options=options), context)
