"""The dialogs for palettes, handouts, music and replays."""

from collections.abc import Container, Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import StringConstraints

from app.access.visits import AppDialog, Visit
from app.features.chat import replay
from app.rendering.log import Reader, draw_lines
from app.rendering.map.geometry import window
from app.rendering.map.layers import Still, still
from app.rendering.renderer import Renderer
from app.storage.journal import Logged
from engine.board import Square
from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.looks import Face, UploadId
from engine.core.reading import Count, Document, Id, Json, Label, read
from engine.core.words import Wording, say
from engine.formats.notebook import GiveHandout
from engine.table.chat.palette import palettes
from engine.table.chat.speakers import speaking_unit
from engine.table.handouts import OfHandout
from engine.table.media import HANDOUT_LENGTH, Handout
from engine.ui.buttons import Toggle, act
from engine.ui.cards import Sheet
from engine.ui.view import View

EARLIER_STEPS = 3

Typed = Annotated[str, StringConstraints(max_length=HANDOUT_LENGTH)]


class OfUnit(Document):
    unit: Id


class HandoutDraft(Document):
    id: Id | None = None
    title: Typed | None = None
    text: Typed | None = None
    picture: UploadId | None = None
    # The cue that is being edited, in place of a handout.
    cue: Json | None = None


class SavedHandout(GiveHandout):
    id: Id
    do: Id
    title: Label = ""


class Moment(Document):
    fight: Count
    step: Count = 1


def reader_of(visit: Visit) -> Reader:
    return Reader.of(visit.seat, visit.viewer)


async def palette_of(visit: Visit, unit: str) -> tuple[Face, str]:
    table, viewer = visit.table, visit.viewer

    def find() -> tuple[Face, str]:
        face = speaking_unit(table, unit, viewer)
        return face, palettes(table.ruleset, table.state_of(viewer)).get(face.id, "")

    return await visit.room.worked(find)


async def _palette(visit: Visit, draft: Json) -> Sheet:
    face, palette = await palette_of(visit, read(OfUnit, draft).unit)
    data = {"unit": face.id, "palette": palette}
    return Sheet(say("Chat palette: {name}", name=face.name), "chat/dialogs/palette.html", data)


async def _handouts(visit: Visit, _: Json) -> Sheet:
    table, viewer = visit.table, visit.viewer
    rows = [
        (handout, [table.seats[seat].name for seat in handout.seats if viewer.gm and seat in table.seats])
        for handout in reversed(table.media.handouts_for(viewer))
    ]
    return Sheet(say("Handouts"), "chat/dialogs/handouts.html", {"gm": viewer.gm, "rows": rows})


async def _handout(visit: Visit, draft: Json) -> Sheet:
    handout = visit.table.media.handout(read(OfHandout, draft).id, visit.viewer)
    toggles = _showing(visit, handout) if visit.viewer.gm else []
    return Sheet(handout.title, "chat/dialogs/handout.html", {"handout": handout, "toggles": toggles})


def _showing(visit: Visit, handout: Handout) -> list[Toggle]:
    players = [seat for seat in visit.table.seats.values() if not seat.gm]
    having = {seat.id for seat in players if handout.shown_to(seat.viewer)}
    toggles = [
        Toggle(say("Everyone"), handout.everyone, act(do="show_handout", id=handout.id, everyone=not handout.everyone))
    ]
    for seat in players:
        show = act(do="show_handout", id=handout.id, seats=sorted(having ^ {seat.id}))
        toggles.append(Toggle(seat.name, seat.id in having, show))
    return toggles


