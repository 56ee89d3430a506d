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
    own, busy = before.stages[scene].own, before.ruleset.party.busy
    if busy(own) or not own.units or not busy(after.stages[scene].own):
        return after
    return kept(after, scene, before) if scene not in before.prepared or _was_blank(before, scene) else after


def _was_blank(table: Table, scene: str) -> bool:
    if table.prepared[scene].own.units or table.scenes[scene].story.view == "picture":
        return False
    return table.ruleset.export(_as_prepared(table, scene)) == table.ruleset.export(table.ruleset.start({}))


def _as_prepared(table: Table, scene: str) -> Any:
    rules = table.ruleset.party
    return rules.unite(table.prepared.get(scene, table.stages[scene]).own, rules.party_type())


def scene_file(table: Table, scene: str, state: Any, unplayed: bool = False) -> Json:
    known = table.scenes[scene]
    notebook = known.notebook.as_prepared() if unplayed else known.notebook
    return write_encounter(table.ruleset, known.name, state, notebook) | write_story(known.story)


def prepared_file(table: Table, scene: str) -> Json:
    """The scene as it was prepared, as an encounter file with nothing of the party's in it."""
    rules = table.ruleset.party
    state = rules.unite(table.prepared.get(scene, table.stages[scene]).own, rules.unplayed(table.party))
    if (board := getattr(state, "board", None)) and any(drawing.seat for drawing in board.drawings):
        state = replace(state, board=replace(board, drawings=tuple(one for one in board.drawings if not one.seat)))
    return scene_file(table, scene, state, unplayed=True)


def changed_since(table: Table, scene: str) -> bool:
    """Whether it differs from what was prepared. Nothing tells an edit from play, so the GM has to be asked."""
    if scene not in table.prepared:
        return False
    then, now = prepared_file(table, scene), prepared_file(forgotten(table, scene), scene)
    # What the party used up or gave back there stays listed, though nobody has it.
    for kind in {"skills", "items"} & now.keys():
        now[kind] = {entry: one for entry, one in now[kind].items() if entry in then.get(kind, ())}
    return any((then.get(key) or None) != (now.get(key) or None) for key in then | now)
