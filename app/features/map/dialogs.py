"""The dialogs for the map's settings, the table's scenes, and how a unit looks."""

import asyncio
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from app.access import turns
from app.access.visits import Visit
from app.features.map import scene_pictures
from app.features.map.glyphs import SHELVES, glyphs_for
from app.features.uploads import store
from app.rendering.map import layers
from app.rendering.renderer import Renderer
from engine.board import BoardView
from engine.board.board import Ground, Picture
from engine.board.files import PictureFields, Size
from engine.core.errors import Refusal
from engine.core.limits import BOARD_SIDE
from engine.core.reading import Document, Id, Json, Label, one_of, read
from engine.core.shipped import reworded
from engine.core.viewer import GM
from engine.core.words import Wording, say
from engine.formats.story import Story
from engine.formats.text import write_document
from engine.table.prepared_scenes import scene_file
from engine.table.scenes import scene_named
from engine.table.state import Table
from engine.ui.cards import Download, Sheet

GROUNDS: dict[Ground, Wording] = {
    "meadow": say("Meadow"),
    "forest": say("Forest"),
    "ruins": say("Ruins"),
    "flagstones": say("Flagstones"),
    "planks": say("Planks"),
    "cave": say("Cave"),
    "sand": say("Sand"),
    "snow": say("Snow"),
    "plain": say("Bare"),
}
# In pixels: what map makers export for the common tabletops, and for print.
_USUAL_SQUARES = (300, 280, 256, 200, 150, 140, 128, 120, 100, 96, 72, 70, 64, 60, 50, 48, 40, 32)


async def board_of(visit: Visit) -> BoardView:
    if (board := (await visit.view()).board) is None:
        raise Refusal("no_map", say("This game is played without a map."))
    return board


async def gm_board(visit: Visit) -> BoardView:
    """Refuses the GM too while they view the table as a player, whose board is not the whole."""
    visit.viewer.must_be_gm()
    return await board_of(visit)


async def portals(visit: Visit, _: Json) -> Sheet:
    """After a Universal VTT file is dropped on the map, when its open doors are all from the file."""
    edges = [str(edge) for edge in sorted((await gm_board(visit)).open_doors)]
    return Sheet(say("Doors or windows?"), "map/dialogs/portals.html", {"edges": edges})


class _Alignment(Document):
    size: Size | None = None
    picture: PictureFields | None = None


def _as_typed(board: BoardView, draft: Json) -> BoardView:
    """The board as the form would leave it, for the preview. A half-typed number changes nothing yet."""
    try:
        typed = read(_Alignment, draft)
    except Refusal:
        return board
    picture = typed.picture.picture if typed.picture else None
    if (picture and picture.upload) != (board.picture and board.picture.upload):
        # It was typed for a picture that has since been replaced.
        return board
    columns, rows = typed.size or (board.columns, board.rows)
    return replace(board, columns=columns, rows=rows, picture=picture)


def _margins(picture: Picture, width: int, height: int) -> list[str]:
    pixels = picture.left * width, picture.top * height, picture.right * width, picture.bottom * height
    return [f"{round(count, 1):g}" for count in pixels]


def likely_grids(width: int, height: int) -> list[tuple[int, int, int]]:
    """Columns, rows and a square's pixels, for each usual size of square that fills the picture exactly."""
    exact = (side for side in _USUAL_SQUARES if width % side == height % side == 0)
    return [(width // side, height // side, side) for side in exact if max(width, height) <= side * BOARD_SIDE]


async def map_settings(visit: Visit, draft: Json) -> Sheet:
    board, database = await gm_board(visit), visit.site.hub.database
    upload = board.picture.upload if board.picture else ""
    stored = await database.read(store.describe, database, visit.room.id, upload)
    typed = _as_typed(board, draft)
    data = {
        "board": typed,
        "stored": stored,
        "margins": _margins(typed.picture, stored.width, stored.height) if stored and typed.picture else None,
        "likely": likely_grids(stored.width, stored.height) if stored else (),
        "preview": layers.floor(typed, gm=True),
        "grounds": GROUNDS,
        # A game that forbids diagonal steps counts in squares, which hexes would break.
        "hexes": board.diagonals or board.grid == "hex",
    }
    return Sheet(say("Map"), "map/dialogs/settings.html", data)


class SceneRow(NamedTuple):
    id: str
    name: str
    live: bool
    shown: bool
    map: layers.Still | None
    story: Story
    played: bool


async def scenes(visit: Visit, _: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    table = visit.table
    shown = table.scene_of(visit.viewer)
    # Each scene has a budget of its own, so many are as long as a crowd.
    maps = await visit.room.aside(lambda: {key: _thumbnail(table, key, visit.renderer) for key in table.scenes})
    rows = [
        SceneRow(key, scene.name, key == table.live, key == shown, maps[key], scene.story, scene.played)
        for key, scene in table.scenes.items()
    ]
    return Sheet(say("Scenes"), "map/dialogs/scenes.html", rows)


def _thumbnail(table: Table, scene: str, renderer: Renderer) -> layers.Still | None:
    if table.scenes[scene].story.view == "picture":
        return None
    return layers.still(table.ruleset.project(table.state_in(scene), GM), True, renderer)


class _Export(Document):
    id: Id
    format: Annotated[Literal["toml", "json"], one_of("toml", "json")] = "toml"
    pictures: bool = False


async def export_scene(visit: Visit, draft: Json) -> Download:
    visit.seat.viewer.must_be_gm()
    asked, table = read(_Export, draft), visit.table
    name = visit.renderer.localised(table.scenes[scene_named(table, asked.id)].name)
    state, word = table.state_in(asked.id), visit.renderer.localised
    document = await visit.room.aside(lambda: reworded(scene_file(table, asked.id, state), word))
    database, held = visit.site.hub.database, dict[str, str]()
    if asked.pictures:
        await turns.take(visit.connection)
        held = await database.read(scene_pictures.packed, database, visit.room.id, document)
    written = await asyncio.to_thread(write_document, document, asked.format == "json", held)
    return Download(f"{name or 'scene'}.{asked.format}", written)


class _Look(Document):
    unit: Id
    shelf: Label = ""
    search: Label = ""


async def look(visit: Visit, draft: Json) -> Sheet:
    asked = read(_Look, draft)
    visit.viewer.must_control(asked.unit)
    screen = await visit.drawn(lambda screen: screen)
    face = next((face for face in screen.view.faces if face.id == asked.unit), None)
    if face is None:
        raise Refusal("unknown_unit", say("That character is not in this scene."))
    shelf = asked.shelf if asked.shelf in SHELVES else "people" if face.side == "party" else "monsters"
    glyphs = glyphs_for(shelf, asked.search)
    data = {"face": face, "glyphs": glyphs, "search": asked.search, "shelf": shelf, "shelves": SHELVES}
    data["look"] = screen.table.state_of(screen.viewer).units[face.id].look
    return Sheet(say("How {name} looks", name=face.name), "map/dialogs/look.html", data)
