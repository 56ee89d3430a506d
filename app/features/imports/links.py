"""A character by its link or id. Only the number is taken from the link: the host is always the configured one."""

import asyncio
import re
import socket
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from engine.core.errors import Refusal
from engine.core.reading import tidy
from engine.core.words import Wording, say

SECONDS = 8.0
BYTES = 1024 * 1024

_ID = re.compile(
    r"(?:(?:https?://)?[\w.:-]*/lhz/(?:(?:pc\w*)\?(?:\S*&)?id=|sheets/|api/)|id ?[=:]? ?)?"
    r"(\d{1,10})(?:\.html|\.json)?(?:[&#?]\S*)?",
    re.ASCII | re.IGNORECASE,
)
_LINK = re.compile(r"https?://\S+")


def character_id(text: str) -> str | None:
    """None when the text is no link at all."""
    if len(text) > 500:
        return None
    text = tidy(text)
    if match := _ID.fullmatch(text):
        return match[1]
    if _LINK.fullmatch(text):
        raise Refusal("not_a_character_link", say("That is not a link to a character sheet of the official database."))
    return None


async def fetch_character(host: str, number: str) -> bytes:
    if not host:
        raise Refusal("links_off", say("This server does not fetch links. Save the character’s JSON file and drop it."))
    url = f"{host.rstrip('/')}/lhz/api/{number}.json"
    parts = urlsplit(url)
    connection = (HTTPSConnection if parts.scheme == "https" else HTTPConnection)(parts.netloc, timeout=SECONDS)
    sockets: list[socket.socket] = []
    try:
        status, body = await asyncio.wait_for(asyncio.to_thread(_get, connection, parts.path, sockets), SECONDS)
    except TimeoutError:
        # A host that drips bytes never trips the socket's own timeout.
        for opened in sockets:
            with suppress(OSError):
                opened.shutdown(socket.SHUT_RDWR)
        raise _failed(say("The database did not answer in time."), url) from None
    except (OSError, HTTPException):
        raise _failed(say("The database could not be reached."), url) from None
    if len(body) > BYTES:
        raise _failed(say("The database’s answer is too large."), url)
    if status == 404 or (status == 200 and b"".join(body.split()) in (b"", b"{}", b"null")):
        raise _failed(say("The database has no public character with that number."), url)
    if status != 200 or b"max_hitpoint" not in body:
        raise _failed(say("The database did not answer with a character."), url)
    return body


def _get(connection: HTTPConnection, path: str, sockets: list[socket.socket]) -> tuple[int, bytes]:
    """http.client follows no redirects."""
    try:
        connection.request("GET", path, headers={"Accept": "application/json", "User-Agent": "Entaku"})
        sockets.append(connection.sock)
        with connection.getresponse() as response:
            return response.status, response.read(BYTES + 1)
    finally:
        connection.close()


def _failed(cause: Wording, url: str) -> Refusal:
    advice = say("{cause} Open {url} in your browser, save the page, and drop that file here.", cause=cause, url=url)
    return Refusal("fetch_failed", advice)
