"""What leaves a table in a file: its scenes as a scenario, and the library entries that it uses."""

import json
from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine.core.copies import replace
from engine.core.reading import Json, spelling
from engine.core.shelving import Library, Need, stacked
from engine.formats.notebook import OF_A_UNIT, GiveHandout, cue_kinds
from engine.formats.scenario import Part, Scenario
from engine.table.own_library import labelled, own_entries
from engine.table.prepared_scenes import forgotten, prepared_file, scene_file
from engine.table.state import Table


class Wanted(NamedTuple):
    name: str
    summary: str
    scenes: Collection[str]
    # Imported official entries go in. Otherwise the file names them.
    official: bool = False
    # Those of `at_hand` that go in although no scene names them, as "KIND/ID".
    entries: Collection[str] = ()
    # The scenes that go in as they are now, and not as they were prepared.
    as_now: Collection[str] = ()
    # The characters that the table's scenario came with go in, as they were then.
    ready: bool = False


def scenario_of(table: Table, library: Library, wanted: Wanted) -> Scenario:
    """With its uploads named by id, and none of their data."""
    shelving, own = table.ruleset.shelving, own_entries(table)
    for kind, entry, document in at_hand(table, library):
        own = stacked(own, {kind: {entry: document}}) if f"{kind}/{entry}" in wanted.entries else own
    named = {key: replace(one, notebook=labelled(one.notebook, shelving, library)) for key, one in table.scenes.items()}
    table = replace(table, scenes=named)
    for scene in wanted.as_now:
        table = forgotten(table, scene)
    documents = [_for_any_party(table, prepared_file(table, scene)) for scene in table.scenes if scene in wanted.scenes]
    if with_party := wanted.ready and table.ready.file:
        documents.append(json.loads(table.ready.file))
    used = stacked(shelving.needed([*documents, *(document for *_, document in _each(own))], library), own)
    held: dict[str, dict[str, Json]] = {}
    needs: list[Need] = []
    for kind, entry, document in _each(used):
        if wanted.official or not shelving.is_official(document):
            held.setdefault(kind, {})[entry] = shelving.checked(kind, document, f"library.{kind}.{entry}")
        else:
            needs.append(Need(kind, entry, document.get("unit", document).get("name") or entry))
    cued = [cue for document in documents for cue in document.get("cues", ()) if cue["do"] == "give_handout"]
    given = {(cue["title"], cue.get("text", ""), cue.get("picture", "")) for cue in cued}
    handouts = (one for one in table.media.handouts if (one.title, one.text, one.picture) not in given)
    if not wanted.official:
        for place, document in enumerate(documents):
            documents[place], cited = shelving.citing(document, library)
            needs += cited
    if chosen := {name: True for name in ("players_may_force", "show_enemy_dice") if getattr(table.settings, name)}:
        documents[0]["options"] = documents[0].get("options", {}) | chosen
    party = Part("party.toml", documents.pop()) if with_party else None
    return Scenario(
        table.ruleset,
        wanted.name,
        wanted.summary,
        table.blurb.cover,
        tuple(Part(f"scenes/{number:02}.toml", document) for number, document in enumerate(documents, 1)),
        party=party,
        handouts=tuple(GiveHandout(title=one.title, text=one.text, picture=one.picture) for one in handouts),
        library=held,
        needs=tuple(sorted(set(needs))),
    )


def _each(library: Library) -> Iterator[tuple[str, str, Json]]:
    for kind in sorted(library):
        yield from ((kind, entry, library[kind][entry]) for entry in sorted(library[kind]))


def at_hand(table: Table, library: Library) -> Iterator[tuple[str, str, Json]]:
    return _each({kind: library.get(kind, {}) for kind in table.ruleset.shelving.at_hand})


def _for_any_party(table: Table, document: Json) -> Json:
    """Its cues name nobody of this group's."""
    kinds, own = cue_kinds(table.ruleset), {**document.get("units", {}), **document.get("extras", {})}

    def is_member(name: str) -> bool:
        return not spelling(own, name) and bool(spelling(table.party.units, name))

    cues = []
    for cue in document.get("cues", ()):
        fields = kinds[cue["do"]].shared(cue)
        cues.append({key: value for key, value in fields.items() if not (key in OF_A_UNIT and is_member(value))})
    return document | {"cues": cues} if cues else document


def entries_in_use(table: Table, library: Library) -> Library:
    """Of the host's, for the table's own export. A scene may be played on, or reset."""
    now = (scene_file(table, scene, table.state_in(scene)) for scene in table.scenes)
    prepared = (prepared_file(table, scene) for scene in table.prepared)
    own = [document for *_, document in _each(own_entries(table))]
    used: dict[str, dict[str, Json]] = {}
    needed = table.ruleset.shelving.needed([*now, *prepared, *own], library)
    for kind, entry, document in (*_each(needed), *at_hand(table, library)):
        if f"{kind}/{entry}" not in table.library:
            used.setdefault(kind, {})[entry] = document
    return used
