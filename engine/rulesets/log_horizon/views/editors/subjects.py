"""What an editor is open on: a skill, an item, a prefix or a prop, at the table or in the library."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal, TooLarge
from engine.core.looks import fresh_id
from engine.core.reading import Document, Id, Json, Label, invalid, read, spelling
from engine.core.ruleset import Context, Library
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.content import catalogue
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.views.editors import granting
from engine.rulesets.log_horizon.views.editors.forms import entries
from engine.rulesets.log_horizon.views.editors.forms.asks import Form
from engine.rulesets.log_horizon.views.editors.forms.filling import Typed
from engine.rulesets.log_horizon.views.editors.lookup import known_id
from engine.rulesets.log_horizon.views.editors.placing import add_prop, free_square
from engine.rulesets.log_horizon.views.wording import blocks

E = TypeVar("E", bound=Entry)


class Draft(Document):
    """With `shelf` it is an entry of the library, new if that is empty. A new skill or item goes to `unit`."""

    skill: Id | None = None
    item: Id | None = None
    prop: Id | None = None
    unit: Id | None = None
    shelf: Label | None = None
    # What a new one starts from, or what to change without a form.
    fields: Json = Field(default_factory=dict, max_length=100)
    form: Typed = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Subject:
    title: Wording
    form: Form
    document: Json
    preview: Callable[[Json], tuple[blocks.Block, ...]]
    # Its entry for the library, and the shelf that it goes on.
    entry: Callable[[Json], Json]
    shelf: str
    put_on_table: Callable[[Json, Context], State]
    note: Wording = ""


@dataclass(frozen=True, slots=True)
class _Kind:
    shelf: str
    model: type[Entry]
    title: Wording
    block: Callable[[Any], blocks.Block]
    blank: Json


_AN_ATTACK = {
    "check": "Accuracy vs Evasion",
    "target": "Single",
    "range": "Weapon",
    "tags": ["Melee Attack"],
    "effects": [{"damage": "Attack + 2D"}],
}
KINDS = {
    "skill": _Kind("skills", Skill, say("Skill editor"), blocks.skill_block, _AN_ATTACK | {"category": "combat"}),
    "item": _Kind("items", Item, say("Item editor"), blocks.item_block, {"rank": 1}),
    "prefix": _Kind("prefixes", Prefix, say("Prefix editor"), blocks.prefix_block, {}),
    "prop": _Kind("props", Prop, say("Prop editor"), blocks.prop_block, {"rank": 1}),
}


def must_be_named(name: str) -> None:
    if not name:
        raise invalid("", say("Give it a name."))


def corrected(old: E | None, new: E) -> E:
    """A change is flagged, so that the next import leaves it alone. What an import said of the old effects lapses."""
    must_be_named(new.name)
    if old is None or old == new:
        return new
    return new.but(
        edited=bool(new.source) or new.edited, automation=new.automation if new.effects == old.effects else None
    )


def shelve(context: Context, shelf: str, entry_id: str | None, name: str, entry: Json) -> None:
    """With no `entry_id` it comes from the table, and replaces the host's earlier copy if there is one."""
    held = catalogue(context.library)[shelf]
    if entry_id is None:
        own = context.library.get(shelf, {}).items()
        entry_id = next((known for known, earlier in own if _identity(earlier) == _identity(entry)), "")
    context.shelved[shelf, spelling(held, entry_id) or fresh_id(name, held)] = entry


def _identity(entry: Json) -> object:
    return entry.get("source") or shelves.face_fields(entry).get("name")


def _original(state: State, library: Library, kind: str, draft: Draft) -> tuple[str | None, Entry | None]:
    if draft.shelf:
        return None, shelves.take(KINDS[kind].model, library, KINDS[kind].shelf, draft.shelf)[1]
    wanted = getattr(draft, kind, None)
    if draft.shelf is not None or wanted is None:
        return None, None
    held: Mapping[str, Entry] = getattr(state, KINDS[kind].shelf)
    return known_id(held, wanted), held[known_id(held, wanted)]


def entry_subject(state: State, library: Library, kind: str, draft: Draft) -> Subject:
    sort = KINDS[kind]
    entry_id, old = _original(state, library, kind, draft)
    start = old.export() if old else sort.blank
    if isinstance(old, Prop) and old.placed:
        start["at"] = [*start.get("at", ()), *start.pop("edges", ())]
    forms = {"skill": entries.SKILL, "item": entries.ITEM, "prefix": entries.PREFIX}

    def saved(document: Json) -> Entry:
        return corrected(old, read(sort.model, document))

    def for_library(document: Json) -> Json:
        entry = saved(document)
        if isinstance(entry, Prop):
            entry = entry.but(at=(), edges=(), wounds=0, detected=False, analyzed=False, broken=False)
        return entry.export()

    return Subject(
        sort.title,
        forms.get(kind) or entries.prop_form(on_the_map=draft.shelf is None),
        start | _changes(sort.model, start, draft.fields),
        lambda document: (sort.block(read(sort.model, document)),),
        for_library,
        sort.shelf,
        lambda document, context: _put(state, entry_id, saved(document), draft.unit, context),
        _shared_by(state, kind, entry_id),
    )


def _changes(model: type[Entry], start: Json, fields: Json) -> Json:
    """The fields as the model writes them, so that the form meets only shapes that it knows."""
    respelt = {spelling(model.model_fields, name) or name: value for name, value in fields.items()}
    written = read(model, start | respelt).export() if fields else {}
    if "at" in respelt:
        written["at"] = [*written.get("at", ()), *written.pop("edges", ())]
    return {name: written.get(name) for name in respelt if name in model.model_fields}


def _shared_by(state: State, kind: str, entry_id: str | None) -> Wording:
    count = sum(
        entry_id in (dict(unit.skills) if kind == "skill" else (*unit.equipment, *unit.inventory))
        for unit in state.units.values()
    )
    shared = kind in ("skill", "item") and count > 1
    return say("{count} characters have this. It changes for all of them.", count=count) if shared else ""


def _put(state: State, entry_id: str | None, entry: Entry, owner: str | None, context: Context) -> State:
    if isinstance(entry, Prop):
        files.check_prop(state, entry, "prop")
        if entry_id:
            return granting.settled(state.with_prop(entry_id, entry), context)
        return add_prop(state, entry if entry.placed else entry.but(at=(free_square(state),)), context)
    if not isinstance(entry, Skill | Item):
        raise Refusal("library_only", say("A prefix belongs in the library."))
    held: Mapping[str, Entry] = state.skills if isinstance(entry, Skill) else state.items
    if entry_id is None and len(held) >= limits.SKILLS:
        raise TooLarge("too_large", say("A table holds at most {most} skills or items.", most=limits.SKILLS))
    saved_as = entry_id or fresh_id(entry.name, held)
    if isinstance(entry, Skill):
        state = replace(state, skills=state.skills | {saved_as: entry})
    else:
        state = granting.refitted(replace(state, items=state.items | {saved_as: entry}))
    if owner and entry_id is None:
        kind = "skills" if isinstance(entry, Skill) else "items"
        return granting.grant(state, granting.Grant(unit=owner, kind=kind, entry=saved_as, rank=1), context)
    return granting.settled(state, context)
