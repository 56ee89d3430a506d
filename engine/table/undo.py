"""Undo and redo. Each scene has its own history, and taking an action back keeps whatever else has happened since."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import methodcaller

from pydantic import ValidationError

from engine.core import saves
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.reading import NoFields
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import Wording, say
from engine.table import state as tables
from engine.table.actions import checksum, displaced, roll_outside
from engine.table.autopilot import paused_if_due
from engine.table.history import NO_HISTORY, Action, History, Span, Undone
from engine.table.reversal import reverted
from engine.table.roster import playable, reconciled, released, settled
from engine.table.state import Table
from engine.table.titles import ANY_PLAYER

# Seats, chat, handouts and the dice that are set stay as they are.
_GAME = ("party/", "states/", "places/", "prepared/", "scenes", "live", "away")


def taken_back(table: Table, spans: Sequence[Span], scene: str, context: Context) -> Table:
    now = records = tables.dump(table)
    lost: list[tuple[str, str]] = []
    casts: dict[str, list[str]] = {}
    for span in reversed(spans):
        before, after = (context.journal.records_at(seq) for seq in span)
        changed = [key for key in saves.differences(before, after) if key.startswith("states/")]
        # Another scene's fight cannot be wound back in part, nor the party fetched from where it has gone since.
        elsewhere = [key for key in changed if not key.startswith(f"states/{scene}/")]
        if any(before.get(key) != after.get(key) != records.get(key) for key in ("live", *elsewhere)):
            raise _overtaken()
        for one in {key.split("/")[1] for key in changed}:
            casts[one] = json.loads(before.get(f"places/{one}/units", "[]"))
        # The music that came with a scene goes with it.
        game: tuple[str, ...] = _GAME if before.get("live") == after.get("live") else (*_GAME, "media")
        # So do the handouts and the library entries that came with a chapter.
        game = game if before.get("scenes") == after.get("scenes") else (*game, "media", "library")
        records = reverted(records, before, after, methodcaller("startswith", game))
        lost += ((seat, unit) for seat in table.seats for unit in _held(before, seat) if unit not in _held(after, seat))
    try:
        past = tables.updated(table, saves.differences(now, records))
    except ValidationError:
        raise _overtaken() from None
    if past.live not in past.scenes or _lacks_a_fighter(table, past, casts):
        raise _overtaken()
    past = settled(table, _reseated(table, past, lost), scene)
    if not _is_whole(past) or _namesakes(past) - _namesakes(table):
        raise _overtaken()
    past = replace(past, last_roll=roll_outside(past, scene) if past.live == table.live else None)
    if scene in past.scenes and scene in table.scenes:
        state, present = past.state_in(scene), table.state_in(scene)
        if (kept := table.ruleset.party.spare(table.with_settings_of(present, state), present)) is not state:
            return past.with_state(scene, kept)
    return past


def _lacks_a_fighter(table: Table, past: Table, casts: Mapping[str, Sequence[str]]) -> bool:
    """Whether a fight would go back to when it had a member who has since been removed from another scene."""
    return any(
        table.ruleset.party.busy(one.stages[scene].own) and not past.party.units.keys() >= {*cast}
        for scene, cast in casts.items()
        for one in (table, past)
        if scene in one.stages
    )


def _held(records: Mapping[str, str], seat: str) -> Sequence[str]:
    units: Sequence[str] = json.loads(records.get(f"seats/{seat}", "{}")).get("units", ())
    return units


def _reseated(table: Table, past: Table, lost: Iterable[tuple[str, str]]) -> Table:
    """A unit that comes back goes to the seat that lost it. Another scene's unit is not the same for having its id."""
    stayed = playable(table) - (table.stages[table.live].own.units.keys() if past.live != table.live else set())
    past = released(past, playable(table) - stayed)
    for seat, unit in dict.fromkeys(lost):
        if unit not in stayed:
            past = past.with_seat(replace(past.seats[seat], units=(*past.seats[seat].units, unit)))
    return reconciled(past)


