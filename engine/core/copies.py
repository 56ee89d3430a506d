"""Frozen dataclasses that are cheap to make and to copy, for those that a fight makes all the time.

`dataclasses` sets each frozen field by a slow path, and its `replace` does that for them all. A `@frozen` class is held
unchanged by the type checker instead. This `replace` copies the instance's dictionary, if it has one, so such a class
must have no `__post_init__` or `cached_property`. What `memo.kept_with` has put there is carried over, and checks
itself.
"""

import dataclasses
from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

__all__ = ["frozen", "replace", "replaced_fields", "with_fields"]

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def frozen(*, slots: bool = False) -> Callable[[type[T]], type[T]]:
    return dataclasses.dataclass(unsafe_hash=True, slots=slots)


_new = object.__new__
_set = object.__setattr__


def with_fields(old: T, changes: dict[str, Any]) -> T:
    """`replace`, for a class with no slots and a caller that has the changes in a dictionary already."""
    new, fields = _new(type(old)), old.__dict__
    _set(new, "__dict__", merged := fields | changes)
    if len(merged) != len(fields):
        raise TypeError(f"{type(old).__name__} has no field {changes.keys() - fields.keys()}")
    return new


if TYPE_CHECKING:
    from dataclasses import replace
else:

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


@cache
def _reader(kind: type) -> tuple[tuple[str, ...], Callable[[object], tuple[object, ...]]]:
    names = tuple(field.name for field in dataclasses.fields(kind))
    # The further two make it give a tuple, however few fields there are.
    return names, attrgetter(*names, "__class__", "__class__")


def replaced_fields(old: T, new: T) -> Iterator[str]:
    """The fields of two dataclasses of one kind that do not hold the very same object."""
    kind: type = type(new)
    names, read = _reader(kind)
    return compress(names, map(is_not, read(old), read(new)))
