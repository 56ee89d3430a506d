"""A scenario comes to a table: as a new one, or as the next chapter of one that keeps its party."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.looks import unused_id
from engine.core.reading import Json, fold, spelling
from engine.core.ruleset import Context
from engine.core.shelving import Library, Need, stacked
from engine.core.words import say, series
from engine.formats.encounter import Encounter, read_encounter, write_encounter
from engine.formats.notebook import OF_A_UNIT, Cue
from engine.formats.scenario import Part, Scenario, within
from engine.table import prepared_scenes, scenes
from engine.table.actions import undoable
from engine.table.media import Handout
from engine.table.own_library import labelled, with_entries
from engine.table.party import admitted
from engine.table.roster import reconciled
from engine.table.state import FIRST_SCENE, Blurb, ReadyParty, Table, new_table

_MOST_NAMED = 12


def _library_for(scenario: Scenario, known: Library) -> Library:
    library = stacked(known, scenario.library)
    if missing := [need for need in scenario.needs if need.id not in library.get(need.kind, {})]:
        raise _import_first(missing)
    return library


def _import_first(missing: list[Need]) -> Refusal:
    names = list(dict.fromkeys(need.name for need in missing))
    more = say("{count} more", count=len(names) - _MOST_NAMED) if len(names) > _MOST_NAMED else None
    words = say(
        "This scenario uses official entries that it does not hold. Import them at any table, then open it again: "
        "{names}.",
        names=series(*names[:_MOST_NAMED], more),
    )
    return Refusal("import_first", words)


def _encounter(scenario: Scenario, part: Part, library: Library) -> Encounter:
    with within(part.path):
        encounter = read_encounter(part.document, library)
        scenes.must_play(scenario.ruleset, encounter.ruleset)
    return replace(encounter, notebook=labelled(encounter.notebook, scenario.ruleset.shelving, library))


def _scene_id(seq: int, number: int) -> str:
    """One entry adds them all. No scene that is added alone has an id that starts with 0."""
    return f"0{number:02}{scenes.id_at(seq)}" if number else scenes.id_at(seq)


def _with_handouts(table: Table, scenario: Scenario, seq: int) -> Table:
    known = {(one.title, one.text, one.picture) for one in table.media.handouts}
    new = [one for one in scenario.handouts if (one.title, one.text, one.picture) not in known]
    added = (Handout(f"h{seq}-{number}", one.title, one.text, one.picture) for number, one in enumerate(new, 1))
    handouts = (*table.media.handouts, *added)
    if len(handouts) > limits.HANDOUTS:
        raise Refusal("too_many_handouts", say("A table has at most {most} handouts.", most=limits.HANDOUTS))
    return replace(table, media=replace(table.media, handouts=handouts))


def table_of(scenario: Scenario, host: Library) -> Table:
    """With the party yet to come into the first scene: see `begun`."""
    library = _library_for(scenario, host)
    first, *others = (_encounter(scenario, part, library) for part in scenario.scenes)
    table = new_table(first)
    if scenario.party is not None:
        ready = _encounter(scenario, scenario.party, library).state
        party, _ = admitted(table.ruleset.party, table.party, ready)
        with within(scenario.party.path):
            _keep_ids_apart(party.units, (first, *others))
        file = json.dumps(write_encounter(table.ruleset, "", ready), ensure_ascii=False)
        table = replace(table, party=party, ready=ReadyParty(tuple(party.units), file))
    for number, encounter in enumerate(others, 1):
        table = scenes.with_encounter(table, _scene_id(0, number), encounter)
    settings = replace(table.settings, name=scenario.name or first.name)
    table = replace(table, settings=settings, blurb=Blurb(scenario.summary, scenario.cover))
    return reconciled(_with_handouts(with_entries(table, scenario.library), scenario, 0))


def _keep_ids_apart(members: Collection[str], encounters: Iterable[Encounter]) -> None:
    for encounter in encounters:
        for name, unit in encounter.state.units.items():
            if name in members and not encounter.ruleset.party.is_member(unit):
                raise Refusal("invalid", say("“{key}” is given twice", key=name))


def begun(table: Table, context: Context) -> Table:
    """The first scene's opening is told, with any ready characters at its entrance."""
    return scenes.arrived(prepared_scenes.entered(table, FIRST_SCENE), table.live_state, context)


