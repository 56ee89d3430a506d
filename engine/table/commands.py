"""The one way into a table: every command, whether the table's own or the ruleset's."""

from collections import deque
from typing import Annotated

from pydantic import Field

from engine.core.copies import replace
from engine.core.errors import Forbidden
from engine.core.reading import Document, Id, Json, Label, fold, split_off
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.table import (
    autopilot,
    counters,
    golden_rules,
    notebook,
    ready_party,
    returns,
    scenes,
    seats,
    solo,
    story,
    undo,
)
from engine.table.actions import play_command
from engine.table.chat import commands as chat
from engine.table.golden_rules import Faces
from engine.table.handouts import HANDLERS
from engine.table.state import Table

_HANDLERS = {
    fold(name): handler
    for handlers in (
        chat.HANDLERS,
        golden_rules.HANDLERS,
        undo.HANDLERS,
        HANDLERS,
        notebook.HANDLERS,
        counters.HANDLERS,
        scenes.HANDLERS,
        seats.HANDLERS,
        returns.HANDLERS,
        ready_party.HANDLERS,
        story.HANDLERS,
        autopilot.HANDLERS,
        solo.HANDLERS,
    )
    for name, handler in handlers.items()
}
_LOOKING_BACK = frozenset(map(fold, ("undo", "redo", "amend_roll", "reveal", "play_again")))


class Envelope(Document):
    """The fields that any command may carry."""

    do: Annotated[Label, Field(min_length=1)]
    force: bool = False
    scene: Id | None = None
    dice: Faces = ()


def looks_back(command: Json) -> bool:
    """Whether the command reads the journal, which may be slow."""
    return fold(str(command.get("do", ""))) in _LOOKING_BACK


def may_force(table: Table, actor: Viewer) -> bool:
    return actor.gm or table.settings.players_may_force


def apply(table: Table, command: Json, context: Context) -> Table:
    envelope, fields = split_off(Envelope, command)
    if envelope.force and not may_force(table, context.actor):
        raise Forbidden("gm_only", say("Only the GM can overrule the rules at this table."))
    if envelope.scene is not None or envelope.dice:
        context.actor.must_be_gm()
    context.force, context.players, context.in_tab = envelope.force, table.players, bool(context.actor.scene)
    if envelope.scene is not None:
        context.actor = replace(context.actor, scene=scenes.scene_named(table, envelope.scene))
    if envelope.dice:
        golden_rules.log_set_faces(envelope.dice, context)
    context.dice.set_by_gm = deque(envelope.dice or table.set_faces)
    context.show_enemy_dice = table.settings.show_enemy_dice

    if (own := _HANDLERS.get(fold(envelope.do))) is not None:
        after = own(table, fields, context)
    else:
        after = play_command(table, table.scene_of(context.actor), {"do": envelope.do} | fields, context)
        after = notebook.followed(after, envelope.do, context)

    return _finished(after, table.set_faces if envelope.dice else tuple(context.dice.set_by_gm), context)


def fly(table: Table, duty: autopilot.Duty, context: Context) -> Table:
    """The autopilot's own way in, as nobody's command."""
    context.dice.set_by_gm = deque(table.set_faces)
    context.show_enemy_dice = table.settings.show_enemy_dice
    after = autopilot.carry_out(table, duty, context)
    return _finished(after, tuple(context.dice.set_by_gm), context)


def _finished(table: Table, faces_left: tuple[int, ...], context: Context) -> Table:
    if table.piloting.solo:
        table = solo.taught(table, context.events)
    return table if faces_left == table.set_faces else replace(table, set_faces=faces_left)
