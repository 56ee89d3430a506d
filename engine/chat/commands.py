"""The chat's commands."""

from collections.abc import Iterable

from engine.events import EVERYONE, Event
from engine.reading import Document, Id, Json, Text
from engine.ruleset import Context, Handler, handler
from engine.table.actions import act_on_scene
from engine.table.state import Table
from engine.words import Name, series


class Say(Document):
    text: Text
    unit: Id | None = None


def _say(table: Table, command: Say, context: Context) -> Table:
    if command.unit is not None:
        context.actor.must_control(command.unit)
    scene = table.scene_of(context.actor)
    state = table.ruleset.chat(table.states[scene], command.text, command.unit, context)
    if state is not None:
        return act_on_scene(table, scene, state, context)
    context.log(Event("say", series(Name(context.actor.name, "party"), command.text, separator=" "), EVERYONE, "chat"))
    return table


def rolls(events: Iterable[Event]) -> list[Json]:
    """The dice commands among the events, as `entaku play` lists them."""
    return [dict(event.data) for event in events if event.code == "roll"]


HANDLERS: dict[str, Handler[Table]] = {"say": handler(Say, _say)}
