"""Sharing over the internet, by cloudflared's quick tunnel."""

import asyncio
import os
import re
import shutil
import sys
from collections.abc import Callable
from subprocess import PIPE, STDOUT
from typing import Literal, TypeAlias

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from app.access import tunnel_keeper

# "failed" never had an address; "dropped" had one and has lost it for good; "retrying" may get the same one back.
State: TypeAlias = Literal["off", "missing", "starting", "open", "retrying", "failed", "dropped"]

# The program's own request times out after 15 seconds.
PATIENCE_SECONDS = 45.0
DOWNLOADS = "https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/"
INSTALL = {"win32": "winget install --id Cloudflare.cloudflared", "darwin": "brew install cloudflared"}.get(
    sys.platform, ""
)
# The one client that all who come through the tunnel count as.
VISITOR = ("tunnel", 0)
# Only the one in the box: a failure names the service's own address, which is under the same domain.
_ADDRESS = re.compile(r"\|\s*(https://[a-z0-9-]+\.trycloudflare\.com)/?\s*\|")
_PREFIX = re.compile(r"^\S+ (?:DBG|INF|WRN|ERR|FTL) ")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Tunnel:
    """`gate` is the address of a listener that only the tunnel is told of. With none, there is no sharing."""

    def __init__(self, gate: tuple[str, int] | None = None, wanted: bool = False) -> None:
        self.gate, self.wanted = gate, wanted
        self.state: State = "off"
        self.address = ""
        # The program's last words, when it has ended by itself.
        self.cause = ""
        self.listeners: list[Callable[[], object]] = []
        self._task: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self.state in ("starting", "open", "retrying")

    def start(self) -> None:
        if self.gate is None or self.running:
            return
        program = shutil.which("cloudflared")
        self._become("starting" if program else "missing")
        if program:
            self._task = asyncio.create_task(self._run(program, "http://{}:{}".format(*self.gate)))

    async def stop(self) -> None:
        task, self._task = self._task, None
        # One that has failed or dropped is already clearing up.
        if task is not None and self.running:
            task.cancel()
        if self.state != "off":
            self._become("off")
        if task is not None:
            await asyncio.wait([task])

    def _become(self, state: State, address: str = "", cause: str = "") -> None:
        self.state, self.address, self.cause = state, address, cause
        for listener in self.listeners:
            listener()

    async def _run(self, program: str, target: str) -> None:
        try:
            keeper = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", tunnel_keeper.__file__, program, "tunnel", "--url", target),
                stdin=PIPE,
                stdout=PIPE,
                stderr=STDOUT,
                # An update would restart it, with another address.
                env=os.environ | {"NO_AUTOUPDATE": "true"},
                # Ctrl-C is for the server alone, which then stops this.
                start_new_session=True,
            )
        except OSError as error:
            self._become("failed", cause=str(error))
            return
        assert keeper.stdin and keeper.stdout
        try:
            cause = await self._follow(keeper.stdout)
            self._become("dropped" if self.address else "failed", cause=cause)
        finally:
            keeper.stdin.close()
            await keeper.communicate()

    async def _follow(self, output: asyncio.StreamReader) -> str:
        """Read until the program ends, or has taken too long to name an address. Returns its last complaint."""
        complaint = ""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS) as patience:
                while (line := await _next_line(output)) is not None:
                    if not self.address and (found := _ADDRESS.search(line)):
                        patience.reschedule(None)
                        self._become("open", found[1])
                    elif self.state == "open" and "Retrying connection" in line:
                        self._become("retrying", self.address)
                    elif self.state == "retrying" and "Registered tunnel connection" in line:
                        self._become("open", self.address)
                    elif line and " INF " not in line:
                        complaint = _PREFIX.sub("", line)[:300]
        except TimeoutError:
            pass
        # While it is up, it complains of every request that was cut short, by an address that may hold a secret.
        return "" if self.address else complaint


async def _next_line(output: asyncio.StreamReader) -> str | None:
    try:
        line = await output.readline()
    except ValueError:
        # Longer than the reader's buffer, which has dropped it.
        return ""
    return _COLOUR.sub("", line.decode(errors="replace")).strip() if line else None


def came_through(connection: HTTPConnection) -> bool:
    return connection.scope.get("client") == VISITOR


class Gate:
    """Every request through the tunnel comes from 127.0.0.1, with whatever headers a stranger chose.

    So it is known by the listener that took it, and nothing that it says of its sender or of our address is believed.
    """

    def __init__(self, app: ASGIApp, tunnel: Tunnel) -> None:
        self._app, self._tunnel = app, tunnel

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, tunnel = self._app, self._tunnel
        if tuple(scope.get("server") or ()) == tunnel.gate:
            http = scope["type"] == "http"
            if not tunnel.address:
                app = PlainTextResponse("Entaku is not being shared.", 503) if http else WebSocketClose()
            headers = [header for header in scope["headers"] if header[0] != b"host"]
            headers.append((b"host", tunnel.address.removeprefix("https://").encode()))
            scope = {**scope, "headers": headers, "scheme": "https" if http else "wss", "client": VISITOR}
        await app(scope, receive, send)
