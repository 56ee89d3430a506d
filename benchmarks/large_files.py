"""The files that cost a server most, each just within its limits."""

import base64
import io
import json
import zipfile
from collections.abc import Iterable
from random import Random
from typing import Any

import pillow_heif
from PIL import Image

from engine.core import limits
from engine.core.reading import Json

MB = 1 << 20
# One such character makes Python keep a whole text at four bytes to each.
WIDE = "🎲"
_RANDOM = Random(1)

pillow_heif.register_heif_opener()


def picture(format: str, mode: str, size: tuple[int, int], megabytes: float = 0, **options: Any) -> bytes:
    """With about so many megabytes of noise, which no format packs."""
    image, packed = Image.new(mode, size, "teal"), io.BytesIO()
    if rows := int(megabytes * MB / len(mode) / size[0]):
        image.paste(Image.frombytes(mode, (size[0], rows), _RANDOM.randbytes(size[0] * rows * len(mode))))
    image.save(packed, format, **options)
    return packed.getvalue()


def universal_map(image: bytes = b"", points: int = 2) -> bytes:
    wall = [{"x": number % 40, "y": 1} for number in range(points)]
    document = {"format": 0.3, "resolution": {"map_size": {"x": 40, "y": 30}}, "line_of_sight": [wall]}
    return json.dumps(document | {"image": base64.b64encode(image).decode()}).encode()


def faulty_map(points: int) -> bytes:
    """Each point is a fault, and a validator keeps them all."""
    return json.dumps({"resolution": {"map_size": {"x": 4, "y": 4}}, "line_of_sight": [[0] * points]}).encode()


def sheet(rows: int, row: str) -> bytes:
    return "".join(["name,timing,text\n", *(f"Skill {number},Major,{row}\n" for number in range(rows))]).encode()


def pack(documents: int, size: int) -> bytes:
    """Foundry's, one document to a line. Most of a real one is also fields that nothing reads."""
    skill = {"type": "skill", "system": {"timing": "major", "description": "A plain blow."}}
    filler = {"flags": {"note": WIDE + "x" * (size // documents - 200)}}
    lines = ({"_id": f"s{number}", "name": f"Skill {number}"} | skill | filler for number in range(documents))
    return "\n".join(json.dumps(line, ensure_ascii=False) for line in lines).encode()


def many_values(size: int, values: int) -> bytes:
    """An encounter in JSON, whose notes are small objects."""
    text = WIDE + "x" * (size // (values // 3) - 26)
    notes = [{f"{number:07}": text} for number in range(values // 3 - 10)]
    return json.dumps({"ruleset": "log-horizon", "notes": notes}, ensure_ascii=False).encode()


def long_toml(size: int) -> bytes:
    tables = limits.TOML_VALUES // 5 - 10
    text = WIDE + "x" * (size // tables - 40)
    return "".join(['ruleset = "log-horizon"\n', *(f'[notes.n{n}]\na = "{text}"\n' for n in range(tables))]).encode()


def full_scene() -> Json:
    skill = {"timing": "Major", "text": "A plain blow. " * 70, "effects": [{"damage": "20 + 2D", "type": "magic"}]}
    units = {f"u{n}": {"side": "enemy", "at": "A1", "hp": 9, "skills": [f"s{n}"]} for n in range(limits.UNITS)}
    skills = {f"s{number}": skill for number in range(limits.SKILLS)}
    return {"board": {"size": [100, 100]}, "units": units, "skills": skills}


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return packed.getvalue()


def scenario(map_picture: bytes, tracks: int) -> bytes:
    """A map, and scenes with 31 MB of music each."""
    scenes = {f"{n}.toml": f'[story]\nmusic = "{n}.mp3"' for n in range(tracks)}
    scenes["map.toml"] = '[board.picture]\nupload = "map.png"'
    texts = scenes | {"scenario.toml": f"scenes = {json.dumps(list(scenes))}"}
    music = ((f"{n}.mp3", b"ID3%d" % n + bytes(31 * MB)) for n in range(tracks))
    return zipped([*((name, text.encode()) for name, text in texts.items()), ("map.png", map_picture), *music])
