"""A state that could not be read back is never stored: after the next restart its table would not open.

The rules can work a figure out to more than its field takes, such as a sum of two large amounts. Only pydantic
models have such bounds, and most commands make no new one, so those are spared the reading.
"""

from pydantic import BaseModel, ValidationError

from engine.core.reading import refusal_for
from engine.core.saves import Changes
from engine.table import state as tables
from engine.table.state import Table


def check(before: Table, after: Table, changes: Changes) -> None:
    """Raises Refusal."""
    known = tables.parts(before) if any("/" in key for key in changes) else {}
    kept = ((known[prefix], part) for prefix, part in tables.parts(after).items() if prefix in known)
    if any(old is not new and _has_new_model(old, new) for old, new in kept):
        try:
            tables.updated(before, changes)
        except ValidationError as error:
            raise refusal_for(error) from None


def _has_new_model(old: object, new: object) -> bool:
    if isinstance(new, dict):
        known = old if isinstance(old, dict) else {}
        return any(_has_new_model(known.get(key), part) for key, part in new.items() if part is not known.get(key))
    if (names := getattr(new, "__dataclass_fields__", None)) is None:
        return isinstance(new, BaseModel)
    for name in names:
        earlier, part = getattr(old, name, None), getattr(new, name, None)
        if part is not earlier and _has_new_model(earlier, part):
            return True
    return False
