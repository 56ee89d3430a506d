"""A state that could not be read back is never stored: after the next restart its table would not open.

The rules can work a figure out to more than its field takes, such as a sum of two large amounts. Only pydantic
models have such bounds, and most commands make no new one, so those are spared the reading.
"""

from pydantic import BaseModel, ValidationError

from engine.core.copies import replaced_fields
from engine.core.reading import refusal_for
from engine.core.saves import Changes
from engine.table import state as tables
from engine.table.state import Table


def check(before: Table, after: Table, changes: Changes) -> None:
    """Raises Refusal."""
    known = tables.parts(before) if any("/" in key for key in changes) else {}
    kept = ((known[prefix], part) for prefix, part in tables.parts(after).items() if prefix in known)
    if any(_has_new_model(old, new) for old, new in kept):
        try:
            tables.updated(before, changes)
        except ValidationError as error:
            raise refusal_for(error) from None


def _has_new_model(old: object, new: object) -> bool:
    if old is new:
        return False
    if isinstance(new, dict):
        known = old if isinstance(old, dict) else {}
        return any(_has_new_model(known.get(key), part) for key, part in new.items() if part is not known.get(key))
    if not hasattr(new, "__dataclass_fields__"):
        return isinstance(new, BaseModel)
    names = replaced_fields(old, new) if type(old) is type(new) else new.__dataclass_fields__
    return any(_has_new_model(getattr(old, name, None), getattr(new, name, None)) for name in names)
