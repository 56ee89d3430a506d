"""The GM's commands for a scene's notes and cues. Writing them is no action, so undo passes over it."""

import json
from functools import partial
from typing import Any

from engine.core import absences, limits
from engine.core.absences import Absent
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE
from engine.core.reading import Count, Document, Id, Json, Label, read, spelling, split_off
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import say
from engine.formats.notebook import Cue, Notebook, Notes, ReadAloud, cue_kinds, piece_key, read_cue
from engine.table import handouts
from engine.table.actions import play_command
from engine.table.chat.lines import Voice
from engine.table.chat.speakers import speaker_of
from engine.table.prepared_scenes import entered
from engine.table.state import Table
from engine.table.story import narration


class OfPiece(Document):
    """A unit, a prop, or with neither the scene."""

    unit: Id | None = None
    prop: Id | None = None


class SaveNotes(OfPiece):
    text: Notes | None = None


class SaveCue(Document):
    """`command` names what it does, and the fields that are not these are that command's. With no `id` it is new."""

    id: Id | None = None
    command: Label = ""
    label: Label | None = None
    branch: Label | None = None
    gm_notes: Notes | None = None


class OfCue(Document):
    id: Id


class MoveCue(OfCue):
    # Counting from 1.
    to: Count


class MarkCue(OfCue):
    fired: bool


def notebook_of(table: Table, context: Context) -> Notebook:
    context.actor.must_be_gm()
    return table.scenes[table.scene_of(context.actor)].notebook


def with_changed(table: Table, scene: str, **changes: Any) -> Table:
    before = table.scenes[scene]
    after = replace(before, notebook=replace(before.notebook, **changes))
    return replace(table, scenes=table.scenes | {scene: after})


def cue_named(notebook: Notebook, cue_id: str) -> Cue:
    for cue in notebook.cues:
        if cue.id == cue_id:
            return cue
    raise Refusal("unknown_cue", say("That is no longer saved in this scene."))


def piece_named(state: object, piece: OfPiece) -> tuple[str, str, str] | None:
    """Whether it is of the "units" or the "props", its id, and its name. None is the scene."""
    holder, wanted = ("units", piece.unit) if piece.unit else ("props", piece.prop)
    if wanted is None:
        return None
    pieces = getattr(state, holder, {})
    if (known := spelling(pieces, wanted)) is None:
        gone = absences.UNIT if piece.unit else absences.PROP
        raise Absent("unknown_unit", gone, say("There is no “{name}” in this scene.", name=wanted))
    return holder, known, pieces[known].name


def _save_notes(table: Table, command: SaveNotes, context: Context) -> Table:
    notebook, scene = notebook_of(table, context), table.scene_of(context.actor)
    if command.text is None:
        return table
    if (piece := piece_named(table.state_in(scene), command)) is None:
        return with_changed(table, scene, gm_notes=command.text)
    notes = notebook.piece_notes | {piece_key(*piece[:2]): command.text}
    return with_changed(table, scene, piece_notes={key: text for key, text in notes.items() if text})


def _save_cue(table: Table, fields: Json, context: Context) -> Table:
    notebook = notebook_of(table, context)
    command, own = split_off(SaveCue, fields)
    if command.id is None and len(notebook.cues) >= limits.CUES:
        raise Refusal("too_many_cues", say("A scene has at most {most} cues.", most=limits.CUES))
    cue = Cue(f"c{context.seq}", "") if command.id is None else cue_named(notebook, command.id)
    if command.command or own or not cue.do:
        written = read_cue(table.ruleset, cue.id, command.command or cue.do, own)
        kept = cue_kinds(table.ruleset)[written.do].kept(table.state_of(context.actor), written.command)
        cue = replace(cue, do=written.do, fields=json.dumps(kept, ensure_ascii=False))
    cue = replace(cue, **command.model_dump(include={"label", "branch", "gm_notes"}, exclude_none=True))
    cues = {known.id: known for known in notebook.cues} | {cue.id: cue}
    return with_changed(table, table.scene_of(context.actor), cues=tuple(cues.values()))


