"""What a GM has prepared in a scene and keeps to themselves: notes, cues and counters, in a file and at the table."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints

from engine.core import limits
from engine.core.cues import CueKind
from engine.core.looks import UploadId
from engine.core.reading import Count, Document, Json, Label, Text, fold, invalid, read, spelling, split_off
from engine.core.ruleset import AnyRuleset
from engine.core.words import Wording, say, series

# The fields of a cue that may name one of the scene's units.
OF_A_UNIT = ("speaker", "against")
_HOLDERS = ("units", "props")
# How much of a text to read aloud stands for it in the list.
_OPENING = 36


def _flush_left(text: object) -> object:
    """A text that is indented with its file would be one block of code in Markdown."""
    fits = isinstance(text, str) and len(text) <= 2 * limits.NOTES_LENGTH
    return textwrap.dedent(str(text).replace("\r\n", "\n")) if fits else text


Notes = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=limits.NOTES_LENGTH), BeforeValidator(_flush_left)
]
Title = Annotated[Label, Field(min_length=1)]


@dataclass(frozen=True, slots=True)
class Cue:
    """A command that waits for one click. `fields` is JSON text."""

    id: str
    do: str
    fields: str = "{}"
    label: str = ""
    gm_notes: str = ""
    # Neighbours that have one are a fork, of which the story takes one branch.
    branch: str = ""

    @property
    def command(self) -> Json:
        fields: Json = json.loads(self.fields)
        return fields


@dataclass(frozen=True, slots=True)
class Counter:
    id: str
    name: str
    start: int = 0
    # With none it only counts.
    goal: int = 0
    shown: bool = False


@dataclass(frozen=True)
class Notebook:
    gm_notes: str = ""
    # By "units/ID" or "props/ID". Those of a removed piece are kept, since undo may bring it back.
    piece_notes: dict[str, str] = field(default_factory=dict, hash=False)
    cues: tuple[Cue, ...] = ()
    counters: tuple[Counter, ...] = ()
    # What play has made of it, apart from the rest so that undo takes back a click and keeps later edits.
    fired: tuple[str, ...] = ()
    counts: dict[str, int] = field(default_factory=dict, hash=False)

    def as_prepared(self) -> "Notebook":
        return replace(self, fired=(), counts={})

    @property
    def upcoming(self) -> tuple[Cue, ...]:
        """The next after the one played last, or at a fork the first of each branch."""
        ids = [cue.id for cue in self.cues]
        start = ids.index(self.fired[-1]) if self.fired and self.fired[-1] in ids else 0
        ahead = set(ids[start:]).difference(self.fired)
        for _, neighbours in groupby(self.cues, lambda cue: bool(cue.branch)):
            cues, firsts = tuple(neighbours), dict[str, Cue]()
            taken = {fold(cue.branch) for cue in cues if cue.id in self.fired}
            for cue in cues:
                if cue.id in ahead and (not taken or fold(cue.branch) in taken):
                    firsts.setdefault(fold(cue.branch), cue)
            if firsts:
                return tuple(firsts.values())
        return ()

    def count(self, counter: Counter) -> int:
        return self.counts.get(counter.id, counter.start)

    def notes_on(self, holder: str, piece: str) -> str:
        return self.piece_notes.get(piece_key(holder, piece), "")


BLANK_NOTEBOOK = Notebook()


def piece_key(holder: str, piece: str) -> str:
    return f"{holder}/{fold(piece)}"


class ReadAloud(Document):
    text: Annotated[Text, Field(min_length=1), BeforeValidator(_flush_left)]
    # An Extra or a unit, by id. With none it is narration.
    speaker: Label = ""


class GiveHandout(Document):
    title: Title
    text: Notes = ""
    picture: UploadId = ""


def _opening(command: ReadAloud) -> Iterator[Wording]:
    """A title that is a line as well is cut short as it is drawn, in its reader's language."""
    yield from (command.text,) * (1 if len(command.text) <= _OPENING else 2)


