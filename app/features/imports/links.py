"""The official database, by a link. Only a number or a list's name is taken from it: the host is the configured one."""

import asyncio
import re
from functools import cache
from typing import Literal, NamedTuple

import httpx2

from engine.core.errors import Refusal
from engine.core.reading import tidy
from engine.core.words import Wording, say

SECONDS = 8.0
BYTES = 1024 * 1024
LIST_SECONDS = 60.0
LIST_BYTES = 16 * BYTES
_HEADERS = {"Accept": "application/json", "User-Agent": "Entaku"}
# Loading the certificates holds up every table for 30 ms, so it is done once.
_tls = cache(httpx2.create_ssl_context)

_SITE, _NUMBER = r"(?:https?://)?[\w.:-]*/lhz/", r"(\d{1,10})(?:\.html|\.json)?"
_CHARACTER, _ENEMY, _LIST = (
    re.compile(rf"{address}(?:[&#?]\S*)?", re.ASCII | re.IGNORECASE)
    for address in (
        rf"(?:{_SITE}(?:pc\w*\?(?:\S*&)?id=|sheets/|api/)|id ?[=:]? ?)?{_NUMBER}",
        rf"{_SITE}(?:i\?(?:\S*&)?id=|ij/){_NUMBER}",
        rf"{_SITE}api/(\w+)\.json",
    )
)
_EMPTY = re.compile(rb"\s*+(?:\{\s*\}|null)?\s*")
_LINK = re.compile(r"https?://\S+")


class Link(NamedTuple):
    kind: Literal["character", "enemy", "list"]
    path: str
    # A key that the right answer has, and that a maintenance page lacks.
    mark: bytes


LISTS = {
    name: Link("list", f"/lhz/api/{name}.json", mark)
    for name, mark in (("skills", b"skill_max_rank"), ("items", b"item_rank"), ("prefixed_effects", b"allow_tags"))
}
_MISSING = {
    "character": say("The database has no public character with that number."),
    "enemy": say("The database has no enemy with that number."),
    "list": say("The database has no such list."),
}
_WRONG = {
    "character": say("The database did not answer with a character."),
    "enemy": say("The database did not answer with an enemy."),
    "list": say("The database did not answer with the list."),
}


def link_in(text: str) -> Link | None:
    """None when the text is no link at all."""
    if len(text) > 500:
        return None
    text = tidy(text)
    if match := _CHARACTER.fullmatch(text):
        return Link("character", f"/lhz/api/{match[1]}.json", b"max_hitpoint")
    if match := _ENEMY.fullmatch(text):
        return Link("enemy", f"/lhz/ij/{match[1]}.json", b"hit_point")
    if (match := _LIST.fullmatch(text)) and match[1].lower() in LISTS:
        return LISTS[match[1].lower()]
    if _LINK.fullmatch(text):
        reason = say("That is not a link to a character, an enemy or a list of the official database.")
        raise Refusal("not_a_character_link", reason)
    return None


async def fetch(host: str, link: Link) -> bytes:
    if not host:
        raise Refusal("links_off", say("This server does not fetch links. Save the JSON file and drop it."))
    url = host.rstrip("/") + link.path
    seconds, most = (LIST_SECONDS, LIST_BYTES) if link.kind == "list" else (SECONDS, BYTES)
    try:
        # The client's own timeouts are for each read, so a host that drips bytes would never trip them.
        async with asyncio.timeout(seconds):
            status, body = await _get(url, most)
    except (TimeoutError, httpx2.TimeoutException):
        raise _failed(say("The database did not answer in time."), url) from None
    except (httpx2.HTTPError, httpx2.InvalidURL):
        raise _failed(say("The database could not be reached."), url) from None
    if len(body) > most:
        raise _failed(say("The database’s answer is too large."), url)
    if status == 404 or (status == 200 and _EMPTY.fullmatch(body)):
        raise _failed(_MISSING[link.kind], url)
    if status != 200 or link.mark not in body:
        raise _failed(_WRONG[link.kind], url)
    return body


async def _get(url: str, most: int) -> tuple[int, bytes]:
    """Reads no further than is needed to know that the answer is too large."""
    body = bytearray()
    # A list may be slow to come, but a host that cannot be reached is known as soon as for any link.
    timeout = httpx2.Timeout(None, connect=SECONDS)
    client = httpx2.AsyncClient(verify=_tls(), timeout=timeout, follow_redirects=False, trust_env=False)
    async with client, client.stream("GET", url, headers=_HEADERS) as response:
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > most:
                break
    return response.status_code, bytes(body)


def _failed(cause: Wording, url: str) -> Refusal:
    advice = say("{cause} Open {url} in your browser, save the page, and drop that file here.", cause=cause, url=url)
    return Refusal("fetch_failed", advice)
