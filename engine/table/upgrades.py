"""A table's records, from one stored format to the next."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

from engine.core import registry, saves
from engine.core.copies import replace
from engine.core.reading import Json
from engine.core.words import say
from engine.table import state as tables
from engine.table.history import Action, History, Undone
from engine.table.party import admitted
from engine.table.roster import reconciled


class Written(Protocol):
    """The journal, as it was written, up to the entry whose records are being upgraded."""

    @property
    def seq(self) -> int: ...

    def values_of(self, key: str) -> Sequence[tuple[int, str | None]]:
        """Each value that the record has had, with the entry that gave it."""


def to_format_2(records: saves.Records, written: Written) -> saves.Records:
    """Format 1 had a copy of the party in each scene, and one undo history for them all."""
    plain = {key: text for key, text in records.items() if key != "history"}
    table = saves.load(tables.Table, plain)
    ruleset = registry.find(table.settings.ruleset)
    rules, upgrade = ruleset.party, ruleset.upgrades.get(2, dict)
    states = {s: saves.load(ruleset.state_type, upgrade(tables.under(records, f"states/{s}/"))) for s in table.scenes}
    party, stage = admitted(rules, rules.party_type(), states.pop(table.live))
    stages, members = {table.live: stage}, party.units
    for scene, state in states.items():
        elsewhere, stages[scene] = admitted(rules, party, state, stage.own.units)
        party = rules.salvage(_with_common_of(party, elsewhere), state, partial(_left_as, written, table, scene))
    away = tuple(unit for unit in party.units if unit not in members)
    history = {table.live: _history(json.loads(records["history"]), written.seq, table.live)}
    table = replace(table, party=party, stages={scene: stages[scene] for scene in table.scenes}, away=away)
    return tables.dump(reconciled(replace(table, history=history)))


def _with_common_of(party: Any, admitting: Any) -> Any:
    """The live scene's session stands, even where it is as a new table's."""
    return replace(admitting, **{name: getattr(party, name) for name in getattr(party, "common", ())})


def _history(old: Json, seq: int, scene: str) -> History:
    title = say("An action from before the upgrade")
    undo = Action(((old["undo"][-1], seq),), title, "") if old["undo"] else None
    if not old["redo"]:
        return History(undo)
    undone = old["redo"][-1]
    return History(undo, Undone(Action(((undone, undone),), title, ""), undone + 1, scene))


def _left_as(written: Written, table: tables.Table, scene: str, name: str) -> Json | None:
    def at(other: str, seq: int) -> str | None:
        return next((text for when, text in reversed(written.values_of(f"states/{other}/{name}")) if when <= seq), None)

    lives = [(seq, json.loads(text or '""')) for seq, text in written.values_of("live")]
    departures = [seq for (_, left), (seq, _) in zip(lives, lives[1:], strict=False) if left == scene]  # noqa: RUF007
    made = int(scene) - 1
    text = at(scene, departures[-1] if departures else made)
    copied = any(at(other, made - 1) == text for other in {*table.scenes, *(live for _, live in lives)} - {scene})
    return json.loads(text) if text and (departures or copied) else None
