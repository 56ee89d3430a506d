"""Servers, tables and a client that is light enough to leave the measurement to the server."""

import asyncio
import json
import re
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from engine.board import Square
from engine.core.reading import Json
from tests.kit.server import ROOT, Seat, Server, bearer, free_port

FIRST_RELEASE = "e413db6"
_CHECKS = {"accuracy": "3+2D", "evasion": "1+2D", "resistance": "1+2D"}
_STRIKE = {
    "timing": "Major",
    "check": "Accuracy vs Evasion",
    "target": "Single",
    "range": 60,
    "cost": "Hate 1",
    "tags": ["Magic Attack"],
    "effects": [{"damage": "20 + 2D", "type": "magic"}],
}


def encounter(units: int = 40, party: int = 5, side: int = 30) -> Json:
    """Log Horizon, with the party first in the queue and everyone too sturdy to fall."""

    def unit(number: int) -> Json:
        at = Square(number % side, number * 7 // side % side)
        own = {"side": "party" if number < party else "enemy", "at": str(at), "initiative": max(0, 50 - number)}
        return own | _CHECKS | {"hp": 90_000, "physical_defense": 5, "hate_multiplier": 1, "skills": ["strike"]}

    everyone = {f"u{number}": unit(number) for number in range(units)}
    return {"ruleset": "log-horizon", "board": {"size": [side, side]}, "units": everyone, "skills": {"strike": _STRIKE}}


def python_in(tree: Path, code: str) -> tuple[str, ...]:
    return sys.executable, "-c", f"import sys; sys.path.insert(0, {str(tree)!r}); {code}"


@contextmanager
def first_release() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


@contextmanager
def entaku(tree: Path = ROOT) -> Iterator[Server]:
    """Serves the code in that folder."""
    # Beside the project, because the system's temporary folder may be in memory, where a sync is free.
    with TemporaryDirectory(dir=ROOT, prefix=".benchmark-") as folder:
        server = Server(Path(folder, "data"), command=python_in(tree, "from app.cli import main; main()"))
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def floor(folder: Path, module: str = "floor") -> Iterator[int]:
    port = free_port()
    with subprocess.Popen([sys.executable, "-m", f"benchmarks.{module}", str(port), str(folder)], cwd=ROOT) as process:
        try:
            yield port
        finally:
            process.kill()


class Poster:
    """One kept-alive HTTP connection."""

    def __init__(self, port: int, path: str, token: str = "") -> None:
        self._port = port
        self._head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ready(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        return self._streams

    async def post(self, body: Json) -> Json:
        reader, writer = await self.ready()
        text = json.dumps(body)
        writer.write(f"{self._head}Content-Length: {len(text)}\r\n\r\n{text}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        answer: Json = json.loads(await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0])))
        if not head.startswith("HTTP/1.1 200"):
            raise RuntimeError(f"{body}: {answer}")
        return answer


@dataclass
class Audience:
    """Someone who posts, and the sockets that must each have the result."""

    poster: Poster
    sockets: list[ClientConnection] = field(default_factory=list)
    seq: int = 0
    # What the sockets have been sent for timed commands.
    pushed: list[str] = field(default_factory=list)

    async def timed(self, command: Json) -> float:
        """Seconds from the POST until the last viewer has this command's push."""
        await self.poster.ready()
        self.seq += 1
        self.pushed.clear()
        mark = f'data-seq="{self.seq}"'
        start = time.perf_counter()
        posting = asyncio.ensure_future(self.poster.post(command))
        posting.add_done_callback(self._stop_waiting_if_refused)
        with suppress(Exception):
            for socket in self.sockets:
                while mark not in await self._next(socket) and "do" in command:
                    pass
        elapsed = time.perf_counter() - start
        await posting
        return elapsed

    async def _next(self, socket: ClientConnection) -> str:
        self.pushed.append(str(await socket.recv()))
        return self.pushed[-1]

    def _stop_waiting_if_refused(self, posting: "asyncio.Future[Json]") -> None:
        if posting.exception():
            for socket in self.sockets:
                socket.transport.abort()


async def _socket(address: str, token: str = "") -> ClientConnection:
    options: dict[str, Any] = {"proxy": None, "max_size": None, "compression": None, "ping_interval": None}
    for _ in range(300):
        with suppress(ConnectionRefusedError):
            socket = await connect(address, additional_headers=bearer(token), **options)
            await socket.recv()
            return socket
        await asyncio.sleep(0.1)
    raise RuntimeError(f"Nothing listens at {address}.")


@asynccontextmanager
async def _closing(audience: Audience) -> AsyncIterator[Audience]:
    try:
        yield audience
    finally:
        for socket in audience.sockets:
            socket.transport.abort()


@asynccontextmanager
async def at_floor(port: int, viewers: int) -> AsyncIterator[Audience]:
    sockets = [await _socket(f"ws://127.0.0.1:{port}/live") for _ in range(viewers)]
    async with _closing(Audience(Poster(port, "/relay"), sockets)) as audience:
        yield audience


@dataclass
class Relayed:
    """The viewers of the bare floor, the first of whom also sends."""

    sockets: list[ClientConnection]

    async def timed(self) -> float:
        start = time.perf_counter()
        await self.sockets[0].send("x" * 1024)
        for socket in self.sockets:
            await socket.recv()
        return time.perf_counter() - start


@asynccontextmanager
async def at_bare_floor(port: int, viewers: int) -> AsyncIterator[Relayed]:
    sockets = [await _socket(f"ws://127.0.0.1:{port}/{viewers}") for _ in range(viewers)]
    async with _closing(Audience(Poster(port, ""), sockets)):
        yield Relayed(sockets)


@asynccontextmanager
async def at_table(gm: Seat, port: int, viewers: int) -> AsyncIterator[Audience]:
    """A fight under way, with the GM and a seat of their own for every other viewer. Those without a PC watch."""
    party = [name for name, unit in gm.view()["units"].items() if unit["side"] == "party"]
    seats = [gm, *(gm.join(f"Seat {number}", *party[number : number + 1]) for number in range(viewers - 1))]
    gm.do("start")
    while (view := gm.view())["prompts"]:
        gm.do("proceed")
    sockets = [await _socket(f"ws://127.0.0.1:{port}/tables/{gm.table}/live", seat.token) for seat in seats]
    poster = Poster(port, f"/api/tables/{gm.table}/commands", gm.token)
    async with _closing(Audience(poster, sockets, view["seq"])) as audience:
        await audience.timed({"do": "say", "text": "Ready."})
        yield audience


def move(number: int) -> Json:
    return {"do": "place", "unit": f"u{number % 40}", "at": str(Square(number * 3 % 29, number * 5 % 23))}
