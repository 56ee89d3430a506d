"""The chat's commands: `say` and `reveal`."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Audience, Event
from engine.core.reading import Document, Id, Json, Label, Many, Text, one_of, spelling
from engine.core.ruleset import Context, Handler, handler
from engine.core.viewer import Viewer
from engine.core.words import say, series
from engine.table.actions import act_on_scene
from engine.table.chat import game_commands, lines
from engine.table.chat.dice.line import roll_line
from engine.table.chat.dice.roller import Roller
from engine.table.chat.edits import Edit, parse_edits, work_out
from engine.table.chat.intent import must_be_talk, must_lose_no_term
from engine.table.chat.lines import Voice, rolls
from engine.table.chat.speakers import Speaker, speaker_of
from engine.table.chat.values import Values
from engine.table.state import Seat, Table

__all__ = ["HANDLERS", "rolls"]


class Say(Document):
    text: Annotated[Text, Field(min_length=1)]
    unit: Id | None = None
    extra: Id | None = None
    # One that the text ends with, as @name, comes first.
    expression: Label = ""
    tab: Annotated[Literal["main", "side"], one_of("main", "side")] = "main"
    # A whisper's readers: seats by id or by name, or "gm".
    to: Annotated[Many[Id], Field(max_length=limits.SEATS)] = ()


class Reveal(Document):
    seq: Annotated[int, Field(ge=0)]


def _readers(table: Table, wanted: str) -> list[Seat]:
    if wanted in table.seats:
        return [table.seats[wanted]]
    if spelling(["gm"], wanted):
        return [seat for seat in table.seats.values() if seat.gm] or [Seat("", "GM", gm=True)]
    # Two seats may share a name, and a whisper must not reach the wrong one.
    named = [seat for seat in table.seats.values() if spelling([seat.name], wanted)]
    if len(named) != 1:
        raise Refusal("unknown_seat", say("“{name}” does not name one seat at this table.", name=wanted))
    return named


def _voice(table: Table, command: Say, speaker: Speaker, actor: Viewer) -> Voice:
    voice = Voice(speaker.name, actor.seat, EVERYONE, command.tab, look=speaker.look)
    readers = {seat.id: seat for wanted in command.to for seat in _readers(table, wanted)}
    if not readers:
        return voice
    gm = actor.gm or any(seat.gm for seat in readers.values())
    audience = Audience(gm=gm, seats=tuple(filter(None, dict.fromkeys((actor.seat, *readers)))))
    return replace(voice, audience=audience, to=series(*(seat.name for seat in readers.values())))


def _say(table: Table, command: Say, context: Context) -> Table:
    actor = context.actor
    speaker = speaker_of(table, actor, command.unit, command.extra)
    typed, speaker = speaker.showing(command.text, command.expression, context)
    voice, unit = _voice(table, command, speaker, actor), speaker.unit
    values = Values(table, actor, unit)
    text = values.fill(typed)
    if edits := parse_edits(text, values):
        return _edit(table, unit, edits, text, values, voice, context)
    if (after := game_commands.offer(table, text, values, voice, context)) is not None:
        return after
    must_lose_no_term(text, values)
    if (rolled := roll_line(text, context.dice)) is None:
        must_be_talk(text, values)
        context.log(_talk(text, values.secret, voice, table.live))
        return table
    secret = "value" if values.secret else "roll" if rolled.secret else ""
    audience = voice.privately if secret else voice.audience
    context.log(*voice.rolls(text, secret), *(lines.roll_line(roll, audience) for roll in rolled.rolls))
    return _tell_ruleset(table, unit, text, context) if audience == EVERYONE else table


def _talk(text: str, secret: bool, voice: Voice, scene: str) -> Event:
    if secret:
        return voice.confides(text, "value")
    return voice.says(text, voice.audience) if voice.to or voice.tab != "main" else voice.aloud(text, scene)


def _tell_ruleset(table: Table, unit: str | None, text: str, context: Context) -> Table:
    scene = table.scene_of(context.actor)
    state = table.ruleset.chat_rolled(table.state_in(scene), text, unit, context) if scene == table.live else None
    # Chat is no action, so undo passes over it.
    return table if state is None else act_on_scene(table, scene, state, {}, replace(context, joins_last_action=True))


def _edit(
    table: Table, unit: str | None, edits: list[Edit], text: str, values: Values, voice: Voice, context: Context
) -> Table:
    if unit is None:
        raise Refusal("no_speaker", say("Choose the character to speak as first."))
    changes = work_out(edits, values, Roller(context.dice))
    audience = voice.privately if values.secret else voice.audience
    context.log(voice.says(text, audience))
    for edit, change in zip(edits, changes, strict=True):
        context.log(lines.change_line(edit.label, change.before, change.after, change.roll, audience))
    scene = table.scene_of(context.actor)
    commands: list[Json] = [{"do": "own_value", "label": one.field, "value": one.after} for one in changes if one.own]
    if figures := {change.field: change.after for change in changes if not change.own}:
        commands.append({"do": "set"} | figures)
    state = table.state_in(scene)
    context.offstage = scene != table.live
    for command in commands:
        state = table.ruleset.apply(state, command | {"unit": unit}, context)
    # The dice were the chat's own: running `set` again with other faces would change nothing.
    return replace(act_on_scene(table, scene, state, {"do": "set", "unit": unit}, context), last_roll=None)


def _reveal(table: Table, command: Reveal, context: Context) -> Table:
    events = context.journal.events_at(command.seq) if command.seq < context.seq else ()
    actor = context.actor
    for place, event in enumerate(events):
        data = dict(event.data)
        if event.code == "say" and "secret" in data and event.audience.includes(actor):
            readers = tuple(str(data.pop("readers", "")).split())
            audience = Audience(event.audience.gm, seats=readers) if "to" in data else EVERYONE
            del data["secret"]
            # What the rules keep from the players stays kept.
            results = (line for line in events[place + 1 :] if line.audience == event.audience)
            shown = (replace(event, data=tuple(data.items())), *results)
            context.log(*(_revealed(line, audience, command.seq) for line in shown))
            return table
    # The same words whether or not there is one, so that a guess tells nothing.
    raise Refusal("no_secret", say("You have no secret roll there."))


def _revealed(event: Event, audience: Audience, seq: int) -> Event:
    return replace(event, audience=audience, data=(*event.data, ("revealed", seq)))


HANDLERS: dict[str, Handler[Table]] = {"say": handler(Say, _say), "reveal": handler(Reveal, _reveal)}
