"""Handing a command to the ruleset, and marking it as an action that undo can take back."""

import json
from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.events import GM_ONLY
from engine.core.reading import Document, Id, Json, Many, fold, read
from engine.core.ruleset import Context
from engine.core.words import say
from engine.table.state import History, LastRoll, Table

UNDO_DEPTH = 100


class Proceed(Document):
    do: str
    # The prompts that the actor was looking at, so that a newer one is not passed by mistake.
    prompts: Many[Id] | None = None


def undoable(table: Table, context: Context) -> Table:
    """Mark the changed table so that undo leads to the one before this command."""
    marks = table.history.undo
    if context.joins_last_action and marks:
        return replace(table, history=History(marks))
    return replace(table, history=History((*marks, context.seq - 1)[-UNDO_DEPTH:]), last_roll=None)


def act_on_scene(table: Table, scene: str, state: object, context: Context) -> Table:
    """Take a scene's new state, with all that its command left in the context."""
    if scene != table.live:
        # The players must not hear the GM prepare.
        context.events[:] = [replace(e, audience=GM_ONLY, otherwise=None) for e in context.events if e.audience.gm]
    for seat_id, unit in (*((context.actor.seat, unit) for unit in context.claimed), *context.granted):
        if (seat := table.seats.get(seat_id)) and not seat.gm and unit not in seat.units:
            table = replace(table, seats=table.seats | {seat.id: replace(seat, units=(*seat.units, unit))})
    if state is table.states[scene]:
        return table
    return undoable(replace(table, states=table.states | {scene: state}), context)


def play_command(table: Table, scene: str, command: Json, context: Context) -> Table:
    """Carry out one of the ruleset's commands, or `proceed`."""
    verb = fold(str(command.get("do", "")))
    context.joins_last_action |= verb in ("answer", "proceed")
    state = table.states[scene]
    if verb == "proceed":
        state = _proceed(table, state, read(Proceed, command), context)
    else:
        state = table.ruleset.apply(state, command, context)
    table = act_on_scene(table, scene, state, context)
    if not context.dice.rolled:
        return table
    seq, dice = context.seq, tuple(context.dice.rolled)
    roll = LastRoll(seq, seq - 1, scene, context.actor, json.dumps(command, default=str), context.force, dice)
    return replace(table, last_roll=roll)


def _proceed(table: Table, state: object, command: Proceed, context: Context) -> object:
    """Take the default of each prompt that is open now and is the actor's to answer."""
    ruleset = table.ruleset
    asked = [prompt for prompt in ruleset.prompts(state) if context.actor.controls(prompt.unit)]
    asked = [prompt for prompt in asked if command.prompts is None or prompt.id in command.prompts]
    if not asked:
        raise Refusal("prompt_closed", say("That question is no longer open to you."))
    for prompt in asked:
        if any(still.id == prompt.id for still in ruleset.prompts(state)):
            state = ruleset.apply(state, {"do": "answer", "prompt": prompt.id}, context)
    return state
