"""Tables, and the scenes of one table, mostly have the same skills and items.

A document never changes, so one that reads the same is the very same object, with all that was worked out from it.
"""

import json
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

from pydantic import ValidatorFunctionWrapHandler, WrapValidator

T = TypeVar("T")

# In characters. With the count, it bounds what is kept once its tables have gone.
_LONGEST = 3_000
_MOST = 512


@lru_cache(_MOST)
def _slot(reader: object, text: str) -> list[Any]:
    return []


def shared(reader: object, text: str, read: Callable[[], T]) -> T:
    """`read()`, which must rest on nothing but the text and on whatever reads it."""
    if len(text) > _LONGEST:
        return read()
    if not (slot := _slot(reader, text)):
        slot.append(read())
    known: T = slot[0]
    return known


def read_once(kind: type) -> WrapValidator:
    """For a field of that kind: Annotated[Skill, read_once(Skill)]."""

    def validate(value: object, read: ValidatorFunctionWrapHandler) -> Any:
        try:
            text = json.dumps(value)
        except (TypeError, ValueError):
            return read(value)
        return shared(kind, text, partial(read, value))

    return WrapValidator(validate)
