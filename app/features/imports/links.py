"""A character by its link or id. Only the number is taken from the link: the host is always the configured one."""

import asyncio
import re
from functools import cache

import httpx2

from engine.core.errors import Refusal
from engine.core.reading import tidy
from engine.core.words import Wording, say

SECONDS = 8.0
BYTES = 1024 * 1024
_HEADERS = {"Accept": "application/json", "User-Agent": "Entaku"}
# Loading the certificates holds up every table for 30 ms, so it is done once.
_tls = cache(httpx2.create_ssl_context)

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
    try:
        # The client's own timeouts are for each read, so a host that drips bytes would never trip them.
        async with asyncio.timeout(SECONDS):
            status, body = await _get(url)
    except TimeoutError:
        raise _failed(say("The database did not answer in time."), url) from None
    except (httpx2.HTTPError, httpx2.InvalidURL):
        raise _failed(say("The database could not be reached."), url) from None
    if len(body) > BYTES:
        raise _failed(say("The database’s answer is too large."), url)
    if status == 404 or (status == 200 and b"".join(body.split()) in (b"", b"{}", b"null")):
        raise _failed(say("The database has no public character with that number."), url)
    if status != 200 or b"max_hitpoint" not in body:
        raise _failed(say("The database did not answer with a character."), url)
    return body


async def _get(url: str) -> tuple[int, bytes]:
    """Reads no further than is needed to know that the answer is too large."""
    body = bytearray()
    client = httpx2.AsyncClient(verify=_tls(), timeout=None, follow_redirects=False, trust_env=False)
    async with client, client.stream("GET", url, headers=_HEADERS) as response:
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > BYTES:
                break
    return response.status_code, bytes(body)


def _failed(cause: Wording, url: str) -> Refusal:
    advice = say("{cause} Open {url} in your browser, save the page, and drop that file here.", cause=cause, url=url)
    return Refusal("fetch_failed", advice)
