"""The dialogs in which the GM writes a scene's notes, cues and counters."""

from markupsafe import Markup

from app.access.visits import AppDialog, Visit
from app.rendering.notebook import cue_row
from engine.core.reading import Document, Id, Json, read, spelling, split_off
from engine.core.words import say
from engine.formats.notebook import Counter, Notebook, ReadAloud
from engine.table.counters import counter_named
from engine.table.notebook import OfCue, OfPiece, cue_named, piece_named
from engine.table.scenes import scene_named
from engine.ui.buttons import act
from engine.ui.cards import Sheet


class _MaybeSaved(Document):
    id: Id | None = None


class _OfNotes(OfPiece):
    # So that what is being typed stays with its scene when the GM turns to another.
    scene: Id | None = None


class _SavedReading(ReadAloud):
    id: Id
    do: Id


class _Reading(Document):
    cue: _SavedReading | None = None


def _notebook(visit: Visit) -> Notebook:
    visit.viewer.must_be_gm()
    return visit.table.scenes[visit.table.scene_of(visit.viewer)].notebook


async def _notes(visit: Visit, draft: Json) -> Sheet:
    visit.viewer.must_be_gm()
    table, asked = visit.table, read(_OfNotes, draft)
    scene = scene_named(table, asked.scene or table.scene_of(visit.viewer))
    notebook, piece = table.scenes[scene].notebook, piece_named(table.state_in(scene), asked)
    title = say("GM notes: {name}", name=piece[2]) if piece else say("GM notes")
    data = {
        "text": notebook.notes_on(*piece[:2]) if piece else notebook.gm_notes,
        "save": act(do="save_notes", unit=asked.unit, prop=asked.prop, scene=scene),
    }
    return Sheet(title, "notebook/dialogs/notes.html", data)


def notes_on_sheet(visit: Visit, name: str, draft: Json) -> Markup:
    """What goes above a ruleset's sheet of a unit or a prop, for the GM."""
    if name not in ("sheet", "prop") or not visit.viewer.gm:
        return Markup()
    asked, _ = split_off(OfPiece, draft)
    if (piece := piece_named(visit.table.state_of(visit.viewer), asked)) is None:
        return Markup()
    edit = act(open="notes", scene=visit.table.scene_of(visit.viewer), **asked.model_dump())
    data = _notebook(visit).notes_on(*piece[:2]), edit
    return visit.renderer.fragment("notebook/on_sheet.html", data)


async def _cue(visit: Visit, draft: Json) -> Sheet:
    cue = cue_named(_notebook(visit), read(OfCue, draft).id)
    row = cue_row(visit.table.ruleset, cue)
    return Sheet(row.kind if row.title in row.lines else row.title, "notebook/dialogs/cue.html", cue)


async def _counter(visit: Visit, draft: Json) -> Sheet:
    notebook, wanted = _notebook(visit), read(_MaybeSaved, draft).id
    counter = Counter("", "") if wanted is None else counter_named(notebook, wanted)
    return Sheet(counter.name or say("New counter"), "notebook/dialogs/counter.html", counter)


async def _read_aloud(visit: Visit, draft: Json) -> Sheet:
    visit.viewer.must_be_gm()
    cue, extras = read(_Reading, draft).cue, visit.table.scenes[visit.table.scene_of(visit.viewer)].story.extras
    speakers = {extra.id: extra.name for extra in extras}
    speakers |= {face.id: face.name for face in (await visit.view()).faces if face.id not in speakers}
    data = {"cue": cue, "speakers": speakers, "speaker": cue and spelling(speakers, cue.speaker)}
    return Sheet(say("Read aloud"), "notebook/dialogs/read_aloud.html", data)


DIALOGS: dict[str, AppDialog] = {"notes": _notes, "cue": _cue, "counter": _counter, "read_aloud": _read_aloud}
