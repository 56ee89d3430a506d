"""Several scenes to a table. The GM prepares one unseen, and then brings the party in."""

from dataclasses import replace

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, Json, Label, spelling
from engine.core.ruleset import Context, Handler, handler
from engine.core.viewer import GM
from engine.core.words import say
from engine.formats.encounter import read_encounter
from engine.table.actions import undoable
from engine.table.seats import released, with_seat
from engine.table.state import Scene, Table


class AddScene(Document):
    """From an encounter file, as a copy of another scene, or empty."""

    name: Label = ""
    encounter: Json | None = None
    copy_of: Id | None = None


class OfScene(Document):
    id: Id


class RenameScene(OfScene):
    name: Label


def scene_named(table: Table, scene: str) -> str:
    if scene not in table.scenes:
        raise Refusal("unknown_scene", say("There is no such scene."))
    return scene


def _looking_at(table: Table, scene: str, context: Context) -> Table:
    seat = table.seats.get(context.actor.seat)
    if seat is None:
        return table
    return with_seat(table, replace(seat, scene="" if scene == table.live else scene, view_as=""))


def _add(table: Table, command: AddScene, context: Context) -> Table:
    context.actor.must_be_gm()
    if len(table.scenes) >= limits.SCENES:
        raise Refusal("too_many_scenes", say("A table has at most {most} scenes.", most=limits.SCENES))
    if command.copy_of is not None:
        name, state = table.scenes[scene_named(table, command.copy_of)].name, table.states[command.copy_of]
    else:
        document = command.encounter or {}
        named = spelling(document, "ruleset") is not None
        encounter = read_encounter(document if named else {"ruleset": table.settings.ruleset} | document)
        if encounter.ruleset is not table.ruleset:
            words = say(
                "That file is for {other}; this table plays {own}.",
                other=encounter.ruleset.title,
                own=table.ruleset.title,
            )
            raise Refusal("other_ruleset", words)
        name, state = encounter.name, encounter.state
    scene = str(context.seq + 1)
    table = replace(
        table, scenes=table.scenes | {scene: Scene(command.name or name)}, states=table.states | {scene: state}
    )
    return undoable(_looking_at(table, scene, context), context)


def _open(table: Table, command: OfScene, context: Context) -> Table:
    context.actor.must_be_gm()
    return _looking_at(table, scene_named(table, command.id), context)


def _rename(table: Table, command: RenameScene, context: Context) -> Table:
    context.actor.must_be_gm()
    return undoable(
        replace(table, scenes=table.scenes | {scene_named(table, command.id): Scene(command.name)}), context
    )


def _remove(table: Table, command: OfScene, context: Context) -> Table:
    context.actor.must_be_gm()
    if scene_named(table, command.id) == table.live:
        raise Refusal("live_scene", say("The party is in that scene. Bring them to another one first."))
    scenes = {key: scene for key, scene in table.scenes.items() if key != command.id}
    return undoable(replace(table, scenes=scenes, states={key: table.states[key] for key in scenes}), context)


def _bring_party(table: Table, command: OfScene, context: Context) -> Table:
    context.actor.must_be_gm()
    scene, ruleset = scene_named(table, command.id), table.ruleset
    if scene == table.live:
        raise Refusal("live_scene", say("The party is already in that scene."))
    here, there = table.states[table.live], table.states[scene]
    if ruleset.prompts(here):
        raise Refusal("prompt_open", say("A question is still open. Answer or abandon it first."))
    party = {face.id for face in ruleset.faces(here, GM) if face.side == "party"}
    strangers = {face.id: face for face in ruleset.faces(there, GM) if face.side != "party"}
    for unit in party & strangers.keys():
        words = say(
            "{name} in that scene has the same id as one of the party. Duplicate it and remove the original.",
            name=strangers[unit].name,
        )
        raise Refusal("id_taken", words)
    # A seat holds ids, so one left behind would control whoever has that id in the new scene.
    table = released(table, strangers)
    table = replace(table, live=scene, states=table.states | {scene: ruleset.party.carry(here, there)})
    name = table.scenes[scene].name
    context.log(Event("scene", name or say("A new scene"), EVERYONE, "heading"))
    return undoable(_looking_at(table, scene, context), context)


HANDLERS: dict[str, Handler[Table]] = {
    "add_scene": handler(AddScene, _add),
    "open_scene": handler(OfScene, _open),
    "rename_scene": handler(RenameScene, _rename),
    "remove_scene": handler(OfScene, _remove),
    "bring_party": handler(OfScene, _bring_party),
}