def _namesakes(table: Table) -> set[str]:
    return ({*table.party.units} - {*table.away}) & {*table.stages[table.live].own.units}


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


@dataclass(frozen=True)
class _Histories:
    history: dict[str, History] = field(default_factory=dict)


def _history_at(seq: int, scene: str, context: Context) -> History:
    return saves.load(_Histories, context.journal.records_at(seq)).history.get(scene, NO_HISTORY)


def _swapped(action: Action, context: Context) -> Action:
    """Put back the library's entries that it replaced, but for those that have changed since, at any table."""
    for kind, entry, document, since in action.replaced:
        if checksum(context.library.get(kind, {}).get(entry)) == since:
            context.shelved[kind, entry] = json.loads(document)
    return replace(action, replaced=displaced(context))


def _undo(table: Table, _: NoFields, context: Context) -> Table:
    context.actor.must_be_gm()
    scene = table.scene_of(context.actor)
    action = table.history_of(scene).undo
    if action is None:
        raise Refusal("nothing_to_undo", say("There is nothing to undo."))
    past, earlier = taken_back(table, action.spans, scene, context), _history_at(action.spans[0][0], scene, context)
    history = past.history | {scene: replace(past.history_of(scene), undo=earlier.undo)}
    # The GM is now in another scene if this one was added, or entered by the party.
    landing = scene if scene in past.scenes and past.live == table.live else past.live
    action = _swapped(action, context)
    history[landing] = replace(history.get(landing, NO_HISTORY), redo=Undone(action, context.seq, scene))
    for kind, entry, document in action.deleted:
        if entry not in context.library.get(kind, ()):
            context.shelved[kind, entry] = json.loads(document)
    _tell(table, past, action, "undone", context)
    past = replace(past, history=history)
    return paused_if_due(past) if landing == past.live else past


def _redo(table: Table, _: NoFields, context: Context) -> Table:
    context.actor.must_be_gm()
    scene = table.scene_of(context.actor)
    undone = table.history_of(scene).redo
    if undone is None:
        raise Refusal("nothing_to_redo", say("There is nothing to redo."))
    action = replace(_swapped(undone.action, context), spans=((context.seq - 1, context.seq),))
    again = taken_back(table, [(undone.seq - 1, undone.seq)], undone.scene, context)
    history = again.history | {
        scene: replace(again.history_of(scene), redo=_history_at(undone.seq - 1, scene, context).redo)
    }
    history[undone.scene] = replace(history.get(undone.scene, NO_HISTORY), undo=action)
    context.shelved |= {(kind, entry): None for kind, entry, _ in action.deleted}
    _tell(table, again, action, "redone", context)
    return replace(again, history=history)


def _words(way: str, title: Wording) -> Wording:
    if way == "undone":
        return say("The GM undoes this: {action}", action=title) if title else say("The GM undoes the last action.")
    return say("The GM redoes this: {action}", action=title) if title else say("The GM redoes the action.")


def _tell(before: Table, after: Table, action: Action, way: str, context: Context) -> None:
    """Players hear of it if they heard of the action, or see something that they know of change."""
    told = "" if action.told is None and _shows(before, after) else action.told
    lines = ((way, " ".join(map(str, action.entries))),)
    public = None if told is None else Event("rewound", _words(way, told), EVERYONE, "override", data=lines)
    whole = Event("rewound", _words(way, action.title), GM_ONLY, "override", data=lines, otherwise=public)
    # The log marks a line of the GM's alone, which this is not if the players get the same words.
    context.log(public if public and public.text == whole.text else whole)


def _shows(before: Table, after: Table) -> bool:
    old, new = (table.ruleset.report(table.live_state, ANY_PLAYER) for table in (before, after))
    return old != new and all(set(old.get(kind, ())) == set(new.get(kind, ())) for kind in ("units", "props"))


HANDLERS: dict[str, Handler[Table]] = {"undo": handler(NoFields, _undo), "redo": handler(NoFields, _redo)}
