"""The JSON inside the journal, and its upgrades.

To change the meaning or the name of a stored field, add a function here that rewrites a table's records, and keep a
game of the old format in the tests. A new field with a default needs none.
"""

import json
import zlib
from collections.abc import Callable, Sequence

from pydantic import TypeAdapter

from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.saves import Records
from engine.core.words import say
from engine.table import upgrades

# The first takes format 1 to format 2, and so on.
UPGRADES: list[Callable[[Records, upgrades.Written], Records]] = [upgrades.to_format_2]

UNPACKED_BYTES = 256 * 1024 * 1024

_EVENTS = TypeAdapter(tuple[Event, ...])


def current() -> int:
    return len(UPGRADES) + 1


def upgraded(records: Records, written_as: int, written: upgrades.Written) -> Records:
    if written_as > current():
        raise Refusal("newer_format", say("This table was saved by a newer Entaku. Upgrade Entaku to open it."))
    for upgrade in UPGRADES[written_as - 1 :]:
        records = upgrade(records, written)
    return records


def pack(records: Records) -> bytes:
    return zlib.compress(json.dumps(records, ensure_ascii=False).encode(), 1)


def unpack(packed: bytes) -> Records:
    # An imported table's checkpoint could unpack to any size. Cut short, it fails to parse.
    records: Records = json.loads(zlib.decompressobj().decompress(packed, UNPACKED_BYTES))
    return records


def dump_events(events: Sequence[Event]) -> str | None:
    return _EVENTS.dump_json(tuple(events), exclude_defaults=True).decode() if events else None


def load_events(text: str | None, exactly: bool = False) -> tuple[Event, ...]:
    """`exactly` refuses a field that no event has."""
    return _EVENTS.validate_json(text, extra="forbid" if exactly else None) if text else ()
