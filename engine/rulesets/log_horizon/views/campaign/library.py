"""The library that the host's tables share. A table holds its own copies, so a change here disturbs no fight."""

from dataclasses import dataclass
from typing import Annotated

from engine.core.reading import Json, Label, one_of, read
from engine.core.ruleset import Query
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.campaign.play.random_tables import RandomTable
from engine.rulesets.log_horizon.commands.campaign.library import KINDS, Kind
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.importers.revisions import has_dated
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.views.campaign import search
from engine.rulesets.log_horizon.views.campaign.parts import face_of, sheet
from engine.ui.cards import Sheet

_MODELS: dict[str, type[Entry]] = {
    "skills": Skill,
    "items": Item,
    "prefixes": Prefix,
    "props": Prop,
    "tables": RandomTable,
}


class LibraryQuery(search.Search):
    kind: Kind = "skills"
    whose: Annotated[str, one_of("", "starter", "own")] = ""
    # Who is given a skill or an item.
    unit: Label = ""


@dataclass(frozen=True, slots=True)
class Listing:
    """`entry` is None for an enemy, and for what no longer reads. `shadows` is a starter entry that the host edited."""

    id: str
    name: str
    glyph: str
    fields: Json
    entry: Entry | None
    skills: tuple[Skill, ...]
    own: bool
    shadows: bool
    source: Wording


def _listing(kind: str, entry_id: str, document: Json, own: bool) -> Listing:
    fields = shelves.face_fields(document)
    entry = shelves.readable(_MODELS[kind], [(entry_id, document)]).get(entry_id) if kind in _MODELS else None
    skills = shelves.readable(Skill, document.get("skills", {}).items()) if kind == "enemies" else {}
    name, glyph = str(fields.get("name") or entry_id), str(fields.get("glyph", ""))
    shadows = own and entry_id in starter().get(kind, {})
    source = sources.source_of(kind, entry_id, document.get("source"))
    return Listing(entry_id, name, glyph, fields, entry, tuple(skills.values()), own, shadows, source)


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    asked = read(LibraryQuery, query.draft)
    own = query.library.get(asked.kind, {})
    # Even at an official-only table, the GM can ask for ours.
    ours = asked.whose == "starter"
    held = {
        kind: shelves.shelf(query.library, kind) if ours else sources.offered(state, query.library, kind)
        for kind in KINDS
    }
    found = {kind: shelves.matching(entries, asked.search, query.translate) for kind, entries in held.items()}
    listed = [entry for entry in found[asked.kind] if asked.whose in ("", "own" if entry[0] in own else "starter")]
    if not asked.search:
        listed.sort(key=lambda entry: entry[0] not in own)
    page = search.page_of(listed, asked.page, None if ours else sources.shortage(state, query.library, asked.kind))
    units = sorted(state.units.values(), key=lambda unit: not unit.is_pc)
    data = {
        "asked": asked,
        "dated": has_dated(query.library),
        "kinds": [(kind, label, len(found[kind])) for kind, label in KINDS.items()],
        "page": page,
        "listings": [_listing(asked.kind, entry_id, document, entry_id in own) for entry_id, document in page.entries],
        "units": [face_of(unit) for unit in units],
        "unit": next((face_of(unit) for unit in units if asked.unit in ("", unit.id)), None),
    }
    return sheet(say("Library"), "library", data, wide=True)
