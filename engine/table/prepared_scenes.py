"""A scene as it was prepared: kept when play begins there, to be reset to or written to a file."""

from typing import Any

from engine.core.copies import replace
from engine.core.reading import Json
from engine.formats.encounter import write_encounter
from engine.formats.story import write_story
from engine.table.state import Table


def kept(table: Table, scene: str, before: Table) -> Table:
    """With the scene noted as prepared, as it was in the other table."""
    scenes = table.scenes | {scene: replace(table.scenes[scene], played=True)}
    return replace(table, scenes=scenes, prepared=table.prepared | {scene: before.stages[scene]})


def forgotten(table: Table, scene: str) -> Table:
    """With the scene unplayed, so that whatever is done to it is preparation."""
    scenes = table.scenes | {scene: replace(table.scenes[scene], played=False)}
    return replace(table, scenes=scenes, prepared={key: one for key, one in table.prepared.items() if key != scene})


def entered(table: Table, scene: str) -> Table:
    """Just before the party comes."""
    begun = scene in table.prepared or table.ruleset.party.busy(table.stages[scene].own)
    return table if begun else kept(table, scene, table)


def noted(before: Table, after: Table, scene: str) -> Table:
    """After a command. A GM may build a fight with the party already there, and then it is prepared as it starts."""
    prepared, busy = before.prepared.get(scene), before.ruleset.party.busy
    own = before.stages[scene].own
    if (prepared and prepared.own.units) or not own.units or busy(own) or not busy(after.stages[scene].own):
        return after
    return kept(after, scene, before)


def scene_file(table: Table, scene: str, state: Any, unplayed: bool = False) -> Json:
    known = table.scenes[scene]
    notebook = known.notebook.as_prepared() if unplayed else known.notebook
    return write_encounter(table.ruleset, known.name, state, notebook) | write_story(known.story)


def prepared_file(table: Table, scene: str) -> Json:
    """The scene as it was prepared, as an encounter file with nothing of the party's in it."""
    rules, stage = table.ruleset.party, table.prepared.get(scene, table.stages[scene])
    return scene_file(table, scene, rules.unite(stage.own, rules.party_type()), unplayed=True)
