"""Several scenes to a table. The GM prepares one unseen, and then brings the party in."""

import re
from itertools import count
from random import Random
from typing import Annotated, Any

from pydantic import Field

from engine.core import limits
from engine.core.absences import no_unit
from engine.core.copies import replace
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, Json, Label, Number, spelling
from engine.core.ruleset import AnyRuleset, Context, Handler, handler
from engine.core.viewer import GM
from engine.core.words import Name, say
from engine.formats.encounter import Encounter, read_encounter
from engine.table import notebook, prepared_scenes, story
from engine.table.actions import undoable
from engine.table.party import admitted, id_taken
from engine.table.roster import question_open, reconciled, released
from engine.table.state import Scene, Table

_COPY_NUMBER = re.compile(r" ?\(\d{1,3}\)$")


class AddScene(Document):
    """From an encounter file, as a copy of another scene, or empty."""

    name: Label = ""
    encounter: Json | None = None
    copy_of: Id | None = None


class OfScene(Document):
    id: Id


class RenameScene(OfScene):
    name: Label


class MoveScene(OfScene):
    # Its place in the list, from 1.
    to: Annotated[Number, Field(ge=1)]


class BringBack(Document):
    unit: Id


def scene_named(table: Table, scene: str) -> str:
    if scene not in table.scenes:
        raise Refusal("unknown_scene", say("There is no such scene."))
    return scene


def _looking_at(table: Table, scene: str, context: Context) -> Table:
    """A browser's tab keeps its own scene in view, and leaves the seat's to whoever calls the API."""
    seat = table.seats.get(context.actor.seat)
    if seat is None:
        return table
    chosen = seat.scene if context.in_tab else "" if scene == table.live else scene
    return table.with_seat(replace(seat, scene=chosen, view_as=""))


def id_at(seq: int) -> str:
    """The id of the scene that this entry adds."""
    return str(seq + 1)


def _copy_name(table: Table, name: str) -> str:
    """ "Cave" gives "Cave (2)", and so on."""
    stem, taken = _COPY_NUMBER.sub("", name)[: limits.NAME_LENGTH - 6], {scene.name for scene in table.scenes.values()}
    return next(copy for number in count(2) if (copy := f"{stem} ({number})".strip()) not in taken)


def must_have_room(table: Table, more: int) -> None:
    if len(table.scenes) + more > limits.SCENES:
        raise Refusal("too_many_scenes", say("A table has at most {most} scenes.", most=limits.SCENES))


def must_play(own: AnyRuleset, other: AnyRuleset) -> None:
    if other is not own:
        words = say("That file is for {other}; this table plays {own}.", other=other.title, own=own.title)
        raise Refusal("other_ruleset", words)


def with_encounter(table: Table, scene: str, encounter: Encounter) -> Table:
    must_play(table.ruleset, encounter.ruleset)
    party, stage = admitted(table.ruleset.party, table.party, encounter.state, table.stages[table.live].own.units)
    scenes = table.scenes | {scene: Scene(encounter.name, encounter.story, notebook=encounter.notebook)}
    # A file that lists a character who was out of the party brings them back.
    away = tuple(unit for unit in table.away if unit not in stage.places.units)
    return replace(table, scenes=scenes, stages=table.stages | {scene: stage}, party=party, away=away)


def _with_copy(table: Table, scene: str, original: str) -> Table:
    copy = replace(table.scenes[original], name=_copy_name(table, table.scenes[original].name))
    if copy.played:
        table = replace(table, prepared=table.prepared | {scene: table.prepared[original]})
    return replace(table, scenes=table.scenes | {scene: copy}, stages=table.stages | {scene: table.stages[original]})


def _add(table: Table, command: AddScene, context: Context) -> Table:
    context.actor.must_be_gm()
    must_have_room(table, 1)
    scene = id_at(context.seq)
    if command.copy_of is not None:
        table = _with_copy(table, scene, scene_named(table, command.copy_of))
    else:
        document = command.encounter or {}
        document = document if spelling(document, "ruleset") else {"ruleset": table.settings.ruleset} | document
        table = with_encounter(table, scene, read_encounter(document, context.library))
    new = replace(table.scenes[scene], name=command.name or table.scenes[scene].name)
    table = reconciled(replace(table, scenes=table.scenes | {scene: new}))
    # A file's steps have no seat, so they never look at another scene.
    in_view = scene if context.actor.seat in table.seats else table.live
    return undoable(_looking_at(table, scene, context), in_view, context, say("This scene is added"))


def _open(table: Table, command: OfScene, context: Context) -> Table:
    context.actor.must_be_gm()
    return _looking_at(table, scene_named(table, command.id), context)


def _rename(table: Table, command: RenameScene, context: Context) -> Table:
    context.actor.must_be_gm()
    renamed = replace(table.scenes[scene_named(table, command.id)], name=command.name)
    table = replace(table, scenes=table.scenes | {command.id: renamed})
    return undoable(table, table.scene_of(context.actor), context, say("A scene is named {name}", name=command.name))


def _move(table: Table, command: MoveScene, context: Context) -> Table:
    context.actor.must_be_gm()
    scene = scene_named(table, command.id)
    order = [key for key in table.scenes if key != scene]
    order.insert(command.to - 1, scene)
    if order == list(table.scenes):
        return table
    table = replace(table, scenes={key: table.scenes[key] for key in order})
    return undoable(table, table.scene_of(context.actor), context, say("The scenes are put in another order"))


