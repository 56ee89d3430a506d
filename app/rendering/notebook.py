"""The GM's pane of notes, cues and counters, and the counters that everyone is shown."""

from collections.abc import Iterator
from typing import NamedTuple

from app.rendering.regions import Group, Region
from engine.core.memo import per_table
from engine.core.reading import read
from engine.core.ruleset import AnyRuleset
from engine.core.viewer import Viewer
from engine.core.words import Series, Wording
from engine.formats.notebook import Cue, Notebook, cue_kinds
from engine.table.counters import counters_for
from engine.ui.buttons import Act, act
from engine.ui.panels import Part
from engine.ui.view import View

_NO_PIECES = (Region("notebook-pieces", "notebook/pieces.html", ()),)


class CueRow(NamedTuple):
    id: str
    kind: Wording
    glyph: str
    title: Wording
    lines: tuple[Wording, ...]
    gm_notes: str
    edit: Act | None
    branch: str


class NotedPiece(NamedTuple):
    name: Wording
    gm_notes: str
    edit: Act


def cue_row(ruleset: AnyRuleset, cue: Cue) -> CueRow:
    kind = cue_kinds(ruleset)[cue.do]
    title, *lines = kind.describe(read(kind.model, cue.command))
    said = tuple(line for line in lines if (line.items if isinstance(line, Series) else line))
    edit = kind.dialog and act(**kind.dialog, cue={"id": cue.id, "do": cue.do} | cue.command)
    return CueRow(cue.id, kind.name, kind.glyph, cue.label or title, said, cue.gm_notes, edit or None, cue.branch)


@per_table
def shown_counters(notebook: Notebook) -> Group:
    return (Region("counters", "notebook/shown_counters.html", counters_for(notebook, Viewer())),)


@per_table
def pane(ruleset: AnyRuleset, scene: str, notebook: Notebook, live: bool) -> Group:
    counters = tuple((counter, notebook.count(counter)) for counter in notebook.counters)
    kinds = tuple((one.name, one.glyph, act(**one.dialog)) for one in cue_kinds(ruleset).values() if one.dialog)
    return (
        Region("notebook-text", "notebook/text.html", (scene, notebook.gm_notes)),
        Region("notebook-counters", "notebook/counters.html", counters),
        Region("notebook-cues", "notebook/cues.html", kinds, tuple(_cues(ruleset, notebook, live))),
    )


def _cues(ruleset: AnyRuleset, notebook: Notebook, live: bool) -> Iterator[Part]:
    upcoming = notebook.upcoming if live else ()
    for place, cue in enumerate(notebook.cues, 1):
        data = cue_row(ruleset, cue), place, cue is notebook.cues[-1], cue.id in notebook.fired, cue in upcoming, live
        yield Part("notebook/cue.html", data, cue.id)


def pieces(scene: str, notebook: Notebook, view: View) -> Group:
    if not notebook.piece_notes:
        return _NO_PIECES
    named = [("unit", face.id, face.name) for face in view.faces] + [("prop", one.id, one.name) for one in view.props]
    noted = (
        NotedPiece(name, text, act(open="notes", scene=scene, **{kind: piece}))
        for kind, piece, name in named
        if (text := notebook.notes_on(f"{kind}s", piece))
    )
    return (Region("notebook-pieces", "notebook/pieces.html", tuple(noted)),)
