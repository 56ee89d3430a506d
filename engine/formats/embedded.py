"""Pictures that a JSON or TOML file holds in Base64. They are nearly all of a large file, and need no parsing.

Left in the text they would be copied with it several times, at four bytes a letter if it has one emoji anywhere.
"""

import hashlib
import re
from typing import Any

from engine.core import limits
from engine.core.errors import TooLarge
from engine.core.words import say

_BASE64 = re.compile(rb'"((?:data:[\w/+.-]{1,40};base64,)?(?=[A-Za-z0-9+/=\\]{1024})(?:[A-Za-z0-9+/=]++|\\/)++)"')


def too_much_text() -> TooLarge:
    words = say("The file is larger than {most} MB, not counting its pictures.", most=limits.TEXT_BYTES >> 20)
    return TooLarge("too_large", words)


def lifted_out(data: bytes) -> tuple[bytes, dict[str, str]]:
    """The file with a mark for each picture, and the pictures by their marks."""
    stem, pictures = hashlib.sha256(data).hexdigest(), dict[str, str]()

    def marked(found: re.Match[bytes]) -> bytes:
        mark = f"{stem}-{len(pictures)}"
        pictures[mark] = found[1].decode().replace("\\/", "/")
        return f'"{mark}"'.encode()

    return _BASE64.sub(marked, data), pictures


def text_bytes(data: bytes) -> int:
    return len(data) - sum(found.end() - found.start() for found in _BASE64.finditer(data))


def put_back(document: Any, pictures: dict[str, str]) -> None:
    holders = [document]
    while holders:
        holder = holders.pop()
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            if isinstance(value, dict | list):
                holders.append(value)
            elif isinstance(value, str) and value in pictures:
                holder[key] = pictures.pop(value)
    if pictures:
        # They were parts of longer texts, and so no pictures.
        raise too_much_text()