async def _edit_handout(visit: Visit, draft: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    typed = read(HandoutDraft, draft)
    saved = Handout("", "") if typed.id is None else visit.table.media.handout(typed.id, visit.seat.viewer)
    cue = read(SavedHandout, typed.cue) if typed.cue else None
    if cue:
        saved = Handout("", cue.title, cue.text, cue.picture)
    title = say("Edit handout") if typed.id or cue else say("New handout")
    handout = replace(saved, **typed.model_dump(exclude={"cue"}, exclude_none=True))
    return Sheet(title, "chat/dialogs/edit_handout.html", (handout, cue and {"id": cue.id, "do": cue.do}))


async def _music(visit: Visit, _: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    media = visit.table.media
    return Sheet(say("Music"), "chat/dialogs/music.html", {"tracks": media.tracks, "playing": media.playing})


async def _fights(visit: Visit) -> list[replay.Fight]:
    return await visit.site.hub.database.read(replay.finished_fights, visit.room.journal, visit.table)


async def _replays(visit: Visit, _: Json) -> Sheet:
    return Sheet(say("Log and replays"), "chat/dialogs/replays.html", await _fights(visit))


async def replayed(visit: Visit, moment: Moment) -> tuple[tuple[replay.Step, ...], int, View]:
    """A fight's steps, the number of the one nearest the moment, and what the viewer saw after it."""
    fight = next((fight for fight in await _fights(visit) if fight.seq == moment.fight), None)
    if fight is None:
        raise Refusal("unknown_fight", say("There is no such finished fight."))
    database, journal, reader = visit.site.hub.database, visit.room.journal, reader_of(visit)
    steps = await database.read(replay.steps, journal, fight, reader)
    number = min(max(moment.step, 1), len(steps))
    return steps, number, await database.read(replay.frame, journal, steps[number - 1], reader)


def replay_sheet(
    visit: Visit,
    title: Wording,
    opens: Json,
    position: tuple[int, int],
    view: View,
    drawn: Still | None,
    squares: frozenset[Square],
    earlier: Iterable[tuple[Logged, Event]],
    lines: Iterable[tuple[Logged, Event]],
    undone: Container[int] = (),
    back: Json | None = None,
) -> Sheet:
    """One step of so many. With a `step`, `opens` is the act for another; `back` is the act for where it came from."""
    data = {
        "opens": opens,
        "back": back,
        "step": position[0],
        "steps": position[1],
        "view": view,
        "map": drawn,
        # One window for the squares of the whole fight, so that the map holds still.
        "window": view.board and window(view.board, squares),
        "earlier": draw_lines(visit.renderer, earlier, undone),
        "lines": draw_lines(visit.renderer, lines, undone),
    }
    return Sheet(title, "chat/dialogs/replay.html", data, wide=True)


async def _replay(visit: Visit, draft: Json) -> Sheet:
    moment = read(Moment, draft)
    steps, number, view = await replayed(visit, moment)
    picture = f"replay/{moment.fight}/picture"
    drawn = await visit.room.aside(partial(_old_map, view, visit.viewer.gm, picture, number, visit.renderer))
    return replay_sheet(
        visit,
        say("Replay"),
        {"open": "replay", "fight": moment.fight},
        (number, len(steps)),
        view,
        drawn,
        frozenset().union(*(step.squares for step in steps)),
        [line for step in steps[max(0, number - 1 - EARLIER_STEPS) : number - 1] for line in step.lines],
        steps[number - 1].lines,
        await visit.room.undone(),
    )


def _old_map(view: View, gm: bool, address: str, step: int, renderer: Renderer) -> Still | None:
    """A player's picture is masked by the fog of that moment, so the live one will not do."""
    drawn = still(view, gm, renderer)
    if drawn is None or gm or not drawn.scenery.floor.picture_address:
        return drawn
    query = drawn.scenery.floor.picture_address.partition("?")[2]
    floor = replace(drawn.scenery.floor, picture_address=f"{address}?step={step}&{query}")
    return replace(drawn, scenery=replace(drawn.scenery, floor=floor))


DIALOGS: dict[str, AppDialog] = {
    "palette": _palette,
    "handouts": _handouts,
    "handout": _handout,
    "edit_handout": _edit_handout,
    "music": _music,
    "replays": _replays,
    "replay": _replay,
}
