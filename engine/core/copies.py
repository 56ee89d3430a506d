"""A faster `dataclasses.replace`, for the frozen dataclasses that a fight copies all the time.

That one calls `__init__`, which sets each frozen field by a slow path. This one copies the instance's dictionary, if
it has one, so such a class must have no `__post_init__` or `cached_property`. What `memo.kept_with` has put there is
carried over, and checks itself.
"""

import dataclasses
from typing import TYPE_CHECKING

__all__ = ["replace"]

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
