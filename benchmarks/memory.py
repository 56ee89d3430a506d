"""The peak resident memory of a real server, while it is sent the costliest files that the limits allow. Linux only.

Each case has a new server, with a table open and the importer loaded. Arguments choose cases by their names. Those
that are files, such as the official lists, are the busy server's library, which is otherwise a generated one.
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import httpx2

from benchmarks import demo
from benchmarks import large_files as files
from benchmarks.harness import encounter, entaku
from benchmarks.large_files import MB, picture
from engine.core import limits
from tests.kit.server import HOST_KEY, Seat, Server, bearer, imported

Send: TypeAlias = Callable[[Server], httpx2.Response]

TARGET_MB = 600
_BUSY, _BUSY_TABLES = "A busy server", 50
_QUICKLY = {"preset": "ultrafast"}
_PICTURES: dict[str, Callable[[float], bytes]] = {
    "PNG": lambda size: picture("PNG", "RGBA", (10240, 7800), size, compress_level=1),
    "WebP": lambda size: picture(
        "WEBP", "RGBA", (7680, 6500 if size < 16 else 4420), size, lossless=True, method=0, quality=0
    ),
    "GIF": lambda _: picture("GIF", "P", (10240, 7800), transparency=0),
    "JPEG": lambda size: picture("JPEG", "CMYK", (9000, 7000), size),
    "progressive JPEG": lambda size: picture("JPEG", "RGB", (8080, 6060), size, progressive=True, subsampling=0),
    "progressive CMYK": lambda size: picture("JPEG", "CMYK", (6800, 5000), size, progressive=True),
    "AVIF": lambda _: picture("AVIF", "RGBA", (6000, 4160), speed=10, subsampling="4:4:4"),
    "HEIC": lambda _: picture("HEIF", "RGB", (8320, 6240), enc_params=_QUICKLY, tile_size=512),
}
_TEXT = limits.TEXT_BYTES - MB // 2


@cache
def _picture(kind: str, megabytes: float = 44) -> bytes:
    return _PICTURES[kind](megabytes)


def _post(path: str, data: bytes) -> Send:
    return lambda server: server.create(encounter()).request("POST", path, content=data, timeout=600)


def _dropped(*contents: bytes) -> Send:
    form = [("files", (f"{number}.json", data)) for number, data in enumerate(contents)]
    return lambda server: server.create({}).request("POST", "import?several=true", files=form, timeout=600)


def _opened(data: bytes) -> Send:
    return lambda server: server.http.post("/tables/from-file", content=data, headers=bearer(HOST_KEY), timeout=600)


def _exports(server: Server) -> httpx2.Response:
    """A scenario is opened, and is exported in each of the three ways, and those files are opened."""
    gm = imported(server, files.scenario(_picture("PNG", 20), tracks=7))
    scene = {"open": "export_scene", "id": "1", "pictures": True, "format": "json"}
    for method, path, body in (("POST", "scenario", None), ("GET", "export", None), ("POST", "dialog", scene)):
        answer = _opened(gm.request(method, path, json=body, timeout=600).raise_for_status().content)(server)
        assert answer.status_code == 303, answer.text
    return answer


def _listeners(server: Server) -> httpx2.Response:
    gm = server.create({})
    track = gm.request("POST", "uploads?kind=music", content=b"ID3" + bytes(31 * MB)).json()["id"]
    with ThreadPoolExecutor(30) as pool:
        return [*pool.map(partial(Seat.request, gm, "GET"), [f"uploads/{track}"] * 30)][-1]


def _cases() -> Iterator[tuple[str, Callable[[], list[Send]]]]:
    yield "Four token pictures", lambda: [_post("uploads?kind=token", _picture("PNG", 13))] * 4
    for kind in _PICTURES:
        yield f"A map in {kind}", lambda kind=kind: [_post("map/file", _picture(kind))]
    yield "A small map in WebP", lambda: [_post("map/file", _picture("WebP", 13))]
    for kind in ("PNG", "WebP"):
        yield f"Universal VTT with {kind}", lambda kind=kind: [_post("import", files.universal_map(_picture(kind)))]
    yield "Universal VTT of walls", lambda: [_post("import", files.universal_map(points=limits.JSON_VALUES // 5 - 9))]
    yield "A CSV of 63 MB", lambda: [_post("import/preview", files.sheet(5000, "x" * 13_100))]
    yield "A CSV of text", lambda: [_post("import", files.sheet(4200, files.WIDE + "x" * 3800))]
    yield "A CSV of cells", lambda: [_post("import/preview", files.sheet(5000, "abcdefghijklmn," * 190))]
    yield "A Foundry pack", lambda: [_post("import?name=skills.db", files.pack(5000, _TEXT))]
    yield "A zipped pack", lambda: [_post("import", files.zipped([("skills.db", files.pack(5000, _TEXT))]))]
    yield "JSON", lambda: [_post("import", files.many_values(_TEXT, limits.JSON_VALUES))]
    yield "JSON of faults", lambda: [_post("import/preview", files.faulty_map(limits.JSON_VALUES - 20))]
    yield "TOML", lambda: [_post("map/scene", files.long_toml(_TEXT))]
    yield "A drop", lambda: [_dropped(files.universal_map(_picture("WebP")), files.pack(100, 3 * MB))]
    yield "A full scene", lambda: [_opened(json.dumps(files.full_scene()).encode())]
    yield "A scenario and its exports", lambda: [_exports]
    yield _BUSY, lambda: [_post("map/file", _picture("progressive JPEG"))]
    yield "Thirty fetch a track", lambda: [_listeners]
    yield (
        "Twelve at once",
        lambda: [
            *[_post("map/file", _picture("WebP", 13))] * 4,
            *[_post("import/preview", files.many_values(_TEXT, limits.JSON_VALUES))] * 3,
            *[_post("import/preview", files.universal_map(_picture("PNG")))] * 4,
            _listeners,
        ],
    )


def _megabytes(server: Server, figure: str) -> int:
    return int(re.findall(rf"{figure}:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]) >> 10


def _fill(server: Server, sockets: ExitStack, library: list[bytes]) -> None:
    """With a library, and tables of six seats that have played a while."""
    for data in library or [files.sheet(3000, "Deal [Attack Power + 2D] physical damage to the target.")]:
        _post("import", data)(server).raise_for_status()
    for _ in range(_BUSY_TABLES):
        gm = server.create(demo.DEMO)
        for seat in (gm, *(gm.join(f"Player {number}") for number in range(5))):
            sockets.enter_context(seat.socket(max_queue=None))
        for command in islice(demo.drags(gm.view()), 10):
            gm.post(**command).raise_for_status()


def _measure(name: str, sends: list[Send], library: list[bytes]) -> None:
    with entaku() as server, ThreadPoolExecutor(len(sends)) as pool, ExitStack() as sockets:
        server.http.timeout = httpx2.Timeout(600)
        server.create(encounter()).request("GET", "")
        _post("import", files.sheet(3, "The target takes 10 damage."))(server)
        if name == _BUSY:
            _fill(server, sockets, library)
        before = _megabytes(server, "VmRSS")
        statuses = sorted({answer.status_code for answer in pool.map(lambda send: send(server), sends)})
        time.sleep(1)
        peak, after = _megabytes(server, "VmHWM"), _megabytes(server, "VmRSS")
    print(f"{name}: {peak} MB at the peak, from {before} and back to {after}; answered {statuses}", flush=True)


def main(wanted: list[str]) -> None:
    library = [Path(word).read_bytes() for word in wanted if Path(word).is_file()]
    wanted = [word for word in wanted if not Path(word).is_file()]
    print(f"The target is {TARGET_MB} MB.")
    for name, make in _cases():
        if not wanted or any(word in name for word in wanted):
            _measure(name, make(), library)


if __name__ == "__main__":
    main(sys.argv[1:])