def _move_cue(table: Table, command: MoveCue, context: Context) -> Table:
    notebook = notebook_of(table, context)
    moved = cue_named(notebook, command.id)
    cues = [cue for cue in notebook.cues if cue is not moved]
    cues.insert(max(command.to - 1, 0), moved)
    return with_changed(table, table.scene_of(context.actor), cues=tuple(cues))


def _remove_cue(table: Table, command: OfCue, context: Context) -> Table:
    notebook = notebook_of(table, context)
    gone = cue_named(notebook, command.id)
    table = _mark_cue(table, MarkCue(id=gone.id, fired=False), context)
    cues = tuple(cue for cue in notebook.cues if cue is not gone)
    return with_changed(table, table.scene_of(context.actor), cues=cues)


def _mark_cue(table: Table, command: MarkCue, context: Context) -> Table:
    notebook = notebook_of(table, context)
    cue = cue_named(notebook, command.id)
    if (cue.id in notebook.fired) == command.fired:
        return table
    fired = (*notebook.fired, cue.id) if command.fired else tuple(filter(cue.id.__ne__, notebook.fired))
    return with_changed(table, table.scene_of(context.actor), fired=fired)


def _read_aloud(table: Table, command: ReadAloud, context: Context) -> Table:
    """It is talk, even if it starts like a dice command."""
    _must_be_with_the_party(table, context)
    if not command.speaker:
        context.log(narration(command.text, table.live))
        return table
    extra = table.scenes[table.live].story.extra(command.speaker)
    unit, person = (None, extra.id) if extra else (command.speaker, None)
    text, speaker = speaker_of(table, context.actor, unit, person).showing(command.text, "", context)
    context.log(Voice(speaker.name, context.actor.seat, EVERYONE, look=speaker.look).aloud(text, table.live))
    return table


def _must_be_with_the_party(table: Table, context: Context) -> None:
    context.actor.must_be_gm()
    if table.scene_of(context.actor) != table.live:
        raise Refusal("not_live", say("The party is not in this scene."))


def _play(do: str, table: Table, fields: Json, context: Context) -> Table:
    aimed = table.ruleset.cues[do].aimed(table.live_state, fields)
    return play_command(table, table.live, {"do": do} | aimed, context)


def _fire_cue(table: Table, command: OfCue, context: Context) -> Table:
    cue = cue_named(notebook_of(table, context), command.id)
    _must_be_with_the_party(table, context)
    # A table's first scene has had the party all along, and play begins there now.
    table = entered(table, table.live)
    carry_out = partial(_play, cue.do) if cue.do in table.ruleset.cues else (HANDLERS | handouts.HANDLERS)[cue.do]
    return _mark_cue(carry_out(table, cue.command, context), MarkCue(id=cue.id, fired=True), context)


def followed(table: Table, do: str, context: Context) -> Table:
    """A step of the game that was taken by its own button marks its cue, which would otherwise take it again."""
    if (kind := table.ruleset.cues.get(do)) is None or not kind.is_step or not context.actor.gm:
        return table
    cue = next((cue for cue in notebook_of(table, context).upcoming if cue.do == do), None)
    return _mark_cue(table, MarkCue(id=cue.id, fired=True), context) if cue else table


def rewound(table: Table, scene: str) -> Table:
    """For a scene that is reset: nothing is fired or counted, and the party no longer has what its cues opened."""
    notebook, kinds = table.scenes[scene].notebook, cue_kinds(table.ruleset)
    state = before = table.state_in(scene)
    for cue in notebook.cues:
        if cue.id in notebook.fired:
            state = kinds[cue.do].withdrawn(state, read(kinds[cue.do].model, cue.command))
    return with_changed(table if state is before else table.with_state(scene, state), scene, fired=(), counts={})


HANDLERS: dict[str, Handler[Table]] = {
    "save_notes": handler(SaveNotes, _save_notes),
    "save_cue": _save_cue,
    "move_cue": handler(MoveCue, _move_cue),
    "mark_cue": handler(MarkCue, _mark_cue),
    "remove_cue": handler(OfCue, _remove_cue),
    "fire_cue": handler(OfCue, _fire_cue),
    "read_aloud": handler(ReadAloud, _read_aloud),
}
