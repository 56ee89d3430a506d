"""What follows every command."""

from engine.core.copies import replace
from engine.core.flow import Flow
from engine.core.ruleset import Context
from engine.rulesets.log_horizon.campaign.play import listeners
from engine.rulesets.log_horizon.commands import autopilot
from engine.rulesets.log_horizon.model.state import State, Thread
from engine.rulesets.log_horizon.model.steps import CalledCheck
from engine.rulesets.log_horizon.rules.queries.threads import interrupted, with_one_in_view
from engine.rulesets.log_horizon.rules.resolution import scenes
from engine.rulesets.log_horizon.rules.resolution.duration import end_lapsed
from engine.rulesets.log_horizon.rules.resolution.flow import run_on
from engine.rulesets.log_horizon.rules.resolution.game import Game


def settled(before: State, after: State, context: Context) -> State:
    """Ask each open question again, since the command may have changed who can do what, and keep the round going."""
    if after is before:
        return after
    asked = after.flow.prompts
    stale = asked is before.flow.prompts or any(asked is thread.flow.prompts for thread in before.aside)
    after = _carried_on(after, context, stale)
    if after.in_rounds or not (after.aside or after.flow.steps):
        return after
    latest, logged = _parted(after), len(context.events)
    paused, waiting = list[Thread](), [*after.aside, *latest[1:]]
    while waiting:
        thread = waiting.pop(0)
        after = replace(after, actions=thread.actions, flow=thread.flow, aside=(*paused, *waiting, *latest[:1]))
        parts = _parted(after := _carried_on(after, context, stale=True))
        paused += parts[:1]
        waiting += parts[1:]
    paused += latest[:1]
    threads = tuple(paused if len(context.events) == logged else map(interrupted, paused))
    return with_one_in_view(replace(after, actions=(), flow=Flow(), aside=threads))


def _parted(state: State) -> tuple[Thread, ...]:
    """The thread in view, if any. Those still to roll a called check do not wait for one who has: they are another."""
    steps = state.flow.steps
    if len(steps) > 1 and isinstance(steps[-1], CalledCheck):
        return Thread(state.actions, Flow(steps[:-1], state.flow.prompts)), Thread((), Flow(steps[-1:]))
    return (Thread(state.actions, state.flow),) if steps else ()


def _carried_on(state: State, context: Context, stale: bool) -> State:
    game = Game(state, context)
    scenes.drop_if_broken(game)
    end_lapsed(game)
    if game.state.flow.prompts and stale:
        game.state = replace(game.state, flow=replace(game.state.flow, prompts=()))
    run_on(game)
    autopilot.carry_on(game)
    return listeners.heard(game.state, context)
