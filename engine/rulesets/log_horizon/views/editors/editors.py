"""The editor dialogs, and the `edit` command that saves them. All of it is the GM's."""

from dataclasses import dataclass
from typing import Annotated

from engine.core.errors import Refusal
from engine.core.reading import Json, Text, invalid, one_of, read
from engine.core.ruleset import Context, Library, Query
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.content import catalogue
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.views.editors.forms.asks import Option
from engine.rulesets.log_horizon.views.editors.forms.filling import Filling, Part
from engine.rulesets.log_horizon.views.editors.subjects import KINDS, Draft, Subject, entry_subject, shelve
from engine.rulesets.log_horizon.views.editors.unit_subject import unit_subject
from engine.rulesets.log_horizon.views.wording.blocks import Block
from engine.ui.buttons import Act, act
from engine.ui.cards import Sheet

EDITORS = (*KINDS, "unit")


class _Opened(Draft):
    change: Text = ""


class Edit(Draft):
    """`kind` is needed only for something new. With `keep`, what is saved at the table goes to the library too."""

    kind: Annotated[str, one_of(*EDITORS)] | None = None
    keep: bool = False


@dataclass(frozen=True, slots=True)
class Editor:
    # The fields that name this editor and its subject, for the buttons to build on.
    opening: Json
    saving: Json
    back: Act | None
    parts: tuple[Part, ...]
    preview: tuple[Block, ...]
    note: Wording
    errors: tuple[Wording, ...]
    in_library: bool


def _subject(state: State, library: Library, kind: str, draft: Draft) -> Subject:
    return unit_subject(state, library, draft) if kind == "unit" else entry_subject(state, library, kind, draft)


def _menus(state: State, library: Library) -> dict[str, tuple[Option, ...]]:
    shelves = catalogue(library)
    enemies = {name: entry["unit"].get("name", name) for name, entry in shelves["enemies"].items()}
    enemies |= {unit.id: unit.name for unit in state.units.values() if not unit.is_pc}
    props = {name: entry.get("name", name) for name, entry in shelves["props"].items()}
    # A block shows the name to the players, so it is the name that is stored.
    return {
        kind: tuple(Option(name, term(name)) for name in sorted(set(names.values())))
        for kind, names in (("summon", enemies), ("place_prop", props))
    }


def _back(subject: Subject, draft: Draft) -> Act | None:
    if draft.shelf is not None:
        return act(open="library", kind=subject.shelf)
    if draft.unit:
        return act(open="sheet", unit=draft.unit)
    return act(open="prop", prop=draft.prop) if draft.prop else None


def editor(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    kind, draft = query.name.removeprefix("edit_"), read(_Opened, query.draft)
    subject = _subject(state, query.library, kind, draft)
    filling = Filling(draft.form, draft.change, _menus(state, query.library), query.translate)
    parts, document = filling.fill(subject.form, subject.document)
    try:
        preview = subject.preview(document)
    except Refusal as refusal:
        preview = ()
        filling.errors.append(refusal.reason)
    named = draft.model_dump(exclude={"form", "change"}, exclude_defaults=True)
    data = Editor(
        {"open": query.name} | named,
        {"do": "edit", "kind": kind} | named,
        _back(subject, draft),
        tuple(parts),
        preview,
        subject.note,
        tuple(filling.errors),
        draft.shelf is not None,
    )
    return Sheet(subject.title, "editing/editor", data, wide=True)


def edit(state: State, command: Edit, context: Context) -> State:
    context.actor.must_be_gm()
    kind = command.kind or next((kind for kind in EDITORS if getattr(command, kind, None)), None)
    if kind is None:
        raise invalid("kind", say("is missing"))
    subject = _subject(state, context.library, kind, command)
    filling = Filling(command.form)
    _, document = filling.fill(subject.form, subject.document)
    filling.must_be_sound()
    if command.shelf is not None or command.keep:
        shelve(context, subject.shelf, command.shelf, document.get("name", ""), subject.entry(document))
    return state if command.shelf is not None else subject.put_on_table(document, context)
