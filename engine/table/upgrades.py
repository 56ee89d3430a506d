"""A table's records, from one stored format to the next."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Protocol

from engine.core import saves
from engine.core.copies import replace
from engine.core.events import Event
from engine.core.reading import Json, fold
from engine.core.words import say
from engine.table import state as tables
from engine.table.history import Action, History, Undone
from engine.table.party import admitted
from engine.table.roster import reconciled
from engine.table.state import Table
from engine.table.titles import titles

_EARLIER = say("An action from before the upgrade")


class OldEntry(NamedTuple):
    command: Json
    events: Sequence[Event]
    changes: saves.Changes


class Written(Protocol):
    """The journal, as it was written, up to the entry whose records are being upgraded."""

    @property
    def seq(self) -> int: ...

    def entry(self, seq: int) -> OldEntry: ...

    def values_of(self, key: str) -> Sequence[tuple[int, str | None]]:
        """Each value that the record has had, with the entry that gave it."""


def to_format_2(records: saves.Records, written: Written) -> saves.Records:
    """Format 1 had a copy of the party in each scene, and one undo history for them all."""
    table = saves.load(Table, {key: text for key, text in records.items() if key != "history"})
    ruleset, others = table.ruleset, [scene for scene in table.scenes if scene != table.live]
    rules, upgrade = ruleset.party, ruleset.upgrades.get(2, dict)
    states = {s: saves.load(ruleset.state_type, upgrade(tables.under(records, f"states/{s}/"))) for s in table.scenes}
    party, stage = admitted(rules, rules.party_type(), states[table.live])
    stages, members = {table.live: stage}, party.units
    # Of a character who is not in the live scene, the copy that played last is kept.
    for scene in sorted(others, key=lambda scene: -_departure(written, scene)):
        elsewhere, stages[scene] = admitted(rules, party, states[scene])
        # The live scene's session stands, even where it is as a new table's.
        party = replace(elsewhere, **{name: getattr(party, name) for name in rules.common})
        party = rules.salvage(party, states[scene], partial(_left_as, written, table, scene))
    away = tuple(unit for unit in party.units if unit not in members)
    table = replace(table, party=party, stages={scene: stages[scene] for scene in table.scenes}, away=away)
    marks = json.loads(records["history"])
    undo, redo = _last_actions(table, marks["undo"], written), _last_undone(table, marks["redo"], written)
    history = {scene: History(undo.get(scene), redo.get(scene)) for scene in sorted(undo.keys() | redo.keys())}
    return tables.dump(reconciled(replace(table, history=history)))


def _at(written: Written, key: str, seq: int) -> str | None:
    return next((text for when, text in reversed(written.values_of(key)) if when <= seq), None)


def _live_at(written: Written, seq: int) -> str:
    return str(json.loads(_at(written, "live", seq) or ""))


def _pushed(stack: str, seq: int, written: Written) -> bool:
    """Whether the entry began an action ("undo") or took one back ("redo")."""
    history = written.entry(seq).changes.get("history")
    return history is not None and json.loads(history)[stack][-1:] == [seq - 1]


def _scene_of(seq: int, written: Written, undoing: bool = False) -> str:
    """The scene to whose history the entry's action belongs, as if it had been made today."""
    changes = written.entry(seq).changes
    scene = next((key.split("/")[1] for key in changes if key.startswith("states/")), None)
    deletion = "scenes" in changes and (changes.get(f"scenes/{scene}") is None) != undoing
    return _live_at(written, seq - undoing) if scene is None or deletion or "live" in changes else scene


def _last_actions(table: Table, marks: Sequence[int], written: Written) -> dict[str, Action]:
    """Each scene's last action that has not been undone, with the answers that followed it."""
    actions: dict[str, Action] = {}
    answers: dict[str, list[int]] = {}
    undone = 0
    for seq in range(written.seq, marks[0] if marks else written.seq, -1):
        if table.scenes.keys() <= actions.keys():
            break
        begins = _pushed("undo", seq, written)
        if _pushed("redo", seq, written):
            undone += 1
        elif undone:
            undone -= begins
        elif begins and (scene := _scene_of(seq, written)) not in actions:
            actions[scene] = _action(table, seq, written.entry(seq))
            for answer in reversed(answers.get(scene, ())):
                actions[scene] = actions[scene].joined_by(answer)
        elif not begins and any(key.startswith("states/") for key in written.entry(seq).changes):
            answers.setdefault(_scene_of(seq, written), []).append(seq)
    return actions


def _action(table: Table, seq: int, entry: OldEntry) -> Action:
    if fold(str(entry.command.get("do"))) == "redo" or any(key.startswith(("scenes", "live")) for key in entry.changes):
        return Action.at(seq, _EARLIER, "" if "live" in entry.changes else None)
    units: Mapping[str, object] = table.party.units | table.stages[table.live].own.units
    return Action.at(seq, *titles(entry.command, units, entry.events))


def _last_undone(table: Table, marks: Sequence[int], written: Written) -> dict[str, Undone]:
    undone = {}
    for seq in (mark + 1 for mark in marks):
        scene, changes = _scene_of(seq, written, undoing=True), written.entry(seq).changes
        moved = "live" in changes or ("scenes" in changes and scene != _live_at(written, seq))
        action = Action((), (), _EARLIER, "" if "live" in changes else None)
        undone[_live_at(written, seq) if moved else scene] = Undone(action, seq, scene)
    return undone


def _departure(written: Written, scene: str) -> int:
    """The entry by which the party last went on from the scene, or 0. Undoing its arrival is no departure."""
    moves = [seq for (_, left), (seq, _) in pairwise(written.values_of("live")) if json.loads(left or "") == scene]
    return next((seq for seq in reversed(moves) if not _pushed("redo", seq, written)), 0)


def _left_as(written: Written, table: Table, scene: str, name: str) -> Json | None:
    departure, made = _departure(written, scene), int(scene) - 1
    text = _at(written, f"states/{scene}/{name}", departure or made)
    others = {*table.scenes, *(json.loads(live or "") for _, live in written.values_of("live"))} - {scene}
    source = written.entry(made).command.get("copy_of") if made else None
    copied = source or any(_at(written, f"states/{other}/{name}", made - 1) == text for other in others)
    return json.loads(text) if text and (departure or copied) else None
