"""Files that the GM brings to the map: a picture, a Universal VTT map with its walls, or a whole scene."""

import asyncio
import math
import re
from dataclasses import asdict, replace
from typing import IO

from app.access import turns
from app.access.visits import Visit
from app.features.uploads import store
from app.features.uploads.content import spilled
from engine.board import BoardView, export_board
from engine.board.board import Picture
from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json, tidy
from engine.core.words import Wording, say
from engine.formats.text import parse_document
from engine.formats.uvtt import UniversalMap, is_uvtt, read_uvtt

_SIZE_IN_NAME = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)
# Some editors write JSON with a byte order mark, or as UTF-16.
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"


def guess_size(filename: str, width: int, height: int, board: BoardView) -> tuple[int, int]:
    """From a name such as "crypt 30x20.jpg"; or else in the picture's proportions, and no smaller than the board."""
    for found in _SIZE_IN_NAME.finditer(tidy(filename)):
        for columns, rows in ((int(found[1]), int(found[2])), (int(found[2]), int(found[1]))):
            fits = min(columns, rows) >= 1 and max(columns, rows) <= limits.BOARD_SIDE
            if fits and math.isclose(columns / rows, width / height, rel_tol=0.08):
                return columns, rows
    square = max(min(width / board.columns, height / board.rows), max(width, height) / limits.BOARD_SIDE)
    return max(1, round(width / square)), max(1, round(height / square))


async def load_map(
    visit: Visit, board: BoardView, file: IO[bytes], filename: str, windows: bool = False
) -> tuple[Json, list[Wording] | None]:
    """The fields of the `board` command that puts the file on the map, and for Universal VTT its notes.

    With `windows` its portals that are not closed become windows, and otherwise open doors.
    The file may be closed, to free its memory.
    """
    await turns.take(visit.connection)
    file.seek(0)
    if file.read(200).lstrip(_BEFORE_JSON).startswith(b"{"):
        found, picture = await asyncio.to_thread(_read_universal, file)
        with picture:
            return await _universal(visit, board, found.with_windows() if windows else found, picture)
    stored = await store.keep(visit, file, "map")
    return {"picture": {"upload": stored.id}, "size": guess_size(filename, stored.width, stored.height, board)}, None


def _read_universal(file: IO[bytes]) -> tuple[UniversalMap, IO[bytes]]:
    """The map, and its picture's Base64 on disk: unpacked, the picture alone takes most of the memory."""
    with file:
        file.seek(0)
        document = parse_document(file.read())
    if not is_uvtt(document):
        raise Refusal("not_a_map", say("That file is neither a picture nor a Universal VTT map."))
    found = read_uvtt(document)
    return replace(found, image=""), spilled(found.image.encode())


def _decoded(found: UniversalMap, picture: IO[bytes]) -> IO[bytes]:
    picture.seek(0)
    return spilled(replace(found, image=picture.read().decode()).image_bytes())


async def _universal(
    visit: Visit, before: BoardView, found: UniversalMap, picture: IO[bytes]
) -> tuple[Json, list[Wording]]:
    board, notes = replace(found.board, ground=before.ground), list(found.notes)
    if before.fog:
        board = replace(board, fog=frozenset(board.squares()))
        notes.append(say("The old map had fog, so the new one starts covered."))
    fields = export_board(board)
    if picture.tell():
        try:
            with await asyncio.to_thread(_decoded, found, picture) as file:
                stored = await store.keep(visit, file, "map")
            fields["picture"] = asdict(Picture(stored.id, right=found.right, bottom=found.bottom))
        except Refusal as refusal:
            notes.append(say("The picture was left out: {reason}", reason=refusal.reason))
    return {"load": fields}, notes
