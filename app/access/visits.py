"""Who a request comes from: the host, a seat, someone invited, or a stranger."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeAlias, TypeVar

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from app.access.keys import same, seat_with
from app.access.site import Site, site_of
from app.rendering.renderer import Renderer
from app.rendering.screen import Screen
from app.rooms import tabs
from app.rooms.room import Room, Unseated, unseated
from engine.core.errors import Forbidden
from engine.core.reading import Json
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.table.state import Seat, Table
from engine.ui.cards import Dialog
from engine.ui.view import View

HOST_COOKIE = "entaku_host"
SEAT_COOKIE = "entaku_seat"
R = TypeVar("R")

# In a request, the scene that a tab has in view; in an answer, the one that it is to turn to.
SCENE_HEADER = "Entaku-Scene"


@dataclass(frozen=True, slots=True)
class Visit:
    """A request from a seat."""

    connection: HTTPConnection
    site: Site
    room: Room
    seat: Seat
    secret: str
    # What the GM's tab has in view; empty for any other caller.
    scene: str = ""

    @property
    def table(self) -> Table:
        return self.room.table

    @property
    def viewer(self) -> Viewer:
        """Whose view to show. For what the seat may do, ask `seat`."""
        return tabs.eyes(self.table, self.seat, self.scene)

    @property
    def renderer(self) -> Renderer:
        return self.site.renderer(self.connection, self.table.ruleset.folder)

    async def view(self) -> View:
        return await self.drawn(lambda screen: screen.view)

    async def drawn(self, draw: Callable[[Screen], R]) -> R:
        """Of this seat's screen. Other tables do not wait for a crowd's."""
        if self.seat.id not in self.table.seats:
            raise unseated()
        screen = partial(Screen.at, self.room, self.table, self.room.seq, self.seat.id, self.scene, self.renderer)
        return await self.room.worked(lambda: draw(screen()))

    def spend(self) -> None:
        """Count one command against the seat's rate limit."""
        self.site.commands.spend(f"{self.room.id}:{self.seat.id}")

    def spend_on_dialog(self) -> None:
        """Count one request that only reads against the seat's limit for those."""
        self.site.dialogs.spend(f"{self.room.id}:{self.seat.id}")

    async def run(self, command: Json) -> int:
        self.spend()
        return await self.room.run(self.seat.id, command, scene=self.scene)

    def turning(self, command: Json, seq: int) -> dict[str, str]:
        """Headers for the answer to a command, which turn this tab to another scene if the command calls for that."""
        scene = self.scene and tabs.scene_after(self.table, command, seq)
        return {SCENE_HEADER: scene} if scene else {}


# A dialog that the app answers itself, rather than the ruleset.
AppDialog: TypeAlias = Callable[[Visit, Json], Awaitable[Dialog]]


def bearer(connection: HTTPConnection) -> str | None:
    scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def require_own_origin(connection: HTTPConnection) -> None:
    if not site_of(connection).is_own_origin(connection):
        words = say(
            "That request came from another site. Behind a proxy, set ENTAKU_PUBLIC_URL to this page's address."
        )
        raise Forbidden("cross_origin", words)


def _cookie(connection: HTTPConnection, name: str) -> str:
    value = connection.cookies.get(name, "")
    if value and connection.scope.get("method") not in ("GET", "HEAD"):
        require_own_origin(connection)
    return value


def _client(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def check_host_key(connection: HTTPConnection, key: str) -> None:
    site = site_of(connection)
    # A host may choose a guessable key, so past the limit even the right one waits.
    site.wrong_host_keys.check(_client(connection))
    if not same(key, site.keys.host_key):
        site.wrong_host_keys.spend(_client(connection))
        raise Unseated(
            "wrong_host_key", say("That is not the host key. Use the link that Entaku printed when it started.")
        )


def is_host(connection: HTTPConnection) -> bool:
    return same(_cookie(connection, HOST_COOKIE), site_of(connection).keys.host_cookie)


async def require_host(request: Request) -> Site:
    if (key := bearer(request)) is not None:
        check_host_key(request, key)
    elif not is_host(request):
        raise Unseated("host_only", say("Only the host can do that. Use the link that Entaku printed when it started."))
    return site_of(request)


async def invited(connection: HTTPConnection, table_id: str, invite: str) -> Room:
    site = site_of(connection)
    room = await site.hub.room(table_id)
    await room.catch_up()
    if not same(invite, site.keys.invite(room.id, room.table)):
        site.wrong_secrets.spend(_client(connection))
        raise Unseated("wrong_invite", say("This invite is no longer valid. Ask the GM for a new link."))
    return room


async def visit_with(connection: HTTPConnection, table_id: str, secret: str, fresh: bool = True) -> Visit:
    """`fresh` first reads what other processes have written. A command needs no such read: its append would clash."""
    site = site_of(connection)
    if not secret:
        raise unseated()
    room = await site.hub.room(table_id)
    if fresh or (seat := seat_with(room.table, secret)) is None:
        await room.catch_up()
        seat = seat_with(room.table, secret)
    if seat is None:
        site.wrong_secrets.spend(_client(connection))
        raise unseated()
    return Visit(connection, site, room, seat, secret, _scene_in_view(connection) if seat.gm else "")


def _scene_in_view(connection: HTTPConnection) -> str:
    # A browser can put no header on a socket or a page.
    named = connection.headers.get(SCENE_HEADER)
    if not named and connection.scope["query_string"]:
        named = connection.query_params.get("scene")
    return tabs.scene_named(named) if named else ""


def seat_secret(connection: HTTPConnection) -> str:
    return bearer(connection) or _cookie(connection, SEAT_COOKIE)


async def _seated(request: Request, table_id: str) -> Visit:
    return await visit_with(request, table_id, seat_secret(request))


async def _gm(request: Request, table_id: str) -> Visit:
    visit = await _seated(request, table_id)
    visit.seat.viewer.must_be_gm()
    return visit


# For a route whose path holds {table_id}.
AnySeat = Annotated[Visit, Depends(_seated)]
GmSeat = Annotated[Visit, Depends(_gm)]
Host = Annotated[Site, Depends(require_host)]
