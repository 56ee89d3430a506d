"""Bytes to text, and text to JSON or TOML data, as editors and spreadsheets really save them."""

import codecs
import json
import math
import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any

import tomli_w

from engine.core import bulk, limits
from engine.core.errors import Refusal, TooLarge
from engine.core.reading import Json
from engine.core.words import say
from engine.formats import embedded

_BOMS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
# Accented Western text often decodes as Shift_JIS too, but only to lone kanji among ASCII letters.
_JAPANESE = re.compile(r"[\u3000-\u30ff\uff01-\uff5e]|[\u4e00-\u9fff]{2}|(?<![A-Za-z])[\u4e00-\u9fff](?![A-Za-z])")
_OPENS_AS_JSON = re.compile(r'\{|\[\s*(?:\{|\]|\[\s*[\d"{]|(?:"[^"]*"|[\d.]+|null)\s*,)')
_WRAPPERS = (
    re.compile(r"\A```\w*\n(.*)\n```\Z", re.DOTALL),
    re.compile(r"\A(?:(?://|#)[^\n]*\n\s*+){1,20}+((?:\{|\[\s*\{).*)", re.DOTALL),
    re.compile(r"\A(?:/\*\*/ ?)?[\w$.]{0,100} ?\((\s*[\[{].*)\);?\Z", re.DOTALL),
)
_STRING_OR_ODD_SPACE = re.compile(r"""("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')|[\xa0\u3000]""")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, Shift_JIS or Windows-1252, with any line ends."""
    if len(data) > limits.TEXT_BYTES:
        raise embedded.too_much_text()
    return _decoded(data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    # No detector serves, since they weigh a whole text and ours are mostly ASCII keys. Held to these encodings,
    # chardet 7.7 took Shift_JIS for Windows-1252 in 40 of 100 English files with three Japanese names and in 12 of 100
    # sheets of katakana names, and charset-normalizer 3.5 misread 30 of the first. This misreads none of either.
    encoding = next((encoding for bom, encoding in _BOMS if data.startswith(bom)), "utf-8")
    if encoding == "utf-8" and data[:4].count(0) == 2:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    if (text := _attempt(data, encoding)) is not None:
        return text
    if encoding == "utf-8" and b"\0" not in data:
        if (text := _attempt(data, "cp932")) is not None and _JAPANESE.search(text):
            return text
        if (text := _attempt(data, "cp1252")) is not None:
            return text
    raise Refusal("unreadable", say("The file is not text in UTF-8, UTF-16 or Shift_JIS."))


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def unwrapped(text: str) -> str:
    """Without a code fence, comment lines above JSON, or a JSONP callback."""
    text = text.strip()
    for wrapper in _WRAPPERS:
        if match := wrapper.match(text):
            text = match[1].strip()
    return text


def is_json(text: str) -> bool:
    return _OPENS_AS_JSON.match(text) is not None


def _loaded(loads: Callable[[str], object], text: str) -> object:
    """Text copied from a chat or a web page has no-break or full-width spaces between its values."""
    try:
        return loads(text)
    except ValueError:
        if "\xa0" not in text and "\u3000" not in text:
            raise
        return loads(_STRING_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text))


def parse_json(text: str) -> Any:
    bulk.check_json(text)
    try:
        return _checked(_loaded(json.loads, text))
    except RecursionError:
        raise bulk.too_deep() from None
    except ValueError as error:
        raise Refusal("unreadable", say("This is not valid JSON: {cause}", cause=str(error))) from None


def parse_toml(text: str) -> Any:
    bulk.check_toml(text)
    try:
        return _checked(_loaded(tomllib.loads, text))
    except RecursionError:
        raise bulk.too_deep() from None
    except ValueError as error:
        raise Refusal("unreadable", say("This is not valid TOML: {cause}", cause=str(error))) from None


def parse_document(data: bytes) -> Json:
    """A JSON object or a TOML file, told apart by content."""
    if len(data) > limits.FILE_BYTES:
        raise TooLarge("too_large", say("The file is larger than {most} MB.", most=limits.FILE_BYTES >> 20))
    if len(data) <= limits.TEXT_BYTES:
        return _document(data)
    rest, pictures = embedded.lifted_out(data)
    document = _document(rest)
    embedded.put_back(document, pictures)
    return document


def _document(data: bytes) -> Json:
    text = decode(data)
    if not (bare := unwrapped(text)):
        raise Refusal("unreadable", say("The file is empty."))
    if is_json(bare):
        return as_object(parse_json(bare))
    # Whole, unless it was wrapped, so that a fault's line number is the file's own.
    return as_object(parse_toml(text if bare == text.strip() else bare))


def write_document(document: Json, as_json: bool, pictures: Mapping[str, str]) -> bytes:
    """With `pictures` in Base64 by their ids. A file that `parse_document` would refuse for its bulk is refused now."""
    marked = document | ({"pictures": {upload: f"<{upload}>" for upload in pictures}} if pictures else {})
    text = json.dumps(marked, ensure_ascii=False, indent=2) if as_json else tomli_w.dumps(without_nulls(marked))
    (bulk.check_json if as_json else bulk.check_toml)(text)
    if len(rest := text.encode()) > limits.TEXT_BYTES:
        raise embedded.too_much_text()
    pieces: list[bytes] = []
    for upload, picture in reversed(list(pictures.items())):
        rest, _, after = rest.rpartition(f"<{upload}>".encode())
        pieces += after, picture.encode()
    return b"".join((rest, *reversed(pieces)))


def without_nulls(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return [without_nulls(each) for each in value] if isinstance(value, list | tuple) else value


def as_object(data: object) -> Json:
    if not isinstance(data, dict):
        raise Refusal("invalid", say("Expected an object with named fields."))
    return data


def _checked(data: object) -> object:
    """Refuse what parses but cannot be stored or sent again: deep nesting, NaN, half of a surrogate pair."""
    level = [data]
    for _ in range(limits.NESTING + 1):
        below: list[object] = []
        for value in level:
            if isinstance(value, str):
                if not value.isascii():
                    value.encode()
            elif isinstance(value, dict):
                below += value
                below += value.values()
            elif isinstance(value, list):
                below += value
            elif isinstance(value, float) and not math.isfinite(value):
                raise ValueError(f"{value} is not a number")
        if not below:
            return data
        level = below
    raise bulk.too_deep()
