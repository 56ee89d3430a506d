"""Handing a command to the ruleset, and marking it as an action that undo can take back."""

import json
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from engine.core.copies import replace
from engine.core.dice import Die
from engine.core.errors import Refusal
from engine.core.events import GM_ONLY, Event
from engine.core.reading import Document, Id, Json, Many, fold, read
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.table.history import Action, History
from engine.table.prepared_scenes import noted
from engine.table.roster import settled
from engine.table.state import KeptDice, LastRoll, Table
from engine.table.titles import ANY_PLAYER, titles

# Undo reads the journal twice for each.
_MOST_SPANS = 50


class Proceed(Document):
    do: str
    # The prompts that the actor was looking at, so that a newer one is not passed by mistake.
    prompts: Many[Id] | None = None


def undoable(table: Table, scene: str, context: Context, title: Wording, told: Wording | None = None) -> Table:
    """Make this command the action that undo takes back in that scene."""
    deleted = tuple(
        (kind, entry, json.dumps(context.library[kind][entry]))
        for (kind, entry), document in context.shelved.items()
        if document is None and entry in context.library.get(kind, ())
    )
    replaced = displaced(context) if context.undo_restores_library else ()
    action = replace(Action.at(context.seq, title, told), deleted=deleted, replaced=replaced)
    return replace(table, history=table.history | {scene: History(action)}, last_roll=roll_outside(table, scene))


def checksum(document: Json | None) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())


def displaced(context: Context) -> tuple[tuple[str, str, str, int], ...]:
    """The library's entries that this command replaces, as `Action.replaced` has them."""
    return tuple(
        (kind, entry, json.dumps(context.library[kind][entry], ensure_ascii=False), checksum(document))
        for (kind, entry), document in context.shelved.items()
        if document is not None and entry in context.library.get(kind, ())
    )


def roll_outside(table: Table, scene: str) -> LastRoll | None:
    """The last roll, if it can still be changed once play has moved on in this scene."""
    roll = table.last_roll
    return roll if roll and roll.scene != scene and roll.scene in table.scenes else None


def joining(table: Table, scene: str, action: Action, context: Context) -> Table:
    """Make this command a part of that action."""
    return replace(table, history=table.history | {scene: History(action.joined_by(context.seq))})


def act_on_scene(table: Table, scene: str, state: object, command: Json, context: Context) -> Table:
    """Take a scene's new state, with all that its command left in the context."""
    for seat_id, unit in (*((context.actor.seat, unit) for unit in context.claimed), *context.granted):
        if (seat := table.seats.get(seat_id)) and not seat.gm and unit not in seat.units:
            table = table.with_seat(replace(seat, units=(*seat.units, unit)))
    before = table.state_in(scene)
    after = table if state is before else noted(table, settled(table, table.with_state(scene, state), scene), scene)
    if scene != table.live:
        context.events[:] = _heard_from_afar(context, _corrects_the_party(table, after, scene))
    if state is before and None not in context.shelved.values() and not context.undo_restores_library:
        return table
    if change := context.in_other_scenes:
        after = _changed_beside(after, scene, change)
    if _is_personal(table, before, state, context):
        return after
    last = table.history_of(scene).undo
    if not (context.joins_last_action and last and len(last.spans) < _MOST_SPANS):
        return undoable(after, scene, context, *titles(command, before.units, context.events))
    if last.told is None and any(event.told_to(ANY_PLAYER) for event in context.events):
        last = replace(last, told="")
    return joining(after, scene, last, context)


def _changed_beside(table: Table, scene: str, change: Callable[[Any], Any]) -> Table:
    for other in table.scenes:
        if other != scene and (state := change(table.state_in(other))) is not table.state_in(other):
            table = table.with_state(other, state)
    return table


def _heard_from_afar(context: Context, corrects_the_party: bool) -> list[Event]:
    """The players must not hear the GM prepare a scene, but they do hear what becomes of the party."""
    news = {id(event) for event in context.party_news}
    if corrects_the_party:
        news |= {id(event) for event in context.events if event.style == "override"}
    heard = (event for event in context.events if event.audience.gm or id(event) in news)
    return [event if id(event) in news else replace(event, audience=GM_ONLY, otherwise=None) for event in heard]


def _corrects_the_party(before: Table, after: Table, scene: str) -> bool:
    return before.party != after.party and before.stages[scene] == after.stages[scene]


def _is_personal(table: Table, before: Any, after: Any, context: Context) -> bool:
    """Undo passes over what the GM cannot see, and over a change to a player's own settings."""
    events = context.events
    if context.personal or (events and not any(event.audience.gm for event in events)):
        return True
    return not (events or context.shelved) and table.with_settings_of(before, after) == before


def play_command(table: Table, scene: str, command: Json, context: Context) -> Table:
    """Carry out one of the ruleset's commands, or `proceed`."""
    verb = fold(str(command.get("do", "")))
    context.joins_last_action |= verb in ("answer", "proceed")
    context.unit_ids, context.other_scenes = table.unit_ids, partial(table.states_beside, scene)
    context.offstage, context.members = scene != table.live, table.party.units
    state, kept = table.state_in(scene), table.kept_dice
    if kept and kept.scene == scene:
        context.dice.kept += kept.dice if context.dice.amending or table.ruleset.prompts(state) else ()
        table = replace(table, kept_dice=None)
    if verb == "proceed":
        state = _proceed(table, state, read(Proceed, command), context)
    else:
        state = table.ruleset.apply(state, command, context)
    table = act_on_scene(table, scene, state, command, context)
    if context.dice.kept:
        waiting = KeptDice(scene, tuple(context.dice.kept))
        table = replace(table, kept_dice=waiting) if table.ruleset.prompts(state) else table
        context.dice.kept.clear()
    if not context.dice.rolled:
        return table
    seq, rolled = context.seq, context.dice.rolled
    dice = tuple([Die(die.sides, die.face) for die in rolled])
    chance = dice, tuple([die.purpose for die in rolled]), tuple(context.dice.drawn)
    roll = LastRoll(seq, seq - 1, scene, context.actor, json.dumps(command, default=str), context.force, *chance)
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
