"""The subject of an editor: a skill, an item, a prefix or a prop."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.core import absences, limits
from engine.core.errors import Refusal, TooLarge
from engine.core.looks import fresh_id
from engine.core.reading import Json, read, spelling
from engine.core.ruleset import Context, Library
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.commands import grants, upkeep
from engine.rulesets.log_horizon.commands.editors.corrections import log_entry_edit
from engine.rulesets.log_horizon.commands.editors.forms import entries
from engine.rulesets.log_horizon.commands.editors.subjects import Draft, Subject, corrected
from engine.rulesets.log_horizon.commands.ids import known_id
from engine.rulesets.log_horizon.commands.roster import add_prop, free_square
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter import files


@dataclass(frozen=True, slots=True)
class _Kind:
    shelf: str
    model: type[Entry]
    blank: Json


_AN_ATTACK = {
    "check": "Accuracy vs Evasion",
    "target": "Single",
    "range": "Weapon",
    "tags": ["Melee Attack"],
    "effects": [{"damage": "Attack + 2D"}],
}
KINDS = {
    "skill": _Kind("skills", Skill, _AN_ATTACK | {"category": "combat"}),
    "item": _Kind("items", Item, {"rank": 1}),
    "prefix": _Kind("prefixes", Prefix, {}),
    "prop": _Kind("props", Prop, {"rank": 1}),
}


def _original(state: State, library: Library, kind: str, draft: Draft) -> tuple[str | None, Entry | None]:
    if draft.shelf:
        return None, shelves.take(KINDS[kind].model, library, KINDS[kind].shelf, draft.shelf)[1]
    wanted = getattr(draft, kind, None)
    if draft.shelf is not None or wanted is None:
        return None, None
    held: Mapping[str, Entry] = getattr(state, KINDS[kind].shelf)
    found = known_id(held, wanted, absences.THING)
    return found, held[found]


def entry_subject(state: State, library: Library, kind: str, draft: Draft) -> Subject:
    sort = KINDS[kind]
    entry_id, old = _original(state, library, kind, draft)
    start = old.export() if old else sort.blank
    if isinstance(old, Prop) and old.placed:
        start["at"] = [*start.get("at", ()), *start.pop("edges", ())]
    forms = {"skill": entries.SKILL, "item": entries.ITEM, "prefix": entries.PREFIX}

    form = forms.get(kind) or entries.prop_form(on_the_map=draft.shelf is None)

    def saved(document: Json) -> Entry:
        return corrected(old, read(sort.model, document))

    def for_library(document: Json) -> Json:
        entry = saved(document)
        if isinstance(entry, Prop):
            entry = entry.but(at=(), edges=(), wounds=0, detected=False, analyzed=False, broken=False)
        return entry.export()

    def put(document: Json, context: Context) -> State:
        entry = saved(document)
        if entry_id and old:
            log_entry_edit(state, entry_id, old, entry, form, context)
        return _put(state, entry_id, entry, draft.unit, context)

    return Subject(
        form,
        start | _changes(sort.model, start, draft.fields),
        lambda document: (read(sort.model, document),),
        for_library,
        sort.shelf,
        put,
        entry_id,
    )


def _changes(model: type[Entry], start: Json, fields: Json) -> Json:
    """The fields as the model writes them, so that the form meets only shapes that it knows."""
    respelt = {spelling(model.model_fields, name) or name: value for name, value in fields.items()}
    written = read(model, start | respelt).export() if fields else {}
    if "at" in respelt:
        written["at"] = [*written.get("at", ()), *written.pop("edges", ())]
    return {name: written.get(name) for name in respelt if name in model.model_fields}


def _put(state: State, entry_id: str | None, entry: Entry, owner: str | None, context: Context) -> State:
    if isinstance(entry, Prop):
        files.check_prop(state, entry, "prop")
        if entry_id:
            return upkeep.settled(state.with_prop(entry_id, entry), context)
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
        state = upkeep.refitted(replace(state, items=state.items | {saved_as: entry}))
    if owner and entry_id is None:
        kind = "skills" if isinstance(entry, Skill) else "items"
        return grants.grant(state, grants.Grant(unit=owner, kind=kind, entry=saved_as, rank=1), context)
    return upkeep.settled(state, context)
