"""Frozen dataclasses that are cheap to make and to copy, for those that a fight makes all the time.

`dataclasses` sets each frozen field by a slow path, and its `replace` does that for them all. A `@frozen` class is held
unchanged by the type checker instead. This `replace` copies the instance's dictionary, if it has one, so such a class
must have no `__post_init__` or `cached_property`. What `memo.kept_with` has put there is carried over, and checks
itself.
"""

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

__all__ = ["frozen", "replace"]

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def frozen(*, slots: bool = False) -> Callable[[type[T]], type[T]]:
    return dataclasses.dataclass(unsafe_hash=True, slots=slots)


if TYPE_CHECKING:
    from dataclasses import replace
else:
    _new = object.__new__
    _set = object.__setattr__

    def replace(old, /, **changes):
        try:
            fields = old.__dict__
        except AttributeError:
            return dataclasses.replace(old, **changes)
        new = _new(type(old))
        _set(new, "__dict__", merged := fields | changes)
        if len(merged) != len(fields):
            raise TypeError(f"{type(old).__name__} has no field {changes.keys() - fields.keys()}")
        return new
