"""Requests that unpack or pack a file take turns, since one alone may need most of the memory that we allow ourselves.

A request waits for its turn with its body on disk, and keeps the turn until its answer begins. So nobody waits for a
slow connection, and commands of an ordinary size never wait at all.
"""

import asyncio
from contextlib import ExitStack

from starlette.requests import HTTPConnection
from starlette.types import Scope

from app.rooms import garbage

_HELD = "entaku.turn"
# Time for the request to unwind: a refusal that is being answered still holds all that was read.
_SETTLE_SECONDS = 0.01


async def take(connection: HTTPConnection) -> None:
    """Call once the body has arrived. A request that has the turn already keeps it."""
    if _HELD not in connection.scope:
        turn: asyncio.Lock = connection.app.state.site.turn
        await turn.acquire()
        held = connection.scope[_HELD] = ExitStack()
        held.callback(turn.release)
        held.enter_context(garbage.swept())


def give_back(scope: Scope) -> None:
    if _HELD in scope:
        asyncio.get_running_loop().call_later(_SETTLE_SECONDS, scope.pop(_HELD).close)
