"""Limits on what a client may send, and how often."""

from collections import OrderedDict
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from time import monotonic
from typing import IO

from fastapi import Request

from app.access import turns
from engine.core import limits
from engine.core.errors import Refusal, TooLarge
from engine.core.words import say

# Set in a request's scope while its route holds the body to a limit of its own.
OWN_LIMIT = "entaku.body_limit"
KB, MB = 1024, 1024 * 1024
HEADER_BYTES = 64 * KB
FORM_BYTES = 64 * KB
PLAYER_COMMAND_BYTES = 1 * MB
# A body of no more is read without waiting for a turn.
SMALL_BYTES = 1 * MB
ENCOUNTER_BYTES = 16 * MB
# A JSON body may hold one key or value for each so many bytes of its limit.
BYTES_PER_VALUE = 32
# A file, and the form around it.
REQUEST_BYTES = limits.FILE_BYTES + MB
FILES_IN_A_DROP = 100
EXPORTED_TABLE_BYTES = 2048 * MB
SOCKET_MESSAGE_BYTES = 4 * KB
SOCKETS_PER_SEAT = 40
WRONG_HOST_KEYS_A_MINUTE = 20
WRONG_SECRETS_A_MINUTE = 300
RETURNS_A_MINUTE = 60
# Of "Try this fight": for each way of playing, how many tables of one process at once, and for how long.
TRIAL_FIGHTS = 5_000
TRIALS_AT_ONCE = 3
TRIAL_MINUTES = 15


class TooOften(Refusal):
    pass


def too_large(most: int) -> TooLarge:
    size = f"{most // MB} MB" if most >= MB else f"{most // KB} KB"
    return TooLarge("too_large", say("That is larger than the limit of {size}.", size=size))


async def stream_body(request: Request, most: int) -> AsyncGenerator[bytes, None]:
    """The request's body, refused as soon as it is known to be too large."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most:
        raise too_large(most)
    request.scope[OWN_LIMIT] = True
    received = 0
    async for chunk in request.stream():
        received += len(chunk)
        if received > most:
            raise too_large(most)
        yield chunk


@asynccontextmanager
async def spooled_body(request: Request, most: int) -> AsyncIterator[IO[bytes]]:
    """The whole body, on disk unless it is small."""
    with SpooledTemporaryFile(SMALL_BYTES) as file:
        async for chunk in stream_body(request, most):
            file.write(chunk)
        yield file


async def read_body(request: Request, most: int) -> bytes:
    """A large one waits on disk for the request's turn."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) <= SMALL_BYTES:
        return b"".join([chunk async for chunk in stream_body(request, most)])
    async with spooled_body(request, most) as file:
        if file.tell() > SMALL_BYTES:
            await turns.take(request)
        file.seek(0)
        return file.read()


class Buckets:
    """A token bucket for each key. A rate of 0 allows everything."""

    _KEYS = 20_000

    def __init__(self, per_second: float, burst: float) -> None:
        self._rate, self._burst = per_second, max(burst, 1)
        self._levels: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def check(self, key: str) -> None:
        if self._rate and self._level(key) < 1:
            raise TooOften("too_often", say("That was too many at once. Wait a moment and try again."))

    def spend(self, key: str) -> None:
        if not self._rate:
            return
        self.check(key)
        self._levels[key] = self._level(key) - 1, monotonic()
        self._levels.move_to_end(key)
        if len(self._levels) > self._KEYS:
            self._levels.popitem(last=False)

    def _level(self, key: str) -> float:
        level, since = self._levels.get(key, (self._burst, monotonic()))
        return min(self._burst, level + (monotonic() - since) * self._rate)
