"""A pack of Foundry 11 or later, which is a LevelDB folder, as its JSON documents.

A key is `!actors!ID`, or for a document inside another `!actors.items!ID.ID`. The outer one then lists only ids.
"""

import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from chromium_reader.leveldb import KeyState, LdbFile, LogFile, Record

from engine.core import bulk, limits
from engine.core.errors import Refusal, TooLarge
from engine.core.reading import Json
from engine.core.words import say
from engine.formats.text import decode, parse_json

_DATA = re.compile(r"\d{6,10}\.(?:ldb|sst|log)", re.IGNORECASE)
_BOOKKEEPING = re.compile(r"CURRENT|LOCK|LOG(?:\.old)?|MANIFEST-\d{6,10}")
_KEY = re.compile(r"!([\w.]+)!(.+)")
_MOST_RECORDS = 100_000
_DAMAGED = say("The pack is damaged. Close Foundry, and copy its folder again.")


def holds_data(path: str) -> bool:
    return _DATA.fullmatch(path.rpartition("/")[2]) is not None


def is_part(path: str) -> bool:
    return holds_data(path) or _BOOKKEEPING.fullmatch(path.rpartition("/")[2]) is not None


class Allowance:
    """What the packs of one import may still unpack to, since their blocks are compressed too."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.bytes, self.values, self.records = most_bytes, 0, 0, 0

    def spend(self, record: Record) -> None:
        self.records += 1
        self.bytes += len(record.key) + len(record.value)
        self.values += sum(map(record.value.count, b"{[,:"))
        if self.bytes > self.most_bytes:
            raise TooLarge("too_large", say("Unpacked, the pack is larger than {most} MB.", most=self.most_bytes >> 20))
        if self.values > limits.JSON_VALUES or self.records > _MOST_RECORDS:
            raise bulk.too_many(limits.JSON_VALUES)


def pack_documents(files: Mapping[str, bytes], allowance: Allowance) -> list[object]:
    """`files` are those of one folder that hold data. Raises Refusal."""
    newest: dict[bytes, Record] = {}
    try:
        for record in _records(files):
            allowance.spend(record)
            if record.seq >= newest.get(record.user_key, record).seq:
                newest[record.user_key] = record
        live = {key.decode(): record.value for key, record in newest.items() if record.state == KeyState.LIVE}
    except (ValueError, OSError, IndexError, OverflowError, MemoryError, struct.error):
        raise Refusal("unreadable", _DAMAGED) from None
    keyed = ((key, value) for text, value in sorted(live.items()) if (key := _KEY.fullmatch(text)))
    if not (documents := _nested({(key[1], key[2]): _document(value) for key, value in keyed})):
        raise Refusal("unreadable", say("No documents are in these files. Drop the pack’s whole folder, or its zip."))
    return documents


def _document(value: bytes) -> Json:
    """Nobody typed it, so the place of a fault in its JSON would help no one."""
    try:
        document: Json = parse_json(decode(value))
    except TooLarge:
        raise
    except Refusal:
        raise Refusal("unreadable", _DAMAGED) from None
    return document


def _records(files: Mapping[str, bytes]) -> Iterator[Record]:
    # The library reads only from disk. No name from outside is used there.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for number, (name, data) in enumerate(files.items()):
            path = Path(folder, str(number))
            path.write_bytes(data)
            file = LogFile(path) if name.lower().endswith(".log") else LdbFile(path)
            with closing(file):
                yield from file


def _nested(found: Mapping[tuple[str, str], Json]) -> list[object]:
    documents = {key: document for key, document in found.items() if isinstance(document, dict)}
    for (kind, key), document in documents.items():
        for field, ids in document.items():
            if field in ("items", "effects") and isinstance(ids, list):
                inner = (documents.get((f"{kind}.{field}", f"{key}.{one}"), one) for one in ids)
                document[field] = list(inner)
    return [document for (kind, _), document in documents.items() if "." not in kind and kind != "folders"]