_OF_EVERY_GAME: dict[str, CueKind[Any]] = {
    "read_aloud": CueKind(say("Read aloud"), "conversation", ReadAloud, _opening, {"open": "read_aloud"}),
    "give_handout": CueKind(
        say("Handout"), "scroll-unfurled", GiveHandout, lambda one: (one.title, one.text), {"open": "edit_handout"}
    ),
}


def cue_kinds(ruleset: AnyRuleset) -> Mapping[str, CueKind[Any]]:
    return {**_OF_EVERY_GAME, **ruleset.cues}


def read_cue(ruleset: AnyRuleset, cue_id: str, do: str, fields: Json, place: str = "") -> Cue:
    """Its fields are checked now, so that a mistake shows while preparing and not in front of the players."""
    kinds = cue_kinds(ruleset)
    if (known := spelling(kinds, do)) is None:
        raise invalid(place, say("“{value}” is not one of: {words}", value=do, words=series(*kinds)))
    written = read(kinds[known].model, fields, place).model_dump(mode="json", exclude_defaults=True)
    return Cue(cue_id, known, json.dumps(written, ensure_ascii=False))


class _Noted(Document):
    gm_notes: Notes = ""


class _CueHead(_Noted):
    do: Title
    label: Label = ""
    branch: Label = ""
    fired: bool = False


class _CounterFields(Document):
    name: Title
    start: Count = 0
    goal: Count = 0
    shown: bool = False
    value: Count | None = None


class _Prepared(_Noted):
    cues: Annotated[tuple[Json, ...], Field(max_length=limits.CUES)] = ()
    counters: Annotated[tuple[_CounterFields, ...], Field(max_length=limits.COUNTERS)] = ()


def split_notebook(ruleset: AnyRuleset, document: Json) -> tuple[Notebook, Json]:
    """A scene's file as its notebook, and the rest. No ruleset is given a note, so none can let one slip."""
    prepared, rest = split_off(_Prepared, document)
    cues, fired = [], []
    for number, written in enumerate(prepared.cues, 1):
        head, fields = split_off(_CueHead, written, place := f"cues[{number}]")
        cue = read_cue(ruleset, str(number), head.do, fields, place)
        cues.append(replace(cue, label=head.label, gm_notes=head.gm_notes, branch=head.branch))
        fired += [cue.id] * head.fired
    numbered = {str(number): one for number, one in enumerate(prepared.counters, 1)}
    counters = tuple(Counter(key, one.name, one.start, one.goal, one.shown) for key, one in numbered.items())
    counts = {key: one.value for key, one in numbered.items() if one.value is not None}
    notes: dict[str, str] = {}
    for holder in _HOLDERS:
        if (key := spelling(rest, holder)) and isinstance(rest[key], dict):
            rest[key] = {name: _less_notes(holder, name, piece, notes) for name, piece in rest[key].items()}
    return Notebook(prepared.gm_notes, notes, tuple(cues), counters, tuple(fired), counts), rest


def _less_notes(holder: str, name: str, piece: object, notes: dict[str, str]) -> object:
    if not isinstance(piece, dict):
        return piece
    noted, rest = split_off(_Noted, piece, f"{holder}.{name[: limits.ID_LENGTH]}")
    if noted.gm_notes:
        notes[piece_key(holder, name)] = noted.gm_notes
    return rest


def with_notebook(document: Json, notebook: Notebook) -> Json:
    """The file that `split_notebook` reads back."""
    cues = [
        _stated(do=cue.do, label=cue.label, branch=cue.branch)
        | cue.command
        | _stated(gm_notes=cue.gm_notes, fired=cue.id in notebook.fired)
        for cue in notebook.cues
    ]
    counters = [
        _stated(name=one.name, start=one.start, goal=one.goal, shown=one.shown)
        | ({} if notebook.count(one) == one.start else {"value": notebook.count(one)})
        for one in notebook.counters
    ]
    pieces = {
        holder: {
            name: piece | _stated(gm_notes=notebook.notes_on(holder, name)) for name, piece in document[holder].items()
        }
        for holder in _HOLDERS
        if holder in document
    }
    return document | pieces | _stated(gm_notes=notebook.gm_notes, cues=cues, counters=counters)


def _stated(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}
