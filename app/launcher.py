"""Running the server, and telling the host where it is."""

import errno
import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from urllib.parse import quote

import typer
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.access import limits
from app.access.keys import Keys
from app.access.tunnel import Tunnel
from app.server import create_app
from app.settings import Settings
from app.storage import tenancy
from app.storage.database import Database


class _BoundedHeaders(HttpToolsProtocol):
    """httptools would gather an address or a header of any length, for anyone, before the app sees the request."""

    _gathered = 0

    def data_received(self, data: bytes) -> None:
        self._gathered += len(data)
        super().data_received(data)
        if self._gathered > limits.HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self._gathered = 0
        if len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers) > limits.HEADER_BYTES:
            # They ended within the read that took them past the limit. uvicorn answers a parser's fault with 400.
            raise ValueError("The request's headers are too large.")
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._gathered = 0
        super().on_body(body)


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        hint = " Is Entaku already running? Choose another port with --port." if error.errno == errno.EADDRINUSE else ""
        raise OSError(f"Cannot listen on {settings.host}:{settings.port}: {error.strerror}.{hint}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def host_link(settings: Settings, port: int, key: str) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    address = settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"
    return f"{address}/host?key={quote(key, safe='')}"


def serve(settings: Settings, share: bool = False, browse: bool = False) -> None:
    with tenancy.alone(Database.of(settings), "Use that one, stop it, or choose another --data-dir.") as leave_address:
        _serve(settings, leave_address, share, browse)


def _serve(settings: Settings, leave_address: Callable[[str], object], share: bool, browse: bool) -> None:
    # The port first: an older Entaku that still has it must not have its database migrated under it.
    listener = _listen(settings)
    leave_address(host_link(settings, listener.getsockname()[1], "").rpartition("/host")[0])
    # The tunnel's own way in, which refuses everything until there is a tunnel.
    gate = _listen(settings.model_copy(update={"host": "127.0.0.1", "port": 0}))
    app = create_app(settings, Tunnel(gate.getsockname(), wanted=share))
    config = uvicorn.Config(
        app,
        http=_BoundedHeaders,
        log_level="warning",
        # Invites and personal links are in the path.
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        ws_max_size=limits.SOCKET_MESSAGE_BYTES,
        # Compression would cost every socket its own buffers, and every push its own pass.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    keys: Keys = app.state.keys
    # A host who chose the key knows it. One that Entaku made has no other way to reach its host.
    chosen = bool(settings.host_key.get_secret_value().strip())
    link = host_link(settings, listener.getsockname()[1], keys.host_pass(time.time()) if chosen else keys.host_key)
    typer.echo(f"Entaku is running. Open the host's link, and keep it to yourself:\n\n    {link}\n")
    if chosen:
        typer.echo("The link works for an hour. After that, sign in with your ENTAKU_HOST_KEY.")
    if settings.local_only and not share:
        typer.echo(
            'Only this computer can reach it. To let others in, press "Share over the internet" under Invite,\n'
            "or for your own network start it with --host 0.0.0.0."
        )
    if browse:
        typer.echo("Keep this window open while you play. Closing it stops Entaku, and loses nothing.")
        # Some browsers' commands return only when the browser closes.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    uvicorn.Server(config).run([listener, gate])
