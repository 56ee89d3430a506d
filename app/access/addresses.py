"""The address to put in a link that is for somebody else."""

import socket
from pathlib import Path
from typing import Literal, NamedTuple

from starlette.requests import HTTPConnection

from app.access.site import site_of

# Docker's, Podman's and Kubernetes' own.
CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"), Path("/var/run/secrets/kubernetes.io"))
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


class Address(NamedTuple):
    start: str
    # Why it works on no other computer, if that is known.
    hindrance: Literal["", "local_only", "container"] = ""


def for_others(connection: HTTPConnection) -> Address:
    site, url = site_of(connection), connection.url
    if shared := site.shared_address:
        return Address(shared)
    browsed = site.address(connection)
    if site.settings.public_url:
        return Address(browsed)
    if site.settings.local_only:
        return Address(browsed, "local_only")
    port = f":{url.port}" if url.port else ""
    if any(mark.exists() for mark in CONTAINER_MARKS):
        # Its own address leads nowhere from outside, and it cannot know that of the computer which it runs on.
        own = (connection.scope.get("server") or ("",))[0]
        if url.hostname in (*_THIS_COMPUTER, own):
            return Address(f"{url.scheme}://localhost{port}" if url.hostname == own else browsed, "container")
    elif site.settings.host == "0.0.0.0" and url.hostname in _THIS_COMPUTER:
        # The GM is browsing localhost on a server that the whole network can reach.
        return Address(f"{url.scheme}://{_network_address() or '127.0.0.1'}{port}")
    return Address(browsed)


def _network_address() -> str | None:
    try:
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
    except (OSError, UnicodeError):
        return None
    return next((address for address in addresses if not address.startswith("127.")), None)
