"""State is immutable and shares what did not change, so identity is a cheap and exact cache key."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeAlias, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
R = TypeVar("R")
Row = TypeVar("Row")
Key: TypeAlias = tuple[object, ...]
# A result and its arguments. Holding those keeps their ids from being given to other objects.
Known: TypeAlias = tuple[Any, tuple[object, ...]]

_MOST_RESULTS = 30_000


class Memo:
    """What has been worked out for one table. A result is dropped once a whole generation has passed without it."""

    __slots__ = ("_old", "young")
    keeps = True

    def __init__(self) -> None:
        self.young: dict[Key, Known] = {}
        self._old: dict[Key, Known] = {}

    def age(self) -> None:
        self._old, self.young = self.young, {}

    def find(self, key: Key, function: Callable[..., object], args: tuple[object, ...]) -> Known:
        """For a key that is not in `young`."""
        known = self._old.pop(key, None) or (function(*args), args)
        if len(self.young) >= _MOST_RESULTS:
            self.age()
        self.young[key] = known
        return known


class NoMemo(Memo):
    """Works everything out each time, as the standard against which the caches are tested."""

    __slots__ = ()
    keeps = False

    def find(self, key: Key, function: Callable[..., object], args: tuple[object, ...]) -> Known:
        return function(*args), args


# The server sets it to each table's own, so that busy tables do not push out each other's results.
table_memo: ContextVar[Memo] = ContextVar("table_memo", default=Memo())  # noqa: B039  (shared on purpose)


def per_table(function: Callable[[*Args], R]) -> Callable[[*Args], R]:
    """Remember a pure function's results, for the very same argument objects, while the table keeps needing them.

    Flags, None and enum members are fine as arguments; a string or tuple built for the call never matches.
    """

    get = table_memo.get

    @wraps(function)
    def remembering(*args: *Args) -> R:
        key = (function, *map(id, args))
        result: R = (get().young.get(key) or get().find(key, function, args))[0]
        return result

    return remembering


@per_table
def _last_time(*under: object) -> list[tuple[Mapping[str, Any], dict[str, Any]]]:
    return [({}, {})]


def each(rows: Mapping[str, Row], work: Callable[[Row], R], *under: object) -> dict[str, R]:
    """`work` for each row, done again only for the rows that changed since the last call under the very same things.

    Those name the job, and are all else that it rests on. For a long list this is far cheaper than a look-up a row.
    """
    last = _last_time(*under)
    before, done = last[0]
    results = {
        key: done[key] if (old := before.get(key)) is row or old == row else work(row) for key, row in rows.items()
    }
    last[0] = rows, results
    return results


@per_table
def _last_value(*under: object) -> list[Any]:
    return [None]


def unchanged(value: R, *under: object) -> R:
    """The value that was last given under the very same things, if it is equal, so that what rests on it is found."""
    last = _last_value(*under)
    if last[0] != value:
        last[0] = value
    kept: R = last[0]
    return kept


def by_identity(size: int) -> Callable[[Callable[[*Args], R]], Callable[[*Args], R]]:
    """The same for what all tables share, such as the library: it keeps the last `size` results."""

    def decorate(function: Callable[[*Args], R]) -> Callable[[*Args], R]:
        results: OrderedDict[Key, tuple[R, tuple[*Args]]] = OrderedDict()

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


def kept_with(owner: object, work: Callable[[*Args], R], args: tuple[*Args]) -> R:
    """`work(*args)`, which the owner and its copies (see `copies.py`) remember for as long as the arguments are equal.

    The work is given nothing else, so it cannot go stale. This suits what is asked for all the time and outlasts
    most changes to its owner, as a character's passives outlast a wound.
    """
    name = work.__name__
    known: tuple[tuple[*Args], R] | None = owner.__dict__.get(name)
    if known is not None and known[0] == args:
        result = known[1]
    else:
        result = work(*args)
        if not table_memo.get().keeps:
            return result
    # Also after a hit, since the very same objects are quicker to compare than equal ones.
    owner.__dict__[name] = args, result
    return result