def _remove(table: Table, command: OfScene, context: Context) -> Table:
    context.actor.must_be_gm()
    if scene_named(table, command.id) == table.live:
        raise Refusal("live_scene", say("The party is in that scene. Bring them to another one first."))
    scenes = {key: scene for key, scene in table.scenes.items() if key != command.id}
    title = say("The scene {name} is deleted", name=table.scenes[command.id].name)
    table = replace(
        prepared_scenes.forgotten(table, command.id), scenes=scenes, stages={key: table.stages[key] for key in scenes}
    )
    return undoable(table, table.scene_of(context.actor), context, title)


def _bring_party(table: Table, command: OfScene, context: Context) -> Table:
    context.actor.must_be_gm()
    scene, ruleset = scene_named(table, command.id), table.ruleset
    if scene == table.live:
        raise Refusal("live_scene", say("The party is already in that scene."))
    if ruleset.prompts(table.live_state):
        raise question_open()
    table = table.with_state(table.live, left := ruleset.party.leave(table.live_state))
    # A seat holds ids, so one left behind would control whoever has that id in the new scene.
    table = released(replace(table, live=scene, last_roll=None), table.stages[scene].own.units)
    table = arrived(prepared_scenes.entered(table, scene), left, context)
    title = say("The party goes to {scene}", scene=table.scenes[scene].name or say("A new scene"))
    return undoable(_looking_at(table, scene, context), scene, context, title, title)


def arrived(table: Table, left: Any, context: Context) -> Table:
    """With the party in the live scene, to which it comes from that state."""
    scene, rules = table.live, table.ruleset.party
    strangers = table.stages[scene].own.units
    for unit in strangers.keys() & table.party.units.keys() - {*table.away}:
        raise id_taken(strangers[unit].name)
    state = rules.enter(_with_everyone(table), left)
    if not rules.busy(state):
        state = rules.muster(state, table.scenes[scene].story.view == "picture")
    return story.opened(reconciled(table.with_state(scene, state)), context)


def _reset(table: Table, command: OfScene, context: Context) -> Table:
    """The scene's own things go back. The party is the table's, and keeps its wounds and its gains."""
    context.actor.must_be_gm()
    scene, ruleset = scene_named(table, command.id), table.ruleset
    if scene not in table.prepared:
        raise Refusal("not_played", say("That scene has not been played, so it is as you prepared it."))
    left = table.state_in(scene)
    if ruleset.project(left, GM).fighting:
        # So that what lasts for a fight ends for the party too. Nobody hears of it.
        left = ruleset.apply(left, {"do": "end_fight"}, Context(GM, Dice(Random(0)), context.seq))
        table = table.with_state(scene, left)
    table = notebook.rewound(replace(table, stages=table.stages | {scene: table.prepared[scene]}), scene)
    title = say("The scene is reset")
    if scene != table.live:
        table = reconciled(prepared_scenes.forgotten(table, scene))
        return undoable(_looking_at(table, scene, context), scene, context, title)
    context.log(Event("reset", say("The GM resets the scene."), EVERYONE, "override"))
    return undoable(_looking_at(arrived(table, left, context), scene, context), scene, context, title, title)


def _keep_as_prepared(table: Table, command: OfScene, context: Context) -> Table:
    context.actor.must_be_gm()
    scene = scene_named(table, command.id)
    if table.ruleset.party.busy(table.stages[scene].own):
        raise Refusal("fight_under_way", say("A fight or a question is under way there. End it first."))
    table = (
        prepared_scenes.kept(table, scene, table) if scene == table.live else prepared_scenes.forgotten(table, scene)
    )
    return undoable(_looking_at(table, scene, context), scene, context, say("The scene is kept as prepared"))


def _with_everyone(table: Table) -> Any:
    """The party's scene with all of the party, even if a fight is under way there."""
    state = table.live_state
    for name, member in table.party.units.items():
        if name not in state.units and name not in table.away:
            state = table.ruleset.party.seat(replace(state, units=state.units | {name: member}), name)
    return state


def _bring_back(table: Table, command: BringBack, context: Context) -> Table:
    context.actor.must_be_gm()
    unit = spelling(table.away, command.unit)
    if unit is None:
        raise no_unit(command.unit)
    if unit in (strangers := table.stages[table.live].own.units):
        raise id_taken(strangers[unit].name)
    table, rules = replace(table, away=tuple(other for other in table.away if other != unit)), table.ruleset.party
    if not rules.busy(table.live_state):
        table = table.with_state(table.live, rules.enter(table.live_state, table.live_state))
    words = say("{unit} rejoins the party.", unit=Name(table.party.units[unit].name, "party"))
    context.log(Event("rejoins", words, EVERYONE))
    return undoable(table, table.scene_of(context.actor), context, words, words)


HANDLERS: dict[str, Handler[Table]] = {
    "add_scene": handler(AddScene, _add),
    "open_scene": handler(OfScene, _open),
    "rename_scene": handler(RenameScene, _rename),
    "move_scene": handler(MoveScene, _move),
    "reset_scene": handler(OfScene, _reset),
    "keep_as_prepared": handler(OfScene, _keep_as_prepared),
    "remove_scene": handler(OfScene, _remove),
    "bring_back": handler(BringBack, _bring_back),
    "bring_party": handler(OfScene, _bring_party),
}
