"""One command from start to end: its handler, a look at what it brought, and its aftermath."""

from engine.core import work
from engine.core.errors import Illegal, TooLarge
from engine.core.reading import Json
from engine.core.ruleset import Context, dispatch
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.characters.luggage import with_room
from engine.rulesets.log_horizon.commands import aftermath, handlers
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries import workload

_MAY_ADD_ENTRIES = ("add", "import", "bring_character", "create_character", "duplicate", "grant", "edit", "decide")


def apply(state: State, command: Json, context: Context) -> State:
    if context.actor.gm and command.get("do") == "remove":
        return _removed(state, command, context)
    if command.get("do") in _MAY_ADD_ENTRIES:
        return _added(with_room(state, context), command, context)
    return _applied(state, command, context)


def _added(state: State, command: Json, context: Context) -> State:
    """What else fills a scene may be the GM's own, so it goes only on their word."""
    logged = len(context.events)
    try:
        return _applied(state, command, context)
    except TooLarge:
        if not context.actor.gm or (emptier := with_room(state, context, every_unused=True)) is state:
            raise
    del context.events[logged:], context.signals[:], context.claimed[:]
    after = _applied(emptier, command, context)
    count = len(state.skills) + len(state.items) - len(emptier.skills) - len(emptier.items)
    words = say("The scene is full. To go on drops {count} skills and items that nobody in it has.", count=count)
    context.uphold([Illegal("scene_full", words)])
    return after


def _removed(state: State, command: Json, context: Context) -> State:
    """The GM's way out of a scene that takes too much work, so it succeeds however much is left in it."""
    logged = len(context.events)
    try:
        return work.within(work.left() * 0.6, _applied, state, command, context)
    except work.Exhausted:
        del context.events[logged:], context.signals[:]
    plain = dispatch(handlers.HANDLERS, workload.without_effects(state, True), command, context)
    after, logged = workload.with_effects(plain, state), len(context.events)
    try:
        return work.within(work.left(), aftermath.settled, state, after, context)
    except work.Exhausted:
        del context.events[logged:]
        return after


def _applied(state: State, command: Json, context: Context) -> State:
    after = dispatch(handlers.HANDLERS, state, command, context)
    # The GM must be able to mend a scene a step at a time.
    if after.skills is not state.skills and (not context.actor.gm or len(after.units) > len(state.units)):
        workload.weigh_newcomers(state, after)
    return aftermath.settled(state, after, context)
