"""State is immutable and shares what did not change, so identity is a cheap and exact cache key."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
R = TypeVar("R")


def by_identity(size: int) -> Callable[[Callable[[*Args], R]], Callable[[*Args], R]]:
    """Remember the last `size` results of a pure function, for the very same argument objects.

    Flags, None and enum members are fine as arguments; a string or tuple built for the call never matches.
    """

    def decorate(function: Callable[[*Args], R]) -> Callable[[*Args], R]:
        # Holding the arguments keeps their ids from being given to other objects.
        results: OrderedDict[tuple[int, ...], tuple[R, tuple[*Args]]] = OrderedDict()

        @wraps(function)
        def remembering(*args: *Args) -> R:
            key = tuple(map(id, args))
            if (known := results.pop(key, None)) is None:
                known = function(*args), args
                if len(results) >= size:
                    results.popitem(last=False)
            results[key] = known
            return known[0]

        return remembering

    return decorate
