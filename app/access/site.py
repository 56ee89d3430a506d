"""What every request shares: settings, keys, tables and limits."""

import asyncio
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.access import limits
from app.access.keys import Keys
from app.access.limits import Buckets
from app.access.tunnel import Tunnel
from app.rendering.languages import language_of
from app.rendering.renderer import Renderer, renderer_for
from app.rooms.hub import Hub
from app.settings import Settings

_A_YEAR = 365 * 24 * 3600


class Site:
    def __init__(self, settings: Settings, keys: Keys, hub: Hub, tunnel: Tunnel) -> None:
        self.settings, self.keys, self.hub, self.tunnel = settings, keys, hub, tunnel
        self.root = settings.root
        # See `turns`.
        self.turn = asyncio.Lock()
        rate = settings.rate_limit
        self.commands = Buckets(rate, rate * 3)
        self.dialogs = Buckets(rate * 2, rate * 10)
        self.wrong_host_keys = Buckets(limits.WRONG_HOST_KEYS_A_MINUTE / 60, limits.WRONG_HOST_KEYS_A_MINUTE)
        self.wrong_secrets = Buckets(limits.WRONG_SECRETS_A_MINUTE / 60, limits.WRONG_SECRETS_A_MINUTE)
        self.returns = Buckets(limits.RETURNS_A_MINUTE / 60, limits.RETURNS_A_MINUTE)

    @property
    def shared_address(self) -> str:
        """Where links through the tunnel start, while there is one."""
        return self.tunnel.address and self.tunnel.address + self.root

    def renderer(self, connection: HTTPConnection, ruleset_folder: str = "") -> Renderer:
        return renderer_for(self.root, language_of(connection), ruleset_folder)

    def address(self, connection: HTTPConnection) -> str:
        """Where links to this server start."""
        return self.settings.public_url or f"{connection.url.scheme}://{connection.url.netloc}"

    def is_own_origin(self, connection: HTTPConnection) -> bool:
        """Whether one of our own pages made the request. A cookie counts only then."""
        origin = connection.headers.get("origin")
        if origin is None:
            return connection.headers.get("sec-fetch-site") == "same-origin"
        hosts = connection.headers.get("host", ""), urlsplit(self.settings.public_url).netloc
        return origin.partition("://")[2].lower() in [host.lower() for host in hosts if host]

    def set_cookie(self, connection: HTTPConnection, response: Response, name: str, value: str, path: str) -> None:
        public = urlsplit(self.settings.public_url)
        secure = connection.url.scheme == "https" or (
            public.scheme == "https" and public.netloc == connection.url.netloc
        )
        # Lax, not Strict: a link followed from a chat program must arrive signed in.
        response.set_cookie(name, value, _A_YEAR, path=self.root + path, secure=secure, httponly=True, samesite="lax")


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site
