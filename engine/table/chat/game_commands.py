"""A ruleset's own chat commands, with the marks of any other roll: repeats, secrets, whispers and Side talk."""

from random import Random

from engine.core.copies import replace
from engine.core.dice import Dice
from engine.core.events import GM_ONLY, Audience, Event
from engine.core.ruleset import Context
from engine.table.actions import act_on_scene
from engine.table.chat.dice.line import split_repeat
from engine.table.chat.lines import Voice
from engine.table.chat.values import Values
from engine.table.state import Table
from engine.table.titles import ANY_PLAYER

_CARD = ("title", "row", "result")


def offer(table: Table, text: str, values: Values, voice: Voice, context: Context) -> Table | None:
    """None if the text is none of them."""
    scene, start = table.scene_of(context.actor), len(context.events)
    repeat, command = split_repeat(text)
    context.unit_ids = table.unit_ids
    context.secret = bool(repeat and repeat.secret)
    context.private = values.secret or context.secret or bool(voice.to)
    if repeat and repeat.fault:
        # Whether it is a command at all is found out with dice that are not the table's.
        trial = replace(context, dice=Dice(Random(0)), events=[])
        if table.ruleset.chat(table.state_in(scene), command, values.unit, trial) is None:
            return None
        raise repeat.fault
    state = table.ruleset.chat(table.state_in(scene), command, values.unit, context)
    if state is None:
        return None
    for _ in range(repeat.counts[0] - 1 if repeat else 0):
        state = table.ruleset.chat(state, command, values.unit, context)
    secret = "value" if values.secret else "roll" if context.secret else ""
    events = _under_one_title(context.events[start:])
    # The players hear nothing of what the GM does unseen or in another scene, unless it is whispered to them.
    heard = any(event.told_to(ANY_PLAYER) for event in events) and (scene == table.live or bool(voice.to))
    if secret or voice.to:
        events = [_confided(event, voice.privately if secret else voice.audience) for event in events]
    if voice.tab != "main":
        events = [_in_tab(event, voice.tab) for event in events]
    context.events[start:] = events
    context.party_news += events if heard else ()
    table = act_on_scene(table, scene, state, {}, context)
    context.events[start:start] = voice.rolls(text, secret) if heard else [voice.says(text, GM_ONLY)]
    return table


def _under_one_title(events: list[Event]) -> list[Event]:
    """The rolls of a repeat share a card."""
    kept: list[Event] = []
    title = None
    for event in events:
        if event != title:
            kept.append(event)
        title = event if event.style == "title" else title if event.style in _CARD else None
    return kept


def _confided(event: Event, readers: Audience) -> Event:
    """What would have been told to every player is told to these readers alone."""
    audience = replace(readers, gm=readers.gm and event.audience.gm) if event.audience.players else event.audience
    return replace(event, audience=audience, otherwise=event.otherwise and _confided(event.otherwise, readers))


def _in_tab(event: Event, tab: str) -> Event:
    """What the roll then does to the game belongs in the main log."""
    if event.style not in _CARD:
        return event
    return replace(event, data=(*event.data, ("tab", tab)), otherwise=event.otherwise and _in_tab(event.otherwise, tab))
