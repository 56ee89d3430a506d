"""The GM's commands for handouts and music."""

from typing import Annotated

from pydantic import Field, StringConstraints

from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Audience, Event
from engine.core.looks import UploadId
from engine.core.reading import Document, Id, Label, Many
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import say
from engine.formats.notebook import GiveHandout
from engine.table.media import HANDOUT_LENGTH, MOST_HANDOUTS, MOST_TRACKS, Handout, Track
from engine.table.state import Table


class SaveHandout(Document):
    """With no `id`, a new handout. With one, the fields left out stay as they are."""

    id: Id | None = None
    title: Annotated[Label, Field(min_length=1)] | None = None
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=HANDOUT_LENGTH)] | None = None
    picture: UploadId | None = None


class ShowHandout(Document):
    """Exactly who has it from now on: with neither field, nobody."""

    id: Id
    everyone: bool = False
    seats: Annotated[Many[Id], Field(max_length=limits.SEATS)] = ()


class OfHandout(Document):
    id: Id


class PlayMusic(Document):
    """With no `upload`, silence. A new upload joins the table's tracks."""

    upload: UploadId = ""
    name: Label = ""


class OfTrack(Document):
    upload: UploadId


def _with_handout(table: Table, handout: Handout) -> Table:
    handouts = {known.id: known for known in table.media.handouts} | {handout.id: handout}
    return replace(table, media=replace(table.media, handouts=tuple(handouts.values())))


def _save_handout(table: Table, command: SaveHandout, context: Context) -> Table:
    context.actor.must_be_gm()
    if command.id is not None:
        handout = table.media.handout(command.id, context.actor)
    elif command.title is None:
        raise Refusal("invalid", say("A handout needs a title."))
    elif len(table.media.handouts) >= MOST_HANDOUTS:
        raise Refusal("too_many_handouts", say("A table has at most {most} handouts.", most=MOST_HANDOUTS))
    else:
        handout = Handout(f"h{context.seq}", command.title)
    return _with_handout(table, replace(handout, **command.model_dump(exclude={"id"}, exclude_none=True)))


def _show_handout(table: Table, command: ShowHandout, context: Context) -> Table:
    context.actor.must_be_gm()
    before = table.media.handout(command.id, context.actor)
    if any(seat not in table.seats for seat in command.seats):
        raise Refusal("unknown_seat", say("That seat is no longer at the table."))
    seats = () if command.everyone else tuple(dict.fromkeys(command.seats))
    newcomers = tuple(seat for seat in seats if not before.everyone and seat not in before.seats)
    if command.everyone or newcomers:
        audience = EVERYONE if command.everyone else Audience(seats=newcomers)
        words = say("Handout: {title}", title=before.title)
        context.log(Event("handout", words, audience, data=(("handout", before.id),)))
    return _with_handout(table, replace(before, everyone=command.everyone, seats=seats))


def _give_handout(table: Table, command: GiveHandout, context: Context) -> Table:
    """Writes it and shows it to everyone. Given again, it is the same handout."""
    context.actor.must_be_gm()
    wanted = command.title, command.text, command.picture
    handout = next(
        (known for known in table.media.handouts if (known.title, known.text, known.picture) == wanted), None
    )
    if handout is None:
        table = _save_handout(table, SaveHandout(**command.model_dump()), context)
        handout = table.media.handouts[-1]
    return _show_handout(table, ShowHandout(id=handout.id, everyone=True), context)


def _remove_handout(table: Table, command: OfHandout, context: Context) -> Table:
    context.actor.must_be_gm()
    gone = table.media.handout(command.id, context.actor)
    kept = tuple(handout for handout in table.media.handouts if handout is not gone)
    return replace(table, media=replace(table.media, handouts=kept))


def _play_music(table: Table, command: PlayMusic, context: Context) -> Table:
    context.actor.must_be_gm()
    tracks = table.media.tracks
    if command.upload and all(track.upload != command.upload for track in tracks):
        if len(tracks) >= MOST_TRACKS:
            raise Refusal("too_many_tracks", say("A table has at most {most} tracks.", most=MOST_TRACKS))
        tracks = (*tracks, Track(command.upload, command.name or f"♪ {len(tracks) + 1}"))
    return replace(table, media=replace(table.media, tracks=tracks, playing=command.upload))


def _remove_track(table: Table, command: OfTrack, context: Context) -> Table:
    context.actor.must_be_gm()
    tracks = tuple(track for track in table.media.tracks if track.upload != command.upload)
    playing = "" if table.media.playing == command.upload else table.media.playing
    return replace(table, media=replace(table.media, tracks=tracks, playing=playing))


HANDLERS: dict[str, Handler[Table]] = {
    "save_handout": handler(SaveHandout, _save_handout),
    "show_handout": handler(ShowHandout, _show_handout),
    "give_handout": handler(GiveHandout, _give_handout),
    "remove_handout": handler(OfHandout, _remove_handout),
    "play_music": handler(PlayMusic, _play_music),
    "remove_track": handler(OfTrack, _remove_track),
}
