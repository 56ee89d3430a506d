"""The editor dialog, which is the GM's."""

from dataclasses import dataclass

from engine.core.errors import Refusal
from engine.core.labels import with_labels
from engine.core.reading import Json, Text, read
from engine.core.ruleset import Library, Query
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.commands.editors.edit import subject_of
from engine.rulesets.log_horizon.commands.editors.forms.answers import Answers, Part
from engine.rulesets.log_horizon.commands.editors.forms.form import Heading, Option
from engine.rulesets.log_horizon.commands.editors.forms.units import COMBAT_CHECKS
from engine.rulesets.log_horizon.commands.editors.subjects import Draft, Subject
from engine.rulesets.log_horizon.content import catalogue
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.views.blocks import Block, block_of
from engine.ui.buttons import Act, act
from engine.ui.cards import Row, Sheet

_TITLES = {
    "skill": say("Skill editor"),
    "item": say("Item editor"),
    "prefix": say("Prefix editor"),
    "prop": say("Prop editor"),
    "unit": say("Character editor"),
}


class _Opened(Draft):
    change: Text = ""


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


_HEADLINES = ("max_hp", "initiative", "speed", *COMBAT_CHECKS, "physical_defense", "magic_defense", "hate_multiplier")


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
    subject = subject_of(state, query.library, kind, draft)
    answers = Answers(draft.form, draft.change, _menus(state, query.library), query.translate)
    parts, document = answers.fill(subject.form, subject.document)
    try:
        parts_read = subject.read_as(document)
        preview = tuple(_unit_block(part) if isinstance(part, Unit) else block_of(part) for part in parts_read)
    except Refusal as refusal:
        preview = ()
        labels = {ask.name: ask.label for ask in subject.form.asks if not isinstance(ask, Heading)}
        answers.errors.append(with_labels(refusal.reason, labels))
    named = draft.model_dump(exclude={"form", "change"}, exclude_defaults=True)
    data = Editor(
        {"open": query.name} | named,
        {"do": "edit", "kind": kind} | named,
        _back(subject, draft),
        tuple(parts),
        preview,
        _shared_by(state, kind, subject.held_as),
        tuple(answers.errors),
        draft.shelf is not None,
    )
    return Sheet(_TITLES[kind], "editing/editor", data, wide=True)


def _shared_by(state: State, kind: str, entry_id: str | None) -> Wording:
    count = sum(
        entry_id in (dict(unit.skills) if kind == "skill" else (*unit.equipment, *unit.inventory))
        for unit in state.units.values()
    )
    shared = kind in ("skill", "item") and count > 1
    return say("{count} characters have this. It changes for all of them.", count=count) if shared else ""


def _unit_block(unit: Unit) -> Block:
    rows = tuple(Row(lines.stat(name), str(getattr(unit.figures, name))) for name in _HEADLINES)
    glyph = unit.look.face(unit.id, unit.name, unit.side).glyph
    rank = say("Rank {rank}", rank=unit.rank) if unit.rank else ""
    name = "" if unit.name == "unit" else unit.name
    return Block(name, glyph, rank, unit.tags, rows, term(unit.text) if unit.text else "")
