"""Outside a fight several actions can be paused at once, each waiting for its own answers.

The rules see one of them, in the state's `actions` and `flow`. The others are `aside`. These functions give the state
with the right one in view.
"""

from collections.abc import Iterator

from engine.core.copies import replace
from engine.core.flow import Flow, Prompt
from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.state import State, Thread


def open_prompts(state: State) -> tuple[Prompt, ...]:
    if not state.aside:
        return state.flow.prompts
    return tuple(prompt for thread in _threads(state) for prompt in thread.flow.prompts)


def _threads(state: State) -> tuple[Thread, ...]:
    return (*state.aside, Thread(state.actions, state.flow)) if state.flow.steps else state.aside


def interrupted(thread: Thread) -> Thread:
    if not thread.actions or thread.actions[0].interrupted:
        return thread
    return Thread((replace(thread.actions[0], interrupted=True), *thread.actions[1:]), thread.flow)


@per_table
def with_none_in_view(state: State) -> State:
    """So that something else can begin. In a fight nothing can, so there the state is as it was."""
    if state.in_rounds or not state.flow.steps:
        return state
    return replace(state, actions=(), flow=Flow(), aside=tuple(map(interrupted, _threads(state))))


def with_one_in_view(state: State) -> State:
    """As a command must leave it, so that an open question always shows in `flow`."""
    if state.flow.steps or not state.aside:
        return state
    return replace(state, actions=state.aside[-1].actions, flow=state.aside[-1].flow, aside=state.aside[:-1])


@per_table
def each_in_view(state: State) -> tuple[State, ...]:
    if not state.aside:
        return (state,)
    every = with_none_in_view(state).aside
    others = (
        replace(state, actions=thread.actions, flow=thread.flow, aside=(*every[:place], *every[place + 1 :]))
        for place, thread in enumerate(state.aside)
    )
    return (*others, state) if state.flow.steps else tuple(others)


def asking(state: State, prompt_id: str) -> State:
    for one in each_in_view(state) if state.aside else ():
        if any(prompt.id == prompt_id for prompt in one.flow.prompts):
            return one
    return state


def _concerning(state: State, unit_id: str, choice: str) -> Iterator[State]:
    every = each_in_view(state)
    yield from (one for one in every if any(p.unit == unit_id and choice in p.choices for p in one.flow.prompts))
    yield from (one for one in every if any(action.user == unit_id for action in one.actions))
    yield from (one for one in every if any(prompt.unit == unit_id for prompt in one.flow.prompts))


def as_met_by(state: State, unit_id: str, choice: str = "") -> State:
    """With only a question of its own in the unit's way: if there are several, one that offers this choice."""
    if state.in_rounds or not (state.flow.steps or state.aside):
        return state
    return next(_concerning(state, unit_id, choice), None) or with_none_in_view(state)
