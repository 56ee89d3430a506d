"""The GM's commands for a scene's story and its Extras, and what the party's coming sets off."""

from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.looks import Pose, UploadId, unused_id
from engine.core.reading import Document, Id, Label, NoFields, Text
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import Wording, say
from engine.formats.story import Extra, Story, ViewField
from engine.table.actions import undoable
from engine.table.state import Table


class SetStory(Document):
    """The fields left out stay as they are."""

    view: ViewField | None = None
    picture: UploadId | None = None
    music: UploadId | None = None
    music_name: Label | None = None
    silence: bool | None = None
    opening: Text | None = None


class SaveExtra(Pose):
    """With no `id`, a new Extra."""

    id: Id | None = None
    name: Annotated[Label, Field(min_length=1)] | None = None


class OfExtra(Document):
    id: Id


class CopyExtra(OfExtra):
    from_scene: Id


def narration(text: Wording, scene: str) -> Event:
    """Words for everyone, in the log and in that scene's message window."""
    return Event("narration", text, EVERYONE, data=(("stage", scene),))


def opened(table: Table, context: Context) -> Table:
    """Tell the live scene's name, which clears the stage, and bring its opening text and its music."""
    scene = table.scenes[table.live]
    context.log(Event("scene", scene.name or say("A new scene"), EVERYONE, "heading", data=(("stage", table.live),)))
    if scene.story.opening:
        context.log(narration(scene.story.opening, table.live))
    media = table.media.cued(scene.story)
    return table if media is table.media else replace(table, media=media)


def extra_named(story: Story, name: str) -> Extra:
    if (extra := story.extra(name)) is None:
        raise Refusal("unknown_extra", say("This scene has no Extra “{name}”.", name=name))
    return extra


def _story(table: Table, context: Context) -> Story:
    context.actor.must_be_gm()
    return table.scenes[table.scene_of(context.actor)].story


def _with_story(table: Table, story: Story, context: Context, title: Wording) -> Table:
    scene = table.scene_of(context.actor)
    if story == table.scenes[scene].story:
        return table
    table = replace(table, scenes=table.scenes | {scene: replace(table.scenes[scene], story=story)})
    return undoable(table, scene, context, title)


def _set_story(table: Table, command: SetStory, context: Context) -> Table:
    before = _story(table, context)
    story = replace(before, **command.model_dump(exclude_none=True))
    if command.music and command.silence:
        raise Refusal("invalid", say("A scene brings music or silence, not both."))
    if command.music is not None or command.silence:
        known = next((track.name for track in table.media.tracks if track.upload == command.music), "")
        name = (command.music_name or known) if command.music else ""
        story = replace(story, music=command.music or "", music_name=name, silence=bool(command.silence))
    if command.picture and not before.picture and command.view is None:
        story = replace(story, view="picture")
    table = _with_story(table, story, context, say("The scene's story is changed"))
    heard = table.scene_of(context.actor) == table.live and (story.music, story.silence) != (
        before.music,
        before.silence,
    )
    return replace(table, media=table.media.cued(story)) if heard else table


def _tell_opening(table: Table, _: NoFields, context: Context) -> Table:
    story = _story(table, context)
    if table.scene_of(context.actor) != table.live:
        raise Refusal("not_live", say("The party is not in this scene."))
    if not story.opening:
        raise Refusal("no_opening", say("This scene has no opening text."))
    context.log(narration(story.opening, table.live))
    return table


def _with_extra(table: Table, extra: Extra, context: Context) -> Table:
    story = _story(table, context)
    extras = {known.id: known for known in story.extras} | {extra.id: extra}
    if len(extras) > limits.EXTRAS:
        raise Refusal("too_many_extras", say("A scene has at most {most} Extras.", most=limits.EXTRAS))
    added = len(extras) > len(story.extras)
    title = say("{name} is added", name=extra.name) if added else say("{unit} is changed", unit=extra.name)
    return _with_story(table, replace(story, extras=tuple(extras.values())), context, title)


def _new_id(story: Story, name: str) -> str:
    return unused_id(name, (extra.id for extra in story.extras))


def _save_extra(table: Table, command: SaveExtra, context: Context) -> Table:
    story = _story(table, context)
    if command.id is not None:
        extra = extra_named(story, command.id)
    elif command.name is None:
        raise Refusal("invalid", say("An Extra needs a name."))
    else:
        extra = Extra(_new_id(story, command.name), command.name)
    return _with_extra(table, Extra(extra.id, command.name or extra.name, command.applied_to(extra.look)), context)


def _copy_extra(table: Table, command: CopyExtra, context: Context) -> Table:
    story = _story(table, context)
    if command.from_scene not in table.scenes:
        raise Refusal("unknown_scene", say("There is no such scene."))
    extra = extra_named(table.scenes[command.from_scene].story, command.id)
    return _with_extra(table, replace(extra, id=_new_id(story, extra.id)), context)


def _remove_extra(table: Table, command: OfExtra, context: Context) -> Table:
    story = _story(table, context)
    gone = extra_named(story, command.id)
    story = replace(story, extras=tuple(extra for extra in story.extras if extra is not gone))
    return _with_story(table, story, context, say("Removed from the scene: {units}", units=gone.name))


HANDLERS: dict[str, Handler[Table]] = {
    "set_story": handler(SetStory, _set_story),
    "tell_opening": handler(NoFields, _tell_opening),
    "save_extra": handler(SaveExtra, _save_extra),
    "copy_extra": handler(CopyExtra, _copy_extra),
    "remove_extra": handler(OfExtra, _remove_extra),
}
