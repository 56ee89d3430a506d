"""Undo and redo. Each scene has its own history, and taking an action back keeps whatever else has happened since."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from engine.core import saves
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.reading import NoFields
from engine.core.ruleset import Context, Handler, handler
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.table import state as tables
from engine.table.history import NO_HISTORY, Action, History, Span, Undone
from engine.table.merging import reverted
from engine.table.roster import settled
from engine.table.state import Table

# Seats, chat, handouts and the dice that are set stay as they are.
_GAME = ("party/", "states/", "places/", "scenes", "live", "away")


def taken_back(table: Table, spans: Sequence[Span], scene: str, context: Context) -> Table:
    now = records = tables.dump(table)
    seats = dict(table.seats)
    for span in reversed(spans):
        before, after = (context.journal.records_at(seq) for seq in span)
        records = reverted(records, before, after, lambda key: key.startswith(_GAME))
        for seat in seats.values():
            # Whoever lost a unit by it has that back, unless another has taken it since.
            held, left = (json.loads(one.get(f"seats/{seat.id}", "{}")).get("units", ()) for one in (before, after))
            lost = (unit for unit in held if unit not in left and all(unit not in s.units for s in seats.values()))
            seats[seat.id] = replace(seat, units=(*seat.units, *lost))
    try:
        past = replace(tables.updated(table, saves.differences(now, records)), seats=seats, last_roll=None)
    except ValidationError:
        raise _overtaken() from None
    if past.live not in past.scenes:
        raise _overtaken()
    past = settled(table, past, scene)
    if not _is_whole(past):
        raise _overtaken()
    if scene in past.scenes and scene in table.scenes:
        state = past.state_in(scene)
        if (kept := table.with_settings_of(table.state_in(scene), state)) is not state:
            return past.with_state(scene, kept)
    return past


def _overtaken() -> Refusal:
    return Refusal("overtaken", say("A later change in another scene rests on that action. Undo it there first."))


def _is_whole(table: Table) -> bool:
    rules = table.ruleset.party
    fights = (stage for stage in table.stages.values() if rules.busy(stage.own))
    everyone = rules.unite(replace(table.stages[table.live].own, units={}), table.party)
    return (
        all(stage.places.units.keys() <= table.party.units.keys() for stage in fights)
        and rules.whole(replace(everyone, units=table.party.units))
        and all(rules.whole(table.state_in(scene)) for scene in table.scenes)
    )


def _history_at(seq: int, context: Context) -> dict[str, History]:
    records = context.journal.records_at(seq)
    return saves.load(_Histories, records).history


@dataclass(frozen=True)
class _Histories:
    history: dict[str, History] = field(default_factory=dict)


def _undo(table: Table, _: NoFields, context: Context) -> Table:
    context.actor.must_be_gm()
    scene = table.scene_of(context.actor)
    action = table.history_of(scene).undo
    if action is None:
        raise Refusal("nothing_to_undo", say("There is nothing to undo."))
    past, earlier = taken_back(table, action.spans, scene, context), _history_at(action.spans[0][0], context)
    # The GM may now be looking at another scene, as when the party's move to this one is undone.
    landing = past.scene_of(context.actor)
    history = past.history | {scene: History(earlier.get(scene, NO_HISTORY).undo)}
    last = history.get(landing, NO_HISTORY).undo or earlier.get(landing, NO_HISTORY).undo
    history[landing] = History(last, Undone(action, context.seq, scene))
    for kind, entry, document in action.deleted:
        if entry not in context.library.get(kind, ()):
            context.shelved[kind, entry] = json.loads(document)
    _tell(table, past, action, "undone", context)
    return replace(past, history=history)


def _redo(table: Table, _: NoFields, context: Context) -> Table:
    context.actor.must_be_gm()
    scene = table.scene_of(context.actor)
    undone = table.history_of(scene).redo
    if undone is None:
        raise Refusal("nothing_to_redo", say("There is nothing to redo."))
    again = taken_back(table, [(undone.seq - 1, undone.seq)], scene, context)
    earlier = _history_at(undone.seq - 1, context)
    context.shelved |= {(kind, entry): None for kind, entry, _ in undone.action.deleted}
    _tell(table, again, undone.action, "redone", context)
    # A redone move of the party may lead to a scene whose history, from format 1, is not yet its own.
    restored = {one: earlier.get(one, NO_HISTORY) for one in (scene, undone.scene, *{again.live} - {table.live})}
    return replace(again, history=again.history | restored)


def _words(way: str, title: Wording) -> Wording:
    if way == "undone":
        return say("The GM undoes this: {action}", action=title) if title else say("The GM undoes the last action.")
    return say("The GM redoes this: {action}", action=title) if title else say("The GM redoes the action.")


def _tell(before: Table, after: Table, action: Action, way: str, context: Context) -> None:
    """Players hear of it if they heard of the action, or see something that they know of change."""
    told = "" if action.told is None and _shows(before, after) else action.told
    lines = ((way, " ".join(map(str, action.entries))),)
    public = None if told is None else Event("rewound", _words(way, told), EVERYONE, "override", data=lines)
    context.log(Event("rewound", _words(way, action.title), GM_ONLY, "override", data=lines, otherwise=public))


def _shows(before: Table, after: Table) -> bool:
    old: Any
    old, new = (table.ruleset.report(table.live_state, Viewer()).get("units", {}) for table in (before, after))
    return bool(old.keys() == new.keys() and old != new)


HANDLERS: dict[str, Handler[Table]] = {"undo": handler(NoFields, _undo), "redo": handler(NoFields, _redo)}
