"""Reading what a request sent, and naming what it gets back."""

import re
from urllib.parse import quote

from fastapi import Request
from starlette.formparsers import FormParser

from app.access import limits
from engine.core import bulk
from engine.core.reading import Json
from engine.formats.text import as_object, decode, parse_json


async def read_json(request: Request, most: int) -> Json:
    text = decode(await limits.read_body(request, most))
    bulk.check_json(text, most // limits.BYTES_PER_VALUE)
    return as_object(parse_json(text))


async def read_form(request: Request) -> dict[str, str]:
    """The fields that were filled in. `request.form` would hold each field to a limit, but not the whole."""
    body = limits.stream_body(request, limits.FORM_BYTES)
    form = await FormParser(request.headers, body, max_fields=limits.FORM_BYTES).parse()
    return {name: str(value) for name, value in form.items() if value}


def attachment(filename: str) -> dict[str, str]:
    """Headers that make a response a download, whatever a user put in its name."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]+', "_", filename).strip(" .") or "entaku"
    fallback = re.sub(r"[^\w.\- ]", "_", name, flags=re.ASCII)
    return {"Content-Disposition": f"attachment; filename=\"{fallback}\"; filename*=UTF-8''{quote(name, safe='')}"}