def with_chapter(table: Table, scenario: Scenario, context: Context) -> Table:
    """Its scenes follow the table's own. Its ready characters stay behind."""
    context.actor.must_be_gm()
    scenes.must_play(table.ruleset, scenario.ruleset)
    scenes.must_have_room(table, len(scenario.scenes))
    scenario = _with_own_summons(scenario, context.library)
    library = _library_for(scenario, context.library)
    entries, entry_ids = _beside(scenario, context.library)
    for number, part in enumerate(scenario.scenes):
        encounter = _encounter(scenario, part, library)
        if ids := _clashing(table, encounter):
            encounter = _encounter(scenario, part._replace(document=_renamed(part.document, ids)), library)
        cues = tuple(_aimed(cue, entry_ids) for cue in encounter.notebook.cues)
        encounter = replace(encounter, notebook=replace(encounter.notebook, cues=cues))
        table = scenes.with_encounter(table, _scene_id(context.seq, number), encounter)
    table = _with_handouts(with_entries(table, entries), scenario, context.seq)
    title = say("The chapter {name} is added", name=scenario.name)
    return undoable(reconciled(table), _scene_id(context.seq, 0), context, title)


def _beside(scenario: Scenario, known: Library) -> tuple[Library, dict[tuple[str, str], str]]:
    """Its entries, under new ids where earlier scenes may mean others; and those ids, by a field and the old id."""
    shelving, ids = scenario.ruleset.shelving, {}
    entries = {kind: dict(shelf) for kind, shelf in scenario.library.items()}
    for kind, brought in scenario.library.items():
        shelf = known.get(kind, {})
        fields = [field for field, its in {**shelving.cue_fields, **shelving.effect_fields}.items() if its == kind]
        for entry, document in brought.items():
            if shelf.get(entry, document) != document:
                new = unused_id(entry, (*shelf, *entries[kind]))
                entries[kind][new] = entries[kind].pop(entry)
                ids.update({(field, fold(entry)): new for field in fields})
    return entries, ids


def _with_own_summons(scenario: Scenario, known: Library) -> Scenario:
    """Its effects name its own entries, by the ids that those are to have."""
    fields = scenario.ruleset.shelving.effect_fields
    ids = {named: new for named, new in _beside(scenario, known)[1].items() if named[0] in fields}

    def aimed(value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            return {name: aimed(inner, fold(name)) for name, inner in value.items()}
        if isinstance(value, list | tuple):
            return [aimed(inner, field) for inner in value]
        return ids.get((field, fold(value)), value) if isinstance(value, str) else value

    if not ids:
        return scenario
    # An entry that the table has just so stays the same entry.
    library = {
        kind: {entry: one if known.get(kind, {}).get(entry) == one else aimed(one) for entry, one in shelf.items()}
        for kind, shelf in scenario.library.items()
    }
    parts = tuple(part._replace(document=aimed(part.document)) for part in scenario.scenes)
    return replace(scenario, library=library, scenes=parts)


def _aimed(cue: Cue, ids: dict[tuple[str, str], str]) -> Cue:
    fields = {name: ids.get((name, fold(str(value))), value) for name, value in cue.command.items()}
    return replace(cue, fields=json.dumps(fields, ensure_ascii=False))


def _clashing(table: Table, encounter: Encounter) -> dict[str, str]:
    """A new id for each unit that has a party member's, by the old one folded. The author never met this party."""
    ids: dict[str, str] = {}
    for name, unit in encounter.state.units.items():
        known = spelling(table.party.units, name)
        if known and not (
            table.ruleset.party.is_member(unit) and fold(table.party.units[known].name) == fold(unit.name)
        ):
            ids[fold(name)] = unused_id(name, (*table.unit_ids, *encounter.state.units, *ids.values()))
    return ids


def _renamed(document: Json, ids: dict[str, str]) -> Json:
    units, cues = spelling(document, "units") or "units", spelling(document, "cues") or "cues"
    # A unit that states no name is called by its id.
    named = {
        name: unit if fold(name) not in ids or {"name", "like"} & {*map(fold, unit)} else unit | {"name": name}
        for name, unit in document[units].items()
    }
    return document | {
        units: {ids.get(fold(name), name): unit for name, unit in named.items()},
        cues: [
            {key: ids.get(fold(str(value)), value) if fold(key) in OF_A_UNIT else value for key, value in cue.items()}
            for cue in document.get(cues) or ()
        ],
    }
